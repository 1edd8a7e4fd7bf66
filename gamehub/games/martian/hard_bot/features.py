"""What the evaluation is told of a position. Each feature has a name, and a row in weights.txt."""

from collections.abc import Iterator, Sequence

from gamehub.games.grid import square_name
from gamehub.games.martian.hard_bot.zones import LAYOUT, PIECES, Line, front, piece_on
from gamehub.games.martian.layout import LETTERS, NAMES, ZONE_SIZE

ROLES = ("mover", "waiter")
"""A zone's features have weights for when its owner is to move, and for when not."""
MAX_LEAD = 10
MAX_OF_A_KIND = 4
MAX_PIECES = 10


def of_line(zone: int, line: Line) -> Iterator[str]:
    """Such as "Qb2" for a piece, and "Qb2-c4" for one whose way to c4 and the canal is clear."""
    first = front(zone, line)
    if first is None:
        return
    is_file = len(line) == ZONE_SIZE
    if is_file:
        yield from (_piece_name(zone, square) for square in line if piece_on(zone, square))
    if first != line[0]:
        yield f"{_piece_name(zone, first)}-{square_name(line[0], LAYOUT.width)}"


def of_material(counts: Sequence[int]) -> Iterator[str]:
    """From the numbers of pawns, drones and queens."""
    for piece, count in zip(PIECES, counts, strict=True):
        yield f"{NAMES[piece]}s={min(count, MAX_OF_A_KIND)}"
    yield f"pieces={min(sum(counts), MAX_PIECES)}"


def of_lead(lead: int) -> str:
    return f"lead={max(-MAX_LEAD, min(lead, MAX_LEAD))}"


def _piece_name(zone: int, square: int) -> str:
    return LETTERS[piece_on(zone, square)] + square_name(square, LAYOUT.width)
