"""Defaults, so that a new game need only state its rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, Self

from zope.interface import implementer

from gamehub.games.interface import Board, IGame, IllegalMove, IPosition, Option, Options, Outcome
from gamehub.games.strategy import Strategy

GAME_OVER = "The game is over."


@implementer(IPosition)
class Position(ABC):
    """Subclasses supply `legal_moves` and `play`, and keep `turn` and `outcome` up to date."""

    turn: int = 0
    outcome: Outcome | None = None
    scores: Sequence[int] = ()

    @abstractmethod
    def legal_moves(self) -> Sequence[str]: ...

    @abstractmethod
    def play(self, move: str) -> None: ...

    def check(self, move: str) -> str:
        if self.outcome:
            raise IllegalMove(GAME_OVER)
        wanted = move.lower()
        for legal in self.legal_moves():
            if legal.lower() == wanted:
                return legal
        raise IllegalMove(self.objection(move))

    def objection(self, move: str) -> str:
        """Why this text is no legal move. It may also raise `IllegalMove` itself."""
        return "That move is not legal."

    def board(self) -> Board:
        return Board(0, 0, ())

    def path(self, move: str) -> tuple[int, ...]:
        return ()

    def describe(self, move: str) -> str:
        return move

    def can_win(self, seat: int) -> bool:
        return True

    def copy(self) -> Self:
        """A position to try moves on. Bots make one for each move that they consider."""
        return deepcopy(self)


class FlatPosition(Position):
    """A position whose attributes are all immutable, which makes it cheap to copy."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin


def highest_score_wins(scores: Sequence[int], reason: str) -> Outcome:
    """The leaders share the win. If all are level, it is a draw."""
    leaders = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    return Outcome(leaders if len(leaders) < len(scores) else (), reason)


def objection_to(position: IPosition, move: str) -> str | None:
    """Why this text is no legal move; None if it is one."""
    try:
        position.check(move)
    except IllegalMove as error:
        return str(error)
    return None


def copier(position: IPosition) -> Callable[[Any], IPosition]:
    """The quickest way to copy positions of this kind."""
    return type(position).copy if isinstance(position, Position) else deepcopy


@implementer(IGame)
class Game(ABC):
    """Subclasses supply `key`, `title`, `description` and `start`."""

    key: str
    title: str
    description: str
    seat_counts: tuple[int, ...] = (2,)
    options: tuple[Option, ...] = ()
    strategy: Strategy[Any] = Strategy()

    @abstractmethod
    def start(self, seats: int, options: Options) -> Position: ...
