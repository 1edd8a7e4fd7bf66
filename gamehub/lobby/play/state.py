"""How a game stands, and how much of that each seat may see."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from sys import intern

from gamehub.games.interface import CHANCE, IChance, IGame, IHidden, IPosition, ITakebacks, Options


@dataclass(slots=True)
class View:
    """A game as one seat, or a spectator, has seen it. A door may change only `describing`."""

    position: IPosition
    moves: list[str] = field(default_factory=list)
    describing: bool = False
    """Whether to keep `last_move`, which can be worked out only before the move is made."""
    last_move: tuple[int, str, tuple[int, ...]] | None = None
    """Its seat, its label and its path."""

    def play(self, move: str) -> None:
        position = self.position
        if self.describing:
            self.last_move = position.turn, position.describe(move), position.path(move)
        position.play(move)
        self.moves.append(move)


class GameState:
    __slots__ = (
        "_judge",
        "_reversible",
        "_views",
        "hidden",
        "movers",
        "takebacks_from",
        "truth",
        "turn",
    )

    def __init__(
        self, game: IGame, seats: int, options: Options, moves: Sequence[str] = ()
    ) -> None:
        """The moves are checked, since the rules may have changed since they were made."""
        position = game.start(seats, options)
        self.hidden = hidden = IHidden.providedBy(position)
        self.truth = View(position)
        self.turn = None if position.turn == CHANCE else position.turn
        """None once the position has an outcome, and for chance's move."""
        self.movers: list[int] = []
        self.takebacks_from = 0
        """No move before this many can be taken back."""
        self._judge = ITakebacks(position, None)
        self._reversible = not (hidden or IChance.providedBy(position))
        self._views: dict[int | None, View] = {
            seat: View(game.start(seats, options)) for seat in (*range(seats), None) if hidden
        }
        for move in moves:
            self.play(move if position.turn == CHANCE else intern(str(position.check(move))))

    def view(self, seat: int | None) -> View:
        return self._views.get(seat, self.truth)

    def play(self, move: str) -> None:
        position = self.truth.position
        for seat, view in self._views.items():
            view.play(IHidden(position).observe(move, seat))
        if not (self._reversible if self._judge is None else self._judge.can_take_back(move)):
            self.takebacks_from = len(self.movers) + 1
        self.movers.append(position.turn)
        self.truth.play(move)
        nobody = position.outcome is not None or position.turn == CHANCE
        self.turn = None if nobody else position.turn
