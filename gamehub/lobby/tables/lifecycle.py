"""A table's life: it opens, its game starts and ends, and it closes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamehub.games.interface import ITeams
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Info, Topic
from gamehub.lobby.identity.names import check_name, is_guest_name
from gamehub.lobby.identity.players import Player, PlayerChanged
from gamehub.lobby.limits import Origin, Throttle
from gamehub.lobby.play.archive import Archive
from gamehub.lobby.play.bots import DEFAULT_LEVEL
from gamehub.lobby.play.match import Match, MatchContext, MatchListener, Started
from gamehub.lobby.play.records import FinishedGame, GameRecord, SeatRecord
from gamehub.lobby.play.results import Reason, Result, Verdict, describe_fault
from gamehub.lobby.rooms.rooms import Room, Rooms
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import (
    Configured,
    EndedElsewhere,
    Exit,
    GamesChanged,
    TokenIssued,
)
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.seats import Bot, Presence, Reserved, Seat, Taken, named
from gamehub.lobby.tables.table import Table, TablePlan, Terms

RECORD_BYTES = 600
MOVE_BYTES = 4


class Arranger(Protocol):
    """Told of each arranged table. What it queues in the store is committed with the change."""

    def game_started(self, table: Table) -> None: ...

    def game_ending(self, table: Table, game: FinishedGame) -> None: ...

    def table_closed(self, table: Table) -> None: ...


class Lifecycle(MatchListener):
    _log = Logger()

    def __init__(
        self,
        clock: IReactorTime,
        matches: MatchContext,
        events: EventBus,
        rooms: Rooms,
        tables: Tables,
        roster: Roster,
        attendance: Attendance,
        archive: Archive,
    ) -> None:
        self._matches = matches
        self._limits = matches.limits
        self._events = events
        self._rooms = rooms
        self._tables = tables
        self._roster = roster
        self._attendance = attendance
        self._archive = archive
        self.arrangers: list[Arranger] = []
        self.on_released: list[Callable[[Player], object]] = []
        """Called for each player whose game has ended, or goes on without them."""
        self._stopped: set[Table] = set()
        self._clock = clock
        self._stored = Throttle(clock, "Your address has stored too many games.")
        matches.listeners.append(self)
        matches.on_move.append(self.moved)
        roster.on_departure.append(self._tidy)

    def check(self, plan: TablePlan, stored: bool = False) -> TablePlan:
        """Returns it with its terms complete."""
        game = plan.terms.game
        if len(plan.seats) not in game.seat_counts:
            counts = " or ".join(map(str, game.seat_counts))
            raise Refused(Cause.BAD_REQUEST, f"{game.title} is for {counts} players.")
        self._rooms.for_game(game)
        self.check_seats(plan.seats)
        return replace(plan, terms=plan.terms.complete(stored))

    def check_seats(self, seats: Sequence[Seat]) -> None:
        limit = self._limits.bots_per_player
        if sum(isinstance(seat, Bot) for seat in seats) > limit:
            raise Refused(Cause.NOT_ALLOWED, f"A table may have at most {limit} bots on this hub.")
        for seat in seats:
            if isinstance(seat, Reserved) and seat.key is None and not is_guest_name(seat.name):
                check_name(seat.name)
        people = (named(seat, ()) for seat in seats if isinstance(seat, Reserved | Taken))
        names = [seat.name.lower() for seat in people]
        if len(set(names)) < len(names):
            raise Refused(Cause.BAD_SEAT, "Two seats are for one player.")

    def check_room_for(self, player: Player, terms: Terms, besides: Table | None = None) -> None:
        """A player has one live game, not counting those that are held while they are away."""
        own = [table for table in self._tables.games_of(player) if table is not besides]
        live = [table for table in own if table.live]
        if terms.correspondence:
            limit = self._limits.correspondence_games
            if player.account is None:
                raise Refused(Cause.NOT_LOGGED_IN, "A correspondence game needs an account.")
            if len(own) - len(live) >= limit:
                raise Refused(Cause.NOT_ALLOWED, f"You may have {limit} correspondence games.")
            return
        for table in live:
            if player in table.present():
                step = "Finish your game at" if table.in_play else "Give up your seat at"
                raise Refused(Cause.AT_TABLE, f"{step} table {table.number} first.")
        if len(live) >= self._limits.tables_per_player:
            numbers = ", ".join(str(table.number) for table in live)
            raise Refused(Cause.NOT_ALLOWED, f"First finish your games at tables {numbers}.")

    def check_may_store(self, origin: Origin) -> None:
        self._stored.take(origin.site, self._limits.stored_kib, origin, cost=0)

    def open(self, plan: TablePlan, room: Room | None = None) -> Table:
        """Nobody sits there yet."""
        table = self.build(self._tables.new_number(), self.check(plan), room)
        self._tables.add(table)
        self.start_if_due(table)
        return table

    def build(self, number: int, plan: TablePlan, room: Room | None) -> Table:
        """A table that nobody can find yet."""
        seats: tuple[Seat, ...] = ()
        for seat in plan.seats:
            seats += (named(seat, seats),)
        room = self._rooms.for_game(plan.terms.game, room)
        table = Table(number, room, replace(plan, seats=seats))
        table.opened = self._matches.wall_time()
        return table

    def finish_setup(self, table: Table) -> None:
        table.needs_setup = False
        self._tables.changed(table)
        table.tell(Configured(table))
        self.start_if_due(table)

    def start_if_due(self, table: Table) -> None:
        if (
            table.match is None
            and table.starts_when_full
            and not (table.needs_setup or table.closed)
            and all(isinstance(seat, Taken | Bot) for seat in table.seats)
            and all(s.ready for player in table.players() for s in table.sessions_of(player))
        ):
            self._start(table)

    def stop(self, table: Table) -> None:
        """Close a table by the operator's order. A game in play is void."""
        if table.match is not None and table.in_play:
            self._stopped.add(table)
            table.match.end(Result(Verdict.VOID, Reason.STOPPED))
        else:
            self.close(table)

    def close(self, table: Table) -> None:
        self._stopped.discard(table)
        self._roster.clear(table)
        self._tables.remove(table)
        for arranger in self.arrangers if table.arranged else ():
            arranger.table_closed(table)

    def moved(self, match: Match) -> None:
        number, mover = match.record.table, match.mover
        slow = match.clocks is not None and match.clocks.control.correspondence
        for player in filter(None, match.players):
            for session in player.sessions:
                if slow or session.table_number != number:
                    session.notify(GamesChanged())
        if mover is not None:
            for session in mover.sessions:
                if session.table_number == number:
                    return
            title = match.game.title
            mover.inform(Topic.YOUR_MOVE, f"It is your move in {title} at table {number}.")

    def taken_back(self, match: Match) -> None:
        for session in list(self._table_of(match).viewers):
            if not session.capabilities.shows_takebacks:
                session.inform(Topic.TAKEN_BACK, "Your client cannot show a move being taken back.")
                self._attendance.step_away(session)
        self.moved(match)

    def dropped_out(self, match: Match, seat: int, reason: Reason) -> None:
        table, player = self._table_of(match), match.players[seat]
        text = f"{describe_fault(match.names[seat], reason)}. A bot plays on in their seat."
        news = Info(Topic.DROPPED_OUT, text)
        if player is not None and table.seat_of(player) is not None:
            player.notify(news)
            self._roster.unseat(table, player, Exit.GAME_OVER)
        self._roster.set_seat(table, seat, Bot(DEFAULT_LEVEL), news)
        if match.paused:
            self._attendance.play_on(table)
        if player is not None:
            self._release(player)

    def recovered(self, match: Match) -> None:
        if match.position.outcome is None:
            self._attendance.pause_for_absent(self._table_of(match))

    def ending(self, match: Match, game: FinishedGame) -> None:
        for arranger in self.arrangers if match.record.arranged else ():
            arranger.game_ending(self._table_of(match), game)

    def ended(self, match: Match, game: FinishedGame) -> None:
        table = self._table_of(match)
        self._tables.changed(table)
        if match.begun:
            for site in table.origins:
                self._stored.charge(site, self._limits.stored_kib, _kib(game))
        else:
            self._archive.note_aborted(game)
        for player, seat in zip(match.players, game.record.seats, strict=True):
            if player is None:
                continue
            player.last_game = game.record.id
            if not player.retained:
                player.knows_secret &= any(other.in_play for other in self._tables.of(player))
            player.notify(GamesChanged())
            for session in match.sessions_elsewhere(player):
                session.notify(EndedElsewhere(game, match.game))
            if seat.key is not None:
                self._archive.note_result(player, game.record.id)
            if game.record.rated and player.sessions:
                self._events.publish(PlayerChanged(player))
            self._release(player)
        keys = tuple(player.key for player in filter(None, match.players))
        for session in table.viewers:
            session.last_players = keys
        if table in self._stopped:
            self.close(table)
            return
        leaving = [session for session in table.viewers if not session.capabilities.lingers]
        table.audience.dismissed = [s.player for s in leaving if s.player in match.players]
        table.audience.dismissed_at = self._clock.seconds()
        for session in leaving:
            if session in table.viewers:
                self._attendance.step_away(session, Exit.GAME_OVER)
        for player in table.players():
            self._attendance.review(table, player, Exit.GAME_OVER)
        if not table.closed:
            self._tidy(table)

    def annulled(self, match: Match) -> None:
        table = self._table_of(match)
        table.match, table.unexcused = None, frozenset()
        if table in self._stopped or not table.players():
            self.close(table)
            return
        self._tables.changed(table)
        for player in table.players():
            player.notify(GamesChanged())
        self._roster.recall(table)
        self._tidy(table)

    def _release(self, player: Player) -> None:
        for callback in self.on_released:
            self._events.afterwards(partial(callback, player))

    def _table_of(self, match: Match) -> Table:
        table = self._tables.find(match.record.table)
        assert table is not None
        return table

    def _start(self, table: Table) -> None:
        context, terms, players = self._matches, table.terms, table.players()
        seats = tuple(map(_record, table.seats))
        boards = ({s.capabilities.casual_only for s in table.sessions_of(p)} for p in players)
        casual = terms.casual or {True} in boards
        teamed = ITeams(table.game, None)
        record = GameRecord(
            id=context.store.new_game_id(),
            game=table.game.key,
            table=table.number,
            room=table.room.name,
            private=terms.private,
            rated=table.rated and not casual,
            options=terms.options,
            time_control=terms.time_control,
            seats=seats,
            started=context.wall_time(),
            locked=table.locked,
            casual=terms.casual,
            teams=() if teamed is None else teamed.teams(len(seats)),
            token=table.token,
            arranged=table.arranged,
        )
        try:
            table.match = match = Match(context, table.game, record, table.viewers)
        except Exception:
            self._log.failure("A game of {game} could not start", game=record.game)
            table.inform(Topic.SET_ASIDE, "The game has a fault, and cannot start.")
            self.close(table)
            return
        match.players = [seat.player if isinstance(seat, Taken) else None for seat in table.seats]
        match.bots.site = next(iter(table.origins), "")
        match.revise(record)
        for arranger in self.arrangers if table.arranged else ():
            arranger.game_started(table)
        self._tables.changed(table)
        table.tell(Started(match))
        match.set_absent(table.absent())
        match.resume()
        for index, seat in enumerate(table.seats):
            if not isinstance(seat, Taken):
                continue
            seat.player.notify(GamesChanged())
            if seats[index].token_digest is not None and seat.player.secret is not None:
                seat.player.knows_secret = True
                seat.player.notify(TokenIssued(seat.player.secret))
            if seat.presence is Presence.AWAY:
                self._attendance.hold(table, index)
            elif seat.presence is Presence.ELSEWHERE and table.live:
                self._roster.summon(table, seat.player, urgent=True)
            elif seat.presence is Presence.ELSEWHERE:
                seat.player.inform(Topic.ROSTER, f"Your game at table {table.number} has begun.")

    def _tidy(self, table: Table) -> None:
        """After someone has gone: close the table, or see that it still has an owner."""
        players = table.players()
        if table.match is None:
            deserted = not players and table.owner is not None
        else:
            deserted = table.match.result is not None and not (players or table.spectators)
        if deserted:
            self.close(table)
            return
        # Those who are left may have no way to let an opponent in.
        if table.locked and table.match is None and not any(map(_can_read, table.taken())):
            table.locked = False
            self._tables.changed(table)
        if table.owner is not None and table.owner not in players:
            table.owner = players[0] if players else None
            # The one who was to choose the clock and options has gone.
            if table.needs_setup:
                self.finish_setup(table)
        if table.match is None:  # It may have been waiting only for that session to be ready.
            self._events.afterwards(partial(self.start_if_due, table))


def _kib(game: FinishedGame) -> float:
    """About how much of the disk it takes."""
    return (RECORD_BYTES + sum(map(len, game.moves)) + MOVE_BYTES * len(game.moves)) / 1024


def _can_read(seat: Taken) -> bool:
    sessions = seat.player.sessions
    return not sessions or any(session.capabilities.shows_text for session in sessions)


def _record(seat: Seat) -> SeatRecord:
    if not isinstance(seat, Taken):
        return SeatRecord(seat.name, bot=seat.level if isinstance(seat, Bot) else None)
    if (account := seat.player.account) is not None:
        return SeatRecord(seat.name, account=account.id)
    return SeatRecord(seat.name, token_digest=seat.player.key if _can_read(seat) else None)
