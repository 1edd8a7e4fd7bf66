"""What the streams of GGZ's own games share: reading, seats, the setup and coming back."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NoReturn

from twisted.plugin import IPlugin
from zope.interface import implementer

from gamehub.lobby import (
    Bot,
    Cause,
    Configured,
    DrawOffered,
    Ended,
    Event,
    Lobby,
    Match,
    Moved,
    Open,
    Presence,
    Refused,
    Result,
    RosterChanged,
    Seat,
    Seated,
    Session,
    Snapshot,
    Started,
    State,
    Table,
    Taken,
    Topic,
)
from gamehub.streams.ggz.fields import Fields, Incomplete, pack_string
from gamehub.streams.interface import IStream, IStreamType

OPEN_SEAT, BOT_SEAT, PLAYER_SEAT, RESERVED_SEAT = 1, 2, 3, 4


def seat_type(seat: Seat) -> int:
    match seat:
        case Open():
            return OPEN_SEAT
        case Bot():
            return BOT_SEAT
        case Taken(presence=Presence.AT_TABLE):
            return PLAYER_SEAT
    return RESERVED_SEAT


def roster(snapshot: Snapshot, pack: Callable[[int], bytes]) -> bytes:
    return b"".join(
        pack(seat_type(seat)) + (pack_string(seat.name) if seat.name else b"")
        for seat in snapshot.seats
    )


def winner(result: Result) -> int | None:
    """Of two. These programs know no void game, and a tie is the nearest to one."""
    return result.winners[0] if result.winners else None


def unknown_opcode() -> NoReturn:
    raise Refused(Cause.BAD_REQUEST, "Your game program sent a message that this game lacks.")


@implementer(IStream)
class GgzStream(ABC):
    follows_roster: ClassVar[bool] = False
    """Most game programs lose their place if told of seats after the start, so they are not."""

    _snapshot: Snapshot
    """The seats, as the program was last shown them."""

    def __init__(self, lobby: Lobby, session: Session, send: Callable[[bytes], None]) -> None:
        self._lobby = lobby
        self._session = session
        self._send = send
        self._unread = b""
        self._seat: int | None = None

    @abstractmethod
    def read(self, fields: Fields) -> None:
        """Read one whole message, and only then act on it."""

    @abstractmethod
    def show_seat(self, seat: int) -> None: ...

    @abstractmethod
    def show_roster(self, snapshot: Snapshot) -> None: ...

    @abstractmethod
    def show_game(self, match: Match) -> None:
        """From the start, or as far as it has come."""

    @abstractmethod
    def show_move(self, moved: Moved) -> None: ...

    @abstractmethod
    def show_end(self, result: Result) -> None: ...

    def show_setup(self, table: Table) -> None:  # noqa: B027
        """The clock or options, in a game that has them; or the request to choose them."""

    def show_draw_offer(self) -> None:  # noqa: B027
        """Another seat's, in a game that has a message for one."""

    def review_clocks(self) -> None:  # noqa: B027
        """After any event but a move, since none tells of the end of a pause."""

    def feed(self, data: bytes) -> None:
        fields = Fields(self._unread + data)
        done = 0
        try:
            while done < len(fields.data):
                self.read(fields)
                done = fields.offset
        except Incomplete:
            pass
        self._unread = fields.data[done:]

    def notify(self, event: Event) -> None:
        match event:
            case Moved():
                self.show_move(event)
                return
            case Seated(table, snapshot):
                self._show_table(table, snapshot)
            case RosterChanged(_, snapshot) if (
                self.follows_roster or snapshot.state is State.WAITING
            ):
                self._show_seats(snapshot)
            case Configured(table):
                self.show_setup(table)
            case Started(match):
                self.show_game(match)
            case DrawOffered(_, seat) if seat != self._seat:
                self.show_draw_offer()
            case Ended(_, result):
                self.show_end(result)
        self.review_clocks()

    def _show_table(self, table: Table, snapshot: Snapshot) -> None:
        self._show_seats(snapshot)
        if not table.needs_setup or table.owner is self._session.player:
            self.show_setup(table)
        if (match := table.match) is not None and snapshot.state is not State.WAITING:
            self.show_game(match)
            if match.result is not None:
                self.show_end(match.result)

    def _show_seats(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        seat = snapshot.seat_of(self._session.player)
        if seat != self._seat:
            self._seat = seat
            if seat is not None:
                self.show_seat(seat)
        self.show_roster(snapshot)

    def _ask_again(self, refusal: Refused) -> None:
        """After a bad choice of clock or options. One that was not theirs to make is ignored."""
        table = self._table()
        if table.needs_setup and table.owner is self._session.player:
            self._explain(refusal)
            self.show_setup(table)

    def _offer_rematch(self) -> None:
        """On this hub a rematch is a new table, to which the players are invited."""
        try:
            self._lobby.challenges.rematch(self._session)
        except Refused as refusal:
            self._explain(refusal)

    def _explain(self, refusal: Refused) -> None:
        self._session.inform(Topic.WARNING, refusal.message)

    def _table(self) -> Table:
        return self._lobby.tables.require(self._session)


@implementer(IPlugin, IStreamType)
@dataclass(eq=False)
class GgzStreamType:
    stream: type[GgzStream]
    game: str
    engine: str
    version: str
    protocols: frozenset[int]
    asks_setup: bool = False
    forbids_leaving: bool = False
    takes_spectators: bool = False

    def open(self, lobby: Lobby, session: Session, send: Callable[[bytes], None]) -> IStream:
        return self.stream(lobby, session, send)
