"""What a game is to the rest of the hub.

Seats count from 0, and seat 0 moves first. A move is a short word of printable ASCII in the
game's own notation. Moves are stored as they are, so a released notation never changes.
"""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any

from zope.interface import Attribute, Interface

Options = Mapping[str, int]
Teams = tuple[tuple[int, ...], ...]
Reach = Mapping[str, Mapping[int, Sequence[int]]]
"""By a piece's letter, and then by the cell that it stands on: some other cells."""

CHANCE = -1
"""In place of a seat, when the next move is drawn by lot. See `IChance`."""


class IllegalMove(Exception):
    """The message is a sentence for the player, and never repeats what they sent."""


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Option:
    """A whole number that whoever opens a table may choose."""

    name: str
    default: int
    lowest: int
    highest: int


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[int, ...]
    """Empty for a draw."""
    reason: str
    """A few lower-case words, such as "checkmate". It is stored, and programs read it as a code."""


@dataclass(frozen=True, slots=True)
class Board:
    """A position as a grid. Cell ``y * width + x`` counts from seat 0's lower left corner."""

    width: int
    height: int
    cells: Sequence[str]
    """A letter for each piece, and "" for an empty cell."""


class Termination(StrEnum):
    """The kinds of ending, as the PGN standard names them."""

    NORMAL = "normal"
    TIME_FORFEIT = "time forfeit"
    ABANDONED = "abandoned"
    RULES_INFRACTION = "rules infraction"
    ADJUDICATION = "adjudication"
    UNTERMINATED = "unterminated"


@dataclass(frozen=True, slots=True)
class Timing:
    seconds: int
    increment: int
    per_move: bool
    """The seconds are for each move, and not for the whole game."""
    seconds_left: Sequence[float | None]
    """For each move, what its maker had left after it. Empty if that was not kept."""


@dataclass(frozen=True, slots=True)
class Details:
    """What the hub knows of a finished game, beyond its moves and its outcome."""

    rated: bool
    ratings: Sequence[int | None]
    """By seat, when the game began. None for a guest or a bot, or if it was not kept."""
    timing: Timing | None
    termination: Termination
    summary: str
    """How it ended, as a sentence."""
    full_names: Sequence[str] = ()
    """By seat, and empty where there is none. One line in any script: escape it for your format."""
    engines: Sequence[bool] = ()
    """By seat, whether the account is one that a program plays."""
    event: str = ""
    """The name of its tournament, if it is exported with one. Escape this too."""
    round: str = ""


@dataclass(frozen=True, slots=True)
class Remark:
    """Something that the players should know, and that the board does not show."""

    code: str
    """A lower-case word for programs, such as "pass"."""
    text: str
    seat: int | None = None
    """The seat that it is about, whose player is told `own_text` instead.

    The browser shows such a remark until that seat has moved, and any other until the next move.
    """
    own_text: str = ""

    def text_for(self, seat: int | None) -> str:
        return self.own_text if seat is not None and seat == self.seat else self.text


@dataclass(frozen=True, slots=True)
class Diagram:
    """A position, given by the moves that lead to it, so that it cannot break the rules."""

    caption: str
    moves: str = ""
    """From the opening position, with spaces between."""
    shows: str | None = None
    """The legal moves that start with this text are marked: "" for all, and None for none."""
    seats: int | None = None
    """By default, the fewest."""
    options: Options = field(default_factory=dict)
    """Those that differ from their defaults."""


@dataclass(frozen=True, slots=True)
class Section:
    """A part of a game's rules. The text is plain, and complete without the diagrams."""

    title: str
    paragraphs: Sequence[str]
    diagrams: Sequence[Diagram] = ()


@dataclass(frozen=True, slots=True)
class Exercise:
    """One move for the learner to find, in a guided game."""

    title: str
    lead_in: str
    """The moves that are made for both sides since the last exercise, with spaces between."""
    task: str
    answer: str
    comment: str
    """On the answer, once it is made."""


@dataclass(frozen=True, slots=True)
class CompoundMove:
    """A move of more than one piece, such as castling."""

    move: str
    piece: str
    """It is this move only while this piece stands at the start of the path."""
    path: tuple[int, ...]
    """A second way to point at it."""
    changes: Sequence[tuple[int, str]]
    """Each cell that it changes, and what then stands there."""


class IPosition(Interface):
    """A game under way."""

    turn: int = Attribute("The seat to move. A seat that must pass is skipped.")
    outcome: Outcome | None = Attribute("Set by the move that ends the game.")
    scores: Sequence[int] = Attribute("Points by seat; empty in a game that keeps none.")

    def legal_moves() -> Sequence[str]:
        """Every move that `check` returns unchanged; none once the game is over."""

    def check(move: str) -> str:
        """Return the usual spelling of any text that is a legal move, or raise `IllegalMove`."""

    def play(move: str) -> None:
        """Make a move that `check` has returned for this position."""

    def board() -> Board:
        """What stands where."""

    def path(move: str) -> tuple[int, ...]:
        """The cells that a player points at, in order, to make this legal move."""

    def describe(move: str) -> str:
        """This legal move as a move list shows it."""

    def can_win(seat: int) -> bool:
        """False only if no legal moves, however bad, could make the seat a winner.

        It then draws when its opponent runs out of time or stays away. If in doubt, say True.
        """


