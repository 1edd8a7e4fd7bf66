"""What the browser sends. Each request gets one answer, in order: `Done` or `Refusal`."""

from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Struct, json

from gamehub.doors.web.protocol import faults
from gamehub.lobby import Cause, Refused, TimeControl

MAX_PATH = 16
MAX_TRIED_MOVES = 400

Id = Annotated[int, Meta(ge=0, le=2**53)]
Small = Annotated[int, Meta(ge=0, le=99)]


class _Request(Struct, frozen=True, tag=str.lower):
    pass


class Resume(Struct, frozen=True):
    """Asks what became of the requests that were in flight on this tab's last connection."""

    key: str | None = None
    """From the last `Resumed`."""
    answered: Id = 0
    """How many answers it has had under that key, not counting those to `Hello`."""
    attempt: Id = 0
    """Higher each time, so that a `Hello` that arrives late is known for one."""


class Hello(_Request, frozen=True):
    """Come in, or come back. The proofs are those from `Welcome` and `Token`."""

    name: str | None = None
    password: str | None = None
    register: bool = False
    visit: str | None = None
    session: str | None = None
    secret: str | None = None
    token: str | None = None
    heard: Id | None = None
    """The id of the last `Chat` that came through `visit`."""
    devices: tuple[str, ...] = ()
    resume: Resume | None = None


class Ping(_Request, frozen=True):
    """A page cannot see a WebSocket's own pings."""


class Say(_Request, frozen=True):
    """Chat, or a command. With no scope it is for one's table, or else one's room."""

    text: str
    scope: Literal["room", "table", "shout"] | None = None


class Enter(_Request, frozen=True):
    room: Id


class Open(_Request, frozen=True):
    game: str
    seats: list[Literal["me", "open", "easy", "medium", "hard"]]
    options: dict[str, int] = {}
    clock: TimeControl | None = None
    private: bool = False
    casual: bool = False
    any_seat: bool = False
    """The player's seat is drawn from among `me` and the open ones."""


class Proposal(_Request, frozen=True):
    """The terms of a game between people."""

    game: str
    options: dict[str, int] = {}
    clock: TimeControl | None = None
    casual: bool = False
    seats: Small | None = None
    seat: Small | None = None
    """The player's own, from 0. With none it is drawn."""


class Play(Proposal, frozen=True):
    """Take an open seat at a table whose terms fit, or open one."""


class Challenge(Proposal, frozen=True, kw_only=True):
    name: str
    private: bool = False


class Link(_Request, frozen=True):
    """Ask where an invitation link leads. It may come before `Hello`."""

    token: str


class Move(_Request, frozen=True):
    move: str
    table: Id | None = None
    ply: Id | None = None
    """The number of steps before it. It is refused if the game has any other number."""


class Why(_Request, frozen=True):
    """Why no legal move starts by pointing at these cells, at the current table."""

    path: Annotated[list[Id], Meta(min_length=1, max_length=MAX_PATH)]


class Go(_Request, frozen=True):
    """Show another of one's own tables, or none. No seat is given up."""

    table: Id | None = None


class Quit(_Request, frozen=True):
    pass


class Find(_Request, frozen=True):
    start: str


class Leaders(_Request, frozen=True):
    game: str


class History(_Request, frozen=True):
    name: str
    before: Id | None = None


class Ratings(_Request, frozen=True):
    """How an account's ratings have moved."""

    name: str


class Replay(_Request, frozen=True):
    id: Id


class Line(_Request, frozen=True):
    """A position: the first `ply` moves of a finished game, and then some others."""

    id: Id
    ply: Id
    moves: Annotated[tuple[str, ...], Meta(max_length=MAX_TRIED_MOVES)] = ()


class Analyse(Line, frozen=True):
    """What can be played there."""


class Opinion(Line, frozen=True):
    """What the bot would play there."""


class Export(_Request, frozen=True):
    """The next chunk of a file of one's own games."""

    format: str
    after: Id = 0


class Pointing(_Request, frozen=True):
    """What never changes about how a game's moves are pointed at."""

    game: str
    seats: int


class Parse(_Request, frozen=True):
    """Which of one's legal moves was typed. It is not made."""

    text: str
    table: Id | None = None


class Oversee(_Request, frozen=True):
    """For a moderator: the reports, bans and mutes."""


class Whois(_Request, frozen=True):
    name: str


class Preview(_Request, frozen=True):
    """Ask what a tournament is. It may come before `Hello`."""

    number: Id


class Tournaments(_Request, frozen=True):
    """The unfinished ones and the latest past ones; or only an account's, or only older ones."""

    name: str | None = None
    before: Id | None = None


class Follow(_Request, frozen=True):
    """Be sent one tournament's overview and chat, and the page given of each other part."""

    number: Id
    standings: Small | None = None
    pairings: Small | None = None
    round: Annotated[int, Meta(ge=1, le=999)] | None = None
    """Of the pairings. With none, whichever is the latest."""
    miniatures: Small | None = None


class Unfollow(_Request, frozen=True):
    pass


class Download(_Request, frozen=True):
    """A tournament as a file."""

    number: Id
    format: str


class Placing(_Request, frozen=True):
    number: Id


class Organise(_Request, frozen=True):
    """It has no result, so that it is never asked twice. `Organised` gives the number."""

    system: Literal["swiss", "round-robin", "arena"]
    game: str
    clock: TimeControl
    options: dict[str, int] = {}
    rounds: Id | None = None
    cycles: Id | None = None
    minutes: Id | None = None
    pause: Id | None = None
    wait: Id | None = None
    casual: bool = False
    by_invitation: bool = False
    starts_at: float | None = None
    title: str = ""


TournamentRequest = Tournaments | Follow | Unfollow | Placing | Download | Organise
Query = (
    Analyse
    | Opinion
    | Find
    | Leaders
    | History
    | Ratings
    | Replay
    | Export
    | Oversee
    | Whois
    | Pointing
    | Parse
)
Request = (
    Hello
    | Ping
    | Say
    | Enter
    | Open
    | Play
    | Challenge
    | Link
    | Move
    | Why
    | Go
    | Quit
    | Query
    | Preview
    | TournamentRequest
)

_DECODER: json.Decoder[Request] = json.Decoder(Request)


def decode(text: str) -> Request:
    try:
        return _DECODER.decode(text)
    except (DecodeError, RecursionError) as error:
        raise Refused(Cause.BAD_REQUEST, faults.describe(error)) from None
