"""GGZ's TicTacToe. Version 2 is bare messages, and the same packets suit 5 and dio/5+dev."""

from gamehub.games.tictactoe import SIZE, SQUARES, TicTacToe
from gamehub.lobby import Match
from gamehub.streams.ggz.base import GgzStreamType, unknown_opcode
from gamehub.streams.ggz.fields import Fields, pack_bytes, pack_integers, pack_packet
from gamehub.streams.ggz.prompted import NOBODY, Op, PromptedStream, Request, Status

# GGZ counts from the top left.
MOVES = tuple(SQUARES[y * SIZE + x] for y in reversed(range(SIZE)) for x in range(SIZE))


class TicTacToeStream(PromptedStream):
    def move_at(self, place: int) -> str | None:
        return MOVES[place] if 0 <= place < len(MOVES) else None

    def place_of(self, move: str) -> int:
        return MOVES.index(move)

    def show_status(self, status: Status, place: int) -> None:
        self.write(Op.RSP_MOVE, pack_bytes(status))

    def show_board(self, match: Match | None) -> None:
        turn, moves = (NOBODY, []) if match is None else (match.position.turn, match.moves)
        owners = {move: ply % 2 for ply, move in enumerate(moves)}
        self.write(Op.SYNC, pack_bytes(turn, *(owners.get(move, NOBODY) for move in MOVES)))

    def _serve(self, fields: Fields) -> bool:
        """Returns whether the request is a known one."""
        match fields.integer():
            case Request.MOVE:
                self._play(fields.integer())
            case Request.SYNC:
                self.show_board(self._table().match)
            case _:
                return False
        return True


class BareStream(TicTacToeStream):
    def read(self, fields: Fields) -> None:
        if not self._serve(fields):
            unknown_opcode()

    def show_other_move(self, seat: int, place: int) -> None:
        if seat == self._seat:  # A MOVE is always the opponent's, and a status names no cell.
            self.show_board(self._table().match)
        else:
            self.write(Op.MOVE, pack_integers(place))


class PacketStream(TicTacToeStream):
    def read(self, fields: Fields) -> None:
        with fields.packet() as packet:
            self._serve(packet)

    def write(self, op: Op, fields: bytes = b"") -> None:
        self._send(pack_packet(pack_integers(op) + fields))

    def show_other_move(self, seat: int, place: int) -> None:
        # A status names no cell, so it cannot show a move of the player's other session.
        self.write(Op.MOVE, pack_integers(seat, place))

    def show_board(self, match: Match | None) -> None:
        # A SYNC to seat 0 out of its turn would make the Java client divide by zero.
        if self._seat != 0 or (match is not None and match.position.turn == 0):
            super().show_board(match)
        elif match is not None:
            self.replay(match.moves)


def bare_tictactoe_stream() -> GgzStreamType:
    return GgzStreamType(BareStream, TicTacToe.key, "TicTacToe", "2", frozenset({6}))


def tictactoe_stream() -> GgzStreamType:
    return GgzStreamType(
        PacketStream, TicTacToe.key, "TicTacToe", "5", frozenset({10}), takes_spectators=True
    )
