"""What becomes of a player's tables as their sessions open, close and change hands."""

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Info, Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.play.archive import Archive
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import (
    EndedElsewhere,
    Exit,
    GamesChanged,
    SpectatorCame,
    SpectatorWent,
    Summoned,
)
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.seats import Presence, Taken
from gamehub.lobby.tables.table import State, Table


class ComingBack(SessionListener):
    def __init__(
        self,
        events: EventBus,
        archive: Archive,
        tables: Tables,
        roster: Roster,
        attendance: Attendance,
        lifecycle: Lifecycle,
    ) -> None:
        self._events = events
        self._archive = archive
        self._tables = tables
        self._roster = roster
        self._attendance = attendance
        self._lifecycle = lifecycle

    def opened(self, session: Session, previous: Session | None) -> None:
        player = session.player
        for game in self._archive.take_unseen(player):
            player.last_game = game.record.id
            session.notify(EndedElsewhere(game, self._archive.rules_of(game)))
        games = self._tables.games_of(player)
        if games:
            session.notify(GamesChanged())
        if waiting := sum(table.awaits(player) for table in games if not table.live):
            count = "1 game awaits" if waiting == 1 else f"{waiting} games await"
            session.inform(Topic.GAMES_WAITING, f"{count} your move. /games lists them.")

        live = [table for table in games if table.live]
        last = self._last_table(session, previous)
        unattended = [t for t in live if t.in_play and not t.sessions_of(player)]
        shown = (t for t in (*unattended, last, *live) if t and self._can_show(session, t))
        target = next(shown, None)
        if target is not None:
            if previous is not None and previous.table_number == target.number:
                session.returning_to = target.number
                session.heard_table_from = previous.heard_table_from
            session.notify(Summoned(target))
        for table in live:
            if table is not target and table.match is None:
                self._attendance.wait_elsewhere(table, player)
        for table in unattended:
            if table is not target:
                text = f"Your game of {table.game.title} at table {table.number} is waiting."
                session.inform(Topic.GAMES_WAITING, text)

    def closed(self, session: Session) -> None:
        self._attendance.step_away(session, Exit.LEFT)
        self._review(session.player)

    def switched(self, session: Session, before: Player) -> None:
        if not self._hand_over_seat(session, before):
            self._attendance.step_away(session, Exit.LEFT, before)
        self._review(before)
        self.opened(session, next(reversed(session.player.held), None))

    def renamed(self, player: Player, old_name: str) -> None:
        for table in self._tables.of(player):
            index = table.seat_of(player)
            assert index is not None
            news = Info(Topic.ROSTER, f"{old_name} is now {player.name}.")
            self._roster.set_seat(table, index, table.seats[index], news)
        for table in filter(None, dict.fromkeys(map(self._tables.current, player.sessions))):
            if player in table.spectators:
                self._events.publish(SpectatorWent(table, player, old_name))
                self._events.publish(SpectatorCame(table, player, player.name))

    def check_may_switch(self, player: Player) -> None:
        if any(t.live and t.in_play and player in t.present() for t in self._tables.of(player)):
            raise Refused(Cause.IN_PLAY, "Your name and account stay as they are during a game.")

    def check_may_unregister(self, player: Player) -> None:
        if any(t.in_play or t.terms.correspondence for t in self._tables.games_of(player)):
            raise Refused(Cause.IN_PLAY, "First finish or leave your games. /games lists them.")

    def _last_table(self, session: Session, previous: Session | None) -> Table | None:
        if previous is None or previous.capabilities.door != session.capabilities.door:
            return None
        table = self._tables.find(previous.table_number)
        if table is None or not session.capabilities.reconnects:
            return None
        over = table.state is State.FINISHED and table.number not in session.player.tables
        return None if over else table

    def _can_show(self, session: Session, table: Table) -> bool:
        watching = table.number not in session.player.tables
        return session not in table.viewers and session.client.can_show(table.game, watching)

    def _review(self, player: Player) -> None:
        """A session that is left takes over a live game from one that has gone."""
        for table in self._tables.of(player):
            self._attendance.review(table, player)
            unattended = table.live and table.in_play and not table.sessions_of(player)
            if unattended and player in table.present():
                self._roster.summon(table, player)

    def _hand_over_seat(self, session: Session, before: Player) -> bool:
        """Someone who logs in while they wait for a game goes on waiting."""
        table, player = self._tables.current(session), session.player
        index = None if table is None else table.seat_of(before)
        if table is None or index is None or table.match is not None or before.sessions:
            return False
        if table.arranged:
            return False
        if table.terms.correspondence or player in (*table.spectators, *table.players()):
            return False
        try:
            self._lifecycle.check_room_for(player, table.terms)
        except Refused:
            return False
        if table.owner is before:
            table.owner = player
        table.any_seat = tuple(player.key if key in before.keys else key for key in table.any_seat)
        if before in table.seeks:
            table.seeks[player] = table.seeks[before]
        news = Info(Topic.ROSTER, f"{before.name} is now {player.name}.")
        self._roster.set_seat(table, index, Taken(player, presence=Presence.AT_TABLE), news)
        return True
