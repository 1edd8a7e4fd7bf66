"""What the browser is sent of tournaments.

A frame is shared, and may be read long after it was made. So it gives moments by the hub's
monotonic clock, which `Following.now` relates to the reader's own.
"""

from collections.abc import Sequence

from msgspec import Struct

from gamehub.doors.web.protocol.messages import ChatRow, Clocks, Message, TimeControl
from gamehub.games.interface import Board, Options
from gamehub.tournaments.pairing import Bye, Outcome, System, TieBreak
from gamehub.tournaments.records import Stage, Status
from gamehub.tournaments.tournament import Awaiting


class TournamentRow(Struct):
    number: int
    name: str
    system: System
    game: str
    clock: TimeControl
    options: Options
    rounds: int | None
    minutes: int | None
    casual: bool
    by_invitation: bool
    organiser: str
    stage: Stage
    paused: bool
    starts: float | None
    """The Unix time at which it started, or is set to."""
    ended: float | None
    players: int
    round: int


class PastRow(Struct):
    summary: TournamentRow
    winners: Sequence[str]
    place: int | None
    """That of the account which was asked about."""
    points: float | None


class ProposalRow(Struct):
    label: str
    names: Sequence[str]
    outcome: Outcome
    seat: int
    """Of the organiser's opponent, who has to agree."""
    moves: int
    """It stands while this many have been made at the board's table."""


class EntryRow(Struct):
    number: int
    name: str
    status: Status
    byes: Sequence[int]
    pairs_again: bool
    """Whether there is still a game to enter or come back for."""
    proposals: Sequence[ProposalRow]


class Deadline(Struct):
    awaiting: Awaiting
    at: float


class PodiumRow(Struct):
    place: int
    name: str
    points: float


class ScoreCell(Struct, omit_defaults=True):
    points: float | None
    opponent: int | None = None
    """Their line in the standings, from 1."""
    white: bool = False
    played: bool = False
    bye: Bye | None = None


class StandingRow(Struct):
    line: int
    place: int
    name: str
    rating: int
    status: Status
    bot: bool
    engine: bool
    offline: bool
    """They are due to be paired, and have no connection."""
    points: float
    tie_breaks: Sequence[float]
    cells: Sequence[ScoreCell]


class Awaited(Struct):
    seat: int
    at: float | None
    """When they forfeit, if there is a limit."""


class BoardRow(Struct):
    label: str
    names: Sequence[str]
    outcome: Outcome | None
    table: int | None
    started: bool
    offline: bool
    game_id: int | None
    paused: bool
    moved: bool
    awaited: Sequence[Awaited]


class ByeRow(Struct):
    name: str
    points: float


class Glimpse(Struct):
    """A game as a spectator saw it at one moment."""

    board: Board
    scores: Sequence[int]
    turn: int | None
    clocks: Clocks | None
    at: float


class Miniature(Struct):
    pairing: BoardRow
    position: Glimpse | None


class Following(Struct):
    now: float
    own_page: int | None
    """Of the standings."""
    chat: Sequence[ChatRow] | None
    """None if this connection was following that tournament already."""


class Placing(Struct):
    place: int | None
    players: int
    paused: bool
    seconds_left: float | None
    """Until an arena stops pairing."""


class Listing(Struct):
    unfinished: Sequence[TournamentRow]
    past: Sequence[PastRow]
    older: int | None


class File(Struct):
    name: str
    text: str


class Featured(Message):
    """The first few unfinished tournaments, for the lobby."""

    tournaments: Sequence[TournamentRow]
    total: int


class Entries(Message):
    """The player's own, in unfinished tournaments."""

    entries: Sequence[EntryRow]


class Organised(Message):
    number: int


class Overview(Message):
    summary: TournamentRow
    cycles: int | None
    pause: int
    invited: int
    offline: int
    playing: int
    waiting: int
    """The boards whose game has not started, or is paused."""
    monrad_rounds: Sequence[int]
    deadline: Deadline | None
    podium: Sequence[PodiumRow]
    formats: Sequence[str]
    proposals: Sequence[ProposalRow]


class Standings(Message):
    number: int
    page: int
    pages: int
    tie_breaks: Sequence[TieBreak]
    rows: Sequence[StandingRow]


class Pairings(Message):
    number: int
    page: int
    pages: int
    round: int
    boards: Sequence[BoardRow]
    byes: Sequence[ByeRow]


class Miniatures(Message):
    number: int
    page: int
    pages: int
    boards: Sequence[Miniature]


class TournamentChat(Message):
    number: int
    line: ChatRow
