"""How the real chess-tui differs from its published page."""

from collections.abc import Sequence

from gamehub.doors.relay.bare import COLOURS
from gamehub.games.chess.castling import BY_UCI
from gamehub.games.interface import IPosition
from gamehub.lobby.interfaces import BoardFault


def colour_for(seat: int) -> bytes:
    """It reads the colour as its opponent's."""
    return COLOURS[1 - seat]


def spell(move: str, after: IPosition) -> str:
    """Given the king's two squares, it may castle on the wrong wing."""
    if (castling := BY_UCI.get(move)) and after.board().cells[castling.king_cell] in ("K", "k"):
        return castling.onto_rook
    return move


def _loses(moves: Sequence[str], move: str) -> bool:
    squares = move[:4]
    return any(
        earlier.startswith(squares) or (earlier in BY_UCI and BY_UCI[earlier].onto_rook == squares)
        for earlier in moves
    )


FAULT = BoardFault(
    "plays on chess-tui, which cannot show a move between two squares that an earlier move "
    "went between, by either side. Avoid those. The game is unrated.",
    _loses,
)
