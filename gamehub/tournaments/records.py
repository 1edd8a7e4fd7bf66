"""What the hub remembers of tournaments. Times are Unix times, unless they are said not to be."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from zope.interface import Interface

from gamehub.games.interface import Level
from gamehub.lobby import Damaged
from gamehub.tournaments.pairing import Bye, Outcome
from gamehub.tournaments.settings import Settings


class Stage(StrEnum):
    OPEN = auto()
    RUNNING = auto()
    FINISHED = auto()
    CANCELLED = auto()


class Status(StrEnum):
    INVITED = auto()
    ACTIVE = auto()
    ABSENT = auto()
    """They missed a game, and are not paired until they say that they are back."""
    WITHDRAWN = auto()
    REMOVED = auto()
    """Withdrawn by the organiser, and let back in only by invitation."""
    BARRED = auto()
    """Removed before they were in the field."""


@dataclass(slots=True)
class TournamentRecord:
    number: int
    settings: Settings
    organiser_key: str
    organiser: str
    updated: float
    """When it was made, or last had a pairing."""
    stage: Stage = Stage.OPEN
    paused: bool = False
    total_rounds: int = 0
    """Fixed at the start."""
    started: float | None = None
    ended: float | None = None
    round_due: float | None = None
    """When the pause between two rounds ends."""
    closes_at: float = 0
    """The uptime at which an arena stops pairing."""
    paused_at: float = 0
    """An uptime."""
    monrad_rounds: tuple[int, ...] = ()
    """Those in which the Monrad system stood in for the Dutch."""
    placed: bool = False
    """The placings that are stored agree with the results."""


@dataclass(eq=False, slots=True)
class Entry:
    id: int
    key: str
    """Empty for a bot."""
    name: str
    rating: int = 0
    status: Status = Status.ACTIVE
    bot: Level | None = None
    byes: tuple[int, ...] = ()
    """The rounds for which they have asked a half-point bye."""

    @property
    def in_field(self) -> bool:
        return self.status not in (Status.INVITED, Status.BARRED)

    @property
    def takes_part(self) -> bool:
        return self.status in (Status.ACTIVE, Status.ABSENT)

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE


@dataclass(frozen=True, slots=True)
class BoardRecord:
    round: int
    """From 1. Always 0 in an arena."""
    number: int
    white: int
    black: int
    outcome: Outcome | None = None
    started: bool = False
    offline: bool = False
    """It has no table, and awaits a result from the organiser."""
    game: int | None = None
    """The id of its game in the archive."""


@dataclass(frozen=True, slots=True)
class ByeRecord:
    round: int
    entry: int
    bye: Bye


@dataclass(frozen=True, slots=True)
class Placing:
    entry: int
    place: int
    points: float


@dataclass(frozen=True, slots=True)
class PastTournament:
    record: TournamentRecord
    players: int
    winners: Sequence[str]
    placing: Placing | None
    """That of the player who was asked about."""


class ITournamentStore(Interface):
    """Every write is queued."""

    def last_tournament_number() -> int:
        """The highest that has ever been stored."""

    def save_tournament(record: TournamentRecord) -> None: ...

    def delete_tournament(number: int) -> None:
        """One that never started."""

    def save_entry(number: int, entry: Entry) -> None: ...

    def delete_entry(number: int, entry: int) -> None: ...

    def save_board(number: int, board: BoardRecord) -> None: ...

    def save_bye(number: int, bye: ByeRecord) -> None: ...

    def save_placings(number: int, placings: Sequence[Placing]) -> None: ...

    def unfinished_tournaments() -> Sequence[TournamentRecord | Damaged]:
        """With the finished ones that are not `placed`."""

    def tournament(number: int) -> TournamentRecord | None: ...

    def entries(number: int) -> Sequence[Entry]: ...

    def boards(number: int, after: BoardRecord | None, limit: int) -> Sequence[BoardRecord]:
        """By round, then number."""

    def byes(number: int) -> Sequence[ByeRecord]: ...

    def past_tournaments(
        key: str | None, before: int | None, limit: int
    ) -> Sequence[PastTournament]:
        """The finished ones with numbers below `before`, highest first: a player's, or all."""
