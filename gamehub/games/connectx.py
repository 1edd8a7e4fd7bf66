"""Connect Four, on a board and with a line of any size. A move is a column, counted from 1.

A set of cells is an integer, row by row from the bottom. A spare bit ends each row, so that no
line wraps round the edge.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache

from zope.interface import implementer

from gamehub.games.base import FlatPosition, Game, objection_to
from gamehub.games.grid import board_of, cells_in
from gamehub.games.interface import (
    Board,
    Diagram,
    IEndings,
    IHighlights,
    IObjections,
    IOptionCheck,
    IRules,
    Option,
    Options,
    Outcome,
    Section,
)
from gamehub.games.strategy import POINT, Skill, Strategy

LINE_NAMES = {3: "three", 4: "four", 5: "five", 6: "six"}
FULL_BOARD = "a full board"
ENDINGS: Mapping[str, str] = {FULL_BOARD: "nobody has made a line"}
RULES = (
    Section(
        "A turn",
        (
            "Red moves first. The players take turns to drop a disc into any column that is not "
            "full. It falls to the lowest empty place.",
        ),
        (Diagram("Where the next disc can land.", "4 4 3 5 4", ""),),
    ),
    Section(
        "The end",
        (
            "The first to make a line of their own discs wins, whether it runs across, up or "
            "diagonally. If the board fills without one, the game is a draw.",
            "A line is four discs, on a board of seven columns and six rows, unless whoever opens "
            "the table chooses otherwise.",
        ),
        (Diagram("Red wins on a diagonal.", "2 3 3 4 5 4 4 5 6 5 5"),),
    ),
)


class Frame:
    """The upright board that the discs drop into."""

    def __init__(self, width: int, height: int, line: int) -> None:
        self.width, self.height, self.line = width, height, line
        self.stride = width + 1
        self.steps = (1, self.stride - 1, self.stride, self.stride + 1)
        first_column = sum(1 << y * self.stride for y in range(height))
        self.columns = {str(x + 1): first_column << x for x in range(width)}
        self.full = sum(self.columns.values())
        self.odd_rows = sum(((1 << width) - 1) << y * self.stride for y in range(0, height, 2))

    def cell(self, bit: int) -> int:
        """The cell on the `Board`, which has no spare bits."""
        y, x = divmod(bit, self.stride)
        return y * self.width + x

    def has_line(self, discs: int) -> bool:
        for step in self.steps:
            ends = discs
            for _ in range(self.line - 1):
                ends &= ends >> step
            if ends:
                return True
        return False

    def lines_within(self, cells: int) -> Iterator[int]:
        for step in self.steps:
            shifts = range(0, self.line * step, step)
            starts = cells
            for shift in shifts:
                starts &= cells >> shift
            line = sum(1 << shift for shift in shifts)
            yield from (line << start for start in cells_in(starts))


_shared_frame = cache(Frame)


@implementer(IHighlights, IObjections)
class ConnectXPosition(FlatPosition):
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.discs = (0, 0)
        self.empty = frame.full

    def legal_moves(self) -> Sequence[str]:
        if self.outcome:
            return ()
        return [move for move, column in self.frame.columns.items() if column & self.empty]

    def objection(self, move: str) -> str:
        if move in self.frame.columns:
            return "That column is full."
        return f"Columns run from 1 to {self.frame.width}."

    def objection_at(self, path: Sequence[int]) -> str | None:
        return objection_to(self, str(path[-1] % self.frame.width + 1))

    def highlights(self) -> Sequence[int]:
        if not self.outcome:
            return ()
        lines = [line for discs in self.discs for line in self.frame.lines_within(discs)]
        return sorted({self.frame.cell(bit) for line in lines for bit in cells_in(line)})

    def play(self, move: str) -> None:
        mover, disc = self.turn, self._landing(move)
        mine, theirs = self.discs[mover] | disc, self.discs[1 - mover]
        self.discs = (theirs, mine) if mover else (mine, theirs)
        self.empty ^= disc
        self.turn = 1 - mover
        if self.frame.has_line(mine):
            self.outcome = Outcome((mover,), f"{LINE_NAMES[self.frame.line]} in a row")
        elif not self.empty:
            self.outcome = Outcome((), FULL_BOARD)

    def board(self) -> Board:
        frame, (red, yellow) = self.frame, self.discs
        return board_of(frame.width, frame.height, {"R": red, "Y": yellow}, frame.stride)

    def path(self, move: str) -> tuple[int, ...]:
        return (self.frame.cell(self._landing(move).bit_length() - 1),)

    def can_win(self, seat: int) -> bool:
        turns_left = (self.empty.bit_count() + (seat == self.turn)) // 2
        lines = self.frame.lines_within(self.discs[seat] | self.empty)
        return any((line & self.empty).bit_count() <= turns_left for line in lines)

    def _landing(self, move: str) -> int:
        free = self.frame.columns[move] & self.empty
        return free & -free


def _prospects(frame: Frame, discs: int, empty: int, good_rows: int) -> int:
    """Weigh the lines that one side could still make, by how few discs they lack."""
    value = threats = 0
    for step in frame.steps:
        # Each set holds the first cells of lines that lack at most so many discs.
        none = one = two = possible = frame.full
        for shift in range(0, frame.line * step, step):
            held = discs >> shift
            possible &= held | empty >> shift
            none, one, two = none & held, one & held | none, two & held | one
        value += 5 * possible.bit_count() + 15 * (two & possible).bit_count()
        if nearly := one & possible:
            for shift in range(0, frame.line * step, step):
                threats |= nearly << shift & empty
    return value + 50 * threats.bit_count() + 100 * (threats & good_rows).bit_count()


class ConnectXStrategy(Strategy[ConnectXPosition]):
    easy = Skill(depth=2, noise=4 * POINT)
    medium = Skill(depth=4, nodes=2000, noise=POINT // 2)

    def evaluate(self, position: ConnectXPosition, seat: int) -> int:
        # As the board fills, the first player tends to get the odd rows, the second the even.
        frame, (red, yellow), empty = position.frame, position.discs, position.empty
        value = _prospects(frame, red, empty, frame.odd_rows)
        value -= _prospects(frame, yellow, empty, ~frame.odd_rows)
        return -value if seat else value

    def identity(self, position: ConnectXPosition) -> Hashable:
        return position.discs


@implementer(IEndings, IOptionCheck, IRules)
class ConnectX(Game):
    key = "connectx"
    title = "ConnectX"
    description = "Drop discs into columns, and be the first to make a line."
    options = (Option("width", 7, 4, 20), Option("height", 6, 4, 15), Option("line", 4, 3, 6))
    rules = RULES
    endings = ENDINGS
    strategy = ConnectXStrategy()

    def objection_to(self, options: Options) -> str | None:
        width, height, line = options["width"], options["height"], options["line"]
        if line <= max(width, height):
            return None
        return (
            f"Nobody could win: a line of {line} does not fit on a board of {width} by {height}. "
            "Choose a shorter line or a larger board."
        )

    def start(self, seats: int, options: Options) -> ConnectXPosition:
        return ConnectXPosition(_shared_frame(options["width"], options["height"], options["line"]))
