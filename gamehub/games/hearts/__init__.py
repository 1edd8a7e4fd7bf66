"""Hearts, for four. A move is a card, such as "qs", or three to pass, such as "2cqsah"."""

from zope.interface import implementer

from gamehub.games.base import Game
from gamehub.games.hearts.rulebook import RULES
from gamehub.games.hearts.rules import ENDINGS, HeartsPosition
from gamehub.games.hearts.strategy import HeartsStrategy
from gamehub.games.interface import IEndings, IPenalties, IRuleOfThumb, IRules, Option, Options
from gamehub.games.tricks.layout import SEATS

__all__ = ["Hearts", "HeartsPosition"]


@implementer(IEndings, IPenalties, IRuleOfThumb, IRules)
class Hearts(Game):
    key = "hearts"
    title = "Hearts"
    description = "Take no hearts and dodge the queen of spades, or else take them all."
    seat_counts = (SEATS,)
    options = (
        Option("target", default=100, lowest=1, highest=500),
        Option("passing", default=1, lowest=0, highest=1),
    )
    rules = RULES
    endings = ENDINGS
    strategy = HeartsStrategy()
    usual_move = strategy.usual_move

    def start(self, seats: int, options: Options) -> HeartsPosition:
        return HeartsPosition(options["target"], bool(options["passing"]))
