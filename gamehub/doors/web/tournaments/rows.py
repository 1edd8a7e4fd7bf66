"""Tournaments as the browser sees them. Whatever grows with the field comes in pages."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import ceil
from typing import TypeVar

from gamehub.doors.web.protocol import tournament_messages as messages
from gamehub.doors.web.protocol.messages import TimeControl, TournamentGame
from gamehub.doors.web.tournaments import attendance
from gamehub.lobby import Lobby, Table
from gamehub.tournaments.boards import parse_tag
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.pairing import TIE_BREAKS, Cell, Standing
from gamehub.tournaments.records import Entry, PastTournament, Stage, Status, TournamentRecord
from gamehub.tournaments.tournament import Awaiting, Board, Proposal, Tournament

Item = TypeVar("Item")

ROWS_PER_PAGE = 50
MAX_ARENA_GAMES = 1000
MAX_ARENA_CELLS = 20
MAX_FEATURED = 4
MAX_PODIUM = 10


def paginate(items: Sequence[Item], page: int, size: int) -> tuple[int, int, Sequence[Item]]:
    """The nearest page that there is, the number of pages, and that page's items."""
    pages = max(1, ceil(len(items) / size))
    page = min(page, pages - 1)
    return page, pages, items[page * size : (page + 1) * size]


def summary(tournament: Tournament) -> messages.TournamentRow:
    return _summary(tournament.record, len(tournament.field()), len(tournament.rounds))


def by_urgency(tournaments: Iterable[Tournament]) -> list[Tournament]:
    """Those that run, then those with a set time, soonest first, and then the newest."""

    def rank(each: Tournament) -> tuple[bool, bool, float, int]:
        starts = each.settings.starts_at if each.stage is Stage.OPEN else None
        return each.stage is Stage.OPEN, starts is None, starts or 0, -each.number

    return sorted(tournaments, key=rank)


def featured(directory: Directory) -> messages.Featured:
    first = by_urgency(directory)[:MAX_FEATURED]
    return messages.Featured([summary(each) for each in first], len(directory))


def past(each: PastTournament) -> messages.PastRow:
    place, points = (each.placing.place, each.placing.points) if each.placing else (None, None)
    row = _summary(each.record, each.players, each.record.total_rounds)
    return messages.PastRow(row, each.winners[:MAX_PODIUM], place, points)


def entry(tournament: Tournament, entry: Entry) -> messages.EntryRow:
    return messages.EntryRow(
        tournament.number,
        tournament.name,
        entry.status,
        entry.byes,
        tournament.pairs_again,
        [_proposal(each) for each in tournament.open_proposals() if entry in each.board.entries],
    )


def overview(tournament: Tournament, formats: Sequence[str], now: float) -> messages.Overview:
    countdown, podium = tournament.countdown, tournament.podium()[:MAX_PODIUM]
    deadline = None
    if countdown is not None:
        deadline = messages.Deadline(countdown.awaiting, round(now + countdown.timer.left, 1))
    undecided = tournament.undecided()
    playing = sum(map(attendance.is_in_play, undecided))
    return messages.Overview(
        summary(tournament),
        tournament.settings.cycles,
        tournament.settings.pause or 0,
        tournament.count(Status.INVITED),
        len(attendance.offline_entries(tournament)),
        playing,
        len(undecided) - playing,
        tournament.record.monrad_rounds,
        deadline,
        [messages.PodiumRow(row.place, row.entrant.name, row.points) for row in podium],
        formats,
        [_proposal(each) for each in tournament.open_proposals()],
    )


def standings(lobby: Lobby, tournament: Tournament, page: int) -> messages.Standings:
    ranked = tournament.standings()
    lines = {row.entrant.id: line for line, row in enumerate(ranked, 1)}
    page, pages, shown = paginate(ranked, page, ROWS_PER_PAGE)
    offline = attendance.offline_entries(tournament)
    rows = [
        _standing(lobby, tournament, row, lines, offline)
        for row in shown
        # In a large field the ranking may still have someone who has just left.
        if row.entrant.id in tournament.entries
    ]
    tie_breaks = TIE_BREAKS[tournament.settings.system]
    return messages.Standings(tournament.number, page, pages, tie_breaks, rows)


