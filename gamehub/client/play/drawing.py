"""The board as text: pyramids, zones and canals, at the largest scale that fits."""

from dataclasses import dataclass
from string import ascii_lowercase

from rich.text import Text

from gamehub.client.play.view import Game, Square

ZONE = 4
ROWS = 2 * ZONE
MARGIN = 2
"""Columns for a rank's number, and for the canal."""
OTHER_LINES = 4
"""Names above and below, the canal and the files' letters."""

QUADRANTS = {(0, 0): 0, (0, 1): 1, (1, 1): 2, (1, 0): 3}
# By quadrant: its dark squares, its light squares, and its player's name. Each keeps its hue,
# and the squares their contrast, when a terminal rounds them to 256 colours.
ZONE_COLOURS = (
    ("#2e1c18", "#522e24", "#ff9d70"),
    ("#181e2e", "#242e52", "#8cc2ff"),
    ("#18281c", "#24482e", "#93dc9f"),
    ("#261a2e", "#462c52", "#d3a6ff"),
)
PIECE_COLOURS = {"P": "#f2ede4", "D": "#5fd7e8", "Q": "#ffc83d"}
CANAL = "#3f9fc4"
IN_HAND = "#2f8a45"
LAST_MOVE = "#75682a"
CURSOR = "bold #ffffff"
LABEL = "#8a8a8a"


@dataclass(frozen=True, slots=True)
class Scale:
    width: int
    height: int
    half_lines: tuple[int, int, int]
    """The heights of a pawn, a drone and a queen."""


SCALES = (Scale(10, 4, (3, 5, 7)), Scale(8, 3, (2, 4, 5)), Scale(6, 2, (2, 3, 4)))
# For a terminal under 80 by 24, where pieces are letters.
SMALLEST = Scale(3, 1, (0, 0, 0))


@dataclass(frozen=True, slots=True)
class Layout:
    """A place is a column and a row of squares as drawn, from the top left."""

    columns: int
    rotated: bool
    scale: Scale

    @classmethod
    def fitting(cls, game: Game, name: str, width: int, height: int) -> "Layout":
        """The player's own zone is at the bottom."""
        columns = 2 * ZONE if (ZONE, 0) in game.pieces else ZONE
        rotated = game.seat_of(name) in (QUADRANTS[0, 1], QUADRANTS[1, 1])
        layouts = (cls(columns, rotated, scale) for scale in SCALES)
        fits = (layout for layout in layouts if layout.width <= width and layout.height <= height)
        return next(fits, cls(columns, rotated, SMALLEST))

    @property
    def width(self) -> int:
        return self.columns // ZONE * self.zone_width

    @property
    def zone_width(self) -> int:
        return MARGIN + ZONE * self.scale.width

    @property
    def height(self) -> int:
        return ROWS * self.scale.height + OTHER_LINES

    def square(self, column: int, row: int) -> Square:
        return (self.columns - 1 - column, row) if self.rotated else (column, ROWS - 1 - row)

    def quadrant(self, column: int, row: int) -> int:
        x, y = self.square(column, row)
        return QUADRANTS[x // ZONE, y // ZONE]

    def place_at(self, x: int, y: int) -> tuple[int, int] | None:
        """From a character's position. None on a canal or a label."""
        column = _along(x, MARGIN, self.scale.width, self.columns)
        row = _along(y, 1, self.scale.height, ROWS)
        return None if column is None or row is None else (column, row)


def _along(offset: int, gap: int, size: int, count: int) -> int | None:
    """Each zone is a gap, then its squares."""
    zone, within = divmod(offset, gap + ZONE * size)
    index = zone * ZONE + (within - gap) // size
    return index if within >= gap and 0 <= index < count else None


def draw(game: Game, layout: Layout, cursor: tuple[int, int] | None) -> Text:
    lines = [_names(game, layout, row=0)]
    for row in range(ROWS):
        if row == ZONE:
            lines.append(Text(" " * MARGIN + "≈" * (layout.width - MARGIN), CANAL))
        lines += (_line(game, layout, cursor, row, n) for n in range(layout.scale.height))
    files = Text(style=LABEL)
    for column in range(layout.columns):
        letter = ascii_lowercase[layout.square(column, 0)[0]]
        files.append(" " * MARGIN * (column % ZONE == 0) + letter.center(layout.scale.width))
    return Text("\n", no_wrap=True).join([*lines, files, _names(game, layout, ROWS - 1)])


def _names(game: Game, layout: Layout, row: int) -> Text:
    line = Text()
    for column in range(0, layout.columns, ZONE):
        quadrant = layout.quadrant(column, row)
        label = Text(" " * MARGIN)
        if (seat := game.seats.get(quadrant)) is not None:
            to_move = seat.name == game.turn
            width = layout.zone_width - MARGIN - 5
            style = ZONE_COLOURS[quadrant][2] + (" bold reverse" if to_move else "")
            label.append(f"{' ▶'[to_move]} {seat.name[:width]:<{width}}{seat.score:>2} ", style)
        line.append(label)
    return line


def _line(game: Game, layout: Layout, cursor: tuple[int, int] | None, row: int, n: int) -> Text:
    scale, line = layout.scale, Text()
    rank = layout.square(0, row)[1] + 1
    line.append(f"{rank if n == scale.height // 2 else '':<{MARGIN}}", LABEL)
    for column in range(layout.columns):
        if column == ZONE:
            line.append("≈" * MARGIN, CANAL)
        square = layout.square(column, row)
        piece = game.pieces.get(square, "")
        background = _background(game, square, layout.quadrant(column, row))
        shape = _pyramid(piece, scale, n).center(scale.width - 2)
        left, right = _brackets(scale.height, n) if cursor == (column, row) else (" ", " ")
        line.append(left, f"{CURSOR} on {background}")
        line.append(shape, f"{PIECE_COLOURS.get(piece, '')} on {background}")
        line.append(right, f"{CURSOR} on {background}")
    return line


def _background(game: Game, square: Square, quadrant: int) -> str:
    if square == game.in_hand:
        return IN_HAND
    return LAST_MOVE if square in game.last_move else ZONE_COLOURS[quadrant][sum(square) % 2]


def _pyramid(piece: str, scale: Scale, n: int) -> str:
    """Its nth line in the square, from the top. It widens by a column for each half line."""
    if not piece or scale is SMALLEST:
        return piece
    width = scale.half_lines["PDQ".index(piece)] - 2 * (scale.height - 1 - n)
    if width <= 0:
        return ""
    return f"▗{'█' * (width - 1)}▖" if width % 2 else f"▟{'█' * (width - 2)}▙"


def _brackets(height: int, n: int) -> tuple[str, str]:
    if height == 1:
        return "[", "]"
    return {0: ("┏", "┓"), height - 1: ("┗", "┛")}.get(n, ("┃", "┃"))
