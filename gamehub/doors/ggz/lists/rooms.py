"""Keeps the lists of one dialect's clients in step with the lobby."""

from collections.abc import Mapping
from itertools import chain

from gamehub.doors.ggz.lists.catalogue import Catalogue
from gamehub.doors.ggz.lists.feed import Feed
from gamehub.doors.ggz.lists.players import NO_LAG, PlayerList
from gamehub.doors.ggz.lists.tables import TableList
from gamehub.doors.ggz.wire import markup
from gamehub.doors.ggz.wire.dialects import Dialect
from gamehub.doors.interface import DoorContext
from gamehub.lobby import (
    Notice,
    Player,
    PlayerChanged,
    PlayerListed,
    PlayerUnlisted,
    Room,
    Session,
    SpectatorCame,
    SpectatorWent,
    TableChanged,
    TableNotice,
    Taken,
)
from gamehub.net.debounce import Debouncer
from gamehub.net.outbox import Wired

# Updates grow with the square of a room's size. A client that enters a larger room than this
# gets a list's updates only once it has asked for that list.
LARGE_ROOM = 1000
ROOM_COUNT_SECONDS = 20
# Past this much between two publications, a crowd is paused, and then caught up a few at a time.
# Sent to all at once, it would be copied into each one's queue.
MAX_BURST_BYTES = 16 * 1024
CROWD = 50
MAX_CATCHING_UP = 16
CATCH_UP_SECONDS = 0.05
BURST_SECONDS = 2


def _is_bursting(feed: Feed) -> bool:
    return feed.pending_bytes > MAX_BURST_BYTES and len(feed) > CROWD


class RoomView:
    """The clients in one room, and the two lists that they read."""

    def __init__(
        self,
        context: DoorContext,
        dialect: Dialect,
        room: Room,
        game_id: int,
        lags: Mapping[Session, int],
    ) -> None:
        lobby, outbox = context.lobby, context.network.outbox
        trigger = Debouncer(context.network, self._publish).trigger
        self._outbox = outbox
        self._clock = lobby.clock
        self._to_catch_up: dict[Session, None] = {}
        self._catching_up: list[Wired] = []
        self._catch_up_due = False
        self.room = room
        self.readers: dict[Session, Wired] = {}
        self.players = PlayerList(lobby, room, dialect, Feed(outbox, trigger), lags)
        self.tables = TableList(lobby, room, dialect, Feed(outbox, trigger), game_id, self.readers)

    def enter(self, session: Session, reader: Wired) -> None:
        self.readers[session] = reader
        if len(self.room.members) <= LARGE_ROOM:
            self.players.feed.subscribe(reader)
            self.tables.subscribe(session)

    def leave(self, session: Session) -> None:
        self._to_catch_up.pop(session, None)
        self.tables.unsubscribe(session)
        self.players.unsubscribe(self.readers.pop(session))

    def read(self, notice: TableNotice) -> None:
        concerned = self._players_in(notice)
        self.tables.read(notice)
        for player in concerned:
            self.players.moved(player)
        # A game program learns its seat and its opponents from these updates, so they cannot wait.
        for session in chain(notice.table.viewers, *(player.sessions for player in concerned)):
            if (reader := self.readers.get(session)) is not None:
                self.players.feed.flush_to(reader)
                self.tables.feed.flush_to(reader)

    def pause_if_bursting(self) -> None:
        if _is_bursting(self.players.feed) or _is_bursting(self.tables.feed):
            self._publish()
            self.players.pause(self.readers.values())
            self.tables.pause(self.readers)
            self._to_catch_up.update(dict.fromkeys(self.readers))
            self._schedule_catch_up(BURST_SECONDS)

    def _schedule_catch_up(self, seconds: float) -> None:
        if self._to_catch_up and not self._catch_up_due:
            self._catch_up_due = True
            self._clock.callLater(seconds, self._catch_up_some)

    def _catch_up_some(self) -> None:
        self._catch_up_due = False
        busy = self._catching_up = [each for each in self._catching_up if each.wire.draining]
        while self._to_catch_up and len(busy) < MAX_CATCHING_UP:
            session = next(iter(self._to_catch_up))
            del self._to_catch_up[session]
            reader = self.readers[session]
            if not reader.wire.defer(self._catch_up, session):
                self._catch_up(session)
                busy.append(reader)
        self._schedule_catch_up(CATCH_UP_SECONDS)

    def _players_in(self, notice: TableNotice) -> set[Player]:
        """Those who may have come or gone."""
        match notice:
            case TableChanged(table, snapshot):
                seats = self.tables.listed[table].snapshot.seats + snapshot.seats
                return {seat.player for seat in seats if isinstance(seat, Taken)}
            case SpectatorCame(_, player) | SpectatorWent(_, player):
                return {player}
        return set()

    def _publish(self) -> int:
        if self._outbox.backlogs:
            behind = {s: r for s, r in self.readers.items() if r.wire.defer(self._catch_up, s)}
            self.players.pause(behind.values())
            self.tables.pause(behind)
        return max(self.players.feed.publish(), self.tables.publish())

    def _catch_up(self, session: Session) -> None:
        if (reader := self.readers.get(session)) is not None:
            self.players.resume(reader, session.player)
            self.tables.resume(session)


class RoomLists:
    def __init__(self, context: DoorContext, dialect: Dialect, catalogue: Catalogue) -> None:
        self._network = context.network
        self._counts_rooms = dialect.extended
        self._recounted: dict[Room, None] = {}
        self._lags: dict[Session, int] = {}
        self.views = {
            room: RoomView(context, dialect, room, catalogue.game_id(room), self._lags)
            for room in context.lobby.rooms
        }
        context.lobby.events.subscribe(self._read)

    def set_lag(self, session: Session, lag: int) -> None:
        if lag != self._lags.get(session, NO_LAG):
            self._lags[session] = lag
            for players in self._lists_of(session.player):
                players.lagged(session.player, lag)

    def forget_lag(self, session: Session) -> None:
        """It has closed. Its player may stay listed, for another session."""
        if session.player.sessions:
            self.set_lag(session, NO_LAG)
        self._lags.pop(session, None)

    def _read(self, notice: Notice) -> None:
        match notice:
            case PlayerListed(player, name, room, came_from):
                self.views[room].players.add(player, name, came_from)
                self.views[room].pause_if_bursting()
                self._recount(room)
            case PlayerUnlisted(player, _, room, went_to):
                self.views[room].players.remove(player, went_to)
                self.views[room].pause_if_bursting()
                self._recount(room)
            case PlayerChanged(player):
                for players in self._lists_of(player):
                    players.changed(player)
            case TableNotice(table):
                self.views[table.room].read(notice)
                self.views[table.room].pause_if_bursting()

    def _lists_of(self, player: Player) -> list[PlayerList]:
        return [view.players for view in self.views.values() if player in view.players]

    def _recount(self, room: Room) -> None:
        if self._counts_rooms:
            if not self._recounted:
                self._network.clock.callLater(ROOM_COUNT_SECONDS, self._publish_counts)
            self._recounted[room] = None

    def _publish_counts(self) -> None:
        rooms, self._recounted = self._recounted, {}
        for view in self.views.values():
            # A client counts its own room by its list of players, which may be a moment older.
            if counts := b"".join(markup.room_count(r) for r in rooms if r is not view.room):
                self._network.outbox.broadcast(counts, view.readers.values())
