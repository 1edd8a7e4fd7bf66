"""Chess as the `chess` package referees it, with the draws that need no claim here."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import Self

import chess
from zope.interface import implementer

from gamehub.games.base import GAME_OVER, Position, objection_to
from gamehub.games.chess.castling import BY_ONTO_ROOK
from gamehub.games.chess.objections import objection_to_move, objection_to_piece
from gamehub.games.interface import Board, IllegalMove, IObjections, Outcome

COLOURS = (chess.WHITE, chess.BLACK)
"""By seat."""
FIFTY_MOVES = 100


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


def _conceivable_moves() -> Iterator[chess.Move]:
    for origin in chess.SQUARES:
        for target in chess.SQUARES:
            if chess.ray(origin, target) or chess.BB_KNIGHT_ATTACKS[origin] >> target & 1:
                yield chess.Move(origin, target)
                adjacent = chess.BB_KING_ATTACKS[origin] >> target & 1
                if adjacent and (origin // 8, target // 8) in ((6, 7), (1, 0)):
                    for piece in (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT):
                        yield chess.Move(origin, target, piece)


# A look-up is quicker than parsing, and leaves out the null move and drops.
MOVES = {move.uci(): move for move in _conceivable_moves()}
# By square: its rank, its file and its diagonals.
LINES = [reduce(or_, (chess.ray(one, other) for other in chess.SQUARES)) for one in chess.SQUARES]


@implementer(IObjections)
class ChessPosition(Position):
    def __init__(self, fen: str = chess.STARTING_FEN) -> None:
        self.referee = chess.Board(fen)
        """Read it freely, but move with `play`. It remembers only the last move."""
        self.turn = COLOURS.index(self.referee.turn)
        self.repeatable: tuple[Hashable, ...] = (self._identity(),)
        """The positions since the last move that cannot be taken back, this one last."""
        self._free_pieces = self._find_free_pieces()

    def legal_moves(self) -> Sequence[str]:
        if self.outcome:
            return ()
        return [move.uci() for move in self.referee.generate_legal_moves()]

    def check(self, move: str) -> str:
        if self.outcome:
            raise IllegalMove(GAME_OVER)
        move = move.lower()
        parsed = MOVES.get(move)
        if parsed is None or not self._is_legal(parsed):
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
        referee.clear_stack()
        referee.push(MOVES[move])
        self.turn = 1 - self.turn
        if referee.halfmove_clock and referee.castling_rights == rights:
            self.repeatable += (self._identity(),)
        else:
            self.repeatable = (self._identity(),)
        self._free_pieces = self._find_free_pieces()
        self.outcome = self._outcome()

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
        cells = [""] * len(chess.SQUARES)
        for square, piece in self.referee.piece_map().items():
            cells[square] = piece.symbol()
        return Board(8, 8, cells)

    def path(self, move: str) -> tuple[int, ...]:
        return MOVES[move].from_square, MOVES[move].to_square

    def describe(self, move: str) -> str:
        return self.referee.san(MOVES[move])

    def can_win(self, seat: int) -> bool:
        return not self.referee.has_insufficient_material(COLOURS[seat])

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {"referee": self.referee.copy(stack=False)}
        return twin

    def _identity(self) -> Hashable:
        """What must be equal for a position to count as repeated."""
        referee = self.referee
        return (
            referee.occupied,
            referee.occupied_co[chess.WHITE],
            referee.pawns,
            referee.knights,
            referee.bishops,
            referee.rooks,
            referee.queens,
            referee.turn,
            referee.castling_rights,
            referee.has_legal_en_passant() and referee.ep_square,
        )

    def _find_free_pieces(self) -> chess.Bitboard:
        """The mover's that no pin or check can bind. They spare most moves the costly tests."""
        referee, colour = self.referee, self.referee.turn
        king = referee.king(colour)
        if king is None or referee.attackers_mask(not colour, king):
            return chess.BB_EMPTY
        return referee.occupied_co[colour] & ~LINES[king]

    def _is_legal(self, move: chess.Move) -> bool:
        referee = self.referee
        if self._free_pieces >> move.from_square & 1 and move.to_square != referee.ep_square:
            return referee.is_pseudo_legal(move)
        return referee.is_legal(move)

    def _can_move(self) -> bool:
        referee = self.referee
        pawns = self._free_pieces & referee.pawns
        ahead = pawns << 8 if referee.turn == chess.WHITE else pawns >> 8
        return bool(ahead & ~referee.occupied) or any(referee.generate_legal_moves())

    def _outcome(self) -> Outcome | None:
        referee = self.referee
        if not self._can_move():
            if referee.is_check():
                return Outcome((1 - self.turn,), Ending.CHECKMATE)
            return Outcome((), Ending.STALEMATE)
        if not referee.pawns and referee.is_insufficient_material():
            return Outcome((), Ending.INSUFFICIENT_MATERIAL)
        if self.repeatable.count(self.repeatable[-1]) >= 3:
            return Outcome((), Ending.REPETITION)
        if referee.halfmove_clock >= FIFTY_MOVES:
            return Outcome((), Ending.FIFTY_MOVES)
        return None
