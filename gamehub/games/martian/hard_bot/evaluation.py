"""A small neural network, run on Python's integers.

It has one hidden layer of rectified units. Half of them count for the mover, and half against.
A feature's weights, one for each unit, lie side by side in one integer, so that one addition serves
every unit. Whatever depends on a single zone is summed once, which leaves little for a position.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import product

from gamehub.games.martian.hard_bot import features
from gamehub.games.martian.hard_bot.zones import (
    CANAL_LINES,
    CROSSINGS,
    LAYOUT,
    PIECES,
    SQUARES,
    Line,
    Move,
    Moves,
    census,
    fillings,
    mask_of,
)

Weights = Mapping[str, Sequence[int]]

UNITS = 16
SIGNS = (1, -1) * (UNITS // 2)
LOGIT = 32
"""The value at which the odds of a win are e to 1."""
LEAD_POINT = 8
"""Added to the network's value for each point of lead, so that a won game still has a direction."""
LEVEL = 16
"""The sum of weights that raises a unit's output by one."""
MAX_LEVEL = 64
"""A unit's input must stay within this many levels of zero, or the position is misjudged."""

# A unit has two bytes, of which the higher is its level. The units that count for the mover keep to
# the lower half of that byte's range, and the others to the upper, so one table activates both.
_UNIT_BITS = 16
_ROW_BITS = UNITS * _UNIT_BITS
_ROW_BYTES = _ROW_BITS // 8 + 1
_ZEROS = [LEVEL * MAX_LEVEL * (2 - sign) for sign in SIGNS]
_ACTIVATION = bytes(
    MAX_LEVEL + sign * max(level, 0) for sign in (1, -1) for level in range(-MAX_LEVEL, MAX_LEVEL)
)
_ALL_UNITS = (1 << _ROW_BITS) - 1
_AT_REST = UNITS * MAX_LEVEL

# A line's entry in its table holds three sets of crossings, and then a row for each role.
_ALL_CROSSINGS = (1 << CROSSINGS) - 1
_TARGETS, _VACANT, _MOVER = CROSSINGS, 2 * CROSSINGS, 3 * CROSSINGS
_WAITER = _MOVER + _ROW_BITS


def fitted_weights() -> Weights:
    lines = files(__package__).joinpath("weights.txt").read_text("ascii").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {name: [int(weight) for weight in row] for name, *row in rows}


def _side_by_side(row: Sequence[int]) -> int:
    return sum(weight * (256 // LEVEL) << _UNIT_BITS * unit for unit, weight in enumerate(row))


class Zone:
    """All that follows from one player's pieces, whatever the other has."""

    __slots__ = ("as_mover", "as_waiter", "attacks", "lone", "pieces", "steps", "targets", "vacant")

    pieces: int
    lone: bool
    """Whether one piece is left, so that any crossing ends the game."""
    attacks: int
    """The crossings that its owner could make into an empty zone."""
    targets: int
    """The opponent's crossings that would capture."""
    vacant: int
    """The opponent's crossings that would end on an empty square."""
    as_mover: int
    as_waiter: int
    steps: list[Move] | None
    """The moves within it, once a search has needed them."""


class Evaluation:
    def __init__(self, weights: Weights, moves: Moves) -> None:
        """A feature that has no weights counts for nothing."""
        self.moves = moves
        self._rows = {name: _side_by_side(row) for name, row in weights.items()}
        self._lines = [
            (mask_of(line), {pieces: self._entry(pieces, line) for pieces in fillings(line)})
            for line in CANAL_LINES
        ]
        # Each zone brings half of every unit's zero, which keeps its own sums above nought.
        half = _side_by_side(_ZEROS) // 2
        halves = (half << _MOVER) + (half << _WAITER)
        self._material = {
            counts: halves + self._for_both_roles(features.of_material(counts))
            for counts in product(range(len(SQUARES) + 1), repeat=len(PIECES))
            if sum(counts) <= len(SQUARES)
        }
        points = sum(LAYOUT.opening)
        # The spare byte absorbs a borrow, if a unit should ever leave its range.
        self._leads = {
            lead: self._rows.get(features.of_lead(lead), 0) + (128 << _ROW_BITS)
            for lead in range(-points, points + 1)
        }

    def zone(self, pieces: int) -> Zone:
        counts = census(pieces)
        total = self._material[counts]
        for mask, table in self._lines:
            total += table[pieces & mask]
        zone = Zone()
        zone.pieces = pieces
        zone.lone = sum(counts) == 1
        zone.attacks = total & _ALL_CROSSINGS
        zone.targets = total >> _TARGETS & _ALL_CROSSINGS
        zone.vacant = total >> _VACANT & _ALL_CROSSINGS
        zone.as_mover = total >> _MOVER & _ALL_UNITS
        zone.as_waiter = total >> _WAITER
        zone.steps = None
        return zone

    def value(self, mine: Zone, theirs: Zone, lead: int) -> int:
        """For the player to move, who has this lead."""
        inputs = mine.as_mover + theirs.as_waiter + self._leads[lead]
        levels = inputs.to_bytes(_ROW_BYTES, "little")[1::2]
        return sum(levels.translate(_ACTIVATION)) - _AT_REST + LEAD_POINT * lead

    def _entry(self, pieces: int, line: Line) -> int:
        target, vacant = self.moves.exposure(pieces, line)
        crossings = self.moves.attacks(pieces, line) | target << _TARGETS | vacant << _VACANT
        return crossings + self._for_both_roles(features.of_line(pieces, line))

    def _for_both_roles(self, names: Iterable[str]) -> int:
        return sum(
            self._rows.get(f"{role}:{name}", 0) << shift
            for name in names
            for role, shift in zip(features.ROLES, (_MOVER, _WAITER), strict=True)
        )


@cache
def fitted() -> Evaluation:
    """Its tables are built when it is first needed."""
    return Evaluation(fitted_weights(), Moves())
