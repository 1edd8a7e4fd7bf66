"""The star: 121 holes on a grid of 25 by 17, in which a hole is the number of its cell.

The holes of a row are two cells apart, and each row is offset by one from the next. A hole is named
by its row, "a" to "q" from the bottom, and its place in that row from the left: "a1" is the bottom
tip, and "i5" the centre. Corners count clockwise from the bottom, as in GGZ.
"""

from collections.abc import Set
from string import ascii_lowercase

WIDTH, HEIGHT = 25, 17
ROW_LENGTHS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
NAMES = {
    y * WIDTH + WIDTH // 2 - (length - 1) + 2 * place: f"{ascii_lowercase[y]}{place + 1}"
    for y, length in enumerate(ROW_LENGTHS)
    for place in range(length)
}
HOLES = {name: hole for hole, name in NAMES.items()}
TIPS = tuple(HOLES[name] for name in ("a1", "e1", "m1", "q1", "m13", "e13"))
CORNER_DEPTH = 3


def distance(a: int, b: int) -> int:
    """In steps."""
    across, up = abs(a % WIDTH - b % WIDTH), abs(a // WIDTH - b // WIDTH)
    return max(up, (across + up) // 2)


def opposite(hole: int) -> int:
    return WIDTH * HEIGHT - 1 - hole


CORNERS = {tip: frozenset(h for h in NAMES if distance(h, tip) <= CORNER_DEPTH) for tip in TIPS}
NEIGHBOURS = {hole: tuple(h for h in NAMES if distance(hole, h) == 1) for hole in NAMES}
JUMPS = {
    hole: tuple((over, 2 * over - hole) for over in beside if 2 * over - hole in NEIGHBOURS[over])
    for hole, beside in NEIGHBOURS.items()
}


def reach(origin: int, taken: Set[int]) -> dict[int, int]:
    """Each hole that this marble can move to, with the one before it on a shortest way there."""
    found = {}
    landings = [origin]
    for hole in landings:
        for over, beyond in JUMPS[hole]:
            if over in taken and beyond not in taken and beyond not in found:
                found[beyond] = hole
                landings.append(beyond)
    for hole in NEIGHBOURS[origin]:
        if hole not in taken:
            found[hole] = origin
    return found


def route(origin: int, target: int, taken: Set[int]) -> list[int]:
    """Every hole that a legal move touches, in order."""
    previous, holes = reach(origin, taken), [target]
    while holes[-1] != origin:
        holes.append(previous[holes[-1]])
    return holes[::-1]
