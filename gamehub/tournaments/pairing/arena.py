"""An arena: no rounds, and whoever is free is paired again."""

from collections.abc import Collection, Iterable

from gamehub.tournaments.pairing.crosstable import Entrant, Pairing
from gamehub.tournaments.pairing.standings import Standing


class Arena:
    """A running tally. To correct a result, or after a restart, make a new one."""

    def __init__(self, entrants: Iterable[Entrant] = (), games: Iterable[Pairing] = ()) -> None:
        """`games` are finished ones, in the order in which each player played them."""
        raise NotImplementedError

    def enter(self, entrant: Entrant) -> None:
        """Add an entrant, or replace the one with that id and keep their score."""
        raise NotImplementedError

    def record(self, game: Pairing) -> None:
        """Count a finished game."""
        raise NotImplementedError

    def pair(self, waiting: Collection[int], playing: int) -> list[Pairing]:
        """Pair whom it can of `waiting`, who are given longest wait first. Changes nothing.

        `playing` counts those now in a game. Only if there are none, and just two wait, do the
        same two meet again at once. Quick enough for the reactor.
        """
        raise NotImplementedError

    def on_streak(self, entrant: int) -> bool:
        """Whether their next game counts double."""
        raise NotImplementedError

    def standings(self) -> list[Standing]:
        raise NotImplementedError
