"""The rules of Dots. A move is a line's two dots, the left or lower one first: "a1b1", "a1a2".

`board` has a cell for every dot, line and box, so 5 by 5 boxes make it 11 by 11:

    x, y         Is                   Holds
    even, even   a dot                "."
    odd, even    a horizontal line    "-" once it is drawn
    even, odd    a vertical line      "|" once it is drawn
    odd, odd     a box                "A" once seat 0 has closed it, "B" for seat 1

`path` is the line's cell, and `describe` adds the boxes that it closes: "a1-b1", "a1-a2 +2".
`highlights` is the boxes that the last line closed.
"""

import re
from collections.abc import Mapping, Sequence

from zope.interface import implementer

from gamehub.games.base import GAME_OVER, FlatPosition, highest_score_wins, objection_to
from gamehub.games.dots.lattice import lattice_of
from gamehub.games.interface import Board, IHighlights, IllegalMove, IObjections, IRemarks, Remark

OWNERS = "AB"
BOX_COUNT = "box count"
ENDINGS: Mapping[str, str] = {BOX_COUNT: "no line is left"}

_LINE = re.compile("([a-z][0-9]{1,2})[- ]?([a-z][0-9]{1,2})")


@implementer(IHighlights, IObjections, IRemarks)
class DotsPosition(FlatPosition):
    def __init__(self, width: int, height: int) -> None:
        self.lattice = lattice = lattice_of(width, height)
        self.undrawn = lattice.all_lines
        self.scores = (0, 0)
        self._just_closed: Sequence[int] = ()
        cells = range(lattice.width * lattice.height)
        self._cells = tuple("." if cell in lattice.dots else "" for cell in cells)

    def legal_moves(self) -> Sequence[str]:
        return [name for line, name in self.lattice.names.items() if not self._cells[line]]

    def check(self, move: str) -> str:
        if self.outcome:
            raise IllegalMove(GAME_OVER)
        if not (dots := _LINE.fullmatch(move.lower())):
            raise IllegalMove("Name the two dots to join, such as a1b1.")
        lines = self.lattice.lines
        if (line := lines.get(dots[1] + dots[2]) or lines.get(dots[2] + dots[1])) is None:
            raise IllegalMove("A line joins two dots of the board that are next to each other.")
        if self._cells[line]:
            raise IllegalMove("That line is already drawn.")
        return self.lattice.names[line]

    def closes(self, move: str) -> list[int]:
        """The cells of the boxes that this legal move closes."""
        lattice = self.lattice
        line = lattice.lines[move]
        return [b for b in lattice.boxes[line] if lattice.sides[b] & self.undrawn == 1 << line]

    def play(self, move: str) -> None:
        line, closed = self.lattice.lines[move], self.closes(move)
        cells, scores = list(self._cells), list(self.scores)
        cells[line] = "-" if self.lattice.is_horizontal(line) else "|"
        for box in closed:
            cells[box] = OWNERS[self.turn]
        scores[self.turn] += len(closed)
        self._cells, self.scores = tuple(cells), tuple(scores)
        self._just_closed = tuple(closed)
        self.undrawn ^= 1 << line
        if not self.undrawn:
            self.outcome = highest_score_wins(scores, BOX_COUNT)
        elif not closed:
            self.turn = 1 - self.turn

    def board(self) -> Board:
        return Board(self.lattice.width, self.lattice.height, self._cells)

    def path(self, move: str) -> tuple[int, ...]:
        return (self.lattice.lines[move],)

    def describe(self, move: str) -> str:
        line, closed = _LINE.sub(r"\1-\2", move), len(self.closes(move))
        return f"{line} +{closed}" if closed else line

    def highlights(self) -> Sequence[int]:
        return self._just_closed

    def objection_at(self, path: Sequence[int]) -> str | None:
        if (line := self.lattice.names.get(path[-1])) is None:
            return "Point between two dots to draw a line."
        return objection_to(self, line)

    def remark(self) -> Remark | None:
        """Only for the first box of a game."""
        if not 0 < len(self._just_closed) == sum(self.scores):
            return None
        return Remark("again", "Whoever closes a box draws another line.")

    def can_win(self, seat: int) -> bool:
        return 2 * self.scores[1 - seat] < len(self.lattice.sides)
