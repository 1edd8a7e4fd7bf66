"""GGZ's Dots. Versions 2 and 4 are the same bytes.

Sizes count dots, not boxes. A line or a box is named by the dot at its top left, counted from the
top left of the board.
"""

from enum import IntEnum
from typing import cast

from gamehub.games.dots import Dots, DotsPosition
from gamehub.games.dots.lattice import Lattice
from gamehub.games.dots.rules import OWNERS
from gamehub.lobby import Match, Moved, Refused, Result, Snapshot, Table
from gamehub.streams.ggz.base import GgzStreamType, roster, unknown_opcode, winner
from gamehub.streams.ggz.fields import Fields, pack_bytes, pack_integers
from gamehub.streams.ggz.optimistic import OptimisticStream


class Op(IntEnum):
    SEAT = 0
    PLAYERS = 1
    MOVE_H = 2
    MOVE_V = 3
    GAMEOVER = 4
    REQ_MOVE = 5
    RSP_MOVE = 6
    SYNC = 7
    OPTIONS = 8
    REQ_OPTIONS = 9


class Request(IntEnum):
    MOVE_H = 0
    MOVE_V = 1
    SYNC = 2
    OPTIONS = 3
    NEWGAME = 4


ACCEPTED = 0
DRAWN = 2
SHAPE = ("width", "height")
BOXES = {"": -1} | {owner: seat for seat, owner in enumerate(OWNERS)}

Offset = tuple[int, int]
"""How many cells to the right of its dot something is, and how many below."""
HORIZONTAL, VERTICAL, BOX = (1, 0), (0, 1), (1, 1)


def _cells(lattice: Lattice, offset: Offset) -> list[int]:
    """All of one kind, in the order of SYNC."""
    right, down = offset
    rows = range(lattice.height - 1 - down, -1, -2)
    return [y * lattice.width + x for x in range(right, lattice.width, 2) for y in rows]


def _line_at(lattice: Lattice, offset: Offset, x: int, y: int) -> str:
    """Empty if it is off the board."""
    column, row = 2 * x + offset[0], lattice.height - 1 - 2 * y - offset[1]
    on_board = 0 <= column < lattice.width and 0 <= row < lattice.height
    return lattice.names[row * lattice.width + column] if on_board else ""


def _pack_cell(lattice: Lattice, cell: int) -> bytes:
    row, column = divmod(cell, lattice.width)
    return pack_bytes(column // 2, (lattice.height - 1 - row) // 2)


def _closed_boxes(position: DotsPosition) -> bytes:
    boxes = position.highlights()
    return pack_bytes(len(boxes)) + b"".join(_pack_cell(position.lattice, box) for box in boxes)


def _position(match: Match) -> DotsPosition:
    return cast(DotsPosition, match.position)


class DotsStream(OptimisticStream):
    def read(self, fields: Fields) -> None:
        match fields.integer():
            case Request.MOVE_H:
                self._draw(HORIZONTAL, fields.byte(), fields.byte())
            case Request.MOVE_V:
                self._draw(VERTICAL, fields.byte(), fields.byte())
            case Request.SYNC:
                self._needs_sync = True
            case Request.OPTIONS:
                self._choose({name: fields.byte() - 1 for name in SHAPE})
            case Request.NEWGAME:
                self._offer_rematch()
            case _:
                unknown_opcode()

    def show_seat(self, seat: int) -> None:
        self._send(pack_integers(Op.SEAT, seat))

    def show_roster(self, snapshot: Snapshot) -> None:
        self._send(pack_integers(Op.PLAYERS) + roster(snapshot, pack_integers))

    def show_setup(self, table: Table) -> None:
        if table.needs_setup:
            self._send(pack_integers(Op.REQ_OPTIONS))
        else:
            dots = (table.terms.options[name] + 1 for name in SHAPE)
            self._send(pack_integers(Op.OPTIONS) + pack_bytes(*dots))

    def show_board(self, match: Match) -> None:
        position = _position(match)
        lattice, cells = position.lattice, position.board().cells
        lines = _cells(lattice, VERTICAL) + _cells(lattice, HORIZONTAL)
        self._send(
            pack_integers(Op.SYNC)
            + pack_bytes(position.turn)
            + pack_integers(*position.scores)
            + pack_bytes(*(bool(cells[line]) for line in lines))
            + pack_bytes(*(BOXES[cells[box]] for box in _cells(lattice, BOX)))
        )

    def show_accepted(self, moved: Moved) -> None:
        boxes = _closed_boxes(_position(moved.match))
        self._send(pack_integers(Op.RSP_MOVE) + pack_bytes(ACCEPTED) + boxes)

    def show_other_move(self, moved: Moved) -> None:
        if moved.seat == self._seat:
            # Only SYNC tells the program that the turn has passed, and so whose boxes come next.
            # PLAYERS stops it taking a click, and OPTIONS clears its "Your turn".
            self.show_roster(self._snapshot)
            self.show_setup(self._table())
            self._needs_sync = True
            return
        position = _position(moved.match)
        lattice = position.lattice
        line = lattice.lines[moved.move]
        op = Op.MOVE_H if lattice.is_horizontal(line) else Op.MOVE_V
        self._send(pack_integers(op) + _pack_cell(lattice, line) + _closed_boxes(position))

    def prompt(self) -> None:
        self._send(pack_integers(Op.REQ_MOVE))

    def show_end(self, result: Result) -> None:
        seat = winner(result)
        self._send(pack_integers(Op.GAMEOVER) + pack_bytes(DRAWN if seat is None else seat))

    def _draw(self, offset: Offset, x: int, y: int) -> None:
        match = self._match
        self.move("" if match is None else _line_at(_position(match).lattice, offset, x, y))

    def _choose(self, options: dict[str, int]) -> None:
        try:
            self._lobby.hosting.configure(self._session, options=options)
        except Refused as refusal:
            self._ask_again(refusal)


def dots_stream(version: str, protocol: int) -> GgzStreamType:
    return GgzStreamType(
        DotsStream, Dots.key, "Dots", version, frozenset({protocol}), asks_setup=True
    )
