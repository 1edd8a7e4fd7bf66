"""GGZ's Chess. Versions 2 and 3 are the same bytes."""

from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cache
from math import ceil
from typing import cast

from gamehub.games.chess import Chess, ChessPosition, Ending
from gamehub.games.chess.castling import BY_SEAT_AND_SAN
from gamehub.lobby import (
    Cause,
    Match,
    Moved,
    Reason,
    Refused,
    Result,
    Snapshot,
    Table,
    TimeControl,
    match_requests,
)
from gamehub.streams.ggz.base import GgzStream, GgzStreamType, roster, unknown_opcode, winner
from gamehub.streams.ggz.fields import Fields, pack_bytes, pack_integers


class Op(IntEnum):
    SEAT = 1
    PLAYERS = 2
    REQ_TIME = 3
    TIME = 4
    START = 5
    REQ_MOVE = 6
    MOVE = 7
    GAMEOVER = 8
    REQ_UPDATE = 9
    CLOCKS = 10
    USED = 11
    FLAG = 12
    DRAW = 13


INNER_VERSION = 6
MOVE_BYTES = 5
NO_CLOCK, SERVER_CLOCK = 0, 3
ILLEGAL = pack_bytes(Op.MOVE) + pack_integers(0)

AGREED = 1
DRAWS: dict[str, int] = {
    Ending.STALEMATE: 2,
    Ending.REPETITION: 3,
    Ending.INSUFFICIENT_MATERIAL: 4,
    Ending.FIFTY_MOVES: 5,
    Reason.TIME: 6,
}
# By the winner's seat.
RESIGNED = (8, 11)
WINS: dict[str, tuple[int, int]] = {Ending.CHECKMATE: (7, 10), Reason.TIME: (9, 12)}


@cache
def _move(move: str) -> bytes:
    """A promotion's letter takes the place of the NUL, since GGZBoard always reads five bytes."""
    text = move.upper().encode().ljust(MOVE_BYTES, b"\0")
    return pack_bytes(Op.MOVE) + pack_integers(MOVE_BYTES) + text


class ChessStream(GgzStream):
    _clocks_shown: Sequence[int] = ()
    _timed: Match | None = None
    _was_halted = False

    def read(self, fields: Fields) -> None:
        match fields.byte():
            case Op.REQ_MOVE:
                self._play(fields.string())
            case Op.TIME:
                self._choose_clock(*divmod(fields.integer(), 1 << 24))
            case Op.DRAW:
                with suppress(Refused):
                    match_requests.offer_draw(*self._lobby.tables.require_match(self._session))
            case Op.REQ_UPDATE:
                self._show_clocks(self._table().match)
            # The hub keeps the time, and needs nobody to claim a flag.
            case Op.USED:
                fields.integer()
            case Op.FLAG:
                pass
            case _:
                unknown_opcode()

    def show_seat(self, seat: int) -> None:
        self._send(pack_bytes(Op.SEAT, seat, INNER_VERSION))

    def show_roster(self, snapshot: Snapshot) -> None:
        self._send(pack_bytes(Op.PLAYERS) + roster(snapshot, pack_bytes))

    def show_setup(self, table: Table) -> None:
        if table.needs_setup:
            self._send(pack_bytes(Op.REQ_TIME))
        elif (control := table.terms.time_control) is None:
            self._send(pack_bytes(Op.TIME) + pack_integers(NO_CLOCK))
        else:
            self._clocks_shown = (control.seconds, control.seconds)
            self._send(pack_bytes(Op.TIME) + pack_integers(SERVER_CLOCK << 24 | control.seconds))

    def show_game(self, match: Match) -> None:
        # There is no message for a position, so a game that is resumed is replayed.
        no_time = b"" if match.clocks is None else pack_integers(0)
        self._send(pack_bytes(Op.START) + b"".join(_move(move) + no_time for move in match.moves))
        self._timed = None if match.clocks is None else match
        # By correspondence the clock runs from before the first move.
        if match.clocks is not None and (match.moves or match.clocks.spent >= 1):
            self._show_clocks(match)
        if match.draw_offers and self._seat not in match.draw_offers:
            self.show_draw_offer()

    def review_clocks(self) -> None:
        """The programs know no pause, and count down through one."""
        if (match := self._timed) is not None:
            if self._was_halted and not match.halted and match.result is None:
                self._show_clocks(match)
            self._was_halted = match.halted

    def show_draw_offer(self) -> None:
        self._send(pack_bytes(Op.DRAW))

    def show_move(self, moved: Moved) -> None:
        clocks = moved.match.clocks
        if clocks is None:
            self._send(_move(moved.move))
            return
        # Clients subtract whole seconds, and know no increment. Rounding must not add up.
        left = [ceil(seconds) for seconds in clocks.banked]
        spent = self._clocks_shown[moved.seat] - left[moved.seat]
        self._send(_move(moved.move) + pack_integers(max(0, spent)))
        if spent < 0 or left[1 - moved.seat] != self._clocks_shown[1 - moved.seat]:
            self._send(pack_bytes(Op.CLOCKS) + pack_integers(*left))
        self._clocks_shown = left

    def show_end(self, result: Result) -> None:
        seat = winner(result)
        if not result.decided and result.at_fault is not None:
            seat = 1 - result.at_fault  # A draw here names its cause, and nobody agreed to one.
        if seat is None:
            code = DRAWS.get(result.reason, AGREED)
        else:
            code = WINS.get(result.reason, RESIGNED)[seat]
        self._send(pack_bytes(Op.GAMEOVER, code))

    def _play(self, text: str) -> None:
        try:
            match, seat = self._lobby.tables.require_match(self._session)
            if castling := BY_SEAT_AND_SAN.get((seat, text)):
                text = castling.uci
            elif len(text) == 4 and text[3] in "18":
                # The GTK client never says what a pawn is to become.
                text += "q" if cast(ChessPosition, match.position).promotes(text) else ""
            match.play(seat, text)
        except Refused as refusal:
            # This message garbles the GTK client's game. That client checks its moves, but can
            # still move out of turn while an echo is on its way.
            if refusal.cause is Cause.ILLEGAL_MOVE:
                self._send(ILLEGAL)
            self._explain(refusal)

    def _choose_clock(self, kind: int, seconds: int) -> None:
        """Every kind of clock becomes the server's, which clients accept."""
        try:
            if not NO_CLOCK <= kind <= SERVER_CLOCK:
                raise Refused(Cause.BAD_REQUEST, "There is no such kind of clock.")
            control = None if kind == NO_CLOCK else TimeControl(seconds)
            self._lobby.hosting.configure(self._session, control)
        except Refused as refusal:
            self._ask_again(refusal)

    def _show_clocks(self, match: Match | None) -> None:
        if match is not None and match.clocks is not None:
            self._clocks_shown = [ceil(match.clocks.left(seat)) for seat in (0, 1)]
        self._send(pack_bytes(Op.CLOCKS) + pack_integers(*self._clocks_shown or (0, 0)))


def chess_stream(version: str, protocol: int) -> GgzStreamType:
    return GgzStreamType(
        ChessStream,
        Chess.key,
        "Chess",
        version,
        frozenset({protocol}),
        asks_setup=True,
        forbids_leaving=True,
    )
