"""Who is in a room, as one dialect's clients are told it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from gamehub.doors.ggz.lists.checkpoint import Checkpoint
from gamehub.doors.ggz.lists.entries import Entries
from gamehub.doors.ggz.lists.feed import Feed
from gamehub.doors.ggz.wire import markup
from gamehub.doors.ggz.wire.dialects import Dialect
from gamehub.lobby import Lobby, Player, Refused, Room, Session, Standing
from gamehub.net.outbox import Wired

NO_LAG = 1
ENTRIES_PER_TICK = 500


class PlayerList:
    def __init__(
        self, lobby: Lobby, room: Room, dialect: Dialect, feed: Feed, lags: Mapping[Session, int]
    ) -> None:
        self.feed = feed
        self._archive = lobby.archive
        self._tables = lobby.tables
        self._room = room
        self._dialect = dialect
        self._lags = lags
        self._entries = Entries(self._entry)
        self._names: dict[Player, str] = {}
        """As they are listed. The notice of a newer name may still be queued."""
        self._standings: dict[Player, Standing | None] = {}
        self._paused: dict[Wired, Checkpoint[str]] = {}
        """The entries, by name, that each of these readers was last told."""

    def __contains__(self, player: Player) -> bool:
        return player in self._names

    def prepare(self) -> bool:
        """Do a tick's share of encoding what has changed. Returns whether it is ready to send."""
        return self._entries.encode_some(ENTRIES_PER_TICK)

    def send_to(self, reader: Wired) -> None:
        # The list supersedes these updates, but clients also report who comes and goes.
        self.feed.flush_to(reader)
        reader.wire.send(self._dialect.listing("player", self._entries.whole(), self._room))
        self._paused.pop(reader, None)
        self.feed.subscribe(reader)

    def unsubscribe(self, reader: Wired) -> None:
        self.feed.unsubscribe(reader)
        self._paused.pop(reader, None)

    def pause(self, readers: Iterable[Wired]) -> None:
        """Send them no updates until they `resume`."""
        subscribers = [reader for reader in readers if reader in self.feed]
        known = Checkpoint(self._by_name() if subscribers else {})
        for reader in subscribers:
            self.feed.flush_to(reader)
            self.feed.unsubscribe(reader)
            self._paused[reader] = known

    def resume(self, reader: Wired, own: Player) -> None:
        """Send the difference. An entry that has changed is replaced, unless it is its own."""
        if (known := self._paused.pop(reader, None)) is None:
            return
        gone, come = (self._dialect.room_change(way, None) for way in ("TOROOM", "FROMROOM"))
        updates = known.updates(
            self._entries.version,
            self._by_name,
            lambda name: self._update("delete", markup.player(name), gone),
            lambda _, entry: self._update("add", entry, come),
        )
        name = self._names.get(own, "")
        if name in known.entries and name in updates:
            entry, actions = self._entry(own), ("perms", "stats") if self._dialect.extended else ()
            updates[name] = b"".join(self._update(action, entry) for action in actions)
        reader.wire.send(b"".join(updates.values()))
        self.feed.subscribe(reader)

    def add(self, player: Player, name: str, came_from: Room | None) -> None:
        self._names[player] = name
        self._entries.put(player)
        if self.feed:
            self._post("add", self._entry(player), self._dialect.room_change("FROMROOM", came_from))

    def remove(self, player: Player, went_to: Room | None) -> None:
        name = self._names.pop(player)
        self._entries.remove(player)
        self._standings.pop(player, None)
        if self.feed:
            self._post("delete", markup.player(name), self._dialect.room_change("TOROOM", went_to))

    def moved(self, player: Player) -> None:
        """To or from a table. Clients learn that from the table's own update."""
        if player in self._names:
            self._entries.put(player)

    def changed(self, player: Player) -> None:
        self._entries.put(player)
        self._standings.pop(player, None)
        if self.feed and self._dialect.extended:
            entry = self._entry(player)
            self._post("perms", entry)
            self._post("stats", entry)

    def lagged(self, player: Player, lag: int) -> None:
        self._entries.put(player)
        self._post("lag", markup.player(self._names[player], f" LAG='{lag}'"))

    def _post(self, action: str, entry: bytes, more: str = "") -> None:
        self.feed.post(self._update(action, entry, more))

    def _update(self, action: str, entry: bytes, more: str = "") -> bytes:
        return markup.update("player", action, self._room, entry, more)

    def _by_name(self) -> dict[str, bytes]:
        return {self._names[player]: entry for player, entry in self._entries.encoded().items()}

    def _entry(self, player: Player) -> bytes:
        number, lag = markup.NONE, NO_LAG
        for session in player.sessions:
            lag = self._lags.get(session, lag)
            table = self._tables.find(session.table_number)
            if table is not None and table.room is self._room and not table.private:
                number = table.number
        attributes = self._dialect.player(player, number, lag)
        statistics = markup.statistics(self._standing(player))
        return markup.player(self._names[player], attributes + statistics)

    def _standing(self, player: Player) -> Standing | None:
        game = self._room.game
        if player.account is None or game is None or not self._dialect.extended:
            return None
        if player not in self._standings:
            with suppress(Refused):  # The disk is failing; the list can do without.
                standings = self._archive.standings(player.account)
                self._standings[player] = next((s for s in standings if s.game == game.key), None)
        return self._standings.get(player)
