"""A room's tables, as one dialect's clients are told them.

A client disconnects on an update for a table that it does not know, and lists twice one that is
added twice. So each reader learns of each table in exactly one of two ways. A subscriber to the
feed knows every public table. Of any other table, private or not, it is a private viewer.

A reader that falls behind leaves the feed. It is a private viewer of its own tables until it has
caught up, and is then sent what has become of the others.

A list is sent whole, and correspondence games can be very many. So a list of `LONG_LIST` tables
takes no more of them: they are treated as private.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain
from typing import NamedTuple

from gamehub.doors.ggz.lists.checkpoint import Checkpoint
from gamehub.doors.ggz.lists.entries import Entries
from gamehub.doors.ggz.lists.feed import Feed
from gamehub.doors.ggz.lists.listed_table import ListedTable
from gamehub.doors.ggz.wire.dialects import Dialect
from gamehub.doors.ggz.wire.markup import ListedSeat
from gamehub.lobby import (
    Lobby,
    Reserved,
    Room,
    Session,
    Table,
    TableChanged,
    TableClosed,
    TableNotice,
    TableOpened,
)
from gamehub.net.outbox import Wired

LONG_LIST = 1000


class _Pause(NamedTuple):
    known: Checkpoint[ListedTable]
    """The public tables, as the reader was last told them."""
    followed: set[ListedTable]
    """Those of which it has since been a private viewer."""


class TableList:
    def __init__(
        self,
        lobby: Lobby,
        room: Room,
        dialect: Dialect,
        feed: Feed,
        game_id: int,
        readers: Mapping[Session, Wired],
    ) -> None:
        self.feed = feed
        self.listed: dict[Table, ListedTable] = {}
        self._lobby = lobby
        self._room = room
        self._dialect = dialect
        self._game_id = game_id
        self._readers = readers
        self._public = Entries(ListedTable.entry)
        self._additions = Entries(ListedTable.addition)
        self._viewed_privately: dict[Session, list[ListedTable]] = {}
        self._newcomers: dict[Session, None] = {}
        """They are to subscribe to the feed, but have yet to be sent the tables themselves."""
        self._newcomers_due = False
        self._paused: dict[Session, _Pause] = {}

    def subscribe(self, session: Session) -> None:
        """Most clients ask for the list at once, so the rest are told only when it matters."""
        if self._public:
            self._newcomers[session] = None
        else:
            self.feed.subscribe(self._readers[session])

    def unsubscribe(self, session: Session) -> None:
        self.feed.unsubscribe(self._readers[session])
        self._newcomers.pop(session, None)
        self._paused.pop(session, None)
        for listed in self._viewed_privately.pop(session, ()):
            listed.private_viewers.remove(session)

    def send_to(self, session: Session) -> None:
        reader = self._readers[session]
        self.unsubscribe(session)
        entries = [self._public.whole()]
        for table in self._own_tables(session):
            if not self.listed[table].public:
                entries.append(self.listed[table].entry())
                self._add_viewer(self.listed[table], session)
        reader.wire.send(self._dialect.listing("table", b"".join(entries), self._room))
        self._start_feed(session)

    def pause(self, sessions: Iterable[Session]) -> None:
        """Until they `resume`, send them updates only for their own tables."""
        subscribers = [session for session in sessions if self._readers[session] in self.feed]
        known = Checkpoint(dict(self._additions.encoded()) if subscribers else {})
        for session in subscribers:
            self.feed.flush_to(self._readers[session])
            self.feed.unsubscribe(self._readers[session])
            self._paused[session] = _Pause(known, set())
            for table in self._own_tables(session):
                if self.listed[table].public:
                    self._add_viewer(self.listed[table], session)

    def resume(self, session: Session) -> None:
        """Send the difference. A table that has changed is replaced."""
        if (pause := self._paused.pop(session, None)) is None:
            return
        additions = self._additions
        updates = pause.known.updates(
            additions.version, additions.encoded, ListedTable.deletion, lambda _, added: added
        )
        for listed in pause.followed:
            updates.pop(listed, None)
            if listed in additions.encoded():
                self._remove_viewer(listed, session)
        self._readers[session].wire.send(b"".join(updates.values()))
        self._start_feed(session)

    def reveal(self, table: Table, session: Session) -> None:
        """See that this reader knows the table as it now is."""
        self._introduce(session)
        reader, listed = self._readers[session], self.listed[table]
        self.feed.flush_to(reader)
        if not self._knows(session, table):
            if session in self._paused and listed in self._paused[session].known.entries:
                reader.wire.send(listed.deletion())
            reader.wire.send(listed.addition())
            self._add_viewer(listed, session)
            self.offer_own_seat(table, session)

    def offer_own_seat(self, table: Table, session: Session) -> None:
        """Show this reader alone as reserved a seat that its player has in another session.

        ggz-gtk joins no table that lacks an open or a reserved seat.
        """
        player = session.player
        if session in table.viewers or not table.sessions_of(player):
            return
        listed, reader = self.listed.get(table), self._readers.get(session)
        if listed is None or reader is None or not self._knows(session, table):
            return
        if (index := listed.snapshot.seat_of(player)) is not None:
            self.feed.flush_to(reader)
            reader.wire.send(listed.seat_update("seat", index, ListedSeat("reserved", player.name)))

    def publish(self) -> int:
        count = self.feed.publish()
        if self._newcomers_due:
            self._newcomers_due = False
            for session in list(self._newcomers):
                self._introduce(session)
        return count

    def read(self, notice: TableNotice) -> None:
        table = notice.table
        if isinstance(notice, TableOpened):
            public = not (table.private or _is_surplus(table, len(self._public)))
            self.listed[table] = ListedTable(
                table, notice.snapshot, public, self._game_id, self._dialect.extended
            )
        listed = self.listed[table]
        for_feed = listed.public and bool(self.feed or self._newcomers)
        if update := listed.apply(notice, encode=for_feed or bool(listed.private_viewers)):
            for session in listed.private_viewers:
                self._readers[session].wire.send(update)
            if for_feed:
                self._newcomers_due = True
                self.feed.post(update)
            if isinstance(notice, TableChanged):
                for player in table.players():
                    for session in player.sessions:
                        self.offer_own_seat(table, session)
        # A table is hidden only after the events, or a client would lose it before it has left.
        if isinstance(notice, TableClosed):
            self._remove(table)
        elif listed.public:
            self._public.put(listed)
            self._additions.put(listed)
            if _is_surplus(table, len(self._public) - 1):
                self._lobby.events.afterwards(partial(self._withdraw, table))
        elif self._readers:
            self._lobby.events.afterwards(partial(self._review, table))

    def _remove(self, table: Table) -> None:
        listed = self.listed.pop(table)
        for session in listed.private_viewers:
            self._viewed_privately[session].remove(listed)
        if listed.public:
            self._public.remove(listed)
            self._additions.remove(listed)

    def _withdraw(self, table: Table) -> None:
        """Take a surplus table from the public list, unless a reader plays or watches there."""
        listed = self.listed.get(table)
        if listed is None or not listed.public or not _is_surplus(table, len(self._public) - 1):
            return
        sessions = chain(table.viewers, *(player.sessions for player in table.players()))
        if listed.private_viewers or any(session in self._readers for session in sessions):
            return
        listed.public = False
        self._public.remove(listed)
        self._additions.remove(listed)
        if self.feed:
            self.feed.post(listed.deletion())

    def _review(self, table: Table) -> None:
        """Show a private table to those who are expected at it, and to nobody else."""
        if (listed := self.listed.get(table)) is None:
            return
        for session in [s for s in listed.private_viewers if not table.visible_to(s.player)]:
            self._readers[session].wire.send(listed.deletion())
            self._remove_viewer(listed, session)
        find = self._lobby.players.find
        guests = (find(seat.name) for seat in table.seats if isinstance(seat, Reserved))
        for player in (*table.players(), *filter(None, guests)):
            for session in player.sessions:
                if session in self._readers and table.visible_to(player):
                    self.reveal(table, session)

    def _own_tables(self, session: Session) -> list[Table]:
        tables, player = self._lobby.tables, session.player
        watched = filter(None, map(tables.current, player.sessions))
        own = {*tables.of(player), *tables.expecting(player), *watched}
        return sorted((t for t in own if t in self.listed), key=lambda t: t.number)

    def _knows(self, session: Session, table: Table) -> bool:
        by_feed = self.listed[table].public and self._readers[session] in self.feed
        return by_feed or session in self.listed[table].private_viewers

    def _introduce(self, session: Session) -> None:
        if session in self._newcomers:
            del self._newcomers[session]
            self._readers[session].wire.send(self._additions.whole())
            self._start_feed(session)

    def _start_feed(self, session: Session) -> None:
        """The reader has just been sent every public table."""
        self.feed.subscribe(self._readers[session])
        for table in self._lobby.tables.of(session.player):
            self.offer_own_seat(table, session)

    def _add_viewer(self, listed: ListedTable, session: Session) -> None:
        listed.private_viewers.append(session)
        self._viewed_privately.setdefault(session, []).append(listed)
        if (pause := self._paused.get(session)) is not None:
            pause.followed.add(listed)

    def _remove_viewer(self, listed: ListedTable, session: Session) -> None:
        listed.private_viewers.remove(session)
        self._viewed_privately[session].remove(listed)


def _is_surplus(table: Table, others: int) -> bool:
    return others >= LONG_LIST and table.terms.correspondence and table.in_play
