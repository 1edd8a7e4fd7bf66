"""What the browser is sent. A message's ``type`` is the name of its class, in lower case."""

from collections.abc import Sequence

from msgspec import UNSET, Raw, Struct, UnsetType

from gamehub.games.interface import Board, CompoundMove, Option, Options, Outcome, Reach, Remark
from gamehub.lobby import Cause, Scope, Standing, Topic


class GameKind(Struct):
    key: str
    title: str
    description: str
    seats: Sequence[int]
    options: Sequence[Option]
    has_rules: bool
    has_tutorial: bool


class RoomRow(Struct):
    name: str
    description: str
    game: str | None


class DoorRow(Struct):
    door: str
    port: int
    tls: bool
    local: bool


class PlayerRow(Struct, omit_defaults=True):
    name: str
    door: str
    account: bool = False
    table: int | None = None
    full_name: str = ""
    engine: bool = False


class RatingRow(Struct, omit_defaults=True):
    rating: int
    provisional: bool
    change: int | None = None


class SeatRow(Struct, omit_defaults=True):
    kind: str
    name: str
    away: bool = False
    full_name: str = ""
    rating: RatingRow | None = None
    engine: bool = False


class TimeControl(Struct, omit_defaults=True):
    seconds: int
    increment: int
    correspondence: bool = False


class TableRow(Struct, omit_defaults=True):
    number: int
    game: str
    state: str
    seats: Sequence[SeatRow]
    clock: TimeControl | None
    options: Options
    description: str
    locked: bool
    private: bool
    casual: bool = False
    rated: bool = False
    unanswered: bool = False
    arranged: bool = False
    """The hub has seated it for a tournament, so it cannot be changed, nor its game aborted."""


class TournamentGame(Struct):
    number: int
    name: str
    round: int
    """0 in an arena."""
    board: int


class OwnGame(Struct):
    table: TableRow
    your_move: bool
    seconds_left: int | None
    """For the player to move, in a correspondence game."""
    clocks: "Clocks | None"
    """In a live game."""


class ChallengeRow(Struct):
    kind: str
    sender: str
    recipient: str
    table: TableRow
    seat: int | None
    """The one that is held for the recipient. With none, they are asked to watch."""


class LinkRow(Struct):
    """Where an invitation link leads."""

    game: str
    state: str
    players: Sequence[str]
    clock: TimeControl | None
    seat_open: bool


class ChatRow(Struct):
    id: int
    speaker: str
    text: str
    action: bool


class ResultRow(Struct):
    verdict: str
    winners: Sequence[int]
    text: str


class GameRow(Struct):
    id: int
    game: str
    names: Sequence[str]
    accounts: Sequence[int | None]
    dropouts: Sequence[int]
    result: ResultRow
    ended: float
    rated: bool
    private: bool


class Clocks(Struct):
    left: Sequence[float]
    running: int | None


class Countdown(Struct):
    """Any move ends it."""

    seat: int
    seconds: float
    reason: str


class Hold(Struct):
    """A seat whose player is away, and for how much longer it is held."""

    seat: int
    seconds: float


class Step(Struct, omit_defaults=True):
    """A move, and what it did."""

    seat: int
    """`CHANCE` for a deal or a roll."""
    label: str
    path: Sequence[int]
    changes: Sequence[tuple[int, str]]
    scores: Sequence[int] = ()
    highlights: Sequence[int] = ()
    remark: Remark | None = None


class Gestures(Struct):
    reach: Sequence[Reach]
    """By seat: the premoves to offer."""
    compound_moves: Sequence[CompoundMove]


class Message(Struct, tag=str.lower):
    pass


class Done(Message, omit_defaults=True):
    result: object = None


class Refusal(Message):
    cause: Cause
    text: str


class Working(Message):
    """The next answer is taking the hub some time, so its lateness is not the link's fault."""


class Resumed(Struct):
    key: str
    answers: Sequence[Done | Refusal | None] | None
    """Those that were missed, with None for one that had a result. No other request was served.

    None if the hub cannot say. The count of answers then starts again.
    """


class Bye(Message):
    cause: Cause
    text: str
    come_back: bool


