"""Who is at a table: sessions come and go, players sit and leave, and absent ones are waited for.

Nothing here refuses. `Seating` and `Hosting` decide what a player may do.
"""

from collections.abc import Callable
from dataclasses import replace
from math import isfinite

from gamehub.lobby.events import EventBus, Info, Topic
from gamehub.lobby.identity.names import bot_name
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.limits import Limits
from gamehub.lobby.play.requests import remind_of_draw
from gamehub.lobby.play.results import UNFINISHED, Reason
from gamehub.lobby.play.uptime import Timer, Uptime
from gamehub.lobby.rooms.rooms import Rooms
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import (
    Exit,
    GamesChanged,
    Seated,
    SpectatorCame,
    SpectatorWent,
    Summoned,
    Unseated,
)
from gamehub.lobby.tables.seats import OPEN, Bot, Presence, Reserved, Seat, Taken
from gamehub.lobby.tables.table import State, Table

RELOAD_SECONDS = 10
"""For a seat at a table that anyone can join, where a stranger would be kept waiting."""


class Attendance:
    def __init__(
        self,
        uptime: Uptime,
        limits: Limits,
        events: EventBus,
        players: Registry,
        rooms: Rooms,
        tables: Tables,
    ) -> None:
        self._uptime = uptime
        self._limits = limits
        self._events = events
        self._players = players
        self._rooms = rooms
        self._tables = tables
        self._deadlines: dict[tuple[Table, Player], Timer] = {}
        self.on_departure: list[Callable[[Table], None]] = []
        """Called when a player or a spectator has gone, so that the table may be done with."""

    def set_seat(
        self,
        table: Table,
        index: int,
        seat: Seat,
        news: Info | None = None,
        but_not: Player | None = None,
    ) -> None:
        for player in self.assign_seat(table, index, seat):
            player.notify(GamesChanged())
        self._tables.changed(table, news, but_not)

    def assign_seat(self, table: Table, index: int, seat: Seat) -> list[Player]:
        """Nobody is told. Returns those who have lost or gained it."""
        before = table.seats[index]
        if table.arranged and table.match is None and seat is OPEN:
            seat = Reserved.for_player(before.player) if isinstance(before, Taken) else before
        table.seats = _with_seat(table.seats, index, named(seat, table.seats))
        leaver = before.player if isinstance(before, Taken) else None
        comer = seat.player if isinstance(seat, Taken) else None
        if leaver is comer:
            return []
        if leaver is not None:
            self._stop_waiting(table, leaver)
            table.seeks.pop(leaver, None)
            leaver.tables = tuple(number for number in leaver.tables if number != table.number)
            self._players.review(leaver)
        if comer is not None:
            comer.tables += (table.number,)
            table.owner = None if table.arranged else table.owner or comer
        if table.terms.correspondence:
            table.audience.subscribers = table.players()
        return list(filter(None, (leaver, comer)))

    def sit(self, session: Session, table: Table, index: int, opened: bool = False) -> None:
        player = session.player
        for each in (*table.sessions_of(player), session):
            self.step_away(each)
        self._attach(session, table)
        table.origins[session.origin.site] = session.origin
        news = Info(Topic.ROSTER, f"{player.name} sits down.")
        self.set_seat(table, index, Taken(player, presence=Presence.AT_TABLE), news, player)
        session.notify(Seated(table, table.snapshot(), index, opened))
        if table.live:
            self.summon(table, player)

    def move(self, session: Session, table: Table, index: int | None) -> None:
        """To another seat, or to none, without the session leaving the table."""
        player = session.player
        for other in table.sessions_of(player):
            if other is not session:
                self.step_away(other)
        if (seat := table.seat_of(player)) is None:
            self._count_spectator(table, player, -1)
        else:
            self.set_seat(table, seat, OPEN)
        if index is None:
            self._count_spectator(table, player, +1)
            self._tables.changed(table, Info(Topic.ROSTER, f"{player.name} stands up."))
            self._departed(table)
        else:
            news = Info(Topic.ROSTER, f"{player.name} takes seat {index + 1}.")
            self.set_seat(table, index, Taken(player, presence=Presence.AT_TABLE), news)

    def shift(self, table: Table, index: int, to: int) -> None:
        """Give a player who is waiting another seat, without their asking."""
        seat = table.seats[index]
        assert isinstance(seat, Taken)
        table.seats = _with_seat(table.seats, index, OPEN)
        self._tables.changed(table)
        table.seats = _with_seat(table.seats, to, seat)
        self._tables.changed(table, Info(Topic.ROSTER, f"{seat.name} takes seat {to + 1}."))
        seat.player.notify(GamesChanged())

    def come(self, session: Session, table: Table) -> None:
        """Bring a session to its player's seat; or if they have none, to watch."""
        player = session.player
        self.step_away(session)
        self._attach(session, table)
        if (seat := table.seat_of(player)) is None:
            self._count_spectator(table, player, +1)
        else:
            self._set_presence(table, seat, Presence.AT_TABLE)
        session.notify(Seated(table, table.snapshot(), seat))
        if table.match is not None and table.match.countdown is not None:
            session.notify(table.match.countdown)
        if seat is not None and table.match is not None and table.in_play:
            remind_of_draw(table.match, session)
            self.play_on(table)

    def step_away(
        self, session: Session, why: Exit = Exit.STEPPED_AWAY, player: Player | None = None
    ) -> None:
        """Take a session from its table. `player` is who it was there as, if that has changed."""
        table, player = self._tables.find(session.table_number), player or session.player
        if table is not None:
            self._detach(session, table, player, why)
            self.review(table, player, why)
            self._departed(table)

    def leave(self, table: Table, player: Player, why: Exit = Exit.LEFT, by: str = "") -> None:
        """Give up any seat, and go from the table altogether.

        That forfeits a game in play, unless it is the hub that has halted it: then the seat stays.
        """
        seat, match = table.seat_of(player), table.match
        if seat is not None and match is not None and match.halted:
            for session in table.sessions_of(player):
                self._detach(session, table, player, why, by)
            self.hold(table, seat)
            table.unexcused |= {seat}
            _store_unexcused(table)
            self.play_on(table)
            return
        if seat is not None and match is not None:
            match.lose(seat, Reason.FORFEIT)
        self.unseat(table, player, why, by)

    def unseat(self, table: Table, player: Player, why: Exit, by: str = "") -> None:
        """The second half of `leave`, which decides nothing about the game."""
        sessions, seat = table.sessions_of(player), table.seat_of(player)
        if seat is not None:
            news = Info(Topic.ROSTER, f"{player.name} leaves the table.")
            plays_again = any(t.in_play and t.is_rematch_of(table) for t in self._tables.of(player))
            quiet = plays_again or why is Exit.GAME_OVER
            self.set_seat(table, seat, OPEN, None if quiet else news, player)
        for session in sessions:
            self._detach(session, table, player, why, by)
        self._departed(table)

    def clear(self, table: Table) -> None:
        """Take everyone from a table that is closing. No game is forfeited."""
        for index, seat in enumerate(table.seats):
            if isinstance(seat, Taken):
                self.set_seat(table, index, OPEN)
        for session in list(table.viewers):
            self._detach(session, table, session.player, Exit.TABLE_CLOSED)

    def recall(self, table: Table) -> None:
        """Have everyone arrive afresh, since no door expects a game to become a waiting table."""
        for session in list(table.viewers):
            self._detach(session, table, session.player, Exit.ANNULLED)
            session.notify(Summoned(table))
        for index, seat in enumerate(table.seats):
            if isinstance(seat, Taken) and seat.presence is Presence.AT_TABLE:
                self._set_presence(table, index, Presence.ELSEWHERE)

    def summon(self, table: Table, player: Player, urgent: bool = False) -> None:
        """Call those of their sessions that are free to come; or if it is urgent, all that can."""
        for session in player.sessions:
            current = self._tables.current(session)
            free = current is None or current.state is State.FINISHED
            able = current is not table and session.client.can_show(table.game, False)
            if able and (free or urgent):
                session.notify(Summoned(table))

    def summon_to_rematch(self, table: Table) -> None:
        """Call those who have waited at the finished table for everyone to answer."""
        awaited = (self._players.by_key(s.claim) for s in table.seats if isinstance(s, Reserved))
        for player in (*table.players(), *filter(None, awaited)):
            for session in player.sessions:
                if table.is_rematch_of(self._tables.current(session)):
                    session.notify(Summoned(table))

    def wait_elsewhere(self, table: Table, player: Player) -> None:
        """They are back, though at another table, so a seat that waits is no longer just held."""
        index = table.seat_of(player)
        if index is not None and index in _absent(table) and can_attend(table, player):
            self._set_presence(table, index, Presence.ELSEWHERE)

    def review(self, table: Table, player: Player, why: Exit = Exit.LEFT) -> None:
        """Bring a seat into line with its player's sessions: present, held, or given up."""
        index = table.seat_of(player)
        if index is None or table.sessions_of(player):
            return
        seat = table.seats[index]
        assert isinstance(seat, Taken)
        if table.state is not State.FINISHED and seat.presence is Presence.AWAY:
            return
        if can_attend(table, player):
            self._set_presence(table, index, Presence.ELSEWHERE)
        elif self._worth_holding(table, player):
            self.hold(table, index)
        else:
            self.leave(table, player, why)

    def hold(self, table: Table, index: int) -> None:
        """Keep the seat for as long as the table now calls for, from now."""
        player = self._set_presence(table, index, Presence.AWAY)
        if table.match is not None:
            table.match.set_absent(_absent(table))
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

    def held_seats(self, table: Table) -> dict[int, float]:
        """The seconds for which each seat whose player is away is still held."""
        return {
            index: deadline.left
            for index, player in _absent(table).items()
            if (deadline := self._deadlines.get((table, player))) is not None
        }

    def play_on(self, table: Table) -> None:
        """Someone has come to a game in play, or no longer keeps it waiting."""
        match, absent = table.match, _absent(table)
        assert match is not None
        match.set_absent(absent)
        if not match.paused:
            overdue = [p for p in absent.values() if (table, p) not in self._deadlines]
            for player in () if match.halted else overdue:
                self.leave(table, player)
        elif awaited := [p.name for seat, p in absent.items() if seat not in table.unexcused]:
            names = " and ".join(awaited)
            table.inform(Topic.PAUSED, f"The game is paused until {names} can return.")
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
        if table.match is not None and (absent := _absent(table)):
            if self._uptime.seconds() - table.match.stalled_at > self._limits.grace_seconds:
                table.unexcused = frozenset()  # Nobody could be expected to sit that out.
            table.match.pause()
            for index in absent:
                self.hold(table, index)
            self.play_on(table)

    def stop(self) -> None:
        for (table, _), deadline in self._deadlines.items():
            deadline.cancel()
            if table.present():  # If all have gone, it may be the hub's own link that failed.
                _store_unexcused(table)
        self._deadlines.clear()

    def _worth_holding(self, table: Table, player: Player) -> bool:
        if table.in_play:
            return bool(player.held or _start_allowance(table))
        returning = [held for held in player.held if held.capabilities.reconnects]
        if table.match is None:
            return bool(returning)
        return any(h.capabilities.lingers and h.table_number == table.number for h in returning)

    def _set_presence(self, table: Table, index: int, presence: Presence) -> Player:
        seat = table.seats[index]
        assert isinstance(seat, Taken)
        if seat.presence is not presence:
            news = None
            if presence is Presence.AWAY and table.state is not State.FINISHED:
                news = Info(Topic.AWAY, f"{seat.name} is away. The seat is held.")
            elif seat.presence is Presence.AWAY:
                news = Info(Topic.BACK, f"{seat.name} is back.")
                self._stop_waiting(table, seat.player)
            self.set_seat(table, index, replace(seat, presence=presence), news, seat.player)
        return seat.player

    def _give_up(self, table: Table, player: Player) -> None:
        """With nobody present a game waits for the last of them, and then is lost by no one."""
        del self._deadlines[table, player]
        match = table.match
        if (allowed := _start_allowance(table)) >= 1:
            seconds = allowed if isfinite(allowed) else self._limits.grace_seconds
            self._wait_for(table, player, seconds)
            self._tables.changed(table)
        elif match is None or not table.in_play or (table.present() and not match.halted):
            self.leave(table, player)
        elif match.stalled:
            return  # The wait begins afresh once the disk works.
        elif match.paused or not any((table, each) in self._deadlines for each in table.players()):
            match.end(UNFINISHED)

    def _wait_for(self, table: Table, player: Player, seconds: float) -> None:
        self._stop_waiting(table, player)
        self._deadlines[table, player] = self._uptime.call_later(
            seconds, self._give_up, table, player
        )

    def _stop_waiting(self, table: Table, player: Player) -> None:
        if (deadline := self._deadlines.pop((table, player), None)) is not None:
            deadline.cancel()

    def _attach(self, session: Session, table: Table) -> None:
        table.viewers[session] = None
        if session.returning_to != table.number:
            session.heard_table_from = self._events.last_serial
        session.table_number, session.returning_to = table.number, None
        session.ready = not session.capabilities.needs_ready
        self._rooms.set_table(session, None if table.private else table.room, table.audience)
        # Being let in uses the permission up, so that a lock or a boot can keep them out again.
        for key in table.guest_list.keys() & session.player.keys:
            del table.guest_list[key]
            self._tables.file_claims(table)

    def _detach(
        self, session: Session, table: Table, player: Player, why: Exit, by: str = ""
    ) -> None:
        del table.viewers[session]
        if player in table.spectators:
            self._count_spectator(table, player, -1)
        if not session.closed:  # A closed one keeps its number, for the way back.
            session.table_number = None
            session.notify(Unseated(table, why, by))
        self._rooms.set_table(session, None, None)

    def _count_spectator(self, table: Table, player: Player, change: int) -> None:
        table.spectators[player] += change
        if not table.spectators[player]:
            del table.spectators[player]
            self._events.publish(SpectatorWent(table, player, player.name))
        elif table.spectators[player] == change:
            self._events.publish(SpectatorCame(table, player, player.name))

    def _departed(self, table: Table) -> None:
        for callback in self.on_departure:
            if not table.closed:
                callback(table)


