"""GGZ's Reversi. Versions 2 and 4 are the same bytes."""

from enum import IntEnum

from gamehub.games.interface import IPosition
from gamehub.games.reversi import CELLS, SQUARES, Reversi, ReversiPosition
from gamehub.lobby import Match, Moved, Refused, Result, Snapshot
from gamehub.streams.ggz.base import GgzStream, GgzStreamType, roster, unknown_opcode, winner
from gamehub.streams.ggz.fields import Fields, pack_bytes, pack_integers


class Op(IntEnum):
    SEAT = 0
    PLAYERS = 1
    MOVE = 2
    GAMEOVER = 3
    REQ_MOVE = 4
    START = 5
    SYNC = 6
    REQ_SYNC = 7
    AGAIN = 8


PASS = -3
COLOURS = (-1, 1)
"""By seat."""
DISCS = {"": 0, "B": COLOURS[0], "W": COLOURS[1]}


def _move(seat: int, move: str, after: IPosition) -> bytes:
    """Programs count the turns to know whose disc a move is, so they are told of a pass."""
    message = pack_integers(Op.MOVE, CELLS[move])
    passes = after.turn == seat and after.outcome is None
    return message + pack_integers(Op.MOVE, PASS) if passes else message


class ReversiStream(GgzStream):
    """GGZBoard and iagno cannot read SYNC, so it goes only to a program that asks for it."""

    def read(self, fields: Fields) -> None:
        match fields.integer():
            case Op.REQ_MOVE:
                self._play(fields.integer())
            case Op.REQ_SYNC:
                self._show_board(self._table().match)
            case Op.AGAIN:
                self._offer_rematch()
            case _:
                unknown_opcode()

    def show_seat(self, seat: int) -> None:
        self._send(pack_integers(Op.SEAT, seat))

    def show_roster(self, snapshot: Snapshot) -> None:
        self._send(pack_integers(Op.PLAYERS) + roster(snapshot, pack_integers))

    def show_game(self, match: Match) -> None:
        self._send(pack_integers(Op.START))
        position = ReversiPosition()
        for move in match.moves:
            seat = position.turn
            position.play(move)
            self._send(_move(seat, move, position))

    def show_move(self, moved: Moved) -> None:
        self._send(_move(moved.seat, moved.move, moved.match.position))

    def show_end(self, result: Result) -> None:
        seat = winner(result)
        self._send(pack_integers(Op.GAMEOVER, 0 if seat is None else COLOURS[seat]))

    def _play(self, square: int) -> None:
        try:
            self._lobby.move(self._session, SQUARES[square] if 0 <= square < len(SQUARES) else "")
        except Refused as refusal:
            # GGZBoard would count the protocol's refusal as a turn. No board has changed yet.
            self._explain(refusal)

    def _show_board(self, match: Match | None) -> None:
        position = ReversiPosition() if match is None else match.position
        discs = (DISCS[cell] for cell in position.board().cells)
        self._send(pack_integers(Op.SYNC) + pack_bytes(COLOURS[position.turn], *discs))


def reversi_stream(version: str, protocol: int) -> GgzStreamType:
    return GgzStreamType(ReversiStream, Reversi.key, "Reversi", version, frozenset({protocol}))
