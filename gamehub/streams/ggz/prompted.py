"""TicTacToe and ConnectX ask for each move, and answer it with a status."""

from abc import abstractmethod
from collections.abc import Iterable
from enum import IntEnum

from gamehub.lobby import Cause, Match, Moved, Refused, Result, Snapshot
from gamehub.streams.ggz.base import GgzStream, roster, winner
from gamehub.streams.ggz.fields import pack_bytes, pack_integers


class Op(IntEnum):
    SEAT = 0
    PLAYERS = 1
    MOVE = 2
    GAMEOVER = 3
    REQ_MOVE = 4
    RSP_MOVE = 5
    SYNC = 6
    OPTIONS = 7
    REQ_OPTIONS = 8


class Request(IntEnum):
    MOVE = 0
    SYNC = 1
    OPTIONS = 2
    NEWGAME = 3


class Status(IntEnum):
    ACCEPTED = 0
    NOT_IN_PLAY = -1
    NOT_YOUR_TURN = -2
    OFF_THE_BOARD = -3
    OCCUPIED = -4


NOBODY = -1
DRAWN = 2


class PromptedStream(GgzStream):
    """A place is what the program calls a move: the number of a cell or of a column."""

    _own_place: int | None = None
    """This program's move, until it is stored."""

    @abstractmethod
    def move_at(self, place: int) -> str | None:
        """None if the place is off the board."""

    @abstractmethod
    def place_of(self, move: str) -> int: ...

    @abstractmethod
    def show_other_move(self, seat: int, place: int) -> None:
        """One that this program did not make. Its player may have, through another session."""

    @abstractmethod
    def show_status(self, status: Status, place: int) -> None: ...

    @abstractmethod
    def show_board(self, match: Match | None) -> None: ...

    def write(self, op: Op, fields: bytes = b"") -> None:
        self._send(pack_integers(op) + fields)

    def show_seat(self, seat: int) -> None:
        self.write(Op.SEAT, pack_integers(seat))

    def show_roster(self, snapshot: Snapshot) -> None:
        self.write(Op.PLAYERS, roster(snapshot, pack_integers))

    def show_game(self, match: Match) -> None:
        if match.moves or self._seat is None:
            self.catch_up(match)
        self._prompt(match)

    def catch_up(self, match: Match) -> None:
        self.show_board(match)

    def replay(self, moves: Iterable[str]) -> None:
        for ply, move in enumerate(moves):
            self.show_other_move(ply % 2, self.place_of(move))

    def show_move(self, moved: Moved) -> None:
        if self._own_place is None:
            self.show_other_move(moved.seat, self.place_of(moved.move))
        else:
            self.show_status(Status.ACCEPTED, self._own_place)
            self._own_place = None
        self._prompt(moved.match)

    def show_end(self, result: Result) -> None:
        seat = winner(result)
        self.write(Op.GAMEOVER, pack_bytes(DRAWN if seat is None else seat))

    def _play(self, place: int) -> None:
        move = self.move_at(place)
        try:
            self._lobby.move(self._session, move or "")
        except Refused as refusal:
            if refusal.cause is Cause.ILLEGAL_MOVE:
                self.show_status(Status.OCCUPIED if move else Status.OFF_THE_BOARD, place)
                self.write(Op.REQ_MOVE)
                self._explain(refusal)
            elif refusal.cause is Cause.NOT_YOUR_TURN:
                self.show_status(Status.NOT_YOUR_TURN, place)
            else:
                self.show_status(Status.NOT_IN_PLAY, place)
        else:
            self._own_place = place

    def _prompt(self, match: Match) -> None:
        if self._seat is not None and match.turn == self._seat:
            self.write(Op.REQ_MOVE)
