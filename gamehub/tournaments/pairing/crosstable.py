"""Who is in a tournament, and what happened in each round.

White is the first seat, whatever the game calls it.
"""

from collections.abc import Mapping
from enum import StrEnum, auto

from msgspec import Struct


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    ARENA = "arena"


class Outcome(StrEnum):
    WHITE_WINS = "1-0"
    DRAW = "1/2-1/2"
    BLACK_WINS = "0-1"
    WHITE_WINS_BY_FORFEIT = "+-"
    BLACK_WINS_BY_FORFEIT = "-+"
    DOUBLE_FORFEIT = "--"

    @property
    def played(self) -> bool:
        return self in _PLAYED

    @property
    def points(self) -> tuple[float, float]:
        """White's and Black's."""
        return _POINTS[self]


_PLAYED = {Outcome.WHITE_WINS, Outcome.DRAW, Outcome.BLACK_WINS}
_POINTS = {
    Outcome.WHITE_WINS: (1.0, 0.0),
    Outcome.DRAW: (0.5, 0.5),
    Outcome.BLACK_WINS: (0.0, 1.0),
    Outcome.WHITE_WINS_BY_FORFEIT: (1.0, 0.0),
    Outcome.BLACK_WINS_BY_FORFEIT: (0.0, 1.0),
    Outcome.DOUBLE_FORFEIT: (0.0, 0.0),
}


class Bye(StrEnum):
    ALLOCATED = auto()
    """A Swiss gives it to the odd player out."""
    HALF = auto()
    ZERO = auto()

    @property
    def points(self) -> float:
        return _BYE_POINTS[self]


_BYE_POINTS = {Bye.ALLOCATED: 1.0, Bye.HALF: 0.5, Bye.ZERO: 0.0}


class Entrant(Struct, frozen=True):
    id: int
    """Any number that is unique in the tournament. Of equal ratings, the lower is seeded first."""
    name: str
    rating: int = 0
    """As it was on entry: the seeding must not change."""
    withdrawn: bool = False
    """Keeps their results, and is not paired while this is set."""


class Pairing(Struct, frozen=True):
    white: int
    black: int
    outcome: Outcome | None = None
    """None until the game is over."""


class Round(Struct, frozen=True):
    """Whoever it does not name has a zero-point bye, as a late or withdrawn entrant does."""

    pairings: tuple[Pairing, ...]
    """In the order of the boards."""
    byes: Mapping[int, Bye] = {}
    by_monrad: bool = False
    """Set by the pairer when the Monrad system has stood in for the Dutch."""

    @property
    def finished(self) -> bool:
        return all(pairing.outcome for pairing in self.pairings)


class Crosstable(Struct, frozen=True):
    system: System
    """A Swiss or a round robin. An arena has no rounds: see `Arena`."""
    entrants: tuple[Entrant, ...]
    """In any order."""
    total_rounds: int
    rounds: tuple[Round, ...] = ()
    """Those that have been paired. Only the last may be unfinished."""

    def seeded(self) -> list[Entrant]:
        """In the order of their pairing numbers. A late entrant goes in by rating."""
        return sorted(self.entrants, key=seed_order)


def seed_order(entrant: Entrant) -> tuple[int, int]:
    return -entrant.rating, entrant.id


def forfeit(*, white_absent: bool, black_absent: bool) -> Outcome | None:
    """None if both are there."""
    if white_absent:
        return Outcome.DOUBLE_FORFEIT if black_absent else Outcome.BLACK_WINS_BY_FORFEIT
    return Outcome.WHITE_WINS_BY_FORFEIT if black_absent else None
