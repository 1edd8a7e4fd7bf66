"""The board for two as a pair of integers, and its moves as table look-ups.

A zone takes two bits a square, and is always seen from its owner's side: so one set of tables
serves both players. A *crossing* is a line over the canal together with a square on its far side.
There are 28, and a set of them is a bit mask.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from gamehub.games.martian.layout import DRONE, EMPTY, LAYOUTS, PAWN, QUEEN
from gamehub.games.martian.rules import MartianPosition, can_merge

LAYOUT = LAYOUTS[2]
SQUARES = LAYOUT.zones[0]
PIECES = (PAWN, DRONE, QUEEN)
LOW_BITS = 0x5555_5555
"""The lower bit of every square."""

Line = tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    origin: int
    target: int
    mine: int
    """What it adds to the mover's zone."""
    theirs: int = 0
    gain: int = 0
    undo: int = 0
    """The crossing that the opponent may not make in reply. Nought for a move within a zone."""

    def name(self, seat: int) -> str:
        ends = (
            (opposite(self.origin), opposite(self.target)) if seat else (self.origin, self.target)
        )
        return LAYOUT.names[ends]


def opposite(cell: int) -> int:
    """The same cell as the other player sees it."""
    return len(LAYOUT.opening) - 1 - cell


def placed(piece: int, square: int) -> int:
    return piece << 2 * square


def piece_on(zone: int, square: int) -> int:
    return zone >> 2 * square & QUEEN


def pack(pieces: Sequence[int], squares: Sequence[int] = SQUARES) -> int:
    return sum(map(placed, pieces, squares))


def zones_of(position: MartianPosition) -> tuple[int, int]:
    """The mover's, and the other."""
    zones = pack(position.cells), pack(position.cells[::-1])
    return zones[position.turn], zones[1 - position.turn]


def census(zone: int) -> tuple[int, int, int]:
    """How many pawns, drones and queens it has."""
    low, high = zone & LOW_BITS, zone >> 1 & LOW_BITS
    queens = (low & high).bit_count()
    return low.bit_count() - queens, high.bit_count() - queens, queens


def mask_of(line: Line) -> int:
    return pack([QUEEN] * len(line), line)


def fillings(line: Line) -> Iterator[int]:
    """Every zone that has pieces only on this line."""
    return (pack(pieces, line) for pieces in product((EMPTY, *PIECES), repeat=len(line)))


def front(zone: int, line: Line) -> int | None:
    """The first square of the line that has a piece."""
    return next((square for square in line if piece_on(zone, square)), None)


def _whole_lines() -> list[Line]:
    """Every rank, file and diagonal, from its lower end."""
    rays = [
        (origin, *(target for target, _, _ in ray))
        for origin in SQUARES
        for ray in LAYOUT.rays[origin][QUEEN]
        if ray[0][0] > origin
    ]
    tails = {ray[1:] for ray in rays}
    return [ray for ray in rays if ray not in tails]


def _near(line: Line) -> Line:
    """Its squares in the mover's zone, from the canal back."""
    return tuple(cell for cell in reversed(line) if cell in SQUARES)


_LINES = _whole_lines()
CANAL_LINES = {
    _near(line): tuple(opposite(cell) for cell in line if cell not in SQUARES)
    for line in _LINES
    if line[-1] not in SQUARES
}
"""For each line over the canal, its two parts: each from the canal back, as its owner sees it."""
CROSSINGS = sum(map(len, CANAL_LINES.values()))


@cache
def _reaches(piece: int, origin: int, target: int) -> bool:
    return any(cell == target for ray in LAYOUT.rays[origin][piece] for cell, _, _ in ray)


@cache
def _step(piece: int, origin: int, target: int) -> Move:
    """One object for each, so that a search can keep statistics on it."""
    return Move(origin, target, placed(piece, target) - placed(piece, origin))


def _steps_along(line: Line) -> dict[int, list[tuple[Move, int]]]:
    """By what stands on the line: each move, and the piece that it would merge into, if any."""
    table: dict[int, list[tuple[Move, int]]] = {}
    for zone in fillings(line):
        table[zone] = []
        for way in line, line[::-1]:
            piece = origin = EMPTY
            for square in way:
                occupant = piece_on(zone, square)
                if piece and _reaches(piece, origin, square):
                    merged = occupant and piece + occupant
                    table[zone].append((_step(piece, origin, square), merged))
                if occupant:
                    piece, origin = occupant, square
    return table


def _allowed(
    tables: dict[int, dict[int, list[tuple[Move, int]]]], held: Sequence[int]
) -> list[tuple[int, dict[int, list[Move]]]]:
    """Without the merges that are barred to a zone which holds these pieces."""
    legal = {EMPTY, *(piece for piece in PIECES if can_merge(piece, held))}
    return [
        (mask, {zone: [move for move, made in row if made in legal] for zone, row in table.items()})
        for mask, table in tables.items()
        if any(table.values())
    ]


class Moves:
    """The move generator."""

    def __init__(self) -> None:
        ends = [(near, square) for near, far in CANAL_LINES.items() for square in far]
        self._bits = {end: 1 << number for number, end in enumerate(ends)}
        self._crossings = {
            bit: (mask_of(near), 2 * square, self._crossings_along(near, square))
            for (near, square), bit in self._bits.items()
        }
        tables = {mask_of(_near(line)): _steps_along(_near(line)) for line in _LINES}
        self._steps = {
            (drone, queen): _allowed(tables, held=(DRONE * drone, QUEEN * queen))
            for drone, queen in product((False, True), repeat=2)
        }

    def steps(self, zone: int) -> list[Move]:
        """The moves that stay in the zone."""
        _, drones, queens = census(zone)
        moves: list[Move] = []
        for mask, table in self._steps[drones > 0, queens > 0]:
            moves += table[zone & mask]
        return moves

    def crossings(self, mine: int, theirs: int, bits: int) -> list[Move]:
        """The moves that make these crossings, all of which must be possible."""
        moves = []
        while bits:
            bit = bits & -bits
            bits ^= bit
            mask, shift, table = self._crossings[bit]
            moves.append(table[mine & mask][theirs >> shift & QUEEN])
        return moves

    def attacks(self, zone: int, line: Line) -> int:
        """The crossings that the line's front piece could make, if nothing stood beyond."""
        if (origin := front(zone, line)) is None:
            return 0
        piece = piece_on(zone, origin)
        reached = (each for each in CANAL_LINES[line] if _reaches(piece, origin, opposite(each)))
        return sum(self._bits[line, square] for square in reached)

    def exposure(self, zone: int, line: Line) -> tuple[int, int]:
        """The opponent's crossings onto the line: the one that would capture, and the others."""
        vacant = 0
        for square in line:
            bit = self._bits[CANAL_LINES[line], square]
            if piece_on(zone, square):
                return bit, vacant
            vacant |= bit
        return 0, vacant

    def _crossings_along(self, line: Line, square: int) -> dict[int, list[Move]]:
        """By what stands on the line, then by victim."""
        target, moves = opposite(square), {}
        for origin, piece in product(line, PIECES):
            undo, mine = self._bits[CANAL_LINES[line], origin], -placed(piece, origin)
            moves[origin, piece] = [
                Move(origin, target, mine, placed(piece - victim, square), victim, undo)
                for victim in (EMPTY, *PIECES)
            ]
        return {
            zone: moves[first, piece_on(zone, first)]
            for zone in fillings(line)
            if (first := front(zone, line)) is not None
        }
