"""Dots, also called Dots and Boxes. A move is the two dots that a line joins, such as "a1b1"."""

from zope.interface import implementer

from gamehub.games.base import Game
from gamehub.games.dots.rulebook import RULES
from gamehub.games.dots.rules import ENDINGS, DotsPosition
from gamehub.games.dots.strategy import DotsStrategy
from gamehub.games.interface import IEndings, IRules, Option, Options

__all__ = ["Dots", "DotsPosition"]


@implementer(IEndings, IRules)
class Dots(Game):
    key = "dots"
    title = "Dots"
    description = "Join the dots, a line at a time, and close more boxes than your opponent."
    # In boxes. These are all the sizes that GGZ's client offers.
    options = (
        Option("width", default=5, lowest=2, highest=24),
        Option("height", default=5, lowest=2, highest=24),
    )
    rules = RULES
    endings = ENDINGS
    strategy = DotsStrategy()

    def start(self, seats: int, options: Options) -> DotsPosition:
        return DotsPosition(options["width"], options["height"])
