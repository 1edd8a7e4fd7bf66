"""Those who watch a game to its end go on to watch its rematch."""

from weakref import WeakKeyDictionary

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.events import EventBus
from gamehub.lobby.identity.players import Session
from gamehub.lobby.play.match import Match, MatchListener
from gamehub.lobby.play.records import FinishedGame
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import Summoned, TableChanged

FOLLOW_SECONDS = 600


class Followers(MatchListener):
    """It must hear of an ending before the table is cleared."""

    def __init__(self, clock: IReactorTime, events: EventBus, tables: Tables) -> None:
        self._clock = clock
        self._tables = tables
        self._by_game: dict[int, WeakKeyDictionary[Session, int | None]] = {}
        """The spectators, each with the table at which the ending leaves it."""
        events.subscribe(self._on_notice, TableChanged)

    def ended(self, match: Match, game: FinishedGame) -> None:
        table = self._tables.find(game.record.table)
        if table is not None and table.spectators:
            self._by_game[game.record.id] = WeakKeyDictionary(
                (session, table.number if session.capabilities.lingers else None)
                for session in table.viewers
                if session.player in table.spectators
            )
            self._clock.callLater(FOLLOW_SECONDS, self._by_game.pop, game.record.id, None)

    def _on_notice(self, notice: TableChanged) -> None:
        table = notice.table
        if table.in_play and table.rematch_of in self._by_game:
            for session, left_at in self._by_game.pop(table.rematch_of).items():
                if not session.closed and session.table_number == left_at:
                    if not table.open_to_all:
                        self._tables.let_in(table, session.player)
                    session.notify(Summoned(table))
