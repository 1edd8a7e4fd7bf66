"""Carrying out the operator's orders."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict
from twisted.internet.task import deferLater

from gamehub.lobby import (
    Applicant,
    GuestBlock,
    Lobby,
    Penalty,
    Report,
    Sanction,
    Session,
    Table,
    new_secret,
    parse_duration,
)
from gamehub.service.admin.member_orders import MemberOrders, logged
from gamehub.service.admin.messages import (
    Announce,
    CloseReport,
    Done,
    EndTable,
    Facts,
    Impose,
    Kick,
    Lift,
    Order,
    ReadReport,
    Reload,
    Reply,
    Rows,
    SetModerator,
    SetPassword,
    Show,
    Whois,
)
from gamehub.service.reloading import Reloader
from gamehub.service.status import StatusService

ROWS_PER_TICK = 250

Item = TypeVar("Item")


class SessionRow(Struct):
    name: str
    door: str
    address: str | None
    role: str
    room: str | None
    table: int | None


class TableRow(Struct):
    number: int
    game: str
    state: str
    private: bool
    moves: int
    spectators: int
    seats: list[str]


class SanctionRow(Struct):
    penalty: str
    target: str
    until: datetime | None
    reason: str


class ReportRow(Struct):
    number: int
    filed: datetime
    reporter: str
    name: str
    addresses: tuple[str, ...]
    reason: str


class OrderHandler:
    def __init__(self, lobby: Lobby, status: StatusService, reloader: Reloader) -> None:
        self.members = MemberOrders(lobby)
        self._lobby = lobby
        self._status = status
        self._reloader = reloader

    async def carry_out(self, order: Order, send: Callable[[Rows], object]) -> Reply:
        """A list goes to `send`, ahead of the reply that is returned."""
        lobby = self._lobby
        match order:
            case Show("status"):
                return Facts(self._status.status())
            case Show("who"):
                return await self._list(
                    [s for p in lobby.players.online for s in p.sessions], self._session_row, send
                )
            case Show("tables"):
                return await self._list(list(lobby.tables), _table_row, send)
            case Show("reports"):
                return await self._list(lobby.reports.waiting(None), _report_row, send)
            case Show():
                sanctions, blocks = lobby.moderation.in_force(None)
                both: list[Sanction | GuestBlock] = [*sanctions, *blocks]
                return await self._list(both, _sanction_row, send)
            case ReadReport(number):
                report = lobby.reports.get(None, number)
                return Facts(asdict(_report_row(report)) | {"lines": list(map(str, report.lines))})
            case CloseReport(number):
                lobby.reports.close(None, number)
                return Done(f"Closed report {number}.")
            case Whois(name):
                return Done(lobby.moderation.whois(None, name))
            case Announce(text):
                lobby.moderation.announce(text)
                return Done("Announced.")
            case Kick(name, reason):
                return Done(lobby.moderation.kick(None, name, reason))
            case Impose():
                return self._impose(order)
            case Lift(penalty, target):
                return Done(lobby.moderation.lift(None, Penalty(penalty), target))
            case EndTable(number):
                lobby.end_table(number)
                return logged(f"Ended table {number}.")
            case SetPassword():
                return await self._set_password(order)
            case SetModerator(name, moderator):
                lobby.accounts.set_moderator(name, moderator)
                name = lobby.accounts.get(name).name
                return logged(f"{name} is {'a' if moderator else 'not a'} moderator.")
            case Reload():
                return Done(self._reloader.reload())

    async def _list(
        self, items: Sequence[Item], row: Callable[[Item], Struct], send: Callable[[Rows], object]
    ) -> Done:
        send(Rows([]))
        for first in range(0, len(items), ROWS_PER_TICK):
            send(Rows([row(item) for item in items[first : first + ROWS_PER_TICK]]))
            await deferLater(self._lobby.clock, 0)
        return Done()

    def _impose(self, order: Impose) -> Done:
        seconds = None if order.duration is None else parse_duration(order.duration)
        lines = self._lobby.moderation.impose(
            None, Penalty(order.penalty), order.target, seconds, order.reason, order.force
        )
        return Done("\n".join(lines))

    async def _set_password(self, order: SetPassword) -> Done:
        accounts = self._lobby.accounts
        password = new_secret() if order.password is None else order.password
        if order.new_account:
            applicant = Applicant(order.name, password, order.full_name)
            await self._lobby.members.add([applicant], order.allow_look_alikes)
            done = logged(f"Made the account {order.name}.")
        else:
            account = accounts.get(order.name)
            await self._lobby.account_changes.set_password(account, password, by=None)
            done = logged(f"Reset the password of {account.name}.")
        return Done(done.message, password if order.password is None else None)

    def _session_row(self, session: Session) -> SessionRow:
        player, address = session.player, session.origin.address
        room = self._lobby.rooms.of(session)
        return SessionRow(
            player.name,
            session.capabilities.door,
            None if address is None else str(address),
            "moderator" if player.moderator else "guest" if player.account is None else "member",
            None if room is None else room.name,
            session.table_number,
        )


def _table_row(table: Table) -> TableRow:
    return TableRow(
        table.number,
        table.game.key,
        table.state,
        table.private,
        len(table.match.moves) if table.match else 0,
        len(table.spectators),
        [seat.name or "(open)" for seat in table.seats],
    )


def _sanction_row(sanction: Sanction | GuestBlock) -> SanctionRow:
    until = None if sanction.until is None else _time(sanction.until)
    if isinstance(sanction, Sanction):
        return SanctionRow(sanction.penalty, sanction.target, until, sanction.reason)
    why = f"Because of {sanction.target}"
    return SanctionRow(f"{sanction.penalty} new guests", sanction.site, until, why)


def _report_row(report: Report) -> ReportRow:
    filed = _time(report.filed)
    return ReportRow(report.id, filed, report.reporter, report.name, report.sites, report.reason)


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)
