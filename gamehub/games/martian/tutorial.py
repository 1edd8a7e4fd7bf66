"""A guided first game of Martian Chess, in six moves of the learner's."""

from gamehub.games.interface import Exercise

TUTORIAL = (
    Exercise(
        "The pawn",
        "",
        "Every piece on your side of the canal is yours. The smallest is a pawn, which moves one "
        "square diagonally. Move the pawn on b2 to a3.",
        "b2a3",
        "A pawn may step backwards too. Its one pip shows that it is worth 1 point.",
    ),
    Exercise(
        "The drone",
        "c6d5",
        "A drone moves one or two squares along a row or column. You score by capturing across "
        "the canal. Take the pawn on d5 with your drone.",
        "d3d5",
        "You score 1 point. But look at its colour: a piece that crosses the canal changes hands, "
        "so that drone is now your opponent's.",
    ),
    Exercise(
        "The queen",
        "b6a5",
        "A queen moves any distance in a straight line, and nothing jumps. Your old drone is "
        "worth 2 points. Capture it with a queen.",
        "d2d5",
        "That makes 3 points. Every capture hands over the piece that made it, so look at what "
        "it can do to you next.",
    ),
    Exercise(
        "No undo",
        "d5b3",
        "The queen came back with a capture, and is yours again. It may not go straight back to "
        "d5, but anywhere else will do. Take the drone on b7.",
        "b3b7",
        "You lead by 5 to 1. Now watch a few turns go by, in which both sides trade pieces.",
    ),
    Exercise(
        "Field promotion",
        "b7b1 c1b2 b8b2 d1d6 d6a3 a3a5 a5b5 b2b5 b5b1 b1b8 a7b7",
        "You are a point behind, and have no queen. A player with no queen may merge a drone "
        "and a pawn to make one. Move your drone onto your pawn.",
        "c2c3",
        "2 and 1 make 3: a queen. In the same way, two pawns make a drone if you have none.",
    ),
    Exercise(
        "The end",
        "a6c6",
        "The game ends as soon as a zone is empty, and the top score wins. The marked move "
        "empties yours and puts you ahead.",
        "c3c6",
        "You win by 11 to 10. Empty your zone while you lead, and keep a piece at home while "
        "you trail.",
    ),
)


def moves_before(answer: str) -> str:
    """The game up to the exercise that has this answer."""
    moves = []
    for exercise in TUTORIAL:
        moves += exercise.lead_in.split()
        if exercise.answer == answer:
            return " ".join(moves)
        moves.append(exercise.answer)
    raise KeyError(answer)
