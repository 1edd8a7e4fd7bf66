"""How a table stands, framed once for all the browsers there."""

from gamehub.doors.web.protocol import messages
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.views import rows
from gamehub.doors.web.views.game_feed import GameFeed
from gamehub.lobby import Lobby, Match, Table, TableClosed, TableNotice
from gamehub.net.debounce import Debouncer
from gamehub.net.network import Network
from gamehub.net.outbox import Wired


class TableFeed:
    def __init__(self, network: Network, lobby: Lobby, table: Table) -> None:
        self.table = table
        self.readers: dict[Wired, None] = {}
        self._replays = lobby.archive.replays
        self._held_seats = lobby.held_seats
        self._outbox = network.outbox
        self._debouncer = Debouncer(network, self._publish)
        self._games: dict[int | None, GameFeed] = {}

    def changed(self) -> None:
        if self.readers:
            self._debouncer.trigger()

    def state(self) -> bytes:
        table = self.table
        state = messages.Table(rows.table(table), len(table.spectators))
        if (match := table.match) is not None:
            state.names = match.names
            state.turn, state.clocks = match.turn, rows.clocks(match)
            state.paused = match.paused and match.result is None
            state.rated, state.game_id = match.record.rated, match.record.id
            state.draw_offers = sorted(match.draw_offers)
            if match.takeback is not None:
                state.takeback = sorted(match.takeback[1])
            if (countdown := match.countdown) is not None:
                left = round(countdown.timer.left, 2)
                state.countdown = messages.Countdown(countdown.seat, left, countdown.reason)
            if table.in_play and (held := self._held_seats(table)):
                state.holds = [messages.Hold(seat, round(left, 2)) for seat, left in held.items()]
            if match.record.dropouts:
                state.dropouts = match.record.dropouts
            if match.result is not None:
                state.game_id = match.record.id if match.begun else None
                state.result = rows.result(match.result, match.names, match.game)
        return encode(state)

    def game(self, match: Match, seat: int | None) -> GameFeed:
        """Seats with nothing to hide share the spectators' feed. A takeback calls for new ones."""
        view = match.view(seat)
        key = None if view is match.view(None) else seat
        if (feed := self._games.get(key)) is None or feed.view is not view:
            feed = self._games[key] = GameFeed(self._outbox, self._replays, match, view)
        return feed

    def _publish(self) -> int:
        if readers := [each for each in self.readers if not each.wire.defer(self._catch_up, each)]:
            self._outbox.broadcast(self.state(), readers)
        return len(readers)

    def _catch_up(self, reader: Wired) -> None:
        if reader in self.readers:
            self._debouncer.trigger()


class TableFeeds:
    """A table has a feed from its first browser until it closes, so no move is replayed twice."""

    def __init__(self, lobby: Lobby, network: Network) -> None:
        self._lobby = lobby
        self._network = network
        self._feeds: dict[Table, TableFeed] = {}
        lobby.events.subscribe(self._on_notice, TableNotice)

    def of(self, table: Table) -> TableFeed:
        if (feed := self._feeds.get(table)) is None:
            feed = TableFeed(self._network, self._lobby, table)
            if not table.closed:
                self._feeds[table] = feed
        return feed

    def _on_notice(self, notice: TableNotice) -> None:
        if notice.table in self._feeds:
            if isinstance(notice, TableClosed):
                del self._feeds[notice.table]
            else:
                self._feeds[notice.table].changed()
