"""A board: in style 12 for a program, or drawn in text for a person."""

from dataclasses import dataclass
from typing import NamedTuple

import chess

from gamehub.doors.ics.wire.games import Header, clock
from gamehub.games.chess import ChessPosition

_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_CORNERS = (chess.BB_H1, chess.BB_A1, chess.BB_H8, chess.BB_A8)


class Format(NamedTuple):
    style12: bool
    milliseconds: bool


@dataclass(frozen=True, slots=True)
class LastMove:
    san: str = "none"
    verbose: str = "none"
    double_push_file: int = -1

    @classmethod
    def of(cls, position: ChessPosition) -> "LastMove":
        if (last := position.last_move()) is None:
            return cls()
        before, move = last
        san = before.san(move)
        if before.is_castling(move):
            return cls(san, "o-o" if before.is_kingside_castling(move) else "o-o-o")
        piece, squares = str(before.piece_at(move.from_square)), move.uci()
        promotion = f"={squares[4].upper()}" if move.promotion else ""
        verbose = f"{piece.upper()}/{squares[:2]}-{squares[2:4]}{promotion}"
        passed = position.referee.ep_square
        return cls(san, verbose, -1 if passed is None else passed % 8)


class Diagram:
    """A position and its clocks at one moment."""

    def __init__(
        self,
        header: Header,
        position: ChessPosition,
        left: list[float],
        ticking: bool,
        took: float,
        over: bool,
    ) -> None:
        """`left` is in seconds, by seat, and the last move `took` so many."""
        self._header = header
        board = position.referee
        letters = "".join([cell or "-" for cell in board.cells])
        self._rows = " ".join([letters[start : start + 8] for start in range(56, -1, -8)])
        self._castling = " ".join(str(int(bool(board.castling_rights & c))) for c in _CORNERS)
        self._last = LastMove.of(position)
        self._turn = 0 if board.turn == chess.WHITE else 1
        self._reversible = board.halfmove_clock
        self._move_number = board.fullmove_number
        self._material = material(board)
        self._left = left
        self._ticking = ticking
        self._took = took
        self._over = over

    def lines(self, form: Format, seat: int | None) -> list[str]:
        """`seat` is the reader's; None for a spectator."""
        return [self._style12(seat, form.milliseconds)] if form.style12 else self._drawing(seat)

    def _style12(self, seat: int | None, milliseconds: bool) -> str:
        header, last = self._header, self._last
        relation = 0 if seat is None else 1 if seat == self._turn else -1
        minutes, seconds = divmod(self._took, 60)
        fraction = f".{int(seconds % 1 * 1000):03}" if milliseconds else ""
        fields = (
            *("<12>", self._rows, "WB"[self._turn], last.double_push_file, self._castling),
            *(self._reversible, header.number, header.white.handle, header.black.handle, relation),
            *(header.type.minutes, header.type.increment, *self._material),
            *(round(left * (1000 if milliseconds else 1)) for left in self._left),
            *(self._move_number, last.verbose, f"({minutes:.0f}:{int(seconds):02}{fraction})"),
            *(last.san, int(seat == 1), int(self._ticking), 0),
        )
        return " ".join(map(str, fields))

    def _drawing(self, seat: int | None) -> list[str]:
        header, step = self._header, -1 if seat == 1 else 1
        timed = header.type.speed != "untimed"
        white, black = (
            f"{colour}: {person}  {clock(left) if timed else ''}"
            for colour, person, left in zip(
                ("White", "Black"), (header.white, header.black), self._left, strict=True
            )
        )
        mover = "Your" if seat == self._turn else ("White's", "Black's")[self._turn]
        top, bottom = (black, white)[::step]
        turn = "Game over" if self._over else f"{mover} move ({self._move_number})"
        notes = (top, "", "", f"Last move: {self._last.san}", turn, "", "", bottom)
        ranks = list(zip("87654321", self._rows.replace("-", ".").split(), strict=True))[::step]
        return [
            f"Game {header.number}: {header.type}",
            *(
                f"  {rank}  {' '.join(row[::step])}    {note}".rstrip()
                for (rank, row), note in zip(ranks, notes, strict=True)
            ),
            f"     {' '.join('abcdefgh'[::step])}",
        ]


def material(board: chess.Board) -> list[int]:
    """By seat, in pawns."""
    return [
        sum(value * board.pieces_mask(piece, side).bit_count() for piece, value in _VALUES.items())
        for side in (chess.WHITE, chess.BLACK)
    ]
