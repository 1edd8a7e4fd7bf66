"""What follows as sessions come to a table and go: a seat is held, and a game paused or forfeited.

Nothing here refuses. `Seating` and `Hosting` decide what a player may do.
"""

from dataclasses import replace
from math import isfinite

from gamehub.lobby.events import Info, Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.limits import Limits
from gamehub.lobby.play.requests import remind_of_draw
from gamehub.lobby.play.results import UNFINISHED, Reason
from gamehub.lobby.play.uptime import Uptime
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import Exit, Seated
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.seats import OPEN, Presence, Taken
from gamehub.lobby.tables.table import State, Table

RELOAD_SECONDS = 10
"""For a seat at a table that anyone can join, where a stranger would be kept waiting."""


class Attendance:
    def __init__(self, uptime: Uptime, limits: Limits, tables: Tables, roster: Roster) -> None:
        self._uptime = uptime
        self._limits = limits
        self._tables = tables
        self._roster = roster

    def sit(self, session: Session, table: Table, index: int, opened: bool = False) -> None:
        player = session.player
        for each in (*table.sessions_of(player), session):
            self.step_away(each)
        self._roster.attach(session, table)
        table.origins[session.origin.site] = session.origin
        news = Info(Topic.ROSTER, f"{player.name} sits down.")
        self._roster.set_seat(table, index, Taken(player, presence=Presence.AT_TABLE), news, player)
        session.notify(Seated(table, table.snapshot(), index, opened))
        if table.live:
            self._roster.summon(table, player)

    def move(self, session: Session, table: Table, index: int | None) -> None:
        """To another seat, or to none, without the session leaving the table."""
        player = session.player
        for other in table.sessions_of(player):
            if other is not session:
                self.step_away(other)
        if (seat := table.seat_of(player)) is None:
            self._roster.count_spectator(table, player, -1)
        else:
            self._roster.set_seat(table, seat, OPEN)
        if index is None:
            self._roster.count_spectator(table, player, +1)
            self._tables.changed(table, Info(Topic.ROSTER, f"{player.name} stands up."))
            self._roster.departed(table)
        else:
            news = Info(Topic.ROSTER, f"{player.name} takes seat {index + 1}.")
            self._roster.set_seat(table, index, Taken(player, presence=Presence.AT_TABLE), news)

    def come(self, session: Session, table: Table) -> None:
        """Bring a session to its player's seat; or if they have none, to watch."""
        player = session.player
        self.step_away(session)
        self._roster.attach(session, table)
        seat = table.seat_of(player)
        was_away = seat is not None and seat in table.absent()
        if seat is None:
            self._roster.count_spectator(table, player, +1)
        else:
            self._roster.set_presence(table, seat, Presence.AT_TABLE)
        session.notify(Seated(table, table.snapshot(), seat))
        if table.match is not None and table.match.countdown is not None:
            session.notify(table.match.countdown)
        if seat is not None and table.match is not None and table.in_play:
            remind_of_draw(table.match, session)
            self.play_on(table, newcomer=None if was_away else session)

    def step_away(
        self, session: Session, why: Exit = Exit.STEPPED_AWAY, player: Player | None = None
    ) -> None:
        """Take a session from its table. `player` is who it was there as, if that has changed."""
        table, player = self._tables.find(session.table_number), player or session.player
        if table is not None:
            self._roster.detach(session, table, player, why)
            self.review(table, player, why)
            self._roster.departed(table)

    def leave(self, table: Table, player: Player, why: Exit = Exit.LEFT, by: str = "") -> None:
        """Give up any seat, and go from the table altogether.

        That forfeits a game in play, unless it is the hub that has halted it: then the seat stays.
        """
        seat, match = table.seat_of(player), table.match
        if seat is not None and match is not None and match.halted:
            for session in table.sessions_of(player):
                self._roster.detach(session, table, player, why, by)
            self.hold(table, seat)
            table.unexcused |= {seat}
            _store_unexcused(table)
            self.play_on(table)
            return
        if seat is not None and match is not None:
            match.lose(seat, Reason.FORFEIT)
        self._roster.unseat(table, player, why, by)

    def wait_elsewhere(self, table: Table, player: Player) -> None:
        """They are back, though at another table, so a seat that waits is no longer just held."""
        index = table.seat_of(player)
        if index is not None and index in table.absent() and _can_attend(table, player):
            self._roster.set_presence(table, index, Presence.ELSEWHERE)

    def review(self, table: Table, player: Player, why: Exit = Exit.LEFT) -> None:
        """Bring a seat into line with its player's sessions: present, held, or given up."""
        index = table.seat_of(player)
        if index is None or table.sessions_of(player):
            return
        seat = table.seats[index]
        assert isinstance(seat, Taken)
        if table.state is not State.FINISHED and seat.presence is Presence.AWAY:
            return
        if _can_attend(table, player):
            self._roster.set_presence(table, index, Presence.ELSEWHERE)
        elif self._worth_holding(table, player):
            self.hold(table, index)
        else:
            self.leave(table, player, why)

    def hold(self, table: Table, index: int) -> None:
        """Keep the seat for as long as the table now calls for, from now."""
        player = self._roster.set_presence(table, index, Presence.AWAY)
        if table.match is not None:
            table.match.set_absent(table.absent())
            if not table.match.halted:
                table.unexcused |= {index}
        seconds = self._limits.grace_seconds
        if table.match is None and table.open_to_all and table.open_seat() is not None:
            seconds = min(seconds, RELOAD_SECONDS)
        elif table.in_play and table.match is not None and table.match.paused:
            seconds = self._limits.resume_seconds
        if isfinite(allowed := _start_allowance(table)):
            seconds = max(seconds, allowed)
        self._wait_for(table, player, seconds)

    def play_on(self, table: Table, newcomer: Session | None = None) -> None:
        """Someone has come to a game in play, or no longer keeps it waiting.

        `newcomer` is a session whose player was present already, so a pause is news only to it.
        """
        match, absent = table.match, table.absent()
        assert match is not None
        match.set_absent(absent)
        if not match.paused:
            overdue = [p for p in absent.values() if (table, p) not in self._roster.deadlines]
            for player in () if match.halted else overdue:
                self.leave(table, player)
        elif awaited := [p.name for seat, p in absent.items() if seat not in table.unexcused]:
            names = " and ".join(awaited)
            (newcomer or table).inform(
                Topic.PAUSED, f"The game is paused until {names} can return."
            )
        else:
            match.resume()
            for index, player in absent.items():
                self.hold(table, index)
                table.inform(Topic.AWAY, f"The game goes on, though {player.name} is away.")
                player.inform(
                    Topic.COUNTDOWN,
                    f"Your game goes on. Return within {self._limits.grace_seconds:.0f} s, with "
                    f"/go {table.number}, or you forfeit it.",
                )
            self._tables.changed(table)
        if not match.paused:
            table.unexcused = table.unexcused.intersection(absent)
            if match.record.unexcused:
                _store_unexcused(table)

    def pause_for_absent(self, table: Table) -> None:
        """Those who went while the game was held for the disk are waited for as after a restart."""
        if table.match is not None and (absent := table.absent()):
            if self._uptime.seconds() - table.match.stalled_at > self._limits.grace_seconds:
                table.unexcused = frozenset()  # Nobody could be expected to sit that out.
            table.match.pause()
            for index in absent:
                self.hold(table, index)
            self.play_on(table)

    def stop(self) -> None:
        for (table, _), deadline in self._roster.deadlines.items():
            deadline.cancel()
            if table.present():  # If all have gone, it may be the hub's own link that failed.
                _store_unexcused(table)
        self._roster.deadlines.clear()

    def _worth_holding(self, table: Table, player: Player) -> bool:
        if table.in_play:
            return bool(player.held or _start_allowance(table))
        returning = [held for held in player.held if held.capabilities.reconnects]
        if table.match is None:
            return bool(returning)
        return any(h.capabilities.lingers and h.table_number == table.number for h in returning)

    def _give_up(self, table: Table, player: Player) -> None:
        """With nobody present a game waits for the last of them, and then is lost by no one."""
        match, deadlines = table.match, self._roster.deadlines
        del deadlines[table, player]
        if (allowed := _start_allowance(table)) >= 1:
            seconds = allowed if isfinite(allowed) else self._limits.grace_seconds
            self._wait_for(table, player, seconds)
            self._tables.changed(table)
        elif match is None or not table.in_play or (table.present() and not match.halted):
            self.leave(table, player)
        elif match.stalled:
            return  # The wait begins afresh once the disk works.
        elif match.paused or not any((table, each) in deadlines for each in table.players()):
            match.end(UNFINISHED)

    def _wait_for(self, table: Table, player: Player, seconds: float) -> None:
        timer = self._uptime.call_later(seconds, self._give_up, table, player)
        self._roster.set_deadline(table, player, timer)


def _can_attend(table: Table, player: Player) -> bool:
    """Whether they could play there, though no session of theirs is at it."""
    if table.state is State.FINISHED:
        return False
    return table.terms.correspondence or any(
        session.client.can_show(table.game, False) for session in player.sessions
    )


def _store_unexcused(table: Table) -> None:
    match, seats = table.match, tuple(sorted(table.unexcused))
    if match is not None and table.in_play and seats != match.record.unexcused:
        match.revise(replace(match.record, unexcused=seats))


def _start_allowance(table: Table) -> float:
    return table.match.start_allowance if table.match is not None and table.in_play else 0
