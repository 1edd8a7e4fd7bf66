"""The `chess` package's board, with quicker ways for what a hub does on every move.

They cover plain moves, which take one piece from one square to another. Castling, en passant,
promotion and pinned pieces are left to the package, and the tests hold all the rest to it.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_
from sys import intern
from typing import Self

import chess
from chess import (
    BB_DIAG_ATTACKS,
    BB_DIAG_MASKS,
    BB_FILE_ATTACKS,
    BB_FILE_MASKS,
    BB_KING_ATTACKS,
    BB_KNIGHT_ATTACKS,
    BB_PAWN_ATTACKS,
    BB_RANK_ATTACKS,
    BB_RANK_MASKS,
    BB_SQUARES,
    SQUARE_NAMES,
    SQUARES,
    Bitboard,
    Square,
)


def _conceivable_moves() -> Iterator[chess.Move]:
    for origin in SQUARES:
        for target in SQUARES:
            if chess.ray(origin, target) or BB_KNIGHT_ATTACKS[origin] >> target & 1:
                yield chess.Move(origin, target)
                adjacent = BB_KING_ATTACKS[origin] >> target & 1
                if adjacent and (origin // 8, target // 8) in ((6, 7), (1, 0)):
                    for piece in (chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT):
                        yield chess.Move(origin, target, piece)


# A look-up is quicker than parsing, and leaves out the null move and drops.
MOVES = {intern(move.uci()): move for move in _conceivable_moves()}


def _knight(square: Square, occupied: Bitboard) -> Bitboard:
    return BB_KNIGHT_ATTACKS[square]


def _king(square: Square, occupied: Bitboard) -> Bitboard:
    return BB_KING_ATTACKS[square]


def _bishop(square: Square, occupied: Bitboard) -> Bitboard:
    return BB_DIAG_ATTACKS[square][BB_DIAG_MASKS[square] & occupied]


def _rook(square: Square, occupied: Bitboard) -> Bitboard:
    rank = BB_RANK_ATTACKS[square][BB_RANK_MASKS[square] & occupied]
    return rank | BB_FILE_ATTACKS[square][BB_FILE_MASKS[square] & occupied]


def _queen(square: Square, occupied: Bitboard) -> Bitboard:
    return _bishop(square, occupied) | _rook(square, occupied)


# By a piece's letter.
_ATTACKS: dict[str, Callable[[Square, Bitboard], Bitboard]] = {
    "P": lambda square, _: BB_PAWN_ATTACKS[chess.WHITE][square],
    "p": lambda square, _: BB_PAWN_ATTACKS[chess.BLACK][square],
    **dict(zip("NBRQKnbrqk", (_knight, _bishop, _rook, _queen, _king) * 2, strict=True)),
}
_BITBOARDS = {
    letter: f"{chess.piece_name(chess.Piece.from_symbol(letter).piece_type)}s"
    for letter in _ATTACKS
}

# By square, on an empty board.
_STRAIGHTS = [_rook(square, chess.BB_EMPTY) for square in SQUARES]
_DIAGONALS = [_bishop(square, chess.BB_EMPTY) for square in SQUARES]
# Whence each kind of move could reach a square next to this one.
_APPROACHES = [
    [
        reduce(or_, (reach[near] for near in chess.scan_reversed(neighbours)))
        for reach in (_STRAIGHTS, _DIAGONALS, BB_KNIGHT_ATTACKS, BB_KING_ATTACKS)
    ]
    for neighbours in BB_KING_ATTACKS
]

# By colour, Black first.
_PROMOTING_RANKS = (chess.BB_RANK_2, chess.BB_RANK_7)
_BACK_RANKS = (chess.BB_RANK_8, chess.BB_RANK_1)
_CASTLING_GAPS = (
    (chess.BB_F8 | chess.BB_G8, chess.BB_B8 | chess.BB_C8 | chess.BB_D8),
    (chess.BB_F1 | chess.BB_G1, chess.BB_B1 | chess.BB_C1 | chess.BB_D1),
)
_UCI = [[intern(origin + target) for target in SQUARE_NAMES] for origin in SQUARE_NAMES]
_OFF_A_FILE, _OFF_H_FILE = chess.BB_ALL ^ chess.BB_FILE_A, chess.BB_ALL ^ chess.BB_FILE_H


Identity = tuple[int, int, int, int, int, int, int, int, int, bool, Square | None]
"""What must be equal for a position to count as repeated."""


def board_of(identity: Identity) -> chess.Board:
    board = chess.Board(None)
    black, white, board.pawns, board.knights, board.bishops, board.rooks = identity[:6]
    board.queens, board.kings, board.castling_rights, board.turn, board.ep_square = identity[6:]
    board.occupied, board.occupied_co = black | white, [black, white]
    return board


class FastBoard(chess.Board):
    """Change it only with `make`. It keeps no history."""

    def __init__(self, fen: str) -> None:
        super().__init__(fen)
        self.castling_rights = self.clean_castling_rights()
        self.cells = self._letters()
        """By square: a piece's letter, or ""."""
        self._find_checks_and_pins()

    def allows(self, move: chess.Move) -> bool:
        origin, target = BB_SQUARES[move.from_square], BB_SQUARES[move.to_square]
        if not (origin & self._free and self._is_plain(move)):
            return self.is_legal(move)
        if origin & self.pawns:
            return bool(
                self._pawn_targets(origin).get(move.to_square - move.from_square, 0) & target
            )
        return bool(self._targets(move.from_square, target))

    def can_move(self) -> bool:
        pawns = self.pawns & self._free
        ahead = pawns << 8 if self.turn else pawns >> 8
        return bool(ahead & self._open & ~self.occupied) or any(self.generate_legal_moves())

    def moves(self) -> list[str]:
        """The legal ones, in UCI notation."""
        turn, found = self.turn, []
        # Pawns on the `special` squares may promote, or capture en passant.
        own, special = self.occupied_co[turn], _PROMOTING_RANKS[turn]
        if self.ep_square is not None:
            special |= BB_PAWN_ATTACKS[not turn][self.ep_square]
        plain = self._free & ~(self.pawns & special)
        # These loops would be twice as slow with `scan_reversed`.
        for step, targets in self._pawn_targets(plain & self.pawns).items():
            while targets:
                target = targets.bit_length() - 1
                targets ^= BB_SQUARES[target]
                found.append(_UCI[target - step][target])
        pieces = plain & ~self.pawns
        while pieces:
            origin = pieces.bit_length() - 1
            pieces ^= BB_SQUARES[origin]
            targets, uci = self._targets(origin), _UCI[origin]
            while targets:
                target = targets.bit_length() - 1
                targets ^= BB_SQUARES[target]
                found.append(uci[target])
        if plain != own:
            found += map(chess.Move.uci, self.generate_legal_moves(own ^ plain))
        if self.castling_rights & own:
            short, long = _CASTLING_GAPS[turn]
            if not (short & self.occupied and long & self.occupied):
                found += map(chess.Move.uci, self.generate_castling_moves())
        return found

    def label(self, move: chess.Move) -> str:
        """The same as `san`, which is asked if a move needs more than its piece and square."""
        origin, target = move.from_square, move.to_square
        piece, occupied = self.cells[origin], self.occupied
        if not self._is_plain(move) or self._checks(origin, target):
            return self.san(move)
        capture, square = "x" if self.cells[target] else "", SQUARE_NAMES[target]
        if piece in "Pp":
            return SQUARE_NAMES[origin][0] + capture + square if capture else square
        alike = getattr(self, _BITBOARDS[piece]) & self.occupied_co[self.turn]
        if (alike & _ATTACKS[piece](target, occupied)).bit_count() > 1:
            return self.san(move)
        return piece.upper() + capture + square

    def make(self, move: chess.Move) -> None:
        """Like `push`, for a legal move."""
        if self._is_plain(move):
            self._make_plain(move.from_square, move.to_square)
        else:
            self.push(move)
            self.clear_stack()
            self.cells = self._letters()
        self._find_checks_and_pins()

    def identity(self) -> Identity:
        black, white = self.occupied_co
        return (
            black,
            white,
            self.pawns,
            self.knights,
            self.bishops,
            self.rooks,
            self.queens,
            self.kings,
            self.castling_rights,
            self.turn,
            self.ep_square if self.ep_square and self.has_legal_en_passant() else None,
        )

    def copy(self, *, stack: bool | int = False) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = vars(self).copy()
        twin.cells, twin.occupied_co = self.cells[:], [*self.occupied_co]
        twin.move_stack, twin._stack = [], []
        return twin

    def _letters(self) -> list[str]:
        cells = [""] * len(SQUARES)
        for letter, name in _BITBOARDS.items():
            pieces = getattr(self, name) & self.occupied_co[letter.isupper()]
            for square in chess.scan_reversed(pieces):
                cells[square] = letter
        return cells

    def _is_plain(self, move: chess.Move) -> bool:
        origin, target = move.from_square, move.to_square
        piece = self.cells[origin]
        if move.promotion or not piece:
            return False
        if piece in "Pp":
            return chess.A2 <= target <= chess.H7 and target != self.ep_square
        return piece not in "Kk" or bool(BB_KING_ATTACKS[origin] & BB_SQUARES[target])

    def _targets(self, origin: Square, among: Bitboard = chess.BB_ALL) -> Bitboard:
        """Of a free piece that is no pawn."""
        if origin != self._king:
            return _ATTACKS[self.cells[origin]](origin, self.occupied) & self._open & among
        found = BB_KING_ATTACKS[origin] & among & ~self.occupied_co[self.turn]
        return found and found & ~self._guarded_near(origin)

    def _guarded_near(self, king: Square) -> Bitboard:
        """Squares that the enemy attacks, among them all such that are next to the king."""
        enemy = self.occupied_co[not self.turn]
        left, right = enemy & self.pawns & _OFF_A_FILE, enemy & self.pawns & _OFF_H_FILE
        guarded = left >> 9 | right >> 7 if self.turn else left << 7 | right << 9
        without_king = self.occupied ^ BB_SQUARES[king]  # It cannot hide behind itself.
        straights, diagonals, jumps, steps = _APPROACHES[king]
        pieces = enemy & (
            straights & (self.rooks | self.queens)
            | diagonals & (self.bishops | self.queens)
            | jumps & self.knights
            | steps & self.kings
        )
        for square in chess.scan_reversed(pieces):
            guarded |= _ATTACKS[self.cells[square]](square, without_king)
        return guarded

    def _pawn_targets(self, pawns: Bitboard) -> dict[int, Bitboard]:
        """Of free pawns, by how far the square's number changes."""
        empty, open_ = ~self.occupied, self._open
        prey, left, right = self.occupied & open_, pawns & _OFF_A_FILE, pawns & _OFF_H_FILE
        if self.turn:
            one = pawns << 8 & empty
            two = one << 8 & empty & chess.BB_RANK_4
            return {8: one & open_, 16: two & open_, 7: left << 7 & prey, 9: right << 9 & prey}
        one = pawns >> 8 & empty
        two = one >> 8 & empty & chess.BB_RANK_5
        return {-8: one & open_, -16: two & open_, -9: left >> 9 & prey, -7: right >> 7 & prey}

    def _checks(self, origin: Square, target: Square) -> bool:
        king = self.kings & self.occupied_co[not self.turn]
        occupied = self.occupied ^ BB_SQUARES[origin] | BB_SQUARES[target]
        if _ATTACKS[self.cells[origin]](target, occupied) & king:
            return True
        in_line = (_STRAIGHTS[origin] | _DIAGONALS[origin]) & king
        return bool(in_line and self.attackers_mask(self.turn, chess.msb(king), occupied))

    def _make_plain(self, origin: Square, target: Square) -> None:
        cells, turn = self.cells, self.turn
        piece, victim = cells[origin], cells[target]
        cells[origin], cells[target] = "", piece
        both = BB_SQUARES[origin] | BB_SQUARES[target]
        self.ep_square = None
        self.halfmove_clock += 1
        if victim:
            self._toggle(victim, not turn, BB_SQUARES[target])
            self.halfmove_clock = 0
        self._toggle(piece, turn, both)
        if piece in "Pp":
            self.halfmove_clock = 0
            if abs(target - origin) == 16:
                self.ep_square = (origin + target) // 2
        if self.castling_rights:
            self.castling_rights &= ~(_BACK_RANKS[turn] | both if piece in "Kk" else both)
        self.fullmove_number += not turn
        self.turn = not turn

    def _toggle(self, piece: str, colour: chess.Color, squares: Bitboard) -> None:
        name = _BITBOARDS[piece]
        setattr(self, name, getattr(self, name) ^ squares)
        self.occupied_co[colour] ^= squares
        self.occupied ^= squares

    def _find_checks_and_pins(self) -> None:
        own, enemy = self.occupied_co[self.turn], self.occupied_co[not self.turn]
        self._king = king = (self.kings & own).bit_length() - 1
        self._free = own
        """The mover's pieces that are not pinned."""
        self._open = chess.BB_ALL ^ own
        """Where a piece other than the king may land: in check, only where it ends the check."""
        near = (
            BB_KNIGHT_ATTACKS[king] & self.knights | BB_PAWN_ATTACKS[self.turn][king] & self.pawns
        )
        if checker := near & enemy:
            self._open &= checker
        straight = _STRAIGHTS[king] & (self.rooks | self.queens)
        snipers = (straight | _DIAGONALS[king] & (self.bishops | self.queens)) & enemy
        for sniper in chess.scan_reversed(snipers) if snipers else ():
            line = chess.between(king, sniper)
            blockers = line & self.occupied
            if not blockers:
                self._open &= line | BB_SQUARES[sniper]
            elif blockers.bit_count() == 1:
                self._free &= ~blockers
