"""What the hub remembers of a correspondence table that waits for its players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from zope.interface import Interface

from gamehub.games.interface import Level, Options
from gamehub.lobby.play.clocks import TimeControl
from gamehub.lobby.play.records import Damaged


@dataclass(frozen=True, slots=True)
class WaitingSeat:
    """Open if it has no name, and reserved if it has neither an account nor a bot."""

    name: str = ""
    account: int | None = None
    bot: Level | None = None
    key: str | None = None


@dataclass(frozen=True, slots=True)
class WaitingTable:
    number: int
    game: str
    room: str
    options: Options
    time_control: TimeControl | None
    casual: bool
    private: bool
    locked: bool
    token: str
    seats: tuple[WaitingSeat, ...]
    guest_list: Mapping[str, str | None]
    """By key. Whoever has been asked to come has the name of the player who asked."""
    rematch_of: int | None
    challenged: tuple[str, ...] = ()
    """The keys of those who were asked by a challenge, and not an invitation or a rematch."""
    opened: float | None = None
    """A Unix time."""


class ITableStore(Interface):
    def waiting_tables() -> Sequence[WaitingTable | Damaged]:
        """Oldest first."""

    def set_waiting_table(number: int, table: WaitingTable | None) -> None:
        """Queued. None forgets it."""
