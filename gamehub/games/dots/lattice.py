"""Dots, lines and boxes as the cells of one grid. A set of lines is an integer with a bit for each.

The dot in column x and row y is at (2x, 2y). A line is the cell between its dots, and a box the
cell between its lines.
"""

from functools import lru_cache

from gamehub.games.grid import square_name

MAX_SHAPES = 16


class Lattice:
    def __init__(self, boxes_across: int, boxes_up: int) -> None:
        self.width = width = 2 * boxes_across + 1
        self.height = height = 2 * boxes_up + 1
        self.dots = {
            y * width + x: square_name(y // 2 * width + x // 2, width)
            for y in range(0, height, 2)
            for x in range(0, width, 2)
        }
        """The name of each."""
        self.names: dict[int, str] = {}
        """Of the lines, which are all the odd cells."""
        for line in range(1, width * height, 2):
            step = 1 if self.is_horizontal(line) else width
            self.names[line] = self.dots[line - step] + self.dots[line + step]
        self.lines = {name: line for line, name in self.names.items()}
        self.all_lines = sum(1 << line for line in self.names)
        self.sides: dict[int, int] = {}
        """By box."""
        self.boxes: dict[int, list[int]] = {line: [] for line in self.names}
        """By line, the one or two beside it."""
        for y in range(1, height, 2):
            for box in range(y * width + 1, (y + 1) * width, 2):
                around = box - width, box - 1, box + 1, box + width
                self.sides[box] = sum(1 << line for line in around)
                for line in around:
                    self.boxes[line].append(box)

    def is_horizontal(self, line: int) -> bool:
        return line // self.width % 2 == 0


@lru_cache(MAX_SHAPES)
def lattice_of(boxes_across: int, boxes_up: int) -> Lattice:
    return Lattice(boxes_across, boxes_up)
