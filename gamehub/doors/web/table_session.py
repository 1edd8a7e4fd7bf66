"""A tab's stay at one table: which view of the game it reads, and what is for it alone."""

from msgspec import UNSET

from gamehub.doors.web.protocol import messages
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.views.game_feed import GameFeed
from gamehub.doors.web.views.move_entry import choices
from gamehub.doors.web.views.table_feed import TableFeed
from gamehub.lobby import (
    Countdown,
    CountdownStopped,
    Declined,
    DrawOffered,
    Event,
    Match,
    RosterChanged,
    Session,
    Snapshot,
    Started,
    State,
    TakebackAsked,
    TakenBack,
)
from gamehub.net.outbox import Wire
from gamehub.streams.martian.hand import PieceLifted, PiecePutDown, piece_in_hand


class TableSession:
    def __init__(
        self,
        session: Session,
        wire: Wire,
        feed: TableFeed,
        tournament: messages.TournamentGame | None,
    ) -> None:
        self.wire = wire
        self._session = session
        self._feed = feed
        self._tournament = tournament or UNSET
        self._game: GameFeed | None = None
        self._seat: int | None = None

    def arrive(self, snapshot: Snapshot, seat: int | None) -> None:
        self._feed.readers[self] = None
        self._take_seat(seat)
        self._show(None if snapshot.state is State.WAITING else self._feed.table.match)

    def leave(self) -> None:
        del self._feed.readers[self]
        self._leave_game()

    def moved(self, match: Match) -> None:
        if (game := self._game) is not None and game.moved(match) and self._has_turn(match):
            self._send(messages.Choices(choices(game.view.position)))
        if match.draw_offers:  # A client takes a move to have ended them, unless it is told.
            self._feed.changed()

    def notify(self, event: Event) -> None:
        match event:
            case Started(match) | TakenBack(match):
                # Empty seats are taken away at the start, which renumbers the rest.
                if (seat := match.seat_of(self._session.player)) != self._seat:
                    self._take_seat(seat)
                self._show(match)
            case RosterChanged(snapshot=snapshot):
                if (seat := snapshot.seat_of(self._session.player)) != self._seat:
                    self.arrive(snapshot, seat)
            case DrawOffered() | TakebackAsked() | Declined() | Countdown() | CountdownStopped():
                self._feed.changed()
            case PieceLifted(cell):
                self._send(messages.Lifted(cell))
            case PiecePutDown():
                self._send(messages.Lifted(None))

    def show_game(self, match: Match, game: bytes, late: bool = False) -> None:
        if late:
            self.wire.send(self._feed.state())
        self.wire.send(game)
        position = match.view(self._seat).position
        self._send(messages.Choices(choices(position) if self._has_turn(match) else {}))
        if (cell := piece_in_hand(match)) is not None:
            self._send(messages.Lifted(cell))

    def _take_seat(self, seat: int | None) -> None:
        table, self._seat = self._feed.table, seat
        token = None if seat is None else table.token
        self._send(messages.Arrived(table.number, seat, token, self._tournament))

    def _show(self, match: Match | None) -> None:
        self._leave_game()
        self.wire.send(self._feed.state())
        if match is not None:
            self._game = self._feed.game(match, self._seat)
            self._game.add(self, match)

    def _leave_game(self) -> None:
        if self._game is not None:
            self._game.remove(self)
            self._game = None

    def _has_turn(self, match: Match) -> bool:
        return self._seat is not None and self._seat == match.turn

    def _send(self, message: messages.Message) -> None:
        self.wire.send(encode(message))
