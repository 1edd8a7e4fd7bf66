"""Tie-breaks by chapter C.07 of FIDE's handbook, as of March 2026. Numbers are its articles."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from itertools import groupby, takewhile

from gamehub.tournaments.pairing.cells import Cell
from gamehub.tournaments.pairing.crosstable import Bye, System
from gamehub.tournaments.pairing.steps import Steps, batches

Rows = Mapping[int, list[Cell]]


class TieBreak(StrEnum):
    BUCHHOLZ = auto()
    SONNEBORN_BERGER = auto()
    DIRECT_ENCOUNTER = auto()
    """How many of the tied players it puts one ahead of."""
    PERFORMANCE = auto()
    """Of an arena."""


def opposition(
    rows: Rows, points: Mapping[int, float], system: System
) -> Steps[dict[TieBreak, dict[int, float]]]:
    """Everyone's Buchholz and Sonneborn-Berger. A game that is still on adds nothing."""
    swiss = system is System.SWISS
    scores = {
        entrant: points[entrant] + (_adjustment(cells) if swiss else 0)
        for entrant, cells in rows.items()
    }
    buchholz, sonneborn_berger = {}, {}
    for batch in batches(rows, len(next(iter(rows.values()), ()))):
        yield
        for entrant in batch:
            sums = _sums(rows[entrant], points[entrant], scores, swiss)
            buchholz[entrant], sonneborn_berger[entrant] = sums
    return {TieBreak.BUCHHOLZ: buchholz, TieBreak.SONNEBORN_BERGER: sonneborn_berger}


def _sums(
    cells: list[Cell], points: float, scores: Mapping[int, float], swiss: bool
) -> tuple[float, float]:
    """Of the opponents' scores: plain, and weighted by the result."""
    plain = weighted = 0.0
    for cell in cells:
        if cell.points is None:
            continue
        if cell.opponent is not None:
            value = scores[cell.opponent]
        else:
            value = len(cells) / 2 if swiss else 0.0
        if swiss and not cell.played:
            # 16.4: the opponent is a dummy with the player's own score, up to that value.
            value = min(value, points)
        plain += value
        weighted += value * cell.points
    return plain, weighted


def _adjustment(cells: list[Cell]) -> float:
    """16.3: to opponents, the byes of one who was never there to play again count as draws."""
    if not cells or cells[-1].played:
        return 0.0
    missed = takewhile(_is_absence, reversed(cells))
    return sum([0.5 for cell in missed if cell.bye is Bye.ZERO])


def _is_absence(cell: Cell) -> bool:
    return cell.bye is Bye.HALF or (not cell.played and cell.points == 0)


def direct_encounter(tied: Sequence[int], rows: Rows, system: System) -> list[list[int]]:
    """6: the tied players in groups, best first, by their games with each other."""
    if len(tied) == 1:
        return [list(tied)]
    rivals = set(tied)
    results = {entrant: _against(rivals, rows[entrant], system) for entrant in tied}
    score = {entrant: sum(results[entrant]) for entrant in tied}
    unmet = {entrant: len(tied) - 1 - len(results[entrant]) for entrant in tied}
    order = sorted(tied, key=lambda entrant: -score[entrant])
    if system is System.ROUND_ROBIN or not any(unmet.values()):
        groups = [list(group) for _, group in groupby(order, score.__getitem__)]
    else:
        # 6.3: a player goes ahead only if no result of the missing games could catch them.
        groups = []
        while order[1:] and all(score[order[0]] > score[e] + unmet[e] for e in order[1:]):
            groups.append([order.pop(0)])
        groups.append(order)
    if len(groups) == 1:
        return groups
    return [part for group in groups for part in direct_encounter(group, rows, system)]


def _against(rivals: set[int], cells: list[Cell], system: System) -> list[float]:
    """The mean score against each rival who was met. Forfeits count only in a round robin."""
    games: dict[int, list[float]] = {}
    for cell in cells:
        counts = cell.played or system is System.ROUND_ROBIN
        if counts and cell.opponent in rivals and cell.points is not None:
            games.setdefault(cell.opponent, []).append(cell.points)
    return [sum(points) / len(points) for points in games.values()]
