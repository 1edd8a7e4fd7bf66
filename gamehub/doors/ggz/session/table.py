"""A client's requests about tables, and its game's channel."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gamehub.doors.ggz.lists.rooms import RoomView
from gamehub.doors.ggz.lists.tables import TableList
from gamehub.doors.ggz.session.commands import require_no_table
from gamehub.doors.ggz.session.context import GgzContext
from gamehub.doors.ggz.wire import markup, requests, tunnel
from gamehub.doors.ggz.wire.codes import Code, Coded
from gamehub.doors.spectators import game_sender
from gamehub.games.examples import opening
from gamehub.games.interface import IGame, IHidden
from gamehub.lobby import (
    Cause,
    Exit,
    Opened,
    Refused,
    Reserved,
    Seat,
    Seated,
    Session,
    State,
    Table,
    TablePlan,
    Terms,
    Topic,
    Unseated,
    clean,
)
from gamehub.net.chat import LeftTable
from gamehub.net.connection import Connection
from gamehub.streams.interface import IStream, IStreamType

ABANDONED_SECONDS = 2
"""A channel unused for this long gives way: ggz-gtk leaves it open if its game program dies."""
DISPUTE_SECONDS = 10
LOST_CHANNEL_SECONDS = 3
MAX_EARLY_BYTES = 256


class TableSession:
    """In protocol 10 the client opens a channel first, and a new one for each table."""

    __slots__ = (
        "_claimed_at",
        "_connection",
        "_contested",
        "_context",
        "_disputed_until",
        "_early",
        "_name",
        "_session",
        "channel",
        "stream",
    )

    def __init__(
        self, context: GgzContext, connection: Connection[Any], session: Session, name: str
    ) -> None:
        """`name` is spelled as in the client's login."""
        self._context = context
        self._connection = connection
        self._session = session
        self._name = name
        self._claimed_at = self._disputed_until = 0.0
        self._contested = False
        """Since the last launch or join, a channel was claimed while another was open."""
        self._early = b""
        self.channel: Connection[Any] | None = None
        self.stream: IStream | None = None

    def attach(self, channel: Connection[Any]) -> bool:
        """A channel carries no secret, so once two have claimed a place no claim is believed.

        Each claim prolongs the dispute: it may be the true one, with its request still to come.
        """
        if self._session.table_number is not None:
            return False
        now = self._context.lobby.clock.seconds()
        self._contested |= self.channel is not None
        if now - self._claimed_at >= ABANDONED_SECONDS:
            self.close_channel()
        if self.channel is not None or now < self._disputed_until:
            self._disputed_until = now + DISPUTE_SECONDS
            self.close_channel()
            return False
        self.channel, self._claimed_at, self._early = channel, now, b""
        return True

    def detach(self, channel: Connection[Any]) -> None:
        """The seat is kept a moment: most clients now leave it, or turn out to be gone as well."""
        if channel is self.channel:
            self.channel = None
            self._end_stream()
            if (table := self._current()) is not None:
                self._context.lobby.clock.callLater(LOST_CHANNEL_SECONDS, self._give_up, table)

    def reset_channel(self) -> None:
        """After a refused launch or join. The client opens a new channel for its next attempt."""
        self._disputed_until, self._contested = 0.0, False
        self.close_channel()

    def close_channel(self) -> None:
        channel, self.channel = self.channel, None
        self._end_stream()
        if channel is not None:
            channel.close()

    def feed(self, data: bytes) -> None:
        if self.stream is None:
            # A game program may speak before it has a seat, and losing that would lose the framing.
            if self.channel is not None:
                self._early += data
                if len(self._early) > MAX_EARLY_BYTES:
                    self.close_channel()
        elif not self._session.closed:
            data, self._early = self._early + data, b""
            try:
                self.stream.feed(data)
            except Refused as refusal:
                self._session.inform(Topic.WARNING, refusal.message)
                self._depart()

    def launched(self, event: Opened) -> None:
        self._list_of(event.table).reveal(event.table, self._session)
        self._connection.wire.send(self._context.dialect.result("launch"))

    def seated(self, event: Seated) -> None:
        context, table = self._context, event.table
        self._repeat_own_join(event)
        self._connection.wire.send(context.dialect.seated(table, event.seat is None, event.opened))
        self._contested = False
        send: Callable[[bytes], None] = self._tunnel
        if self.channel is not None:
            self.channel.welcomed(self._session)
            send = game_sender(self.channel, self._session, event)
        self.stream = self._stream_type(table.game).open(context.lobby, self._session, send)

    def unseated(self, event: Unseated) -> None:
        self._end_stream()
        self._connection.wire.send(self._context.dialect.unseated(event.why, event.by))
        self.close_channel()
        self._list_of(event.table).offer_own_seat(event.table, self._session)

    def handle(self, request: requests.TableRequest, view: RoomView) -> None:
        lobby, session = self._context.lobby, self._session
        match request:
            case requests.Launch():
                self._launch(request, view)
            case requests.Join():
                self._join(request, view)
            case requests.Leave(force):
                self._leave(force)
            case requests.Reseat():
                self._reseat(request)
            case requests.Describe(number, text):
                lobby.hosting.describe(session, self._table(number, view), text)
                if self._context.dialect.extended:
                    self._confirm_update()
            case requests.SetSeat(number, seat, plan):
                lobby.hosting.set_seat(session, self._table(number, view), seat, plan)
                self._confirm_update()
            case requests.Boot(number, name):
                lobby.hosting.boot(session, self._table(number, view), name)
                self._confirm_update()
            # Either answer would crash a client that has no game program to give it to.
            case requests.SeatInfo(index) if self.stream is not None:
                seats = enumerate(map(markup.listed, lobby.tables.require(session).seats))
                asked = (n for n, seat in seats if seat.kind == "player" and index in (None, n))
                self._connection.wire.send(markup.seat_info(asked))
            case requests.Rankings() if self.stream is not None:
                leaders = lobby.archive.leaders(lobby.tables.require(session).game)
                self._connection.wire.send(markup.rankings(leaders))

    def _end_stream(self) -> None:
        """Table chat that has been held back would now crash the client."""
        if self.stream is not None:
            self.stream = None
            self._connection.wire.send(LeftTable())

    def _repeat_own_join(self, event: Seated) -> None:
        """A game program learns its place from a join that has its name, spelled as at login.

        The room gets no join if the player was already there, and another login may respell them.
        """
        table, player = event.table, self._session.player
        if player.name == self._name and len(table.sessions_of(player)) < 2:
            return
        listed = self._list_of(table).listed[table]
        if event.seat is not None:
            update = listed.seat_update("join", event.seat, markup.ListedSeat("player", self._name))
        else:
            spectator = listed.spectators[player]._replace(name=self._name)
            update = listed.spectator_update("join", spectator)
        self._connection.wire.send(update)

    def _give_up(self, table: Table) -> None:
        reason = "The connection to your game program was lost."
        if self._current() is not table or self.channel is not None:
            return
        if self._would_forfeit(table):
            # Like any lost connection, this holds an account's seat.
            self._connection.expel(Refused(Cause.NOT_ALLOWED, reason))
        elif table.state is not State.FINISHED:
            self._session.inform(Topic.WARNING, reason)
            self._depart()

    def _launch(self, request: requests.Launch, view: RoomView) -> None:
        lobby, session, game = self._context.lobby, self._session, view.room.game
        if game is None or request.game != self._context.catalogue.game_id(view.room):
            raise Refused(Cause.NOT_IN_ROOM, "That game is not played in this room.")
        terms = Terms(game)
        lobby.seating.check_may_sit(session, terms)
        self._require_ready(game)
        if any(map(self._names_another, request.seats)):  # The whole room reads a reservation.
            lobby.chat.check_may_speak(session)
        description = self._description(request.description)
        needs_setup = self._stream_type(game).asks_setup
        plan = TablePlan(terms, request.seats, description, needs_setup=needs_setup)
        lobby.seating.open(session, plan)

    def _names_another(self, seat: Seat) -> bool:
        return isinstance(seat, Reserved) and seat.name.lower() != self._name.lower()

    def _description(self, text: str) -> str:
        """One who may not speak can still launch, though some clients always send a description."""
        if text := clean(text):
            with suppress(Refused):
                self._context.lobby.chat.check_may_speak(self._session)
                return text
        return ""

    def _join(self, request: requests.Join, view: RoomView) -> None:
        seating, session = self._context.lobby.seating, self._session
        table = self._table(request.table, view)
        self._require_ready(table.game)
        view.tables.reveal(table, session)
        if request.spectator:
            seating.watch(session, table)
        else:
            seating.join(session, table, request.seat)

    def _leave(self, force: bool) -> None:
        if (table := self._current()) is None:  # It closed while the request was on its way.
            self._connection.wire.send(self._context.dialect.unseated(Exit.LEFT, ""))
            return
        needs_force = self._would_forfeit(table) and self._stream_type(table.game).forbids_leaving
        if needs_force and not force:
            raise Refused(Cause.IN_PLAY, "The game is not over. To give up: /resign")
        self._depart()

    def _depart(self) -> None:
        lobby, session = self._context.lobby, self._session
        table = lobby.tables.require(session)
        if not self._keeps_seat(table):
            lobby.seating.leave(session)
            return
        lobby.seating.go(session, None)
        verb = "resign" if table.in_play else "leave"
        text = f"You keep your seat. To give it up: /{verb} {table.number}"
        session.inform(Topic.UNSEATED, text)

    def _keeps_seat(self, table: Table) -> bool:
        """A client leaves whenever its game's window closes, which must not end such a game."""
        player = self._session.player
        if table.seat_of(player) is None or table.state is State.FINISHED:
            return False
        return table.terms.correspondence or (table.in_play and len(table.sessions_of(player)) > 1)

    def _would_forfeit(self, table: Table) -> bool:
        playing = table.in_play and table.seat_of(self._session.player) is not None
        return playing and not self._keeps_seat(table)

    def _reseat(self, request: requests.Reseat) -> None:
        lobby, session = self._context.lobby, self._session
        if request.action is not requests.ReseatAction.STAND:
            lobby.seating.reseat(session, request.seat)
        elif self._stream_type(lobby.tables.require(session).game).takes_spectators:
            lobby.seating.stand(session)
        else:
            raise Refused(Cause.CANNOT_FOLLOW, "This game has no spectators.")
        self._connection.send_after_events(self._context.dialect.result("reseat"))

    def _confirm_update(self) -> None:
        self._connection.wire.send(self._context.dialect.result("update"))

    def _current(self) -> Table | None:
        return self._context.lobby.tables.current(self._session)

    def _table(self, number: int, view: RoomView) -> Table:
        table = self._context.lobby.tables.get(number, self._session.player)
        self._context.lobby.events.deliver()  # If that has restored it, the lists must hear first.
        if table.room is not view.room:
            raise Refused(Cause.NO_TABLE, f"That table is in the room {table.room.name}.")
        return table

    def _list_of(self, table: Table) -> TableList:
        return self._context.lists.views[table.room].tables

    def _require_ready(self, game: IGame) -> None:
        """Refuse a launch or a join that the client could not go through with."""
        self._session.require_admitted()
        require_no_table(self._session)
        if self.channel is None and self._context.dialect.extended:
            raise Coded(Code.NO_CHANNEL, "Your client has no game channel open. Try again.")
        # The channel that gave way may have been the true one, whose request was slow to come.
        if self._contested and IHidden.providedBy(opening(game)):
            raise Coded(Code.NO_CHANNEL, "Two game channels were opened in your name. Try again.")

    def _stream_type(self, game: IGame) -> IStreamType:
        return self._context.catalogue.streams[game.key]

    def _tunnel(self, data: bytes) -> None:
        self._connection.wire.send(tunnel.wrap(data))