class IChance(Interface):
    """A position in which `turn` is sometimes `CHANCE`."""

    def draw(random: Random) -> str:
        """The move that chance makes now. It is stored and played like any other."""


class IHidden(Interface):
    """A position of which not everyone may see everything.

    Each seat, and the spectators, get a position of their own, on which only what they observe is
    played. Nothing else reaches a door or a bot. It must keep the true `turn`, `scores` and
    `outcome`, and have the true legal moves when its own seat is to move.
    """

    def observe(move: str, seat: int | None) -> str:
        """This legal move as a seat, or a spectator, sees it, with anything that it reveals.

        `play`, `path` and `describe` must take what this returns.
        """

    def sample(random: Random) -> IPosition:
        """A whole position that agrees with all that was observed, for a bot to think about."""


class ITakebacks(Interface):
    """A position that says which moves can be taken back.

    Without this any can, unless the position has chance or hidden information: then none can.
    """

    def can_take_back(move: str) -> bool:
        """Whether this legal move, once made, could be undone without anyone knowing too much."""


class IObjections(Interface):
    """A position that can say what is wrong with a move that is pointed at, and not typed."""

    def objection_at(path: Sequence[int]) -> str | None:
        """Why no legal move's path starts with these cells; None if there is nothing to say.

        The game is not over, there is at least one cell, and all are on the board.
        """


class IRemarks(Interface):
    """A position that sometimes calls for a word to the players."""

    def remark() -> Remark | None:
        """On the last move, or on how the game now stands. It is asked after every move."""


class IHighlights(Interface):
    """A position in which some cells deserve the eye, such as a winning line."""

    def highlights() -> Sequence[int]:
        """It is asked after every move that a browser is shown."""


class ITeams(Interface):
    """A game whose seats win and lose together."""

    def teams(seats: int) -> Teams:
        """Each seat is in just one."""


class IPointing(Interface):
    """A game whose pieces can be premoved in the browser."""

    compound_moves: Sequence[CompoundMove] = Attribute("Empty in most games.")

    def reach(seats: int, seat: int) -> Reach:
        """Where each piece might go in any position, from each cell on which it is this seat's."""


class IEndings(Interface):
    """A game whose reasons for an ending need more words, for a newcomer."""

    endings: Mapping[str, str] = Attribute('By reason, a clause such as "no move is legal".')


class IPenalties(Interface):
    """A game whose points count against a player.

    Its `scores` are below zero, so that the highest is still the best. People read them unsigned.
    """


class IRuleOfThumb(Interface):
    """A game in which a random move can be ruinous, as a bid of 13 is."""

    def usual_move(position: Any) -> str:
        """A sound legal move, found with no search. It is made for a bot that fails to answer."""


class IRules(Interface):
    """A game that carries its rules, for `/rules` and the browser."""

    rules: Sequence[Section] = Attribute("In the order in which a newcomer needs them.")


class ITutorial(Interface):
    """A game with a guided first game. The learner has seat 0, on the default terms."""

    tutorial: Sequence[Exercise] = Attribute("Together they are one game, from its opening.")


class IOptionCheck(Interface):
    """A game some of whose options, though each within its range, do not go together."""

    def objection_to(options: Options) -> str | None:
        """Why no new table may have these. `start` must still take them, for stored games."""


class IGame(Interface):
    """A kind of game, found as a Twisted plugin."""

    key: str = Attribute("One lower-case word, for commands, config and the store.")
    title: str = Attribute("The game's name, and that of its default room.")
    description: str = Attribute("One sentence.")
    seat_counts: tuple[int, ...] = Attribute("The numbers of players allowed, lowest first.")
    options: tuple[Option, ...] = Attribute("What can be chosen for a table.")

    def start(seats: int, options: Options) -> IPosition:
        """The opening position. Every option is given, and within its range."""


class IExporter(Interface):
    """A game that has a file format of its own."""

    extension: str = Attribute("Without the dot.")
    media_type: str = Attribute("For downloads.")

    def export(
        names: Sequence[str],
        moves: Sequence[str],
        outcome: Outcome | None,
        site: str,
        started: float,
    ) -> Generator[None, None, str]:
        """Yields after each move, so that the hub can do other work, and returns the file's text.

        A game has no outcome if void or unfinished; `started` is a Unix time.
        """


class IDetailedExporter(IExporter):
    """An exporter whose format has room for clocks and ratings."""

    def export(
        names: Sequence[str],
        moves: Sequence[str],
        outcome: Outcome | None,
        site: str,
        started: float,
        details: Details | None = None,
    ) -> Generator[None, None, str]:
        """As `IExporter.export`. The hub always gives the details."""


def options_for(game: IGame, chosen: Options) -> dict[str, int]:
    """Each of the options that the game has now: as chosen, or else its default."""
    return {option.name: chosen.get(option.name, option.default) for option in game.options}


def teams_of(game: IGame, seats: int) -> Teams:
    """In most games each seat is a team of one."""
    teamed = ITeams(game, None)
    return tuple((seat,) for seat in range(seats)) if teamed is None else teamed.teams(seats)
