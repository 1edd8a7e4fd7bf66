"""The rules of Martian Chess, for people. Most diagrams are from the guided game."""

from gamehub.games.interface import Diagram, Section
from gamehub.games.martian.rules import DEADLOCK_TURNS, WARNING_TURNS
from gamehub.games.martian.tutorial import moves_before

RULES = (
    Section(
        "The goal",
        (
            "Score the most points by capturing pieces. Canals divide the board into a zone for "
            "each player. Pieces belong to nobody for good: you own whatever stands in your zone.",
            "On your turn, move one of your pieces. You may not pass. Four players take turns "
            "clockwise, each playing alone.",
        ),
        (Diagram("Two players."), Diagram("Four players.", seats=4)),
    ),
    Section(
        "The pieces",
        (
            "A pawn, worth 1 point, moves one square diagonally. A drone, worth 2, moves one or "
            "two squares along a row or column. A queen, worth 3, moves any distance along a row, "
            "column or diagonal. All may move backwards, and none may jump.",
        ),
        (
            Diagram("The pawn.", "b2a3 c6d5 c2b2 d5c6", "b3"),
            Diagram("The drone.", "c3d4 c6d5 c2c4 b6a5", "c4"),
            Diagram("The queen.", "c3d4 c6d5 d2b4 b6a5", "b4"),
        ),
    ),
    Section(
        "Capturing",
        (
            "Land on a piece in another zone to capture it and score its points. You never have "
            "to capture. Any piece that crosses a canal, capturing or not, at once belongs to the "
            "player whose zone it stops in.",
            "With two players, a piece that has just crossed the canal may not go straight back "
            "to the square that it came from, even if it captured. It may go anywhere else.",
        ),
        (
            Diagram("The drone can take a pawn.", moves_before("d3d5"), "d3d5"),
            Diagram("It scores 1, and changes hands.", f"{moves_before('d3d5')} d3d5"),
            Diagram("This queen may not return to d5.", moves_before("b3b7"), "b3"),
        ),
    ),
    Section(
        "Field promotion",
        (
            "If your zone has no drone, you may move a pawn onto another of your pawns to make "
            "one. If it has no queen, you may move a pawn onto your drone, or a drone onto your "
            "pawn, to make one. This takes your turn, and scores nothing.",
        ),
        (
            Diagram("With no queen at home...", moves_before("c2c3"), "c2c3"),
            Diagram("...a drone and a pawn make one.", f"{moves_before('c2c3')} c2c3"),
        ),
    ),
    Section(
        "The end",
        (
            "The game ends as soon as any zone is empty, and the top score wins. A tie goes to "
            "the player who made the last move. If that player is not among the leaders, they "
            "share the win.",
            f"It also ends in deadlock after {DEADLOCK_TURNS} turns in a row without a capture, "
            f"counting every player's. The last {WARNING_TURNS} are counted down. The leaders "
            "then win, and it is a draw if all are level.",
        ),
        (
            Diagram("One point behind, with one piece.", moves_before("c3c6"), "c3c6"),
            Diagram("It takes 2, and ends the game ahead.", f"{moves_before('c3c6')} c3c6"),
        ),
    ),
)
