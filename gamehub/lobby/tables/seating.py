"""Where a session may go, and where its player may sit."""

from random import Random

from twisted.internet.interfaces import IReactorTime

from gamehub.games.interface import IGame
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Info, Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.limits import Allowance, Limits
from gamehub.lobby.rooms.rooms import Rooms
from gamehub.lobby.tables import pairing
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import Exit, Opened, Summoned
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.seats import OPEN, Open, Reserved, Taken, claims_of
from gamehub.lobby.tables.table import State, Table, TablePlan, Terms


class Seating:
    """A session that goes to a table steps away from the one that it was at."""

    def __init__(
        self,
        clock: IReactorTime,
        random: Random,
        limits: Limits,
        rooms: Rooms,
        tables: Tables,
        roster: Roster,
        attendance: Attendance,
        lifecycle: Lifecycle,
    ) -> None:
        self._random = random
        self._limits = limits
        self._rooms = rooms
        self._tables = tables
        self._roster = roster
        self._attendance = attendance
        self._lifecycle = lifecycle
        self._openings = Allowance(clock, "You are opening tables too fast.")

    def open(self, session: Session, plan: TablePlan, switching: bool = False) -> Table:
        """Open a table, and sit down. See `check_may_sit` for `switching`."""
        self.check_may_sit(session, plan.terms, switching)
        index = self.own_seat(session.player, plan)
        table = self.open_unseated(session, plan)
        session.notify(Opened(table))
        self._sit(session, table, index, plan.any_seat, opened=True)
        return table

    def open_unseated(self, session: Session, plan: TablePlan) -> Table:
        """Open a table at a player's request, without seating them."""
        self._lifecycle.check(plan)
        rates = self._limits.new_tables, self._limits.new_tables_per_address
        self._openings.take(session.player.key, session.origin, *rates)
        return self._lifecycle.open(plan, self._rooms.of(session))

    def own_seat(self, player: Player, plan: TablePlan) -> int:
        """The one that is reserved for them, or else an open one."""
        claims, seats = claims_of(player), list(enumerate(plan.seats))
        own = [n for n, seat in seats if isinstance(seat, Reserved) and seat.claim in claims]
        if not (vacant := own or [n for n, seat in seats if isinstance(seat, Open)]):
            raise Refused(Cause.BAD_SEAT, "The table has no seat for you.")
        return self._random.choice(vacant) if plan.any_seat else vacant[0]

    def play(self, session: Session, plan: TablePlan) -> Table:
        """Take the oldest open seat that suits the plan, or else wait at a table of one's own."""
        self._lifecycle.check(plan)
        self.check_may_sit(session, plan.terms, switching=True)
        for table in pairing.with_clock(self._tables.waiting(plan.terms.game), plan.terms):
            if self.join_if_fits(session, table, plan):
                return table
        own = self._waiting_alone(session.player, plan.terms)
        if own is not None and OPEN in own.seats and pairing.is_as_planned(own, plan, session):
            self.go(session, own)
        else:
            own = self.open(session, plan, switching=True)
        own.seeks[session.player] = plan
        return own

    def join_if_fits(self, session: Session, table: Table, plan: TablePlan) -> bool:
        if (index := pairing.seat_for(table, plan, session)) is None:
            return False
        self.check_may_sit(session, plan.terms, switching=True)
        if isinstance(table.seats[index], Taken):
            self._roster.shift(table, index, table.seats.index(OPEN))
        table.seeks[session.player] = plan
        self._sit(session, table, index, plan.any_seat)
        return True

    def join(self, session: Session, table: Table, index: int | None = None) -> None:
        """Take a seat. If the player has one there already, the session goes to it."""
        if table.number in session.player.tables:
            self.go(session, table)
        else:
            self._sit(session, table, self.check_join(session, table, index))

    def check_join(
        self, session: Session, table: Table, index: int | None = None, name: str | None = None
    ) -> int:
        """Returns the seat that they would get, under their own name or this one."""
        self.check_may_sit(session, table.terms, switching=True)
        return self._find_seat(session.player, table, index, name)

    def take_place(self, session: Session, table: Table) -> None:
        """Summon the session to its player's seat, or to an open one, or else to watch.

        A seat by correspondence is taken at once, and calls nobody from a live table. So is one
        at a rematch, for a session that can wait for the answers at the finished table.
        """
        player, current = session.player, self._tables.current(session)
        stays = session.capabilities.changes_seat and table.is_rematch_of(current)
        if table.number in player.tables:
            self._check_can_show(session, table.game, watching=False)
        elif table.match is None and (table.has_place_for(player) or OPEN in table.seats):
            index = self.check_join(session, table)
            if (stays or table.terms.correspondence) and player not in table.spectators:
                self._stop_waiting_alone(player, table.terms)
                table.origins[session.origin.site] = session.origin
                news = Info(Topic.ROSTER, f"{player.name} sits down.")
                self._roster.set_seat(table, index, Taken(player), news)
                self._lifecycle.start_if_due(table)
            elif table.seats[index] == OPEN:
                self._roster.set_seat(table, index, Reserved.for_player(player))
        else:
            self._check_may_watch(session, table)
        if stays and table.number in player.tables and table.match is None and table.challenges:
            return
        wanted = current is not None and current.live and current.number in player.tables
        if not (wanted and (current is table or table.terms.correspondence)):
            session.notify(Summoned(table))

    def watch(self, session: Session, table: Table) -> None:
        if table.number in session.player.tables:
            self.go(session, table)
            return
        self._check_may_watch(session, table)
        if session not in table.viewers:
            self._attendance.come(session, table)

    def go(self, session: Session, table: Table | None) -> None:
        """Show another of the player's own tables, or none. No seat is given up."""
        if table is None:
            self._attendance.step_away(session)
            session.left_table_at = None
        elif table.number not in session.player.tables:
            raise Refused(Cause.NOT_AT_TABLE, f"You have no seat at table {table.number}.")
        elif session not in table.viewers:
            self._check_can_show(session, table.game, watching=False)
            self._attendance.come(session, table)

    def follow(self, session: Session, table: Table) -> None:
        """Obey `Summoned`, if that is still possible."""
        player = session.player
        if table.closed or session.closed:
            return
        seated = table.number in player.tables or table.reservation(player.keys) is not None
        try:
            (self.join if seated else self.watch)(session, table)
        except Refused as refusal:
            session.inform(Topic.WARNING, refusal.message)

    def leave(self, session: Session, number: int | None = None) -> None:
        """This forfeits a live game. From a correspondence game it only steps away."""
        table, player = self._tables.require(session, number), session.player
        for own in self._tables.of(player):
            if own.live and own.match is None and own.is_rematch_of(table):
                self._attendance.leave(own, player)
        if table.number in player.tables and not (table.terms.correspondence and table.in_play):
            self._attendance.leave(table, player)
        elif session in table.viewers:
            self._attendance.step_away(session, Exit.LEFT)
        session.left_table_at = None

    def reseat(self, session: Session, index: int | None) -> None:
        """Move to another seat, or from watching to a seat, before the game starts."""
        table = self._tables.require(session)
        table.require_waiting()
        if table.number not in session.player.tables:
            self.check_may_sit(session, table.terms)
        self._attendance.move(session, table, self._find_seat(session.player, table, index))
        self._lifecycle.start_if_due(table)

    def stand(self, session: Session) -> None:
        """Give up a seat and watch, before the game starts."""
        table, _ = self._tables.require_seat(session)
        table.require_waiting()
        if table.players() == [session.player]:
            raise Refused(Cause.NOT_ALLOWED, "The last player at a table cannot stand.")
        self._attendance.move(session, table, None)

    def ready(self, session: Session) -> None:
        """See `Capabilities.needs_ready`."""
        session.ready = True
        self._lifecycle.start_if_due(self._tables.require(session))

    def check_may_sit(self, session: Session, terms: Terms, switching: bool = False) -> None:
        """One who is `switching` is to give up any table at which they wait alone."""
        self._check_can_show(session, terms.game, watching=False)
        spare = self._waiting_alone(session.player, terms) if switching else None
        self._lifecycle.check_room_for(session.player, terms, besides=spare)
        self._lifecycle.check_may_store(session.origin)

    def _sit(
        self,
        session: Session,
        table: Table,
        index: int,
        any_seat: bool = False,
        opened: bool = False,
    ) -> None:
        player = session.player
        self._stop_waiting_alone(player, table.terms)
        others = tuple(key for key in table.any_seat if key not in player.keys)
        table.any_seat = (*others, player.key) if any_seat else others
        self._attendance.sit(session, table, index, opened)
        self._lifecycle.start_if_due(table)

    def _stop_waiting_alone(self, player: Player, terms: Terms) -> None:
        if (own := self._waiting_alone(player, terms)) is not None:
            self._attendance.leave(own, player)

    def _waiting_alone(self, player: Player, terms: Terms) -> Table | None:
        """The table that stands in the way of a game on these terms, if nobody else sits there."""
        for table in () if terms.correspondence else self._tables.of(player):
            free_to_go = table.match is None and not table.arranged
            if table.live and free_to_go and table.players() == [player]:
                return table
        return None

    def _check_may_watch(self, session: Session, table: Table) -> None:
        self._check_can_show(session, table.game, watching=True)
        player, current = session.player, self._tables.current(session)
        if current and current.live and current.in_play and current.number in player.tables:
            raise Refused(Cause.AT_TABLE, f"Finish your game at table {current.number} first.")
        if table.state is State.FINISHED:
            raise Refused(Cause.NOT_IN_PLAY, "That game is over.")
        if session.returning_to != table.number:
            self._check_let_in(player, table)

    def _check_can_show(self, session: Session, game: IGame, watching: bool) -> None:
        session.require_admitted()
        if not session.client.can_show(game, watching):
            action = "show" if watching else "play"
            raise Refused(Cause.CANNOT_FOLLOW, f"Your client cannot {action} {game.title} here.")

    def _check_let_in(self, player: Player, table: Table) -> None:
        if not (table.open_to_all or table.expects(player)):
            raise Refused(Cause.TABLE_LOCKED, "That table is open only by invitation.")

    def _find_seat(
        self, player: Player, table: Table, index: int | None, name: str | None = None
    ) -> int:
        reserved = table.reservation((*player.keys, (name or player.name).lower()))
        if reserved is None:
            self._check_let_in(player, table)
            if pairing.is_unwanted_engine(table, player):
                raise Refused(Cause.NOT_ALLOWED, "An engine joins a person only by invitation.")
        if table.match is not None:
            raise Refused(Cause.TABLE_FULL, "That game has already started.")
        if index is None:
            index = table.open_seat() if reserved is None else reserved
        if index is None or not (index == reserved or isinstance(table.seat_at(index), Open)):
            raise Refused(Cause.TABLE_FULL, "That table has no such free seat.")
        return index
