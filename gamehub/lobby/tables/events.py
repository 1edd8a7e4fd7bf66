"""What sessions and doors are told of tables.

Notices cover private tables too: a door shows a table only where `Table.visible_to` allows.
"""

from dataclasses import dataclass
from enum import Enum, auto

from gamehub.games.interface import IGame
from gamehub.lobby.events import Event, Info, Notice
from gamehub.lobby.identity.players import Player
from gamehub.lobby.play.records import FinishedGame
from gamehub.lobby.tables.table import Challenge, Snapshot, Table


class Exit(Enum):
    LEFT = auto()
    STEPPED_AWAY = auto()
    """The session has gone elsewhere. Any seat is still its player's."""
    BOOTED = auto()
    GAME_OVER = auto()
    ANNULLED = auto()
    """The table waits for players again, and `Summoned` follows."""
    TABLE_CLOSED = auto()


@dataclass(slots=True)
class Invited(Event):
    """It is sent again to each new session, for as long as it stands."""

    table: Table
    challenge: Challenge


@dataclass(slots=True)
class ChallengeEnded(Event):
    """The other side has declined or withdrawn it, or it has lapsed. The topic says which."""

    table: Table
    challenge: Challenge
    news: Info


@dataclass(slots=True)
class ChallengesChanged(Event):
    """Those that the player has sent or received may have changed."""


@dataclass(slots=True)
class Summoned(Event):
    """The session's place is at this table. The lobby moves no client unasked.

    The door calls `Seating.follow`, or else tells its player where to go.
    """

    table: Table


@dataclass(slots=True)
class Opened(Event):
    """The table that the session asked for exists. `Seated` follows."""

    table: Table


@dataclass(slots=True)
class Seated(Event):
    """The session is at this table. Unless the snapshot is waiting, show the match so far."""

    table: Table
    snapshot: Snapshot
    seat: int | None
    """None for a spectator."""
    opened: bool = False


@dataclass(slots=True)
class Unseated(Event):
    table: Table
    why: Exit
    by: str = ""


@dataclass(slots=True)
class RosterChanged(Event):
    """Who sits where has changed, perhaps the session's own seat too."""

    table: Table
    snapshot: Snapshot
    news: Info


@dataclass(slots=True)
class Configured(Event):
    """The table no longer needs its clock and options to be chosen."""

    table: Table


@dataclass(slots=True)
class TokenIssued(Event):
    """A guest's secret, with which they can come back to the game."""

    token: str


@dataclass(slots=True)
class EndedElsewhere(Event):
    """A game of the player's has ended while this session was not at its table."""

    game: FinishedGame
    rules: IGame | None


@dataclass(slots=True)
class GamesChanged(Event):
    """`Tables.games_of` the player has changed. A live move counts only away from its table."""


@dataclass(slots=True)
class TableNotice(Notice):
    table: Table


@dataclass(slots=True)
class TableOpened(TableNotice):
    snapshot: Snapshot


@dataclass(slots=True)
class TableChanged(TableNotice):
    """At most one seat differs from the last snapshot, unless their number does."""

    snapshot: Snapshot


@dataclass(slots=True)
class TableClosed(TableNotice):
    """Everyone has left it by now."""


@dataclass(slots=True)
class SpectatorCame(TableNotice):
    player: Player
    name: str


@dataclass(slots=True)
class SpectatorWent(TableNotice):
    player: Player
    name: str
