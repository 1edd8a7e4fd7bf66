"""The rules of Hearts, for a newcomer."""

from gamehub.games.interface import Diagram, Section
from gamehub.games.tricks.rulebook import A_TRICK, EXAMPLE_DEAL, THE_PACK, TYPING_A_CARD

NO_PASS = {"passing": 0}

RULES = (
    Section(
        "The aim",
        (
            "Take as few points as you can. Each heart in your tricks is 1 point, and the queen of "
            "spades is 13. Everyone plays alone.",
            THE_PACK,
        ),
    ),
    Section(
        "Passing",
        (
            "Before play, choose three cards to give away, such as qs,ah,10d. You see the three "
            "that you are given only once everyone has chosen.",
            "The pass goes left in the first hand, right in the second and across in the third. "
            "The fourth has no pass, and then the cycle repeats. A table with passing=0 never "
            "passes.",
        ),
    ),
    Section(
        "Tricks",
        (
            A_TRICK,
            "The highest card of the suit that was led takes the trick, and its player leads the "
            f"next. There are no trumps. {TYPING_A_CARD}",
            "The two of clubs leads the first trick, on which nobody may play a heart or the queen "
            "of spades. Hearts may not be led until one of those cards has been played. Neither "
            "rule binds a player who holds nothing else.",
        ),
        (
            Diagram(
                "A club is led, so a club must follow.", f"{EXAMPLE_DEAL} 2c", "", None, NO_PASS
            ),
        ),
    ),
    Section(
        "Scoring",
        (
            "If you take all 26 points in a hand, you have shot the moon: you score nothing, and "
            "each of the others scores 26.",
            "The game ends after the hand in which someone reaches the target, usually 100. The "
            "fewest points win, and a tie shares the win. The hub lists scores below zero, so 26 "
            "points show as -26.",
        ),
    ),
)
