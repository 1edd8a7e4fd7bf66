"""Carrying out the operator's orders about accounts and their games."""

from collections.abc import Callable
from math import inf

from msgspec import Struct
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.logger import Logger

from gamehub.lobby import Account, Applicant, ApplicantsRefused, Lobby, Selection, account_key
from gamehub.service.admin.messages import (
    DeleteAccount,
    Done,
    ExportGames,
    Failed,
    ImportAccounts,
    ListAccounts,
    MemberOrder,
    RenameAccount,
    Reply,
    Rows,
    SetEngine,
    SetFullName,
    Text,
)

ACCOUNTS_PER_TICK = 250
MAX_IDS_SHOWN = 20

Send = Callable[[Reply], Deferred[None]]
"""Fires when the operator's end can take more."""

_log = Logger()


def logged(news: str) -> Done:
    _log.info("The operator: {news}", news=news)
    return Done(news)


class AccountRow(Struct):
    name: str
    role: str
    online: bool
    full_name: str
    engine: bool


class MemberOrders:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby

    async def carry_out(self, order: MemberOrder, send: Send) -> Reply:
        members = self._lobby.members
        match order:
            case ListAccounts():
                await send(Rows([]))
                for page in members.pages(ACCOUNTS_PER_TICK):
                    await send(Rows([self._row(account) for account in page]))
                    await deferLater(self._lobby.clock, 0)
                return Done()
            case ImportAccounts():
                return await self._import(order)
            case RenameAccount(name, new_name, allow_look_alikes):
                account = members.get(name)
                members.rename(account, new_name, allow_look_alikes)
                return logged(f"Renamed {account.name} to {new_name}.")
            case SetFullName(name, full_name):
                account = members.get(name)
                self._lobby.accounts.set_full_name(account, full_name)
                verb = "Set" if full_name.strip() else "Removed"
                return logged(f"{verb} the full name of {account.name}.")
            case SetEngine(name, engine):
                account = members.get(name)
                members.set_engine(account, engine)
                return logged(f"{account.name} is {'an' if engine else 'not an'} engine.")
            case DeleteAccount(name, erase, force):
                account = members.get(name)
                await members.delete(account, erase, force)
                erased = ", and erased its name from past games" if erase else ""
                return logged(f"Deleted the account {account.name}{erased}.")
            case ExportGames():
                return await self._export(order, send)

    async def _import(self, order: ImportAccounts) -> Reply:
        members, listed = self._lobby.members, order.members
        applicants = [Applicant(m.name, m.password, m.full_name, m.engine) for m in listed]
        try:
            if order.check_only:
                members.check(applicants, order.allow_look_alikes)
                return Done()
            await members.add(applicants, order.allow_look_alikes)
        except ApplicantsRefused as error:
            faults = [f"line {listed[n].line}: {why.message}" for n, why in error.refusals.items()]
            return Failed("No account was made.", faults)
        return logged(f"Accounts made: {len(applicants)}.")

    async def _export(self, order: ExportGames, send: Send) -> Reply:
        selection = Selection(
            order.format,
            None if order.player is None else self._lobby.members.get(order.player).id,
            -inf if order.since is None else order.since,
            inf if order.until is None else order.until,
        )
        after: int | None = 0
        written, other_format, unreadable = 0, 0, list[int]()
        while after is not None:
            chunk = await self._lobby.bulk_export.chunk(selection, after)
            await send(Text(chunk.text))
            after = chunk.after
            written += chunk.written
            other_format += chunk.other_format
            unreadable += chunk.unreadable
        news = f"Games written: {written}."
        if other_format:
            news += f" Left out, since they have no {order.format} form: {other_format}."
        if unreadable:
            ids = ", ".join(map(str, unreadable[:MAX_IDS_SHOWN]))
            return Failed(f"{news} Could not be read or replayed: {len(unreadable)} ({ids}).")
        return Done(news)

    def _row(self, account: Account) -> AccountRow:
        players = self._lobby.players
        return AccountRow(
            account.name,
            "moderator" if account.moderator else "member",
            players.by_key(account_key(account.id)) in players.online,
            account.full_name,
            account.engine,
        )
