"""The ratings of those who sit at tables, kept at hand so that no list has to read the store."""

from contextlib import suppress

from gamehub.lobby.events import EventBus
from gamehub.lobby.identity.players import Player
from gamehub.lobby.identity.records import Rating
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.play.match import Match, MatchListener
from gamehub.lobby.play.ratings import Skill
from gamehub.lobby.play.records import FinishedGame, IGameStore
from gamehub.lobby.storage import StoreError
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import TableNotice

_NEWCOMER = Rating(Skill().rating, Skill().provisional)


def rating_of(player: Player, game: str) -> Rating | None:
    """None for a guest, and until they have sat at a table."""
    return None if player.ratings is None else player.ratings.get(game, _NEWCOMER)


class SeatedRatings(MatchListener, SessionListener):
    """It must hear of an ending before the table is cleared."""

    def __init__(
        self, events: EventBus, store: IGameStore, players: Registry, tables: Tables
    ) -> None:
        self._store = store
        self._players = players
        self._tables = tables
        events.subscribe(self._on_notice, TableNotice)

    def ended(self, match: Match, game: FinishedGame) -> None:
        record, table = game.record, self._tables.find(game.record.table)
        if table is None or not (record.rated and game.result.decided):
            return
        for index, seat in enumerate(record.seats):
            if (player := self._players.by_key(seat.key or "")) is not None:
                before = rating_of(player, record.game)
                self._load(player)
                after = rating_of(player, record.game)
                if before is not None and after is not None:
                    table.rating_changes[index] = after, after.points - before.points

    def unregistering(self, player: Player) -> None:
        player.ratings = None

    def _on_notice(self, notice: TableNotice) -> None:
        for player in notice.table.players():
            if player.ratings is None:
                self._load(player)

    def _load(self, player: Player) -> None:
        player.ratings = None
        if player.account is not None:
            with suppress(StoreError):  # A table can do without them.
                standings = self._store.standings(player.account.id)
                player.ratings = {s.game: Rating(s.rating, s.provisional) for s in standings}
