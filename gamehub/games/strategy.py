"""What a game tells the search about itself. The defaults suit any game."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from gamehub.games.interface import IPosition, Level

POINT = 100
"""The worth of one point of score, or of a chess pawn."""

P = TypeVar("P", bound=IPosition)


@dataclass(frozen=True, slots=True)
class Skill:
    """How well one level of bot plays."""

    depth: int
    """The most turns to look ahead."""
    nodes: int | None = None
    """The most positions to look at."""
    noise: int = 0
    """How much it may misjudge a move by. It never misjudges a win or a loss that it sees."""
    follows_captures: bool = True
    """Whether it looks past its depth to the end of an exchange."""
    timed: bool = True
    """False for a search so small that it should finish however little time there is."""


@dataclass(frozen=True, slots=True)
class Playouts:
    """In place of a `Skill`: judge each move by where rough play leads on average."""

    turns: int
    """How far past the move to play."""
    tries: int
    """The most playouts for one move."""


class Strategy(Generic[P]):
    easy = Skill(depth=1)
    medium = Skill(depth=3, nodes=2000)
    hard = Skill(depth=64)

    def skill(self, position: P, level: Level) -> Skill | Playouts:
        return {Level.EASY: self.easy, Level.MEDIUM: self.medium, Level.HARD: self.hard}[level]

    def choose(
        self,
        position: P,
        choices: Sequence[str],
        level: Level,
        random: Random,
        out_of_time: Callable[[], bool],
    ) -> str | None:
        """One of the choices, for a game with a search of its own. None leaves it to the hub's."""
        return None

    def evaluate(self, position: P, seat: int) -> int:
        """How good the game looks for this seat; 0 is level. By default, its lead."""
        others = list(position.scores)
        return POINT * (others.pop(seat) - max(others, default=0)) if others else 0

    def standing(self, position: P, seat: int) -> int:
        """For answering a draw offer: `evaluate`, without whatever only steers the bot's play."""
        return self.evaluate(position, seat)

    def captures(self, position: P, wanted: int) -> Sequence[str]:
        """The legal moves that gain something at once, best first.

        Those that cannot raise the mover's evaluation by more than `wanted` may be left out.
        """
        return ()

    def identity(self, position: P) -> Hashable | None:
        """Equal for positions that play alike, so that each is searched once; None if unknown."""
        return None
