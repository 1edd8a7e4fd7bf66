"""Noughts and crosses. Seat 0 plays X, and a move names a square."""

from collections.abc import Hashable, Mapping, Sequence

from zope.interface import implementer

from gamehub.games.base import FlatPosition, Game
from gamehub.games.grid import board_of, cells_in, parse_square, square_name
from gamehub.games.interface import Board, IEndings, Options, Outcome
from gamehub.games.strategy import Skill, Strategy

SIZE = 3
# One octal digit is one row.
FULL = 0o777
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
SQUARES = tuple(square_name(cell, SIZE) for cell in range(SIZE * SIZE))
FULL_BOARD = "a full board"
ENDINGS: Mapping[str, str] = {FULL_BOARD: "nobody has three in a row"}


class TicTacToePosition(FlatPosition):
    def __init__(self) -> None:
        self.marks = (0, 0)

    def legal_moves(self) -> Sequence[str]:
        if self.outcome:
            return ()
        return [SQUARES[cell] for cell in cells_in(FULL ^ sum(self.marks))]

    def objection(self, move: str) -> str:
        parse_square(move, SIZE, SIZE)
        return "That square is taken."

    def play(self, move: str) -> None:
        mover = self.turn
        mine, theirs = self.marks[mover] | 1 << SQUARES.index(move), self.marks[1 - mover]
        self.marks = (theirs, mine) if mover else (mine, theirs)
        self.turn = 1 - mover
        if any(mine & line == line for line in LINES):
            self.outcome = Outcome((mover,), "three in a row")
        elif mine | theirs == FULL:
            self.outcome = Outcome((), FULL_BOARD)

    def board(self) -> Board:
        return board_of(SIZE, SIZE, {"X": self.marks[0], "O": self.marks[1]})

    def path(self, move: str) -> tuple[int, ...]:
        return (SQUARES.index(move),)

    def can_win(self, seat: int) -> bool:
        """The game is small enough to try every way that it could go."""
        if self.outcome:
            return seat in self.outcome.winners
        if all(line & self.marks[1 - seat] for line in LINES):
            return False
        for move in self.legal_moves():
            after = self.copy()
            after.play(move)
            if after.can_win(seat):
                return True
        return False


class TicTacToeStrategy(Strategy[TicTacToePosition]):
    medium = Skill(depth=2)
    hard = Skill(depth=SIZE * SIZE, timed=False)

    def identity(self, position: TicTacToePosition) -> Hashable:
        return position.marks


@implementer(IEndings)
class TicTacToe(Game):
    key = "tictactoe"
    title = "TicTacToe"
    description = "Get three in a row on a board of nine squares."
    endings = ENDINGS
    strategy = TicTacToeStrategy()

    def start(self, seats: int, options: Options) -> TicTacToePosition:
        return TicTacToePosition()
