"""The Monrad system: first meets second, third meets fourth, and so on.

It stands in when the Dutch system takes too long, and keeps the rules that every Swiss has: no
second meeting, no second bye, no colour three times running or three times more than the other.
"""

from collections.abc import Sequence

from gamehub.tournaments.pairing.cells import Cell, cells_by_entrant, total_points
from gamehub.tournaments.pairing.crosstable import Crosstable
from gamehub.tournaments.pairing.interface import NoLegalPairing
from gamehub.tournaments.pairing.neighbours import pair_neighbours

COLOUR_CLASH_POINTS = 0.25
"""Less than any difference in score."""


class _Player:
    def __init__(self, entrant: int, cells: list[Cell]) -> None:
        self.entrant = entrant
        self.points = total_points(cells)
        self.met = {cell.opponent for cell in cells if cell.played}
        self.had_free_point = any(cell.points == 1 and not cell.played for cell in cells)
        colours = [1 if cell.white else -1 for cell in cells if cell.played]
        extra, recent = sum(colours), sum(colours[-2:])
        # Both are positive for one who is due Black, and negative for White.
        self.must = extra if abs(extra) > 1 else recent if abs(recent) > 1 else 0
        self.due = self.must or extra or sum(colours[-1:]) / 2


def monrad_pairs(table: Crosstable, ranked: Sequence[int]) -> list[tuple[int, int]]:
    """White and Black of each game. The search is greedy, and can miss a pairing that exists."""
    rows = cells_by_entrant(table)
    players = [_Player(entrant, rows[entrant]) for entrant in ranked]
    if len(players) % 2:
        eligible = [player for player in players if not player.had_free_point]
        if not eligible:
            raise NoLegalPairing
        players.remove(eligible[-1])
    pairs, left = pair_neighbours(players, _may_meet, _cost)
    if left:
        raise NoLegalPairing
    return [(a.entrant, b.entrant) if a.due <= b.due else (b.entrant, a.entrant) for a, b in pairs]


def _may_meet(one: _Player, other: _Player) -> bool:
    return other.entrant not in one.met and one.must * other.must <= 0


def _cost(one: _Player, other: _Player) -> float:
    return abs(one.points - other.points) + (one.due * other.due > 0) * COLOUR_CLASH_POINTS
