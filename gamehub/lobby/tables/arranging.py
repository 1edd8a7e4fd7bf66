"""Tables that the hub opens for given players, whose game counts for something beyond itself.

Each seat stays reserved until its player sits, and is reserved again if they get up. The table has
no owner, anyone may watch, and its game cannot be called off: it can only be lost.
"""

from collections.abc import Sequence

from gamehub.lobby.events import Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.play.results import Reason, Result, Verdict
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import Summoned, TokenIssued
from gamehub.lobby.tables.lifecycle import Arranger, Lifecycle
from gamehub.lobby.tables.seats import Bot, Reserved
from gamehub.lobby.tables.table import Table, TablePlan, Terms


class Arranging(SessionListener):
    def __init__(
        self, players: Registry, tables: Tables, attendance: Attendance, lifecycle: Lifecycle
    ) -> None:
        self._players = players
        self._tables = tables
        self._attendance = attendance
        self._lifecycle = lifecycle
        lifecycle.on_released.append(self.call)

    def subscribe(self, arranger: Arranger) -> None:
        self._lifecycle.arrangers.append(arranger)

    def retain(self, player: Player) -> None:
        """Keep a player and their name until `release`, though they have no session or seat."""
        player.retained += 1
        if player.secret is not None:
            player.knows_secret = True
            player.notify(TokenIssued(player.secret))

    def release(self, player: Player) -> None:
        player.retained -= 1
        self._players.review(player)

    def open(self, terms: Terms, sitters: Sequence[Player | Bot], tag: str) -> Table:
        """`tag` describes it, and comes back with its game after a restart."""
        seats = [each if isinstance(each, Bot) else Reserved.for_player(each) for each in sitters]
        table = self._lifecycle.open(TablePlan(terms, seats, tag, arranged=tag))
        for each in sitters:
            if isinstance(each, Player):
                self._call(table, each)
        return table

    def close(self, table: Table) -> None:
        """Its result has been given some other way. A game in play is void, unless it is rated.

        That one is played out, or else a ruling could save anyone from a loss of rating.
        """
        match = table.match
        if match is not None and match.record.rated and match.begun:
            text = "This game now counts only for your ratings. Play on, agree a draw, or resign."
            for player in table.players():
                player.inform(Topic.EVENT, text)
        elif match is not None:
            match.end(Result(Verdict.VOID, Reason.ADJUDICATED))
        elif not table.closed:
            players = table.players()
            self._lifecycle.close(table)
            for player in players:
                self.call(player)

    def call(self, player: Player) -> bool:
        """To an arranged table that waits for them. Returns whether there is one."""
        for table in self._tables.expecting(player):
            if table.arranged and table.reservation(player.keys) is not None:
                self._call(table, player)
                return True
        return False

    def busy_at(self, player: Player) -> Table | None:
        """The live table that they cannot be called away from."""
        return next((t for t in self._live_tables(player) if t.in_play or t.arranged), None)

    def opened(self, session: Session, previous: Session | None) -> None:
        self.call(session.player)

    def switched(self, session: Session, before: Player) -> None:
        self.call(session.player)

    def _live_tables(self, player: Player) -> list[Table]:
        return [t for t in self._tables.of(player) if t.live and player in t.present()]

    def _call(self, table: Table, player: Player) -> None:
        if (other := self.busy_at(player)) is not None:
            text = f"Table {table.number} waits for you to finish at table {other.number}."
            player.inform(Topic.GAMES_WAITING, text)
            return
        able = [each for each in player.sessions if each.client.can_show(table.game, False)]
        if not able:
            text = f"Table {table.number} waits for you, on a client that plays {table.game.title}."
            player.inform(Topic.GAMES_WAITING, text)
            return
        for unstarted in self._live_tables(player):
            self._attendance.leave(unstarted, player)
        # The first to sit may start the game, and so decide whether it is rated.
        for session in sorted(able, key=lambda session: session.capabilities.casual_only):
            session.notify(Summoned(table))
