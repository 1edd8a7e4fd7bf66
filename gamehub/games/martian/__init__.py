"""Martian Chess, by Andrew Looney. A move is two squares, such as "b3c4"."""

from zope.interface import implementer

from gamehub.games.base import Game
from gamehub.games.interface import IEndings, Options
from gamehub.games.martian.rules import ENDINGS, Ending, MartianPosition
from gamehub.games.martian.strategy import MartianStrategy

__all__ = ["Ending", "MartianChess", "MartianPosition"]


@implementer(IEndings)
class MartianChess(Game):
    key = "martian"
    title = "Martian Chess"
    description = "Capture across the canal for points, but a piece that crosses changes hands."
    seat_counts = (2, 4)
    endings = ENDINGS
    strategy = MartianStrategy()

    def start(self, seats: int, options: Options) -> MartianPosition:
        return MartianPosition(seats)
