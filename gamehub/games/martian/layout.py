"""The two boards, and every move on them, worked out once."""

from operator import itemgetter

from gamehub.games.grid import square_name

EMPTY, PAWN, DRONE, QUEEN = range(4)
"""A piece is the number of points that it is worth."""
LETTERS = ("", "P", "D", "Q")
NAMES = ("", "pawn", "drone", "queen")
HEIGHT = 8
ZONE_SIZE = 4

_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_DIRECTIONS_AND_REACH = (((), 0), (_DIAGONAL, 1), (_STRAIGHT, 2), (_DIAGONAL + _STRAIGHT, 7))

Step = tuple[int, str, bool]
"""A target cell, the move that leads there, and whether that crosses a canal."""
Ray = tuple[Step, ...]


class Layout:
    def __init__(self, *rows: str) -> None:
        """The rows are drawn from the top down."""
        self.width = len(rows[0])
        self.opening = bytes(".PDQ".index(letter) for row in reversed(rows) for letter in row)
        cells = range(len(self.opening))
        self.owners = tuple(self._owner(cell) for cell in cells)
        self.zones = tuple(
            tuple(cell for cell in cells if self.owners[cell] == seat)
            for seat in sorted(set(self.owners))
        )
        self.zone_contents = tuple(itemgetter(*zone) for zone in self.zones)
        self.rays = tuple(
            tuple(self._rays(cell, piece) for piece in range(len(LETTERS))) for cell in cells
        )
        """By origin, then by piece."""
        self.crossing_rays = tuple(
            tuple(tuple(ray for ray in rays if ray[-1][2]) for rays in by_piece)
            for by_piece in self.rays
        )
        """Only those that end in another zone, and so could capture."""
        self.ends = {
            move: (origin, target)
            for origin in cells
            for ray in self.rays[origin][QUEEN]
            for target, move, _ in ray
        }
        self.names = {ends: move for move, ends in self.ends.items()}

    def move_between(self, origin: int, target: int) -> str:
        return square_name(origin, self.width) + square_name(target, self.width)

    def _owner(self, cell: int) -> int:
        y, x = divmod(cell, self.width)
        clockwise_from_lower_left = ((0, 3), (1, 2))
        return clockwise_from_lower_left[y // ZONE_SIZE][x // ZONE_SIZE]

    def _rays(self, origin: int, piece: int) -> tuple[Ray, ...]:
        y, x = divmod(origin, self.width)
        directions, reach = _DIRECTIONS_AND_REACH[piece]
        rays = (
            tuple(
                self._step(origin, origin + n * (dy * self.width + dx))
                for n in range(1, reach + 1)
                if 0 <= x + n * dx < self.width and 0 <= y + n * dy < HEIGHT
            )
            for dx, dy in directions
        )
        return tuple(ray for ray in rays if ray)

    def _step(self, origin: int, target: int) -> Step:
        return target, self.move_between(origin, target), self.owners[origin] != self.owners[target]


LAYOUTS = {
    2: Layout(
        "QQD.",
        "QDP.",
        "DPP.",
        "....",
        "....",
        ".PPD",
        ".PDQ",
        ".DQQ",
    ),
    4: Layout(
        "QQD..DQQ",
        "QDP..PDQ",
        "DPP..PPD",
        "........",
        "........",
        "DPP..PPD",
        "QDP..PDQ",
        "QQD..DQQ",
    ),
}
"""By number of players."""
