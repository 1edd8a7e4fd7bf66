"""Chess as the `chess` package referees it, with the draws that need no claim here."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Self

import chess
from zope.interface import implementer

from gamehub.games.base import GAME_OVER, Position, objection_to
from gamehub.games.chess.board import MOVES, FastBoard, Identity, board_of
from gamehub.games.chess.castling import BY_ONTO_ROOK
from gamehub.games.chess.objections import objection_to_move, objection_to_piece
from gamehub.games.interface import Board, IllegalMove, IObjections, Outcome

COLOURS = (chess.WHITE, chess.BLACK)
"""By seat."""
FIFTY_MOVES = 100
MIN_REPETITION = 8
"""Like `FIFTY_MOVES`, in plies: the fewest in which a position can come up a third time."""


class Ending(StrEnum):
    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient material"
    REPETITION = "repetition"
    FIFTY_MOVES = "fifty moves"


ENDINGS: Mapping[str, str] = {
    Ending.STALEMATE: "the player to move has no legal move and is not in check",
    Ending.INSUFFICIENT_MATERIAL: "neither player has the pieces to give checkmate",
    Ending.REPETITION: "the same position has come up three times",
    Ending.FIFTY_MOVES: "each player has made that many with no capture and no pawn move",
}


PATHS = {uci: (move.from_square, move.to_square) for uci, move in MOVES.items()}


@implementer(IObjections)
class ChessPosition(Position):
    def __init__(self, fen: str = chess.STARTING_FEN) -> None:
        self.referee = FastBoard(fen)
        """Read it freely, but move with `play`."""
        self.turn = COLOURS.index(self.referee.turn)
        self.repeatable: tuple[Identity, ...] = (self.referee.identity(),)
        """The positions since the last move that cannot be taken back, this one last."""
        self._last: tuple[Identity, str] | None = None

    def legal_moves(self) -> Sequence[str]:
        return () if self.outcome else self.referee.moves()

    def check(self, move: str) -> str:
        if self.outcome:
            raise IllegalMove(GAME_OVER)
        move = move.lower()
        parsed = MOVES.get(move)
        if parsed is None or not self.referee.allows(parsed):
            raise IllegalMove(self.objection(move))
        if move in BY_ONTO_ROOK and self.castles(move):
            return BY_ONTO_ROOK[move].uci
        return move

    def objection(self, move: str) -> str:
        origin, target, piece = move[:2], move[2:4], move[4:]
        if not {origin, target} <= set(chess.SQUARE_NAMES) or piece not in ("", *"qrbn"):
            return "A move is two squares, such as e2e4, or e7e8q to promote."
        promotion = chess.PIECE_SYMBOLS.index(piece) if piece else None
        wanted = chess.Move(chess.parse_square(origin), chess.parse_square(target), promotion)
        return objection_to_move(self.referee, wanted)

    def objection_at(self, path: Sequence[int]) -> str | None:
        if len(path) == 1:
            return objection_to_piece(self.referee, path[0])
        squares = "".join(chess.SQUARE_NAMES[cell] for cell in path[:2])
        return objection_to(self, f"{squares}q" if self.promotes(squares) else squares)

    def play(self, move: str) -> None:
        referee = self.referee
        rights = referee.castling_rights
        self._last = self.repeatable[-1], move
        referee.make(MOVES[move])
        self.turn = 1 - self.turn
        if referee.halfmove_clock and referee.castling_rights == rights:
            self.repeatable += (referee.identity(),)
        else:
            self.repeatable = (referee.identity(),)
        self.outcome = self._outcome()

    def last_move(self) -> tuple[chess.Board, chess.Move] | None:
        """With the board on which it was made."""
        return None if self._last is None else (board_of(self._last[0]), MOVES[self._last[1]])

    def promotes(self, squares: str) -> bool:
        """Whether two squares, such as "a7b8", take a pawn of the mover's to its last rank."""
        move = MOVES.get(f"{squares[:4].lower()}q")
        if move is None or squares[3] != "81"[self.turn]:
            return False
        return move.from_square in self.referee.pieces(chess.PAWN, self.referee.turn)

    def castles(self, move: str) -> bool:
        """Whether a legal move, not yet played and in either spelling, is castling."""
        return move in MOVES and self.referee.is_castling(MOVES[move])

    def board(self) -> Board:
        return Board(8, 8, self.referee.cells[:])

    # A browser is sent one for every legal move, which is worth saving a Python call.
    path = staticmethod(PATHS.__getitem__)  # type: ignore[assignment]

    def describe(self, move: str) -> str:
        return self.referee.label(MOVES[move])

    def can_win(self, seat: int) -> bool:
        return not self.referee.has_insufficient_material(COLOURS[seat])

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {"referee": self.referee.copy()}
        return twin

    def _outcome(self) -> Outcome | None:
        referee, seen = self.referee, self.repeatable
        if not referee.can_move():
            if referee.is_check():
                return Outcome((1 - self.turn,), Ending.CHECKMATE)
            return Outcome((), Ending.STALEMATE)
        if not referee.pawns and referee.is_insufficient_material():
            return Outcome((), Ending.INSUFFICIENT_MATERIAL)
        if referee.halfmove_clock >= MIN_REPETITION and seen.count(seen[-1]) >= 3:
            return Outcome((), Ending.REPETITION)
        if referee.halfmove_clock >= FIFTY_MOVES:
            return Outcome((), Ending.FIFTY_MOVES)
        return None
