"""A crosstable by its rows: each round as one player had it."""

from msgspec import Struct

from gamehub.tournaments.pairing.crosstable import Bye, Crosstable, Outcome
from gamehub.tournaments.pairing.steps import Steps, at_once, batches


class Cell(Struct, frozen=True, gc=False):
    """One round, or one game of an arena, from one player's side."""

    points: float | None
    """None while the game is on."""
    opponent: int | None = None
    white: bool = False
    played: bool = False
    """False for a bye, a forfeit or a game that is still on."""
    bye: Bye | None = None


_BYES = {bye: Cell(bye.points, bye=bye) for bye in Bye}
_RESULTS: dict[Outcome | None, tuple[float | None, float | None, bool]] = {
    None: (None, None, False),
    **{outcome: (*outcome.points, outcome.played) for outcome in Outcome},
}


def cells_by_entrant(table: Crosstable) -> dict[int, list[Cell]]:
    return at_once(cells_in_steps(table))


def cells_in_steps(table: Crosstable) -> Steps[dict[int, list[Cell]]]:
    """A cell for every entrant in every round."""
    absent = [_BYES[Bye.ZERO]] * len(table.rounds)
    rows = {entrant.id: absent.copy() for entrant in table.entrants}
    for batch in batches(enumerate(table.rounds), len(rows)):
        yield
        for index, round_ in batch:
            for entrant, bye in round_.byes.items():
                rows[entrant][index] = _BYES[bye]
            for pairing in round_.pairings:
                white, black, played = _RESULTS[pairing.outcome]
                rows[pairing.white][index] = Cell(white, pairing.black, True, played)
                rows[pairing.black][index] = Cell(black, pairing.white, False, played)
    return rows


def total_points(cells: list[Cell]) -> float:
    return sum([cell.points for cell in cells if cell.points], 0.0)
