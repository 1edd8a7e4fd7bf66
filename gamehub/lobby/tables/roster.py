"""Changing who sits at a table and which sessions are there, and telling those concerned.

Nothing here refuses, or touches a game.
"""

from collections.abc import Callable
from dataclasses import replace

from gamehub.lobby.events import EventBus, Info, Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.play.uptime import Timer
from gamehub.lobby.rooms.rooms import Rooms
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import (
    Exit,
    GamesChanged,
    SpectatorCame,
    SpectatorWent,
    Summoned,
    Unseated,
)
from gamehub.lobby.tables.seats import OPEN, Presence, Reserved, Seat, Taken, named
from gamehub.lobby.tables.table import State, Table


class Roster:
    def __init__(self, events: EventBus, players: Registry, rooms: Rooms, tables: Tables) -> None:
        self._events = events
        self._players = players
        self._rooms = rooms
        self._tables = tables
        self.deadlines: dict[tuple[Table, Player], Timer] = {}
        """Of the seats that are held. One is cancelled when its player is back or unseated."""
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
            self.set_deadline(table, leaver, None)
            table.seeks.pop(leaver, None)
            leaver.tables = tuple(number for number in leaver.tables if number != table.number)
            self._players.review(leaver)
        if comer is not None:
            comer.tables += (table.number,)
            table.owner = None if table.arranged else table.owner or comer
        if table.terms.correspondence:
            table.audience.subscribers = table.players()
        return list(filter(None, (leaver, comer)))

    def shift(self, table: Table, index: int, to: int) -> None:
        """Give a player who is waiting another seat, without their asking."""
        seat = table.seats[index]
        assert isinstance(seat, Taken)
        table.seats = _with_seat(table.seats, index, OPEN)
        self._tables.changed(table)
        table.seats = _with_seat(table.seats, to, seat)
        self._tables.changed(table, Info(Topic.ROSTER, f"{seat.name} takes seat {to + 1}."))
        seat.player.notify(GamesChanged())

    def set_presence(self, table: Table, index: int, presence: Presence) -> Player:
        seat = table.seats[index]
        assert isinstance(seat, Taken)
        if seat.presence is not presence:
            news = None
            if presence is Presence.AWAY and table.state is not State.FINISHED:
                news = Info(Topic.AWAY, f"{seat.name} is away. The seat is held.")
            elif seat.presence is Presence.AWAY:
                news = Info(Topic.BACK, f"{seat.name} is back.")
                self.set_deadline(table, seat.player, None)
            self.set_seat(table, index, replace(seat, presence=presence), news, seat.player)
        return seat.player

    def unseat(self, table: Table, player: Player, why: Exit, by: str = "") -> None:
        """Take a player from the table altogether. Their game is not forfeited by this."""
        sessions, seat = table.sessions_of(player), table.seat_of(player)
        if seat is not None:
            news = Info(Topic.ROSTER, f"{player.name} leaves the table.")
            plays_again = any(t.in_play and t.is_rematch_of(table) for t in self._tables.of(player))
            quiet = plays_again or why is Exit.GAME_OVER
            self.set_seat(table, seat, OPEN, None if quiet else news, player)
        for session in sessions:
            self.detach(session, table, player, why, by)
        self.departed(table)

    def clear(self, table: Table) -> None:
        """Take everyone from a table that is closing. No game is forfeited."""
        for index, seat in enumerate(table.seats):
            if isinstance(seat, Taken):
                self.set_seat(table, index, OPEN)
        for session in list(table.viewers):
            self.detach(session, table, session.player, Exit.TABLE_CLOSED)

    def recall(self, table: Table) -> None:
        """Have everyone arrive afresh, since no door expects a game to become a waiting table."""
        for session in list(table.viewers):
            self.detach(session, table, session.player, Exit.ANNULLED)
            session.notify(Summoned(table))
        for index, seat in enumerate(table.seats):
            if isinstance(seat, Taken) and seat.presence is Presence.AT_TABLE:
                self.set_presence(table, index, Presence.ELSEWHERE)

    def summon(self, table: Table, player: Player, urgent: bool = False) -> None:
        """Call those of their sessions that are free to come; or if it is urgent, all that can."""
        for session in player.sessions:
            current = self._tables.current(session)
            free = current is None or current.state is State.FINISHED
            able = current is not table and session.client.can_show(table.game, False)
            if able and (free or urgent):
                session.notify(Summoned(table))

    def held_seats(self, table: Table) -> dict[int, float]:
        """The seconds for which each seat whose player is away is still held."""
        return {
            index: deadline.left
            for index, player in table.absent().items()
            if (deadline := self.deadlines.get((table, player))) is not None
        }

    def set_deadline(self, table: Table, player: Player, timer: Timer | None) -> None:
        """In place of any that their seat had."""
        if (earlier := self.deadlines.pop((table, player), None)) is not None:
            earlier.cancel()
        if timer is not None:
            self.deadlines[table, player] = timer

    def attach(self, session: Session, table: Table) -> None:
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

    def detach(
        self, session: Session, table: Table, player: Player, why: Exit, by: str = ""
    ) -> None:
        del table.viewers[session]
        if player in table.spectators:
            self.count_spectator(table, player, -1)
        if not session.closed:  # A closed one keeps its number, for the way back.
            session.table_number = None
            session.notify(Unseated(table, why, by))
        self._rooms.set_table(session, None, None)

    def count_spectator(self, table: Table, player: Player, change: int) -> None:
        table.spectators[player] += change
        if not table.spectators[player]:
            del table.spectators[player]
            self._events.publish(SpectatorWent(table, player, player.name))
        elif table.spectators[player] == change:
            self._events.publish(SpectatorCame(table, player, player.name))

    def departed(self, table: Table) -> None:
        for callback in self.on_departure:
            if not table.closed:
                callback(table)


def _with_seat(seats: tuple[Seat, ...], index: int, seat: Seat) -> tuple[Seat, ...]:
    return (*seats[:index], seat, *seats[index + 1 :])
