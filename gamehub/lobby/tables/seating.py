"""Where a session may go, and where its player may sit."""

from twisted.internet.interfaces import IReactorTime

from gamehub.games.interface import IGame
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.limits import Allowance, Limits
from gamehub.lobby.rooms.rooms import Rooms
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import Exit, Opened
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.seats import OPEN, Open, Reserved, claims_of
from gamehub.lobby.tables.table import State, Table, TablePlan, Terms


class Seating:
    """A session that goes to a table steps away from the one that it was at."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        rooms: Rooms,
        tables: Tables,
        attendance: Attendance,
        lifecycle: Lifecycle,
    ) -> None:
        self._limits = limits
        self._rooms = rooms
        self._tables = tables
        self._attendance = attendance
        self._lifecycle = lifecycle
        self._openings = Allowance(clock, "You are opening tables too fast.")

    def open(self, session: Session, plan: TablePlan) -> Table:
        """Open a table, and sit in the seat that is reserved for the player or the first open."""
        self.check_may_sit(session, plan.terms)
        claims = claims_of(session.player)
        seats = list(enumerate(plan.seats))
        own = [n for n, seat in seats if isinstance(seat, Reserved) and seat.claim in claims]
        own += [n for n, seat in seats if isinstance(seat, Open)]
        if not own:
            raise Refused(Cause.BAD_SEAT, "The table has no seat for you.")
        table = self.open_unseated(session, plan)
        session.notify(Opened(table))
        self._attendance.sit(session, table, own[0], opened=True)
        self._lifecycle.start_if_due(table)
        return table

    def open_unseated(self, session: Session, plan: TablePlan) -> Table:
        """Open a table at a player's request, without seating them."""
        self._lifecycle.check(plan)
        rates = self._limits.new_tables, self._limits.new_tables_per_address
        self._openings.take(session.player.key, session.origin, *rates)
        return self._lifecycle.open(plan, self._rooms.of(session))

    def play(self, session: Session, plan: TablePlan) -> Table:
        """Take the oldest open seat that suits the plan, or else open a table."""
        self._lifecycle.check(plan)
        wanted = next((n for n, seat in enumerate(plan.seats) if isinstance(seat, Reserved)), None)
        for table in self._tables.waiting(plan.terms.game):
            index = table.open_seat() if wanted is None else wanted
            free = index is not None and table.seats[index : index + 1] == (OPEN,)
            if free and _suits(table, plan, session):
                self.join(session, table, index)
                return table
        return self.open(session, plan)

    def join(self, session: Session, table: Table, index: int | None = None) -> None:
        """Take a seat. If the player has one there already, the session goes to it."""
        if table.number in session.player.tables:
            self.go(session, table)
        else:
            self._attendance.sit(session, table, self.check_join(session, table, index))
            self._lifecycle.start_if_due(table)

    def check_join(
        self, session: Session, table: Table, index: int | None = None, name: str | None = None
    ) -> int:
        """Returns the seat that they would get, under their own name or this one."""
        self.check_may_sit(session, table.terms)
        return self._find_seat(session.player, table, index, name)

    def watch(self, session: Session, table: Table) -> None:
        player = session.player
        if table.number in player.tables:
            self.go(session, table)
            return
        self._check_can_show(session, table.game, watching=True)
        current = self._tables.current(session)
        if current is not None and current.live and current.number in player.tables:
            raise Refused(Cause.AT_TABLE, f"You are playing at table {current.number}.")
        if table.state is State.FINISHED:
            raise Refused(Cause.NOT_IN_PLAY, "That game is over.")
        if session.returning_to != table.number:
            self._check_let_in(player, table)
        if current is not table:
            self._attendance.come(session, table)

    def go(self, session: Session, table: Table | None) -> None:
        """Show another of the player's own tables, or none. No seat is given up."""
        if table is None:
            self._attendance.step_away(session)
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
        if table.number in player.tables and not (table.terms.correspondence and table.in_play):
            self._attendance.leave(table, player)
        elif session in table.viewers:
            self._attendance.step_away(session, Exit.LEFT)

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

    def check_may_sit(self, session: Session, terms: Terms) -> None:
        self._check_can_show(session, terms.game, watching=False)
        self._lifecycle.check_room_for(session.player, terms)
        self._lifecycle.check_may_store(session.origin)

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
        if table.match is not None:
            raise Refused(Cause.TABLE_FULL, "That game has already started.")
        if index is None:
            index = table.open_seat() if reserved is None else reserved
        if index is None or not (index == reserved or isinstance(table.seat_at(index), Open)):
            raise Refused(Cause.TABLE_FULL, "That table has no such free seat.")
        return index


def _suits(table: Table, plan: TablePlan, session: Session) -> bool:
    """The clock is the one asked for, or none. A size or an option that is left out can be any."""
    offered, asked, player = table.terms, plan.terms, session.player
    never_rated = player.account is None or session.capabilities.casual_only
    return (
        table.open_to_all
        and not (asked.private or table.needs_setup)
        and offered.time_control == asked.time_control
        and (offered.casual == asked.casual or (offered.casual and never_rated))
        and asked.options.items() <= offered.options.items()
        and (len(table.seats) == len(plan.seats) or not plan.sized)
        and table.number not in player.tables
        and len(table.present()) == len(table.players())
    )
