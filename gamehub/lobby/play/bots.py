"""What the lobby asks of the bots, whose search must leave the reactor."""

from collections.abc import Sequence
from dataclasses import dataclass

from twisted.internet.defer import Deferred
from zope.interface import Interface

from gamehub.games.interface import IGame, IPosition, Level, Options

DEFAULT_LEVEL = Level.MEDIUM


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
    site: str = ""
    """The address for which the bot plays. Each gets a fair share of the thinking."""


class IBots(Interface):
    def choose(turn: BotTurn) -> Deferred[str | None]:
        """Fire later with one of the choices, or None if thinking fails. Cancellable."""

    def advise(turn: BotTurn) -> Deferred[str | None]:
        """Like `choose`, in time that no game needs. None if there is none soon, or it fails."""

    def accepts_draw(game: IGame, position: IPosition, seat: int, plies: int) -> bool:
        """Judged at a glance, from the position as that seat sees it."""
