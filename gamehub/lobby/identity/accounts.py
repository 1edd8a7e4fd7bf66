"""Registered names and their passwords.

Anything may happen while a password is being hashed, so what was checked before is checked again.
"""

from dataclasses import replace

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from zope.interface import Interface

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus
from gamehub.lobby.identity.access import require_safe_link
from gamehub.lobby.identity.client_passwords import ClientPasswords
from gamehub.lobby.identity.devices import DeviceTokens
from gamehub.lobby.identity.failed_logins import FailedLogins
from gamehub.lobby.identity.names import (
    check_distinct,
    check_name,
    check_spelling,
    clean_full_name,
    skeleton,
)
from gamehub.lobby.identity.passwords import prepare_password, spellings
from gamehub.lobby.identity.players import Player, PlayerChanged, Welcomed
from gamehub.lobby.identity.records import Account, IIdentityStore, account_key
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Sanctions
from gamehub.lobby.limits import Limits, Origin, Throttle
from gamehub.lobby.storage import needs_storage

MAX_ALIASES = 8
OPERATOR_SITE = "operator"
"""No address is spelled so, which gives the operator a share of their own."""

_DECOY = Account(0, "", "")


class IPasswords(Interface):
    """The work is shared fairly among sites, as in `Origin.site`. Both methods are cancellable.

    When too much is waiting, they fail with `Refused` for the site that has most of it.
    """

    def hash(site: str, password: str) -> Deferred[str]:
        """A salted hash."""

    def verify(site: str, password_hash: str, password: str) -> Deferred[bool]:
        """Whether the password is the one that was hashed."""


class Accounts:
    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        events: EventBus,
        store: IIdentityStore,
        passwords: IPasswords,
        players: Registry,
        sanctions: Sanctions,
    ) -> None:
        self._limits = limits
        self._events = events
        self._store = store
        self._passwords = passwords
        self._players = players
        self._sanctions = sanctions
        self.devices = DeviceTokens(store)
        self.client_passwords = ClientPasswords(store)
        self.failed_logins = FailedLogins(clock)
        self._failures = Throttle(clock, "Too many wrong passwords.")

    def find(self, name: str) -> Account | None:
        """By its name, or a look-alike."""
        with needs_storage():
            return self._store.find_account(name)

    def owner_of(self, key: str) -> Account | None:
        with needs_storage():
            return self._store.owner_of(key)

    def get(self, name: str) -> Account:
        check_spelling(name)
        if (account := self.find(name)) is None:
            raise Refused(Cause.NO_ACCOUNT, "That name is not registered.")
        return account

    def claimed(self, origin: Origin, name: str, conceal: bool) -> Account:
        """The account that a login names, before any proof is checked.

        With `conceal`, any other name gets a decoy that no proof opens, by the same steps.
        """
        require_safe_link(origin)
        if not conceal:
            account = self.get(name)
            self._sanctions.check_not_banned(origin, account.name)
            return account
        check_spelling(name)
        return self.find(name) or _DECOY

    async def authenticate(
        self, origin: Origin, name: str, password: str, conceal: bool = False
    ) -> Account:
        """By the account's own password. See `claimed` for `conceal`."""
        with self.failed_logins.logged(origin):
            return await self._authenticate(origin, name, password, conceal)

    async def _authenticate(
        self, origin: Origin, name: str, password: str, conceal: bool
    ) -> Account:
        account = self.claimed(origin, name, conceal)
        known_device = self.devices.shown(origin, account)
        self._count_failures(origin, name, known_device, 0)
        share = origin.site if known_device is None else account_key(account.id)
        correct = await self._verify(share, account, password)
        current = self.claimed(origin, name, conceal)
        # A try counts when its verdict is given, so one that ends sooner costs and reveals nothing.
        # Past the limit even the right password is refused, so tries in parallel gain nothing.
        self._count_failures(origin, name, known_device, 0)
        if not correct or current.password_hash != account.password_hash:
            self._count_failures(origin, name, known_device, 1)
            wrong = "name or password" if conceal else "password"
            raise Refused(Cause.WRONG_PASSWORD, f"That is the wrong {wrong}.")
        self._sanctions.check_not_banned(origin, current.name)
        return current

    async def hash(self, origin: Origin | None, password: str) -> str:
        """The operator has no origin."""
        site = OPERATOR_SITE if origin is None else origin.site
        return await self._passwords.hash(site, prepare_password(password))

    def add(self, name: str, password_hash: str, player: Player | None) -> Account:
        self.check_unclaimed(name, player)
        aliases = () if player is None else player.known_as[:MAX_ALIASES]
        with needs_storage():
            return self._store.create_account(name, password_hash, aliases)

    def check_unclaimed(
        self,
        name: str,
        besides: Player | None,
        owner: Account | None = None,
        allow_look_alikes: bool = False,
    ) -> None:
        """`owner` is the account that is to have the name, if it exists already."""
        check_name(name)
        registered = [each.name for each in self.look_alikes(name, owner)]
        in_use = [each.name for each in self._players.look_alikes(name, besides)]
        check_distinct(
            name, registered, allow_look_alikes, Cause.NAME_REGISTERED, "already registered"
        )
        check_distinct(name, in_use, allow_look_alikes, Cause.NAME_IN_USE, "in use")

    def look_alikes(self, name: str, besides: Account | None) -> list[Account]:
        with needs_storage():
            accounts = self._store.look_alikes(name)
        return [each for each in accounts if besides is None or each.id != besides.id]

    def set_password_hash(self, account: Account, password_hash: str) -> None:
        current = self.get(account.name)
        if current.id != account.id:
            raise Refused(Cause.NO_ACCOUNT, "That account has been deleted.")
        self._update(replace(current, password_hash=password_hash))

    def set_moderator(self, name: str, moderator: bool) -> None:
        account = self.get(name)
        self._update(replace(account, moderator=moderator))
        if (player := self._players.by_key(account_key(account.id))) is not None:
            player.notify(Welcomed(player))

    def set_full_name(self, account: Account, text: str) -> None:
        self._update(replace(account, full_name=clean_full_name(text)))

    def set_engine(self, account: Account, engine: bool) -> None:
        self._update(replace(account, engine=engine))

    def delete(self, account: Account) -> None:
        with self._sanctions.deleting(account.name) as lifted, needs_storage():
            self._store.delete_account(account.id, lifted)

    async def _verify(self, share: str, account: Account, password: str) -> bool:
        for spelling in spellings(password):
            if account is _DECOY:
                await self._passwords.hash(share, spelling)  # As much work as verifying.
            elif await self._passwords.verify(share, account.password_hash, spelling):
                return True
        return False

    def _count_failures(self, origin: Origin, name: str, device: str | None, count: int) -> None:
        """Refuses if no failure is left to spend, even for a count of 0."""
        # Never by name alone, or a stranger could lock the owner out. The account's known devices
        # together stand in for an address, so that collecting their tokens gains little.
        group = origin.site if device is None else ("devices", skeleton(name))
        own = device or (skeleton(name), origin.site)
        self._failures.take(own, self._limits.failed_logins, origin, count)
        self._failures.take(group, self._limits.failed_logins_per_address, origin, count)

    def _update(self, account: Account) -> None:
        with needs_storage():
            self._store.update_account(account)
        if (player := self._players.by_key(account_key(account.id))) is not None:
            player.account = account
            self._events.publish(PlayerChanged(player))
