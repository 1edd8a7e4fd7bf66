"""Noughts and crosses. Seat 0 plays X, and a move names a square."""

from collections.abc import Hashable, Mapping, Sequence

from zope.interface import implementer

from gamehub.games.base import FlatPosition, Game, objection_to
from gamehub.games.grid import board_of, cells_in, parse_square, square_name
from gamehub.games.interface import (
    Board,
    Diagram,
    IEndings,
    IHighlights,
    IObjections,
    IRules,
    Options,
    Outcome,
    Section,
)
from gamehub.games.strategy import Skill, Strategy

SIZE = 3
# One octal digit is one row.
FULL = 0o777
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124)
SQUARES = tuple(square_name(cell, SIZE) for cell in range(SIZE * SIZE))
FULL_BOARD = "a full board"
ENDINGS: Mapping[str, str] = {FULL_BOARD: "nobody has three in a row"}
RULES = (
    Section(
        "A turn",
        ("X moves first. The players take turns to put their mark on any empty square.",),
    ),
    Section(
        "The end",
        (
            "The first to have three marks in a row, column or diagonal wins. If the board fills "
            "without that, the game is a draw.",
        ),
        (
            Diagram("X wins.", "b2 b3 a1 a3 c3"),
            Diagram("A draw.", "b2 a3 a1 c3 b3 b1 a2 c2 c1"),
        ),
    ),
)


@implementer(IHighlights, IObjections)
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

    def objection_at(self, path: Sequence[int]) -> str | None:
        return objection_to(self, SQUARES[path[-1]])

    def highlights(self) -> Sequence[int]:
        if not self.outcome:
            return ()
        made = [line for line in LINES for marks in self.marks if marks & line == line]
        return sorted({cell for line in made for cell in cells_in(line)})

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


@implementer(IEndings, IRules)
class TicTacToe(Game):
    key = "tictactoe"
    title = "TicTacToe"
    description = "Get three in a row on a board of nine squares."
    rules = RULES
    endings = ENDINGS
    strategy = TicTacToeStrategy()

    def start(self, seats: int, options: Options) -> TicTacToePosition:
        return TicTacToePosition()
