"""What the hub remembers of people. Times are Unix times."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from zope.interface import Interface


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    """Never reused, even after the account is deleted."""
    name: str
    password_hash: str
    moderator: bool = False
    aliases: tuple[str, ...] = ()
    """The `Player.known_as` of whoever registered it."""
    full_name: str = ""
    """In any script, or empty. It identifies nobody, and may hold any punctuation."""
    engine: bool = False
    """A program plays it. Engines are paired, rated and ranked apart from people."""


@dataclass(frozen=True, slots=True)
class NewAccount:
    name: str
    password_hash: str
    full_name: str
    engine: bool = False


@dataclass(frozen=True, slots=True)
class Rating:
    points: int
    provisional: bool


def account_key(account_id: int) -> str:
    """See `Player.key`. No name and no guest's key has a colon."""
    return f"account:{account_id}"


def account_id_of(key: str) -> int:
    return int(key.partition(":")[2])


def is_account_key(key: str) -> bool:
    return ":" in key


class Penalty(StrEnum):
    BAN = "ban"
    MUTE = "mute"


@dataclass(frozen=True, slots=True)
class Sanction:
    penalty: Penalty
    target: str
    """A name, a network in CIDR form, or a reported guest as ``NAME#NUMBER``, which is no name."""
    until: float | None
    reason: str
    guests: tuple[str, ...] = ()
    """The keys of the guests whom it covered, and follows under any name."""


@dataclass(frozen=True, slots=True)
class GuestBlock:
    """Keeps new guests from a sanctioned guest's address out or silent. Nobody there registers."""

    penalty: Penalty
    site: str
    target: str
    """The name that was sanctioned."""
    until: float
    spared: frozenset[str]
    """The keys, or lower-case names, of those who were there already."""


class IMemberStore(Interface):
    def accounts(after: str, limit: int) -> Sequence[Account]:
        """Those whose names sort after this one, in any case."""

    def create_accounts(accounts: Sequence[NewAccount]) -> None:
        """All or none. The caller has checked that the names are free."""

    def rename_account(
        account_id: int, name: str, lifted: Sequence[Sanction], imposed: Sequence[Sanction]
    ) -> None:
        """Also in its letters, for those who ignore it, and in its sanctions: all or none."""

    def erase_from_games(keys: Collection[str], after: int) -> int | None:
        """Blank these players' names in the next few finished games with ids above `after`.

        Returns where to go on from, or None at the end.
        """

    def erase_from_chat(keys: Collection[str]) -> None:
        """Delete the letters from these players, and every ignore of them."""


class IIdentityStore(Interface):
    def new_guest_number() -> int:
        """Counts from 1 and never repeats, across restarts too. Works on a failing disk."""

    def find_account(name: str) -> Account | None:
        """The first of `look_alikes`."""

    def look_alikes(name: str) -> Sequence[Account]:
        """The account with this name, and then those with one like it, oldest first."""

    def account(account_id: int) -> Account | None:
        """None if it has been deleted."""

    def owner_of(key: str) -> Account | None:
        """The account that has this `Player.key`, or that the guest who had it went on to make."""

    def create_account(name: str, password_hash: str, aliases: tuple[str, ...] = ()) -> Account:
        """The caller has checked that `find_account` finds none."""

    def update_account(account: Account) -> None:
        """Store its password hash, its full name, and whether it moderates or is an engine."""

    def delete_account(account_id: int, lifted: Sequence[Sanction] = ()) -> None:
        """All that it owns goes too, as do `lifted`. Its games stay in its opponents' history."""

    def client_password(account_id: int) -> str | None:
        """The digest of its password for old clients, if it has one."""

    def set_client_password(account_id: int, digest: str | None) -> None:
        """None removes it."""

    def signing_key() -> bytes:
        """A secret that outlasts restarts, and is in no backup."""

    def revoked_logins(now: float) -> Sequence[str]:
        """Those whose tokens could still be good."""

    def revoke_login(login: str, now: float, until: float) -> None:
        """Queued. Also forgets the logins whose tokens have expired by now."""

    def guest_blocks() -> Sequence[GuestBlock]:
        """All of them, expired or not."""

    def add_guest_block(block: GuestBlock) -> None:
        """Replaces one with the same penalty, site and target."""

    def remove_guest_block(block: GuestBlock) -> None:
        """Removes the one with the same penalty, site and target."""

    def sanctions() -> Sequence[Sanction]:
        """All of them, expired or not."""

    def add_sanction(sanction: Sanction) -> None:
        """Replaces one with the same penalty and target."""

    def remove_sanction(sanction: Sanction) -> None:
        """Removes the one with the same penalty and target."""
