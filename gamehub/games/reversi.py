"""Reversi. Seat 0 plays Black, a move names a square, and a forced pass is not a move.

A set of squares is an integer in which bit n stands for cell n.
"""

from collections.abc import Hashable, Mapping, Sequence

from zope.interface import implementer

from gamehub.games.base import FlatPosition, Game, objection_to
from gamehub.games.grid import board_of, cells_in, parse_square, square_name
from gamehub.games.interface import (
    Board,
    Diagram,
    IEndings,
    IObjections,
    IRemarks,
    IRules,
    Options,
    Outcome,
    Remark,
    Section,
)
from gamehub.games.strategy import POINT, Skill, Strategy

SIZE = 8
FULL = (1 << SIZE * SIZE) - 1
INNER_FILES = 0x7E7E7E7E7E7E7E7E
# The step along each axis, and where a disc can be outflanked without wrapping round the edge.
AXES = ((1, INNER_FILES), (7, INNER_FILES), (8, FULL), (9, INNER_FILES))
SQUARES = tuple(square_name(cell, SIZE) for cell in range(SIZE * SIZE))
CELLS = {name: cell for cell, name in enumerate(SQUARES)}
CORNERS = 0x8100000000000081
EDGES = 0xFF818181818181FF
INNER_RANKS = 0x00FFFFFFFFFFFF00
DISC_COUNT = "disc count"
ENDINGS: Mapping[str, str] = {DISC_COUNT: "neither player can move"}
COLOURS = ("Black", "White")
RULES = (
    Section(
        "A turn",
        (
            "Black moves first. Put a disc on an empty square so that it traps a straight, "
            "unbroken line of your opponent's discs between itself and another of yours.",
            "Every line that the new disc traps is turned over to your colour, along rows, "
            "columns and diagonals. A move that would turn nothing over is not allowed.",
        ),
        (
            Diagram("Black has four first moves.", "", ""),
            Diagram("A disc on d3 turns d4 over.", "d3"),
        ),
    ),
    Section(
        "Passing",
        (
            "If you have no legal move, the hub passes for you, and your opponent moves again. "
            "You may not pass while you have a move.",
        ),
        (Diagram("Black has no move, so White goes again.", "c4 c3 e6 b4 a4 a5 c2 a3", ""),),
    ),
    Section(
        "The end",
        (
            "The game ends when neither player can move, usually because the board is full. "
            "Whoever has more discs wins, and equal numbers are a draw.",
        ),
    ),
)


def _runs(start: int, through: int, step: int) -> tuple[int, int]:
    """The unbroken runs of `through` that lead up and down from the squares of `start`."""
    up = down = 0
    front = start
    while front := front << step & through:
        up |= front
    front = start
    while front := front >> step & through:
        down |= front
    return up, down


def openings(mine: int, theirs: int) -> int:
    """The empty squares from which `mine` would outflank something."""
    found = 0
    for step, inner in AXES:
        up, down = _runs(mine, theirs & inner, step)
        found |= up << step | down >> step
    return found & (FULL ^ mine ^ theirs)


def _outflanked(disc: int, mine: int, theirs: int) -> int:
    found = 0
    for step, inner in AXES:
        up, down = _runs(disc, theirs & inner, step)
        if up << step & mine:
            found |= up
        if down >> step & mine:
            found |= down
    return found


def stable_discs(mine: int, theirs: int) -> int:
    """Some of `mine` that can never be turned over.

    A disc is safe along an axis if it ends its line, the line is full, or it has a stable
    neighbour of its own colour there.
    """
    taken = mine | theirs
    exposed = []
    for step, inner in AXES:
        up, down = _runs(FULL ^ taken, taken & inner, step)
        exposed.append((step, (up | down) & (FULL if step == 1 else INNER_RANKS)))
    stable = 0
    while True:
        found = mine
        for step, squares in exposed:
            found &= ~squares | stable << step | stable >> step
        if found == stable:
            return stable
        stable = found


