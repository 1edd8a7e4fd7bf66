"""What the hub remembers of an account's chat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from zope.interface import Interface


@dataclass(frozen=True, slots=True)
class Letter:
    """A private message that is kept for an account that was offline."""

    sender: str
    sender_key: str
    text: str
    sent: float
    """A Unix time."""


class IChatStore(Interface):
    def letters(account_id: int) -> Sequence[Letter]:
        """Oldest first."""

    def add_letter(account_id: int, letter: Letter) -> None:
        """Keep it until `clear_letters`."""

    def clear_letters(account_id: int) -> None:
        """They have been delivered."""

    def ignores(account_id: int) -> Mapping[str, str]:
        """Names by key."""

    def set_ignores(account_id: int, ignores: Mapping[str, str]) -> None:
        """Replaces those that it had."""
