"""Spades, for two partnerships. A move is a bid, such as "4" or "nil", or a card, such as "qs"."""

from zope.interface import implementer

from gamehub.games.base import Game
from gamehub.games.interface import IEndings, IRuleOfThumb, IRules, ITeams, Option, Options, Teams
from gamehub.games.spades.rulebook import RULES
from gamehub.games.spades.rules import ENDINGS, TEAMS, SpadesPosition
from gamehub.games.spades.strategy import SpadesStrategy
from gamehub.games.tricks.layout import SEATS

__all__ = ["Spades", "SpadesPosition"]


@implementer(IEndings, IRuleOfThumb, IRules, ITeams)
class Spades(Game):
    key = "spades"
    title = "Spades"
    description = "Bid the tricks that you and your partner will take, with spades as trumps."
    seat_counts = (SEATS,)
    options = (
        Option("target", default=500, lowest=1, highest=1000),
        Option("hands", default=30, lowest=1, highest=50),
    )
    rules = RULES
    endings = ENDINGS
    strategy = SpadesStrategy()
    usual_move = strategy.usual_move

    def start(self, seats: int, options: Options) -> SpadesPosition:
        return SpadesPosition(options["target"], options["hands"])

    def teams(self, seats: int) -> Teams:
        return TEAMS
