"""The operator's care of accounts: making many at once, renaming and deleting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.accounts import Accounts
from gamehub.lobby.identity.names import ERASED_NAME, check_distinct, clean_full_name, skeleton
from gamehub.lobby.identity.passwords import prepare_password
from gamehub.lobby.identity.players import Player
from gamehub.lobby.identity.records import (
    Account,
    IMemberStore,
    NewAccount,
    account_key,
    is_account_key,
)
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Sanctions
from gamehub.lobby.identity.sessions import Sessions
from gamehub.lobby.play.archive import Archive
from gamehub.lobby.rooms.ignores import Ignores
from gamehub.lobby.storage import GroupCommit, StoreError, needs_storage
from gamehub.lobby.tables.account_seats import AccountSeats

MAX_APPLICANTS = 2000
"""They are checked and stored in one tick, so that nobody can take a name in between."""


@dataclass(frozen=True, slots=True)
class Applicant:
    name: str
    password: str
    full_name: str = ""
    engine: bool = False


class ApplicantsRefused(Refused):
    def __init__(self, refusals: dict[int, Refused]) -> None:
        first = next(iter(refusals.values()))
        super().__init__(first.cause, first.message)
        self.refusals = refusals
        """By place in the list."""


class Members:
    def __init__(
        self,
        clock: IReactorTime,
        store: IMemberStore,
        commit: GroupCommit,
        players: Registry,
        sessions: Sessions,
        accounts: Accounts,
        sanctions: Sanctions,
        ignores: Ignores,
        seats: AccountSeats,
        archive: Archive,
    ) -> None:
        self._clock = clock
        self._store = store
        self._commit = commit
        self._players = players
        self._sessions = sessions
        self._accounts = accounts
        self._sanctions = sanctions
        self._ignores = ignores
        self._seats = seats
        self._archive = archive

    def pages(self, size: int) -> Iterator[Sequence[Account]]:
        """In order of name. Each page is read when it is asked for."""
        after = ""
        with needs_storage():
            while page := self._store.accounts(after, size):
                yield page
                after = page[-1].name

    def get(self, name: str) -> Account:
        """A look-alike will not do, so that a slip of the finger cannot delete someone else."""
        account = self._accounts.get(name)
        if account.name.lower() != name.lower():
            raise Refused(Cause.NO_ACCOUNT, f"{name} is not registered, but {account.name} is.")
        return account

    async def add(self, applicants: Sequence[Applicant], allow_look_alikes: bool = False) -> None:
        """All or none. No policy or limit binds the operator."""
        self.check(applicants, allow_look_alikes)
        accounts = []
        for each in applicants:  # One at a time, so that players' logins take turns with them.
            password_hash = await self._accounts.hash(None, each.password)
            full_name = clean_full_name(each.full_name)
            accounts.append(NewAccount(each.name, password_hash, full_name, each.engine))
        self.check(applicants, allow_look_alikes)
        with needs_storage():
            self._store.create_accounts(accounts)

    def rename(self, account: Account, name: str, allow_look_alikes: bool = False) -> None:
        key = account_key(account.id)
        player = self._players.by_key(key)
        self._accounts.check_unclaimed(name, player, account, allow_look_alikes)
        if player is not None:
            for listener in self._sessions.listeners:
                try:
                    listener.check_may_switch(player)
                except Refused as refusal:
                    text = f"{account.name} is in a live game. Try again when it is over."
                    raise Refused(refusal.cause, text) from None
        with self._sanctions.renaming(account.name, name) as (lifted, imposed), needs_storage():
            self._store.rename_account(account.id, name, lifted, imposed)
        self._ignores.rename(key, name)
        self._seats.rename_reservations(key, name)
        for listener in self._sessions.listeners:
            listener.account_renamed(key, name)
        if player is not None:
            player.account = replace(account, name=name)
            self._sessions.rename(player, name)

    def set_engine(self, account: Account, engine: bool) -> None:
        """A game in play stays rated or unrated, as it began."""
        self._accounts.set_engine(account, engine)
        if (player := self._players.by_key(account_key(account.id))) is not None:
            self._seats.refresh(player)

    async def delete(self, account: Account, erase: bool = False, force: bool = False) -> None:
        """With `force`, its games in play are void.

        The account goes last, so an erasure that was cut short can be asked for again.
        """
        self._remove(account, force)
        if erase:
            await self._erase(account)
            self._remove(account, force)  # They may have logged in meanwhile.
        self._accounts.delete(account)

    def check(self, applicants: Sequence[Applicant], allow_look_alikes: bool) -> None:
        """Refuses as `add` would now."""
        if len(applicants) > MAX_APPLICANTS:
            raise Refused(Cause.TOO_LONG, f"At most {MAX_APPLICANTS} accounts are made at a time.")
        refusals: dict[int, Refused] = {}
        earlier: dict[str, list[str]] = {}
        for place, each in enumerate(applicants):
            similar = earlier.setdefault(skeleton(each.name), [])
            try:
                self._accounts.check_unclaimed(each.name, None, None, allow_look_alikes)
                check_distinct(
                    each.name, similar, allow_look_alikes, Cause.NAME_REGISTERED, "already listed"
                )
                prepare_password(each.password)
                clean_full_name(each.full_name)
            except Refused as refusal:
                refusals[place] = refusal
            similar.append(each.name)
        if refusals:
            raise ApplicantsRefused(refusals)

    def _remove(self, account: Account, force: bool) -> None:
        """From every table and every door."""
        self._seats.restore_games(account)
        key = account_key(account.id)
        player = self._players.by_key(key) or Player(key, account.name, account)
        self._flush()
        if (games := self._seats.games_in_play(player)) and not force:
            where = ", ".join(f"table {number}" for number in games)
            text = f"{account.name} is playing at {where}. With --force those games are void."
            raise Refused(Cause.IN_PLAY, text)
        for listener in self._sessions.listeners:
            listener.account_closing(key)
        self._flush()
        self._seats.void_games(player)
        self._flush()
        self._seats.clear(player)
        reason = Refused(Cause.LOGGED_OUT, "Your account is deleted.")
        self._sessions.dismiss(player.all_sessions, reason)
        self._flush()

    async def _erase(self, account: Account) -> None:
        """Also from what they did as the guest who registered it."""
        as_guest = (alias for alias in account.aliases if not is_account_key(alias))
        keys = {account_key(account.id), *as_guest}
        after: int | None = 0
        with needs_storage():
            while after is not None:
                await deferLater(self._clock, 0)
                after = self._store.erase_from_games(keys, after)
            self._store.erase_from_chat(keys)
        self._archive.erase_from_aborted(keys)
        for key in keys:
            self._ignores.forget(key)
            for listener in self._sessions.listeners:
                listener.account_renamed(key, ERASED_NAME)
        self._flush()

    def _flush(self) -> None:
        """A game is not over until its result is stored."""
        self._commit.flush()
        if self._commit.failing:
            with needs_storage():
                raise StoreError("the last commit failed")
