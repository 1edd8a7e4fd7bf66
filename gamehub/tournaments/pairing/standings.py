"""Points, tie-breaks and places."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from msgspec import Struct

from gamehub.tournaments.pairing.cells import Cell, cells_in_steps, total_points
from gamehub.tournaments.pairing.crosstable import Crosstable, Entrant, System
from gamehub.tournaments.pairing.steps import Steps, at_once
from gamehub.tournaments.pairing.tie_breaks import TieBreak, direct_encounter, opposition

TIE_BREAKS = {
    System.SWISS: (TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER, TieBreak.DIRECT_ENCOUNTER),
    # Buchholz says nothing where everyone has the same opponents.
    System.ROUND_ROBIN: (TieBreak.DIRECT_ENCOUNTER, TieBreak.SONNEBORN_BERGER),
    System.ARENA: (TieBreak.PERFORMANCE,),
}


class Standing(Struct, frozen=True):
    place: int
    """From 1. Those whom nothing separates share it."""
    entrant: Entrant
    points: float
    tie_breaks: Mapping[TieBreak, float]
    """In the order in which they apply. Higher is better."""
    cells: tuple[Cell, ...]


def standings(table: Crosstable) -> list[Standing]:
    return at_once(standings_in_steps(table))


def standings_in_steps(table: Crosstable) -> Steps[list[Standing]]:
    """Best first."""
    entrants = {entrant.id: entrant for entrant in table.seeded()}
    rows = yield from cells_in_steps(table)
    points = {entrant: total_points(cells) for entrant, cells in rows.items()}
    values = yield from opposition(rows, points, table.system)
    order = TIE_BREAKS[table.system]
    groups = list(_split([list(entrants)], points))
    for tie_break in order:
        yield
        if tie_break is TieBreak.DIRECT_ENCOUNTER:
            values[tie_break] = dict.fromkeys(entrants, 0.0)
            for tied in [group for group in groups if len(group) > 1]:
                behind = len(tied)
                for group in direct_encounter(tied, rows, table.system):
                    behind -= len(group)
                    values[tie_break].update(dict.fromkeys(group, float(behind)))
        groups = list(_split(groups, values[tie_break]))

    yield
    ranked: list[Standing] = []
    for tied in groups:
        place = len(ranked) + 1
        for entrant in tied:
            own = {tie_break: values[tie_break][entrant] for tie_break in order}
            cells = tuple(rows[entrant])
            ranked.append(Standing(place, entrants[entrant], points[entrant], own, cells))
    return ranked


def _split(groups: Iterable[list[int]], values: Mapping[int, float]) -> Iterator[list[int]]:
    value = values.__getitem__
    for group in groups:
        if len(group) == 1:
            yield group
            continue
        for _, tied in groupby(sorted(group, key=value, reverse=True), value):
            yield list(tied)
