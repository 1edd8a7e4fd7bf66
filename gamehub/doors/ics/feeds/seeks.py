"""Seeks: the chess tables, from every door, at which anyone may sit down and play."""

from enum import Enum, auto

from gamehub.doors.ics.feeds.people import People
from gamehub.doors.ics.wire.seeks import Seek, removal
from gamehub.doors.ics.wire.terms import GameType
from gamehub.doors.ics.wire.text import frame
from gamehub.games.chess import Chess
from gamehub.lobby import Lobby, Notice, PlayerChanged, Table, TableNotice
from gamehub.net.chat import Chat
from gamehub.net.debounce import Debouncer
from gamehub.net.network import Network
from gamehub.net.outbox import Wired

MAX_SEEKS = 100


class SeekNews(Enum):
    """Named as the variables that ask for them."""

    SEEK = auto()
    SEEKINFO = auto()
    SEEKREMOVE = auto()


class SeekFeed:
    """It lists the oldest, which bounds the work and what a client is sent."""

    def __init__(self, lobby: Lobby, network: Network, people: People) -> None:
        self._lobby = lobby
        self._outbox = network.outbox
        self._people = people
        self._debouncer = Debouncer(network, self._publish)
        self._readers: dict[SeekNews, dict[Wired, None]] = {news: {} for news in SeekNews}
        self._published: dict[int, Seek] = {}
        self._cache: dict[Table, Seek | None] = {}
        """An entry is kept until its table or its player changes."""
        lobby.events.subscribe(self._on_notice)

    @property
    def published(self) -> list[Seek]:
        """The news that follows is relative to these."""
        return list(self._published.values())

    def subscribe(self, reader: Wired, news: SeekNews, wanted: bool) -> None:
        if not wanted:
            self._readers[news].pop(reader, None)
            return
        if not any(self._readers.values()):
            self._published = self.current()
        self._readers[news][reader] = None

    def remove(self, reader: Wired) -> None:
        for readers in self._readers.values():
            readers.pop(reader, None)

    def current(self) -> dict[int, Seek]:
        seeks: dict[int, Seek] = {}
        game = self._lobby.rooms.games.get(Chess.key)
        for table in () if game is None else self._lobby.tables.waiting(game):
            if table not in self._cache:
                self._cache[table] = self._seek_at(table)
            if (seek := self._cache[table]) is not None:
                seeks[table.number] = seek
                if len(seeks) == MAX_SEEKS:
                    break
        return seeks

    def _seek_at(self, table: Table) -> Seek | None:
        present = table.present()
        if not (present and table.open_to_all) or table.needs_setup or table.open_seat() is None:
            return None
        (player,) = present
        seat = None if player.key in table.any_seat else table.seat_of(player)
        kind = GameType.of(table.terms.time_control, table.rated)
        return Seek(table.number, self._people.person(player), kind, seat)

    def _on_notice(self, notice: Notice) -> None:
        if isinstance(notice, TableNotice):
            self._invalidate(notice.table)
        elif isinstance(notice, PlayerChanged):
            for table in self._lobby.tables.of(notice.player):
                self._invalidate(table)

    def _invalidate(self, table: Table) -> None:
        self._cache.pop(table, None)
        waits = table.match is None and table.game.key == Chess.key
        if (waits or table.number in self._published) and any(self._readers.values()):
            self._debouncer.trigger()

    def _publish(self) -> int:
        before, now = self._published, self.current()
        self._published = now
        gone = [number for number, seek in before.items() if now.get(number) != seek]
        new = [seek for number, seek in now.items() if before.get(number) != seek]
        broadcast, readers = self._outbox.broadcast, self._readers
        with_info = readers[SeekNews.SEEKINFO]
        if gone:
            broadcast(frame(removal(gone, as_info=True)), with_info)
            others = [each for each in readers[SeekNews.SEEKREMOVE] if each not in with_info]
            broadcast(frame(removal(gone, as_info=False)), others)
        if new:
            broadcast(frame(*(seek.info() for seek in new)), with_info)
            broadcast(Chat(frame(*(seek.advertisement() for seek in new))), readers[SeekNews.SEEK])
        return sum(map(len, readers.values())) if gone or new else 0
