"""Chinese Checkers. A move is two holes, such as "d1e5"."""

from zope.interface import implementer

from gamehub.games.base import Game
from gamehub.games.chinese.rulebook import RULES
from gamehub.games.chinese.rules import ENDINGS, SEATING, ChinesePosition
from gamehub.games.chinese.strategy import ChineseStrategy
from gamehub.games.interface import IEndings, IRules, Options

__all__ = ["ChineseCheckers", "ChinesePosition"]


@implementer(IEndings, IRules)
class ChineseCheckers(Game):
    key = "chinese"
    title = "Chinese Checkers"
    description = "Step and jump your ten marbles across the star before anyone else does."
    seat_counts = tuple(SEATING)
    rules = RULES
    endings = ENDINGS
    strategy = ChineseStrategy()

    def start(self, seats: int, options: Options) -> ChinesePosition:
        return ChinesePosition(seats)