class Hub(Message):
    name: str
    motd: str
    guests: bool
    registration: bool
    needs_tls: bool
    """No password or login token is taken over this link, so none must be sent."""
    proxied: bool
    commands: Sequence[str]
    """So that the page can hold back a mistyped one, which may have a password."""
    games: Sequence[GameKind]
    rooms: Sequence[RoomRow]
    doors: Sequence[DoorRow]
    text_bytes: int
    """The limit on a line of chat or a command, in UTF-8."""


class Welcome(Message):
    name: str
    room: int
    visit: str
    session: str | None
    secret: str | None
    device: str | None
    switched: bool
    moderator: bool


class Token(Message):
    token: str


class Chat(Message):
    id: int
    scope: Scope
    speaker: str
    text: str
    action: bool
    """The text tells what the speaker does, after `/me`."""


class Info(Message):
    topic: Topic
    text: str


class Invitation(Message):
    table: int
    game: str
    by: str


class Challenges(Message):
    """All that stand, oldest first."""

    received: Sequence[ChallengeRow]
    sent: Sequence[ChallengeRow]


class Recent(Message):
    """What was said in a room before this tab came to it."""

    room: int
    lines: Sequence[ChatRow]


class Census(Message):
    players: int
    rooms: Sequence[tuple[int, int]]
    """The players and the public tables in each."""


class People(Message):
    players: Sequence[PlayerRow]
    more: bool


class Tables(Message):
    tables: Sequence[TableRow]
    more: bool


class Games(Message):
    """The player's unfinished tables, those that await their move first."""

    games: Sequence[OwnGame]


class Ended(Message):
    """A game of the player's has ended while this tab was not at its table."""

    game: GameRow


class Arrived(Message):
    table: int
    seat: int | None
    invitation: str | None
    """The table's token, for those who are seated."""
    tournament: TournamentGame | UnsetType = UNSET


class Left(Message):
    reason: str


class Table(Message):
    table: TableRow
    watchers: int
    names: Sequence[str] = ()
    """Of those who began the game."""
    turn: int | None = None
    clocks: Clocks | None = None
    paused: bool = False
    rated: bool = False
    draw_offers: Sequence[int] = ()
    takeback: Sequence[int] | UnsetType = UNSET
    countdown: Countdown | UnsetType = UNSET
    holds: Sequence[Hold] | UnsetType = UNSET
    dropouts: Sequence[int] | UnsetType = UNSET
    result: ResultRow | None = None
    game_id: int | None = None


class Game(Message):
    """The opening position, and an encoded `Step` for each move since."""

    board: Board
    scores: Sequence[int]
    steps: Sequence[Raw]


class Moved(Message):
    step: Raw
    turn: int | None
    clocks: Clocks | None


class Choices(Message):
    """Each legal move, with the cells to point at. Only the player to move has any."""

    moves: dict[str, Sequence[int]]


class Lifted(Message):
    cell: int | None


class Profile(Struct):
    name: str
    account: int
    standings: Sequence[Standing]
    games: Sequence[GameRow]
    older: int | None
    full_name: str
    formats: Sequence[str]
    """Those of `Export`, if the profile is one's own."""
    engine: bool


class GamesChunk(Struct):
    text: str
    after: int | None
    """What to ask for next. None at the end."""
    written: int
    missing: int


class ReportRow(Struct):
    id: int
    name: str
    text: str
    lines: Sequence[str]


class SanctionRow(Struct):
    penalty: str
    target: str
    text: str


class Moderation(Struct):
    reports: Sequence[ReportRow]
    more_reports: bool
    sanctions: Sequence[SanctionRow]
    more_sanctions: bool


class Recording(Struct):
    summary: GameRow
    game: Game
    download: str | None
    extension: str | None
    full_names: Sequence[str]
    analysable: bool
    engines: Sequence[bool]


class Continuations(Struct):
    step: Raw | None
    """The one that led to the position."""
    turn: int | None
    choices: dict[str, Sequence[int]]
    outcome: Outcome | None


class Advice(Struct):
    move: str
    label: str
    path: Sequence[int]
