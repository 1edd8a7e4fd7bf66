"""The rules of chess, for people."""

from gamehub.games.interface import Diagram, Section

_QUICK_STALEMATE = (
    "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6"
)

RULES = (
    Section(
        "The goal",
        (
            "White moves first, and then the players take turns to move one piece. You win by "
            "checkmate: attacking the other king so that it has no escape.",
        ),
        (Diagram("The opening position."),),
    ),
    Section(
        "The pieces",
        (
            "A rook moves any distance along a row or column, a bishop along a diagonal, and a "
            "queen along either. A king moves one square in any direction.",
            "A knight moves two squares along a row or column and one to the side. It is the only "
            "piece that jumps. Land on an opponent's piece to capture it.",
            "A pawn moves one square forward, or two from where it starts, onto empty squares "
            "only. It captures one square diagonally forward.",
        ),
        (
            Diagram("The rook.", "a2a4 e7e5 a1a3 d7d6 a3d3 g8f6", "d3"),
            Diagram("The bishop.", "e2e4 e7e5 f1c4 b8c6", "c4"),
            Diagram("The queen.", "e2e4 d7d5 e4d5 d8d5 g1f3", "d5"),
            Diagram("The king.", "e2e4 c7c6 e1e2 a7a6 e2e3 h7h6", "e3"),
            Diagram("The knight.", "g1f3 d7d6 f3d4 g8f6", "d4"),
            Diagram("This pawn can advance or capture.", "e2e4 d7d5", "e4"),
        ),
    ),
    Section(
        "Special moves",
        (
            "To castle, move your king two squares towards a rook, which then hops over it. "
            "Neither may have moved, the squares between must be empty, and the king may not "
            "start in check, pass through it or end in it.",
            "If a pawn advances two squares and stops beside one of yours, yours may capture it "
            "as if it had advanced one. This is en passant, and is allowed only on the next move.",
            "A pawn that reaches the last row becomes a queen, rook, bishop or knight, as you "
            "choose.",
        ),
        (
            Diagram("White castles by moving to g1.", "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5", "e1g1"),
            Diagram("En passant: moving to d6 takes d5.", "e2e4 a7a6 e4e5 d7d5", "e5d6"),
        ),
    ),
    Section(
        "The end",
        (
            "A king that is attacked is in check. No move may leave your own king in check, so "
            "you must move it, block the attack or capture the attacker. If you cannot, that is "
            "checkmate, and you lose.",
            "The game is drawn at once if the player to move has no legal move and is not in "
            "check (stalemate), if neither side has the pieces to give checkmate, if a position "
            "comes up a third time, or after fifty moves each with no capture or pawn move.",
        ),
        (
            Diagram("Checkmate: White has lost.", "f2f3 e7e5 g2g4 d8h4"),
            Diagram("Stalemate: Black cannot move.", _QUICK_STALEMATE),
        ),
    ),
)
