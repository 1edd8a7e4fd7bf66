"""What the hub remembers of people. Times are Unix times."""

from collections.abc import Sequence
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


def account_key(account_id: int) -> str:
    """See `Player.key`. No name and no guest's key has a colon."""
    return f"account:{account_id}"


def is_account_key(key: str) -> bool:
    return ":" in key


class Penalty(StrEnum):
    BAN = "ban"
    MUTE = "mute"


@dataclass(frozen=True, slots=True)
class Sanction:
    penalty: Penalty
    target: str
    """A name, or a network in CIDR form."""
    until: float | None
    reason: str
    guest: str | None = None
    """The key of the guest who had the name, whom it follows under any other."""


class IIdentityStore(Interface):
    def new_guest_number() -> int:
        """Counts from 1 and never repeats, across restarts too. Works on a failing disk."""

    def find_account(name: str) -> Account | None:
        """The account with this name or a look-alike of it."""

    def account(account_id: int) -> Account | None:
        """None if it has been deleted."""

    def create_account(name: str, password_hash: str, aliases: tuple[str, ...] = ()) -> Account:
        """The caller has checked that `find_account` finds none."""

    def update_account(account: Account) -> None:
        """Store its password hash and whether it moderates."""

    def delete_account(account_id: int) -> None:
        """All that it owns goes too. Its games stay in its opponents' history."""

    def signing_key() -> bytes:
        """A secret that outlasts restarts, and is in no backup."""

    def revoked_logins(now: float) -> Sequence[str]:
        """Those whose tokens could still be good."""

    def revoke_login(login: str, now: float, until: float) -> None:
        """Queued. Also forgets the logins whose tokens have expired by now."""

    def sanctions() -> Sequence[Sanction]:
        """All of them, expired or not."""

    def add_sanction(sanction: Sanction) -> None:
        """Replaces one with the same penalty and target."""

    def remove_sanction(sanction: Sanction) -> None:
        """Removes the one with the same penalty and target."""
