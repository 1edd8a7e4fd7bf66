"""GGZ's Chinese Checkers. A hole is a row, counted from the top, and a column."""

from dataclasses import replace
from enum import IntEnum

from gamehub.games.chinese import ChineseCheckers, ChinesePosition
from gamehub.games.chinese.rules import COLOURS, NO_HOLE
from gamehub.games.chinese.star import HEIGHT, NAMES, WIDTH
from gamehub.games.interface import IPosition
from gamehub.lobby import Match, Moved, Reserved, Result, Snapshot
from gamehub.streams.ggz.base import GgzStreamType, roster, unknown_opcode
from gamehub.streams.ggz.fields import Fields, pack_bytes, pack_integers
from gamehub.streams.ggz.optimistic import OptimisticStream


class Op(IntEnum):
    SEAT = 0
    PLAYERS = 1
    MOVE = 2
    GAMEOVER = 3
    SYNC = 4
    REQ_MOVE = 10
    RSP_MOVE = 20


class Request(IntEnum):
    MOVE = 0
    SYNC = 10
    NEWGAME = 11


ACCEPTED = 0
CELLS = {NO_HOLE: -1, "": 0} | {colour: seat + 1 for seat, colour in enumerate(COLOURS)}
WIRE_HOLES = {hole: pack_bytes(HEIGHT - 1 - hole // WIDTH, hole % WIDTH) for hole in NAMES}
HOLE_NAMES = {wire: NAMES[hole] for hole, wire in WIRE_HOLES.items()}


def _sync(position: IPosition) -> bytes:
    cells = position.board().cells
    rows = (cells[y * WIDTH : (y + 1) * WIDTH] for y in reversed(range(HEIGHT)))
    return pack_integers(Op.SYNC) + pack_bytes(*(CELLS[cell] for row in rows for cell in row))


def _players(snapshot: Snapshot) -> bytes:
    return pack_integers(Op.PLAYERS, len(snapshot.seats)) + roster(snapshot, pack_integers)


class ChineseStream(OptimisticStream):
    follows_roster = True

    _seating: tuple[int, int] | None = None
    """The number of seats and the program's own, as it was last told."""

    def read(self, fields: Fields) -> None:
        match fields.integer():
            case Request.MOVE:
                ends = fields.take(2), fields.take(2)
                self.move("".join(HOLE_NAMES.get(end, "?") for end in ends))
            case Request.SYNC:
                self._needs_sync = True
            case Request.NEWGAME:
                self._offer_rematch()
            case _:
                unknown_opcode()

    def show_seat(self, seat: int) -> None:
        """SEAT goes with the roster, since it also gives the number of seats, which can change."""

    def show_roster(self, snapshot: Snapshot) -> None:
        seats = len(snapshot.seats)
        if self._seat is not None and self._seating != (seats, self._seat):
            message = pack_integers(Op.SEAT, seats, self._seat)
            if self._seating is not None:
                # The program would keep the old names and marbles, in corners that are now unused.
                blank = replace(snapshot, seats=(Reserved(" "),) * self._seating[0])
                message = _players(blank) + message + _sync(ChinesePosition(seats))
            self._send(message)
            self._seating = seats, self._seat
        self._send(_players(snapshot))

    def show_board(self, match: Match) -> None:
        self._send(_sync(match.position))

    def show_accepted(self, moved: Moved) -> None:
        self._send(pack_integers(Op.RSP_MOVE) + pack_bytes(ACCEPTED))

    def show_other_move(self, moved: Moved) -> None:
        ends = b"".join(WIRE_HOLES[hole] for hole in moved.match.position.path(moved.move))
        self._send(pack_integers(Op.MOVE, moved.seat) + ends)
        if moved.seat == self._seat:  # Or its status line would go on asking for a move.
            self.show_accepted(moved)

    def prompt(self) -> None:
        self._send(pack_integers(Op.REQ_MOVE))

    def show_end(self, result: Result) -> None:
        """GAMEOVER must name one seat, and the program announces that the seat's name has won."""
        if self._seat is not None and self._seat in result.winners:
            self._show_winner(self._seat)
        elif result.winners:
            self._show_winner(result.winners[0])
        else:
            self._show_no_winner()

    def _show_winner(self, seat: int) -> None:
        self._send(pack_integers(Op.GAMEOVER) + pack_bytes(seat))

    def _show_no_winner(self) -> None:
        """Another seat is renamed for one message, which makes it "Nobody won"."""
        snapshot, other = self._snapshot, 0 if self._seat else 1
        seats = list(snapshot.seats)
        seats[other] = Reserved("Nobody")
        self._send(_players(replace(snapshot, seats=tuple(seats))))
        self._show_winner(other)
        self._send(_players(snapshot))


def chinese_stream() -> GgzStreamType:
    return GgzStreamType(ChineseStream, ChineseCheckers.key, "CCheckers", "3", frozenset({10}))
