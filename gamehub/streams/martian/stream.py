"""The frames of a game of Martian Chess."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import cast

from twisted.plugin import IPlugin
from zope.interface import implementer

from gamehub.games.martian import MartianChess, MartianPosition
from gamehub.games.martian.layout import HEIGHT
from gamehub.lobby import (
    Cause,
    Ended,
    Event,
    Info,
    Lobby,
    Match,
    Moved,
    Refused,
    RosterChanged,
    Seated,
    Session,
    Snapshot,
    Started,
    State,
    TakenBack,
    Topic,
)
from gamehub.streams.interface import IStream, IStreamType
from gamehub.streams.martian.frames import (
    Frame,
    FrameReader,
    encode,
    encode_contents,
    encode_score,
    encode_square,
    parse_square,
)
from gamehub.streams.martian.hand import PieceLifted, PiecePutDown, piece_in_hand


@cache
def _square(cell: int, width: int, piece: str) -> bytes:
    return encode_contents(cell % width, cell // width, piece)


def _position(match: Match) -> MartianPosition:
    return cast(MartianPosition, match.position)


def _stand_ins(match: Match, snapshot: Snapshot) -> dict[int, str]:
    """The bots' names, by seat. A dropout who comes to watch must not seem to be playing."""
    return {seat: snapshot.seats[seat].name for seat in match.record.dropouts}


@implementer(IStream)
class MartianStream:
    def __init__(self, lobby: Lobby, session: Session, send: Callable[[bytes], None]) -> None:
        self._lobby = lobby
        self._session = session
        self._send = send
        self._reader = FrameReader()
        self._scores: Sequence[int] = ()
        self._width = 0
        self._stand_ins: dict[int, str] = {}
        self._in_hand: int | None = None

    def feed(self, data: bytes) -> None:
        self._reader.feed(data)
        while (frame := self._reader.pop()) is not None:
            try:
                self.handle(frame)
            except Refused as refusal:
                self._send(encode(b"BARF", refusal.message))

    def handle(self, frame: Frame) -> None:
        match frame.keyword:
            case b"MOVE":
                self._point_at(*parse_square(frame.text()))
            case b"ABRT":
                self._put_down(*self._lobby.tables.require_match(self._session))
            case b"STRT":
                self._lobby.hosting.start(self._session)
            case _:
                raise Refused(Cause.BAD_REQUEST, "That keyword is not known here.")

    def notify(self, event: Event) -> None:
        match event:
            case Moved():
                self._show_move(event)
            case PieceLifted(cell):
                self._show_hand(cell)
            case PiecePutDown():
                self._show_hand(None)
            case RosterChanged(table, snapshot, Info(Topic.DROPPED_OUT)) if table.match:
                self._stand_ins = _stand_ins(table.match, snapshot)
                self._show_dropout(table.match)
            case Started(match) | TakenBack(match):
                self._show_game(match)
            case Seated(table, snapshot) if table.match and snapshot.state is not State.WAITING:
                self._stand_ins = _stand_ins(table.match, snapshot)
                self._show_game(table.match)
            case Ended(match, result):
                self._send(encode(b"OVER", result.describe(match.names, match.game)))

    def _point_at(self, x: int, y: int) -> None:
        match, seat = self._lobby.tables.require_match(self._session)
        match.require_turn(seat)
        position = _position(match)
        if x >= position.width or y >= HEIGHT:
            raise Refused(Cause.ILLEGAL_MOVE, "That square is off the board.")
        cell, in_hand = y * position.width + x, piece_in_hand(match)
        if cell == in_hand:
            self._put_down(match, seat)
        elif in_hand is not None:
            match.play(seat, position.move_between(in_hand, cell))
        elif position.piece_at(cell) and position.owner(cell) == seat:
            match.signal(seat, PieceLifted(cell))
        else:
            raise Refused(Cause.ILLEGAL_MOVE, position.objection_at([cell]) or "")

    def _put_down(self, match: Match, seat: int) -> None:
        match.require_turn(seat)
        if (cell := piece_in_hand(match)) is None:
            raise Refused(Cause.BAD_REQUEST, "You have not picked a piece up.")
        match.signal(seat, PiecePutDown(cell))

    def _show_game(self, match: Match) -> None:
        position = _position(match)
        self._width = width = position.width
        self._scores = position.scores
        frames = [encode(b"STRT", f"Game {match.record.table} is on.")]
        frames += (_square(cell, width, position.piece_at(cell)) for cell in range(width * HEIGHT))
        frames += (self._score(match, seat) for seat in range(len(self._scores)))
        frames.append(self._turn(match))
        self._send(b"".join(frames))
        self._in_hand = None
        self._show_hand(piece_in_hand(match))

    def _show_dropout(self, match: Match) -> None:
        """The seat takes its bot's name, and a piece that its player held is put down."""
        self._show_hand(piece_in_hand(match))
        data = b"".join(self._score(match, seat) for seat in self._stand_ins)
        self._send(data + (self._turn(match) if match.turn in self._stand_ins else b""))

    def _show_move(self, moved: Moved) -> None:
        position = _position(moved.match)
        origin, target = position.cells_of(moved.move)
        self._in_hand = None
        data = _square(origin, self._width, "")
        data += _square(target, self._width, position.piece_at(target))
        if position.scores != self._scores:
            self._scores = position.scores
            data += self._score(moved.match, moved.seat)
        if position.outcome is None:
            data += self._turn(moved.match)
        self._send(data)

    def _show_hand(self, cell: int | None) -> None:
        before, self._in_hand = self._in_hand, cell
        for keyword, each in ((b"PTDN", before), (b"PKUP", cell)):
            if each is not None and before != cell:
                self._send(encode_square(keyword, each % self._width, each // self._width))

    def _name(self, match: Match, seat: int) -> str:
        return self._stand_ins.get(seat) or match.names[seat]

    def _score(self, match: Match, seat: int) -> bytes:
        return encode_score(seat, self._scores[seat], self._name(match, seat))

    def _turn(self, match: Match) -> bytes:
        return encode(b"TURN", self._name(match, match.position.turn))


@implementer(IPlugin, IStreamType)
class MartianStreamType:
    game = MartianChess.key
    engine = "MartianChess"
    version = "1"
    protocols = frozenset({6, 10})
    asks_setup = False
    forbids_leaving = False
    takes_spectators = True

    def open(self, lobby: Lobby, session: Session, send: Callable[[bytes], None]) -> IStream:
        return MartianStream(lobby, session, send)
