"""What players can change at the table where they sit."""

from dataclasses import replace

from gamehub.games.interface import Level, Options
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Info, Topic
from gamehub.lobby.identity.players import Session
from gamehub.lobby.play.bots import DEFAULT_LEVEL
from gamehub.lobby.play.clocks import TimeControl
from gamehub.lobby.rooms.chat import Chat
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import Exit
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.seats import Bot, Open, Reserved, Taken, named
from gamehub.lobby.tables.table import Table
from gamehub.lobby.text import clean


class Hosting:
    def __init__(
        self,
        chat: Chat,
        tables: Tables,
        roster: Roster,
        attendance: Attendance,
        lifecycle: Lifecycle,
    ) -> None:
        self._chat = chat
        self._tables = tables
        self._roster = roster
        self._attendance = attendance
        self._lifecycle = lifecycle

    def configure(
        self,
        session: Session,
        time_control: TimeControl | None = None,
        options: Options | None = None,
    ) -> None:
        """Choose the clock and options of a table that was opened without them."""
        table, _ = self._tables.require_seat(session)
        if not table.needs_setup or session.player is not table.owner:
            raise Refused(Cause.NOT_ALLOWED, "The clock and options are not yours to choose.")
        chosen = replace(table.terms, options=options or {}, time_control=time_control)
        table.terms = chosen.complete()
        self._lifecycle.finish_setup(table)

    def lock(self, session: Session, locked: bool) -> None:
        table, _ = self._tables.require_seat(session)
        table.require_unarranged()
        if table.locked != locked:
            table.locked = locked
            _store_access(table)
            self._tables.changed(table)
            action = "locks" if locked else "unlocks"
            table.inform(Topic.LOCK, f"{session.player.name} {action} the table.")

    def add_bot(self, session: Session, level: Level = DEFAULT_LEVEL) -> None:
        table, _ = self._tables.require_seat(session)
        table.require_waiting()
        if (index := table.open_seat()) is None:
            raise Refused(Cause.TABLE_FULL, "The table has no open seat.")
        self._change_seat(table, index, Bot(level))
        self._lifecycle.start_if_due(table)

    def start(self, session: Session) -> None:
        """Start with those present. Bots make their number up to one that the game allows."""
        table, _ = self._tables.require_seat(session)
        table.require_waiting()
        filled = [seat for seat in table.seats if isinstance(seat, Taken | Bot)]
        counts = table.game.seat_counts
        if len(filled) < counts[0]:
            raise Refused(
                Cause.NOT_ALLOWED,
                f"{table.game.title} needs {counts[0]} players. Wait for more, or add a bot.",
            )
        missing = min(count for count in counts if count >= len(filled)) - len(filled)
        self._lifecycle.check_seats(filled + [Bot(DEFAULT_LEVEL)] * missing)
        empty = [n for n, seat in enumerate(table.seats) if isinstance(seat, Open | Reserved)]
        for index in empty[:missing]:
            self._change_seat(table, index, Bot(DEFAULT_LEVEL))
        if empty[missing:]:
            table.seats = tuple(seat for seat in table.seats if isinstance(seat, Taken | Bot))
            self._tables.changed(table, Info(Topic.ROSTER, "The empty seats are taken away."))
        table.starts_when_full = True
        if table.needs_setup:
            self._lifecycle.finish_setup(table)
        else:
            self._lifecycle.start_if_due(table)

    def describe(self, session: Session, table: Table, text: str) -> None:
        _require_owner(session, table)
        text = clean(text)
        self._chat.check_may_speak(session)
        if text != table.description:
            table.description = text
            self._tables.changed(table)

    def set_seat(
        self, session: Session, table: Table, index: int, seat: Open | Reserved | Bot
    ) -> None:
        _require_owner(session, table)
        table.require_waiting()
        if isinstance(present := table.seat_at(index), Taken):
            raise Refused(Cause.BAD_SEAT, f"{present.name} is sitting there.")
        if seat == present or (isinstance(present, Bot) and seat == Bot(present.level)):
            return
        if isinstance(seat, Reserved):  # The name is shown to others.
            self._chat.check_may_speak(session)
        self._change_seat(table, index, seat)
        self._lifecycle.start_if_due(table)

    def boot(self, session: Session, table: Table, name: str) -> None:
        _require_owner(session, table)
        people = (*table.players(), *table.spectators)
        target = next((each for each in people if each.name.lower() == name.lower()), None)
        if target is None:
            raise Refused(Cause.NO_PLAYER, "Nobody of that name is at this table.")
        if table.in_play and table.seat_of(target) is not None:
            raise Refused(Cause.IN_PLAY, "A player cannot be booted from a game in play.")
        self._tables.renew_token(table)
        _store_access(table)
        self._attendance.leave(table, target, Exit.BOOTED, session.player.name)

    def _change_seat(self, table: Table, index: int, plan: Open | Reserved | Bot) -> None:
        others = table.seats[:index] + table.seats[index + 1 :]
        self._lifecycle.check_seats((*others, plan))
        seat = named(plan, others)
        news = {
            Bot: f"{seat.name} sits down.",
            Reserved: f"Seat {index + 1} is reserved for {seat.name}.",
            Open: f"Seat {index + 1} is open.",
        }
        self._roster.set_seat(table, index, seat, Info(Topic.ROSTER, news[type(plan)]))


def _store_access(table: Table) -> None:
    if table.match is not None and table.in_play:
        table.match.revise(replace(table.match.record, locked=table.locked, token=table.token))


def _require_owner(session: Session, table: Table) -> None:
    table.require_unarranged()
    if session.player is not table.owner and not session.moderator:
        raise Refused(Cause.NOT_ALLOWED, "Only the table's owner can do that.")
