"""Points, tie-breaks and places."""

from collections.abc import Mapping
from enum import StrEnum, auto

from msgspec import Struct

from gamehub.tournaments.pairing.crosstable import Bye, Crosstable, Entrant


class TieBreak(StrEnum):
    BUCHHOLZ = auto()
    SONNEBORN_BERGER = auto()
    DIRECT_ENCOUNTER = auto()


class Cell(Struct, frozen=True, gc=False):
    """One round, or one game of an arena, from one player's side."""

    points: float | None
    """None while the game is on."""
    opponent: int | None = None
    white: bool = False
    played: bool = False
    """False for a bye, a forfeit or a game that is still on."""
    bye: Bye | None = None


class Standing(Struct, frozen=True):
    place: int
    """From 1. Those whom nothing separates share it."""
    entrant: Entrant
    points: float
    tie_breaks: Mapping[TieBreak, float]
    """In the order in which they apply. Higher is better."""
    cells: tuple[Cell, ...]


def standings(table: Crosstable) -> list[Standing]:
    """Best first. Quick enough for the reactor, but not for each result of a large round."""
    raise NotImplementedError
