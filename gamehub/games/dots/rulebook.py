"""The rules of Dots, for a newcomer."""

from gamehub.games.interface import Diagram, Section

SMALL = {"width": 3, "height": 2}

RULES = (
    Section(
        "A turn",
        (
            "Draw a line between two dots that are next to each other, across or up. To type it, "
            "name both dots: a1b1. The dot a1 is at the lower left.",
            "If your line is the fourth side of a box, the box is yours, whoever drew the other "
            "three, and you must draw another line. You need not close a box just because you can.",
        ),
        (
            Diagram("This line would close a box.", "a1b1 a1a2 a2b2", "b1b2", options=SMALL),
            Diagram("Its player scores, and goes again.", "a1b1 a1a2 a2b2 b1b2", options=SMALL),
        ),
    ),
    Section(
        "The end",
        ("When every line is drawn, whoever has more boxes wins. Equal numbers are a draw.",),
    ),
    Section(
        "A tip",
        (
            "Draw no third side until you must, and then give away the shortest chain of boxes. "
            "When you are given a long chain, try leaving its last two boxes: your opponent takes "
            "them, and must open the next chain for you.",
        ),
    ),
)
