"""Registered names and their passwords.

Anything may happen while a password is being hashed, so what was checked before is checked again.
"""

from dataclasses import replace

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from zope.interface import Interface

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus
from gamehub.lobby.identity.names import check_name, check_spelling
from gamehub.lobby.identity.players import Player, PlayerChanged
from gamehub.lobby.identity.records import Account, IIdentityStore, account_key
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Sanctions
from gamehub.lobby.limits import Limits, Origin, Throttle
from gamehub.lobby.storage import needs_storage
from gamehub.lobby.text import one_line

MAX_PASSWORD_LENGTH = 128
MAX_ALIASES = 8
OPERATOR_SITE = "operator"
"""No address is spelled so, which gives the operator a share of their own."""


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
        self._failures = Throttle(clock, "Too many wrong passwords.")

    def find(self, name: str) -> Account | None:
        """By its name, or a look-alike."""
        with needs_storage():
            return self._store.find_account(name)

    def get(self, name: str) -> Account:
        check_spelling(name)
        if (account := self.find(name)) is None:
            raise Refused(Cause.NO_ACCOUNT, "That name is not registered.")
        return account

    async def authenticate(self, origin: Origin, name: str, password: str) -> Account:
        account = self.get(name)
        self._sanctions.check_not_banned(origin, name)
        self._count_failures(origin, account, 0)
        correct = await self._passwords.verify(
            origin.site, account.password_hash, one_line(password)
        )
        current = self.get(name)
        # A try counts when its verdict is given, so one that ends sooner costs and reveals nothing.
        # Past the limit even the right password is refused, so tries in parallel gain nothing.
        self._count_failures(origin, account, 0)
        if not correct or current.password_hash != account.password_hash:
            self._count_failures(origin, account, 1)
            raise Refused(Cause.WRONG_PASSWORD, "That is the wrong password.")
        self._sanctions.check_not_banned(origin, name)
        return current

    async def create(self, name: str, password: str) -> Account:
        """For the operator, whom no policy or limit binds."""
        return self.add(name, await self.hash(None, password), None)

    async def hash(self, origin: Origin | None, password: str) -> str:
        """The operator has no origin."""
        check_password(password)
        site = OPERATOR_SITE if origin is None else origin.site
        return await self._passwords.hash(site, password)

    def add(self, name: str, password_hash: str, player: Player | None) -> Account:
        self.check_unclaimed(name, player)
        aliases = () if player is None else player.known_as[:MAX_ALIASES]
        with needs_storage():
            return self._store.create_account(name, password_hash, aliases)

    def check_unclaimed(self, name: str, besides: Player | None) -> None:
        check_name(name)
        if self.find(name) is not None:
            raise Refused(
                Cause.NAME_REGISTERED, "That name, or one like it, is already registered."
            )
        if self._players.look_alikes(name, besides):
            raise Refused(Cause.NAME_IN_USE, "Someone is using that name, or one like it.")

    def set_password_hash(self, account: Account, password_hash: str) -> None:
        current = self.get(account.name)
        if current.id != account.id:
            raise Refused(Cause.NO_ACCOUNT, "That account has been deleted.")
        self._update(replace(current, password_hash=password_hash))

    def set_moderator(self, name: str, moderator: bool) -> None:
        self._update(replace(self.get(name), moderator=moderator))

    def delete(self, account: Account) -> None:
        with needs_storage():
            self._store.delete_account(account.id)

    def _count_failures(self, origin: Origin, account: Account, count: int) -> None:
        """Refuses if no failure is left to spend, even for a count of 0."""
        # By account and address together, so that a stranger cannot lock the owner out.
        self._failures.take((account.id, origin.site), self._limits.failed_logins, origin, count)
        self._failures.take(origin.site, self._limits.failed_logins_per_address, origin, count)

    def _update(self, account: Account) -> None:
        with needs_storage():
            self._store.update_account(account)
        if (player := self._players.by_key(account_key(account.id))) is not None:
            player.account = account
            self._events.publish(PlayerChanged(player))


def check_password(password: str) -> None:
    # It must be possible to type it as one word of a command, on any door.
    if len(password) > MAX_PASSWORD_LENGTH or one_line(password).split() != [password]:
        raise Refused(
            Cause.BAD_PASSWORD,
            f"A password is 1 to {MAX_PASSWORD_LENGTH} characters, without spaces.",
        )
