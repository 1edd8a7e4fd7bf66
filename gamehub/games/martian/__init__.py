"""Martian Chess, by Andrew Looney. A move is two squares, such as "b3c4"."""

from zope.interface import implementer

from gamehub.games.base import Game
from gamehub.games.interface import IEndings, IPointing, IRules, ITutorial, Options, Reach
from gamehub.games.martian.layout import LAYOUTS, LETTERS
from gamehub.games.martian.rulebook import RULES
from gamehub.games.martian.rules import ENDINGS, Ending, MartianPosition
from gamehub.games.martian.strategy import MartianStrategy
from gamehub.games.martian.tutorial import TUTORIAL

__all__ = ["Ending", "MartianChess", "MartianPosition"]


@implementer(IEndings, IPointing, IRules, ITutorial)
class MartianChess(Game):
    key = "martian"
    title = "Martian Chess"
    description = "Capture across the canal for points, but a piece that crosses changes hands."
    seat_counts = (2, 4)
    rules = RULES
    tutorial = TUTORIAL
    endings = ENDINGS
    compound_moves = ()
    strategy = MartianStrategy()

    def start(self, seats: int, options: Options) -> MartianPosition:
        return MartianPosition(seats)

    def reach(self, seats: int, seat: int) -> Reach:
        layout = LAYOUTS[seats]
        return {
            letter: {
                cell: [target for ray in layout.rays[cell][piece] for target, _, _ in ray]
                for cell in layout.zones[seat]
            }
            for piece, letter in enumerate(LETTERS)
            if letter
        }
