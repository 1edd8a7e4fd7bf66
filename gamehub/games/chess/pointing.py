"""Where each piece might go next, and castling by pointing at the rook."""

from functools import cache

import chess

from gamehub.games.chess.board import MOVES
from gamehub.games.chess.castling import CASTLINGS, Castling
from gamehub.games.chess.rules import COLOURS
from gamehub.games.interface import CompoundMove, Reach


@cache
def reach(seat: int) -> Reach:
    pieces = [chess.Piece(kind, COLOURS[seat]) for kind in chess.PIECE_TYPES]
    return {
        piece.symbol(): {square: _targets(piece, square) for square in chess.SQUARES}
        for piece in pieces
    }


def _targets(piece: chess.Piece, square: chess.Square) -> list[int]:
    board = chess.Board.empty()
    board.turn = piece.color
    board.set_piece_at(square, piece)
    targets = {*board.attacks(square), *(move.to_square for move in board.pseudo_legal_moves)}
    for castling in COMPOUND_MOVES:
        if (castling.piece, castling.path[0]) == (piece.symbol(), square):
            targets |= {MOVES[castling.move].to_square, castling.path[-1]}
    return sorted(targets)


def _compound(castling: Castling) -> CompoundMove:
    onto_rook = MOVES[castling.onto_rook]
    home, corner = onto_rook.from_square, onto_rook.to_square
    king, rook = "Kk"[castling.seat], "Rr"[castling.seat]
    crossed = (home + castling.king_cell) // 2
    changes = ((home, ""), (corner, ""), (castling.king_cell, king), (crossed, rook))
    return CompoundMove(castling.uci, king, (home, corner), changes)


COMPOUND_MOVES = tuple(map(_compound, CASTLINGS))
