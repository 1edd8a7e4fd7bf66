"""Who is online and which tables there are, kept fresh for those who are not at a game."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from gamehub.doors.web.protocol import messages
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.views import rows
from gamehub.lobby import Lobby, Notice, Room, TableNotice
from gamehub.net.live_list import LiveList
from gamehub.net.network import Network
from gamehub.net.outbox import Wired

MAX_TABLES = 30
DEBOUNCE_SECONDS = 0.25


class Lists:
    def __init__(self, lobby: Lobby, network: Network) -> None:
        def live(build: Callable[[], messages.Message]) -> LiveList:
            return LiveList(network, lambda: encode(build()), DEBOUNCE_SECONDS)

        self._lobby = lobby
        self._census = live(self._count)
        self._people = live(lambda: rows.people(lobby, lobby.players.online))
        self._tables = {room: live(partial(self._tables_in, room)) for room in lobby.rooms}
        self._following: dict[Wired, tuple[LiveList, ...]] = {}
        lobby.events.subscribe(self._on_notice)

    def follow(self, reader: Wired, room: Room) -> None:
        self.unfollow(reader)
        lists = self._following[reader] = (self._census, self._people, self._tables[room])
        for each in lists:
            each.add(reader)

    def unfollow(self, reader: Wired) -> None:
        for each in self._following.pop(reader, ()):
            each.remove(reader)

    def _on_notice(self, notice: Notice) -> None:
        self._census.changed()
        self._people.changed()
        if isinstance(notice, TableNotice):
            for room, tables in self._tables.items():
                if room.game is None or room is notice.table.room:
                    tables.changed()

    def _count(self) -> messages.Census:
        lobby = self._lobby
        rooms = [(len(room.members), lobby.tables.count_public(room)) for room in lobby.rooms]
        return messages.Census(len(lobby.players.online), rooms)

    def _tables_in(self, room: Room) -> messages.Tables:
        """A room without a game lists every room's."""
        rooms = list(self._lobby.rooms) if room.game is None else [room]
        tables = self._lobby.tables.listing(None, rooms)
        listed = [rows.table(table) for table in islice(tables, MAX_TABLES)]
        return messages.Tables(listed, more=next(tables, None) is not None)