def own_page(tournament: Tournament, entry: Entry | None) -> int | None:
    if entry is None:
        return None
    found = (i for i, row in enumerate(tournament.standings()) if row.entrant.id == entry.id)
    return next((index // ROWS_PER_PAGE for index in found), None)


def placing(tournament: Tournament, entry: Entry | None) -> messages.Placing:
    ranked, countdown, left = tournament.standings(), tournament.countdown, None
    place = next((row.place for row in ranked if entry and row.entrant.id == entry.id), None)
    if countdown is not None and countdown.awaiting is Awaiting.END:
        left = round(countdown.timer.left, 1)
    return messages.Placing(place, len(ranked), tournament.record.paused, left)


def pairings(
    lobby: Lobby, tournament: Tournament, number: int | None, page: int
) -> messages.Pairings:
    """Those of a round, by default the latest; or an arena's games, the newest first."""
    rounds, byes = tournament.rounds, []
    number = min(number or len(rounds), len(rounds))
    if number:
        boards = rounds[number - 1].boards
        byes = [
            messages.ByeRow(tournament.entries[entry].name, bye.points)
            for entry, bye in islice(rounds[number - 1].byes.items(), ROWS_PER_PAGE)
        ]
    else:
        boards = list(islice(reversed(tournament.boards.values()), MAX_ARENA_GAMES))
    page, pages, shown = paginate(boards, page, ROWS_PER_PAGE)
    rows = [board(lobby, each) for each in shown]
    return messages.Pairings(tournament.number, page, pages, number, rows, byes)


def board(lobby: Lobby, board: Board) -> messages.BoardRow:
    return messages.BoardRow(
        board.label,
        [entry.name for entry in board.entries],
        board.outcome,
        None if board.table is None else board.table.number,
        board.record.started,
        board.record.offline,
        None if board.outcome is None else board.record.game,
        attendance.is_paused(board),
        board.moved,
        attendance.awaited(lobby, board),
    )


def game_at(directory: Directory, table: Table) -> TournamentGame | None:
    if (found := parse_tag(table.arranged)) is None:
        return None
    number, label = found
    if (tournament := directory.find(number)) is None or label not in tournament.boards:
        return None
    record = tournament.boards[label].record
    return TournamentGame(number, tournament.name, record.round, record.number)


def _summary(record: TournamentRecord, players: int, round_: int) -> messages.TournamentRow:
    settings = record.settings
    return messages.TournamentRow(
        record.number,
        settings.title or f"Tournament {record.number}",
        settings.system,
        settings.game,
        TimeControl(settings.time_control.seconds, settings.time_control.increment),
        settings.options,
        record.total_rounds or settings.rounds,
        settings.minutes,
        settings.casual,
        settings.by_invitation,
        record.organiser,
        record.stage,
        record.paused,
        record.started or settings.starts_at,
        record.ended,
        players,
        round_,
    )


def _proposal(proposal: Proposal) -> messages.ProposalRow:
    label, names = proposal.board.label, [entry.name for entry in proposal.board.entries]
    return messages.ProposalRow(label, names, proposal.outcome, proposal.seat, proposal.moves)


def _standing(
    lobby: Lobby, tournament: Tournament, row: Standing, lines: dict[int, int], offline: set[Entry]
) -> messages.StandingRow:
    entry = tournament.entries[row.entrant.id]
    cells = row.cells if tournament.arena is None else row.cells[-MAX_ARENA_CELLS:]
    return messages.StandingRow(
        lines[entry.id],
        row.place,
        entry.name,
        entry.rating,
        entry.status,
        entry.bot is not None,
        attendance.is_engine(lobby, entry),
        entry in offline,
        row.points,
        list(row.tie_breaks.values()),
        [_cell(cell, lines) for cell in cells],
    )


def _cell(cell: Cell, lines: dict[int, int]) -> messages.ScoreCell:
    opponent = None if cell.opponent is None else lines.get(cell.opponent)
    return messages.ScoreCell(cell.points, opponent, cell.white, cell.played, cell.bye)
