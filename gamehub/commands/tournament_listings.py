"""A tournament as lines of text."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from gamehub.lobby import Cause, Refused
from gamehub.tournaments.directory import PAGE, Directory
from gamehub.tournaments.pairing import Cell, Standing, Steps, batches
from gamehub.tournaments.records import PastTournament
from gamehub.tournaments.tournament import Tournament
from gamehub.tournaments.wording import (
    count_points,
    describe_board,
    describe_points,
    describe_settings,
)

MAX_CELLS = 30
MAX_WINNERS = 5
MAX_FILE_LINES = 2000


def standings(directory: Directory, tournament: Tournament) -> Steps[list[str]]:
    lines: list[str] = []
    for batch in batches(tournament.standings(), MAX_CELLS):
        if lines:
            yield
        lines += [_score(directory, tournament, row) for row in batch]
    return lines or ["Nobody has entered."]


def crosstable(directory: Directory, tournament: Tournament) -> Steps[list[str]]:
    """A game is its opponent's line, the colour and the points: ``7w1``."""
    rows, lines = tournament.standings(), []
    numbers = {row.entrant.id: number for number, row in enumerate(rows, 1)}
    for batch in batches(rows, MAX_CELLS):
        lines += [_crosstable_line(directory, tournament, row, numbers) for row in batch]
        yield
    return lines or ["Nobody has entered."]


def pairings(tournament: Tournament, number: int | None) -> list[str]:
    """By default the latest round, or an arena's games in play."""
    if number is None and not tournament.rounds:
        return list(map(describe_board, tournament.undecided())) or ["Nobody is paired just now."]
    if number is not None and not 1 <= number <= len(tournament.rounds):
        raise Refused(Cause.BAD_REQUEST, "That round has not been paired.")
    paired = tournament.rounds[(number or 0) - 1]
    return [*map(describe_board, paired.boards)] + [
        f"{tournament.entries[entry].name} has a bye, for {count_points(bye.points)}"
        for entry, bye in paired.byes.items()
    ]


def past(page: Sequence[PastTournament], name: str) -> list[str]:
    lines = []
    for each in page:
        day = f"{datetime.fromtimestamp(each.record.ended or 0, UTC):%Y-%m-%d}"
        winners = ", ".join(each.winners[:MAX_WINNERS]) or "nobody"
        line = f"{describe_settings(each.record)}: {day}, {each.players} players, won by {winners}."
        if (placing := each.placing) is not None:
            line += f" {name} took place {placing.place}, with {count_points(placing.points)}."
        lines.append(line)
    if len(page) == PAGE:
        lines.append(f"For older ones: /tournament past {name} {page[-1].record.number}")
    return lines or ["There are no finished tournaments to list."]


def file_lines(text: str) -> list[str]:
    if len(lines := list(filter(None, text.splitlines()))) > MAX_FILE_LINES:
        raise Refused(Cause.TOO_LONG, "That is too long to be shown as chat.")
    return lines or ["No game has finished."]


def _score(directory: Directory, tournament: Tournament, row: Standing) -> str:
    entry = tournament.entries.get(row.entrant.id)
    engine = entry is not None and directory.is_engine(tournament, entry)
    return f"{row.entrant.name} {describe_points(row.points)}{' [engine]' * engine}"


def _crosstable_line(
    directory: Directory, tournament: Tournament, row: Standing, numbers: Mapping[int, int]
) -> str:
    entrant, facts = row.entrant, [f"place {row.place}"]
    facts += [f"{kind} {value:g}".replace("_", " ") for kind, value in row.tie_breaks.items()]
    if not (entry := tournament.entries.get(entrant.id)) or not entry.active:
        facts.append("gone" if entry is None else entry.status)
    games = " ".join(_cell(cell, numbers) for cell in row.cells[-MAX_CELLS:])
    score = _score(directory, tournament, row)
    return f"{numbers[entrant.id]} {score} ({', '.join(facts)}) {games}".strip()


def _cell(cell: Cell, numbers: Mapping[int, int]) -> str:
    points = "*" if cell.points is None else describe_points(cell.points)
    if cell.opponent is None:
        return f"bye{points}"
    if cell.points is not None and not cell.played:
        points = "+" if cell.points else "-"
    return f"{numbers[cell.opponent]}{'w' if cell.white else 'b'}{points}"