@implementer(IObjections, IRemarks)
class ReversiPosition(FlatPosition):
    def __init__(self) -> None:
        self.discs = (1 << 28 | 1 << 35, 1 << 27 | 1 << 36)
        self.scores = (2, 2)
        self.playable = openings(*self.discs)
        self.passed = False
        """The hub has just passed for the player who is not to move."""

    def legal_moves(self) -> Sequence[str]:
        return [SQUARES[cell] for cell in cells_in(self.playable)]

    def objection(self, move: str) -> str:
        if sum(self.discs) >> parse_square(move, SIZE, SIZE) & 1:
            return "That square is taken."
        return (
            "A disc there would turn over nothing. It must trap a line of your opponent's discs "
            "between itself and another of yours."
        )

    def objection_at(self, path: Sequence[int]) -> str | None:
        return objection_to(self, SQUARES[path[-1]])

    def remark(self) -> Remark | None:
        if not self.passed or self.outcome:
            return None
        passer = 1 - self.turn
        text = f"{COLOURS[passer]} had no legal move, and passed."
        return Remark("pass", text, passer, "You had no legal move, so the hub passed for you.")

    def play(self, move: str) -> None:
        mover, disc = self.turn, 1 << CELLS[move]
        mine, theirs = self.discs[mover], self.discs[1 - mover]
        turned = _outflanked(disc, mine, theirs)
        mine, theirs = mine | disc | turned, theirs ^ turned
        self.discs = (theirs, mine) if mover else (mine, theirs)
        self.scores = black, white = self.discs[0].bit_count(), self.discs[1].bit_count()

        self.playable = openings(theirs, mine)
        self.passed = not self.playable
        if self.playable:
            self.turn = 1 - mover
            return
        self.playable = openings(mine, theirs)
        if not self.playable:
            self.outcome = Outcome(() if black == white else (int(white > black),), DISC_COUNT)

    def board(self) -> Board:
        return board_of(SIZE, SIZE, {"B": self.discs[0], "W": self.discs[1]})

    def path(self, move: str) -> tuple[int, ...]:
        return (CELLS[move],)

    def can_win(self, seat: int) -> bool:
        lost = stable_discs(self.discs[1 - seat], self.discs[seat])
        return lost.bit_count() < SIZE * SIZE // 2


def _beside(squares: int) -> int:
    """The squares next to these along a row or column."""
    return ((squares << 1 | squares >> 1) & INNER_FILES | squares << SIZE | squares >> SIZE) & FULL


class ReversiStrategy(Strategy[ReversiPosition]):
    """Take corners, offer none, and keep more moves open than the opponent."""

    easy = Skill(depth=1, noise=12 * POINT)
    medium = Skill(depth=2, noise=POINT)

    def evaluate(self, position: ReversiPosition, seat: int) -> int:
        mover = position.turn
        mine, theirs = position.discs[mover], position.discs[1 - mover]
        empty = FULL ^ mine ^ theirs
        by_open_corner = _beside(CORNERS & empty)
        weights = (
            (CORNERS, 800),
            (by_open_corner, -100),
            (_beside(by_open_corner) & ~EDGES, -350),
            (EDGES, 30),
            (_beside(empty), -30),
        )
        value = 50 * (position.playable.bit_count() - openings(theirs, mine).bit_count())
        for squares, weight in weights:
            value += weight * ((mine & squares).bit_count() - (theirs & squares).bit_count())
        return value if seat == mover else -value

    def identity(self, position: ReversiPosition) -> Hashable:
        return position.discs, position.turn


@implementer(IEndings, IRules)
class Reversi(Game):
    key = "reversi"
    title = "Reversi"
    description = "Outflank your opponent's discs to turn them over, and end with the most."
    rules = RULES
    endings = ENDINGS
    strategy = ReversiStrategy()

    def start(self, seats: int, options: Options) -> ReversiPosition:
        return ReversiPosition()
