"""What the lobby asks of the bots, whose search must leave the reactor."""

from collections.abc import Sequence
from dataclasses import dataclass

from twisted.internet.defer import Deferred
from zope.interface import Interface

from gamehub.games.interface import Level, Options


@dataclass(frozen=True, slots=True)
class BotTurn:
    game: str
    seats: int
    options: Options
    moves: Sequence[str]
    """As the bot's seat has observed them."""
    level: Level
    choices: Sequence[str]
    """The legal moves to choose from; never empty."""
    seconds_left: float | None


class IBots(Interface):
    def choose(turn: BotTurn) -> Deferred[str]:
        """Fire later with one of the choices, whatever becomes of the worker. Cancellable."""
