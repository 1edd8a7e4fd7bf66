"""GGZ's TicTacToe in packets. The same bytes suit versions 5 and dio/5+dev."""

import struct

from gamehub.games.tictactoe import SIZE, SQUARES, TicTacToe
from gamehub.lobby import Cause, Match, Refused
from gamehub.streams.ggz.duel import DuelStreamType
from gamehub.streams.ggz.fields import Fields, Incomplete, pack_bytes, pack_integers
from gamehub.streams.ggz.prompted import NOBODY, Op, PromptedStream, Request, Status

# It counts itself.
LENGTH = struct.Struct("!H")
# GGZ counts from the top left.
MOVES = tuple(SQUARES[y * SIZE + x] for y in reversed(range(SIZE)) for x in range(SIZE))


class TicTacToeStream(PromptedStream):
    def read(self, fields: Fields) -> None:
        (length,) = LENGTH.unpack(fields.take(LENGTH.size))
        packet = Fields(fields.take(max(0, length - LENGTH.size)))
        try:
            match packet.integer():
                case Request.MOVE:
                    self._play(packet.integer())
                case Request.SYNC:
                    self.show_board(self._table().match)
        except Incomplete:
            raise Refused(Cause.BAD_REQUEST, "Your game program sent a short packet.") from None

    def write(self, op: Op, fields: bytes = b"") -> None:
        message = pack_integers(op) + fields
        self._send(LENGTH.pack(LENGTH.size + len(message)) + message)

    def move_at(self, place: int) -> str | None:
        return MOVES[place] if 0 <= place < len(MOVES) else None

    def place_of(self, move: str) -> int:
        return MOVES.index(move)

    def show_other_move(self, seat: int, place: int) -> None:
        # A status names no cell, so it cannot show a move of the player's other session.
        self.write(Op.MOVE, pack_integers(seat, place))

    def show_status(self, status: Status, place: int) -> None:
        self.write(Op.RSP_MOVE, pack_bytes(status))

    def show_board(self, match: Match | None) -> None:
        turn, moves = (NOBODY, []) if match is None else (match.position.turn, match.moves)
        owners = {move: ply % 2 for ply, move in enumerate(moves)}
        if self._seat == 0 and turn != 0:
            # A SYNC would now make the Java client divide by zero.
            for move, seat in owners.items():
                self.show_other_move(seat, self.place_of(move))
        else:
            self.write(Op.SYNC, pack_bytes(turn, *(owners.get(move, NOBODY) for move in MOVES)))


def tictactoe_stream() -> DuelStreamType:
    return DuelStreamType(
        TicTacToeStream, TicTacToe.key, "TicTacToe", "5", frozenset({10}), takes_spectators=True
    )
