"""The rules of Chinese Checkers, for a newcomer."""

from gamehub.games.chinese.rules import MAX_IDLE_ROUNDS, MAX_ROUNDS
from gamehub.games.interface import Diagram, Section

RULES = (
    Section(
        "The aim",
        (
            "Two, three, four or six players each start with ten marbles in a corner of the star. "
            "The first to fill the opposite corner wins, which ends the game for all.",
        ),
        (Diagram("Six players, at the start.", seats=6),),
    ),
    Section(
        "A turn",
        (
            "Move one marble. It may step to an empty hole beside it, in any of six directions.",
            "Or it may jump over one neighbour, of any colour, into the empty hole just beyond. It "
            "may jump again and again, turn between jumps, and stop when you like. Nothing is "
            "captured, and a marble may rest in any corner.",
            "To type a move, name its first hole and its last: d1e5. Rows run from a, at the first "
            "player's tip, to q, and the holes of each row count from the left.",
        ),
        (
            Diagram(
                "This marble can jump once, or go on jumping.",
                "d2e6 n1m5 e6f6 m5l5",
                "c3",
            ),
        ),
    ),
    Section(
        "Blocking",
        (
            "Leaving marbles at home blocks nobody. A corner counts as filled when all its ten "
            "holes are taken, by any colours, and at least one marble there is yours.",
            f"If for {MAX_IDLE_ROUNDS} rounds nobody gets further than they have been before, or "
            f"after {MAX_ROUNDS} rounds in all, the game stops. Whoever's marbles have advanced "
            "the most steps then wins.",
        ),
    ),
)