def can_attend(table: Table, player: Player) -> bool:
    """Whether they could play there, though no session of theirs is at it."""
    if table.state is State.FINISHED:
        return False
    return table.terms.correspondence or any(
        session.client.can_show(table.game, False) for session in player.sessions
    )


def _with_seat(seats: tuple[Seat, ...], index: int, seat: Seat) -> tuple[Seat, ...]:
    return (*seats[:index], seat, *seats[index + 1 :])


def _store_unexcused(table: Table) -> None:
    match, seats = table.match, tuple(sorted(table.unexcused))
    if match is not None and table.in_play and seats != match.record.unexcused:
        match.revise(replace(match.record, unexcused=seats))


def _start_allowance(table: Table) -> float:
    return table.match.start_allowance if table.match is not None and table.in_play else 0


def _absent(table: Table) -> dict[int, Player]:
    return {
        index: seat.player
        for index, seat in enumerate(table.seats)
        if isinstance(seat, Taken) and seat.presence is Presence.AWAY
    }


def named(seat: Seat, others: tuple[Seat, ...]) -> Seat:
    if isinstance(seat, Taken):
        return seat if seat.name == seat.player.name else replace(seat, name=seat.player.name)
    if isinstance(seat, Bot) and not seat.name:
        taken = {other.name for other in others}
        names = (bot_name(seat.level, ordinal) for ordinal in range(1, len(others) + 2))
        return Bot(seat.level, next(name for name in names if name not in taken))
    return seat
