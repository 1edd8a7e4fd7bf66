"""A tournament as it stands. Doors read these; only this package writes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from gamehub.games.interface import CHANCE, IGame
from gamehub.lobby import Cause, Player, Refused, Said, Session, Skill, Table, Timer, Topic
from gamehub.tournaments.pairing import (
    Arena,
    Bye,
    Crosstable,
    Entrant,
    Outcome,
    Pairing,
    Round,
    Standing,
    Steps,
    System,
    at_once,
    standings_in_steps,
)
from gamehub.tournaments.records import (
    BoardRecord,
    ByeRecord,
    Entry,
    Stage,
    Status,
    TournamentRecord,
)
from gamehub.tournaments.settings import Settings

PODIUM = 3
FIRST_RATING = Skill().rating


class Awaiting(StrEnum):
    """What happens when a countdown runs out."""

    START = auto()
    ROUND = auto()
    END = auto()
    """An arena stops pairing."""
    PLAYERS = auto()
    """It cannot be paired, and ends unless someone comes back."""


@dataclass(frozen=True, slots=True)
class Countdown:
    awaiting: Awaiting
    timer: Timer


@dataclass(eq=False, slots=True)
class Board:
    record: BoardRecord
    """The latest that was queued in the store."""
    white: Entry
    black: Entry
    outcome: Outcome | None = None
    """The latest that has been stored, and so may be shown."""
    table: Table | None = None
    deadline: Timer | None = None
    """For its players to sit down."""
    due: float = 0
    """The uptime before which nobody forfeits by not starting to play."""

    @property
    def label(self) -> str:
        """Its round and number, as in PGN."""
        record = self.record
        return f"{record.round}.{record.number}" if record.round else str(record.number)

    @property
    def entries(self) -> tuple[Entry, Entry]:
        return self.white, self.black

    @property
    def decided(self) -> bool:
        return self.record.outcome is not None

    @property
    def moved(self) -> bool:
        """A move has been made at its table."""
        match = None if self.table is None else self.table.match
        return match is not None and any(seat != CHANCE for seat in match.state.movers)

    @property
    def moves(self) -> int:
        """At its table, those of chance included."""
        match = None if self.table is None else self.table.match
        return 0 if match is None else len(match.state.movers)

    def seat_of(self, player: Player) -> int | None:
        return next((n for n, entry in enumerate(self.entries) if entry.key in player.keys), None)

    def pairing(self) -> Pairing:
        return Pairing(self.white.id, self.black.id, self.outcome)


@dataclass(frozen=True, slots=True)
class Proposal:
    """A result that an organiser gives their own board, for their opponent to agree to."""

    board: Board
    outcome: Outcome
    seat: int
    """The opponent's."""
    moves: int

    @property
    def stands(self) -> bool:
        """A move ends it, or the opponent could play on, and take a draw once they are losing."""
        return self.moves == self.board.moves


@dataclass(slots=True)
class PairedRound:
    boards: list[Board] = field(default_factory=list)
    byes: dict[int, Bye] = field(default_factory=dict)
    """By entry."""
    cached: Round | None = None

    def value(self) -> Round:
        if self.cached is None:
            self.cached = Round(tuple(board.pairing() for board in self.boards), dict(self.byes))
        return self.cached


class Tournament:
    def __init__(self, record: TournamentRecord) -> None:
        self.record = record
        self.number = record.number
        self.entries: dict[int, Entry] = {}
        """By id. Those who are only invited or barred are here too."""
        self.by_key: dict[str, Entry] = {}
        self.players: dict[Entry, Player] = {}
        """The people of the field, until it is over."""
        self.rounds: list[PairedRound] = []
        self.boards: dict[str, Board] = {}
        """By label, in order."""
        self.playing: dict[Entry, Board] = {}
        """Those whose board has no outcome yet."""
        self.proposals: dict[Board, Proposal] = {}
        """They are not stored. A move causes no notice, so some may no longer stand."""
        self.free_at: dict[Entry, float] = {}
        """In an arena, the uptime from which each may be paired again."""
        self.countdown: Countdown | None = None
        self.arena = Arena() if self.settings.system is System.ARENA else None
        self.chat: list[Said] = []
        self.withheld: set[int] = set()
        """The serials of lines by those since banned or muted, which only a report may show."""
        self.followers: dict[Session, None] = {}
        self.last_entry = 0
        self.site = ""
        """The address that it was organised from, until the hub restarts."""
        self._standings: list[Standing] | None = None

    @property
    def settings(self) -> Settings:
        return self.record.settings

    @property
    def stage(self) -> Stage:
        return self.record.stage

    @property
    def over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CANCELLED)

    @property
    def pairs_again(self) -> bool:
        if self.stage is not Stage.RUNNING:
            return not self.over
        if self.arena is not None:
            return self.record.closes_at > 0
        return len(self.rounds) < self.record.total_rounds

    @property
    def name(self) -> str:
        return self.settings.title or f"Tournament {self.number}"

    def field(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.in_field]

    def count(self, status: Status) -> int:
        return sum(entry.status is status for entry in self.entries.values())

    def entry_of(self, player: Player) -> Entry | None:
        return self.by_key.get(player.key)

    def undecided(self) -> list[Board]:
        return list(dict.fromkeys(self.playing.values()))

    def current_boards(self) -> Sequence[Board]:
        """The latest round's, or those that an arena is playing."""
        return self.rounds[-1].boards if self.rounds else self.undecided()

    def open_proposals(self) -> list[Proposal]:
        return [proposal for proposal in self.proposals.values() if proposal.stands]

    def proposal_on(self, board: Board) -> Proposal | None:
        proposal = self.proposals.get(board)
        return proposal if proposal is not None and proposal.stands else None

    def crosstable(self) -> Crosstable:
        """Not for an arena."""
        rounds = tuple(each.value() for each in self.rounds)
        entrants = tuple(map(_entrant, self.field()))
        return Crosstable(self.settings.system, entrants, self.record.total_rounds, rounds)

    def standings(self) -> Sequence[Standing]:
        """As of the last `StandingsChanged`, or later. Each row has its line of the crosstable."""
        return at_once(self.recount()) if self._standings is None else self._standings

    def recount(self) -> Steps[Sequence[Standing]]:
        """Of the results as they are at its first step."""
        if self.arena is None:
            self._standings = yield from standings_in_steps(self.crosstable())
        else:
            self._standings = self.arena.standings()
        return self._standings

    def podium(self) -> list[Standing]:
        rows = self.standings() if self.record.placed else ()
        return [row for row in rows if row.place <= PODIUM and row.points]

    def may_direct(self, session: Session) -> bool:
        return session.player.key == self.record.organiser_key or session.moderator

    def get_board(self, label: str) -> Board:
        if (board := self.boards.get(label)) is None:
            raise Refused(Cause.NO_TABLE, "There is no such board. The pairings have their labels.")
        return board

    def require_unfinished(self) -> None:
        if self.over:
            raise Refused(Cause.NOT_IN_PLAY, f"Tournament {self.number} is over.")

    def require_director(self, session: Session) -> None:
        if not self.may_direct(session):
            raise Refused(Cause.NOT_ALLOWED, "Only its organiser or a moderator can do that.")

    def inform(self, player: Player | Session | None, topic: Topic, text: str) -> None:
        if player is not None:
            player.inform(topic, f"Tournament {self.number}: {text}")

    def forget_standings(self) -> None:
        self._standings = None

    def put_entry(self, entry: Entry) -> None:
        """A new one, or one that has changed."""
        self.entries[entry.id] = entry
        self.last_entry = max(self.last_entry, entry.id)
        if entry.key:
            self.by_key[entry.key] = entry
        if self.arena is not None and entry.in_field:
            self.arena.enter(_entrant(entry))

    def drop_entry(self, entry: Entry) -> None:
        del self.entries[entry.id]
        self.by_key.pop(entry.key, None)
        if entry.in_field:
            self._rebuild_arena()

    def add_board(self, record: BoardRecord) -> Board:
        board = Board(record, self.entries[record.white], self.entries[record.black])
        self.boards[board.label] = board
        if record.round:
            self._round(record.round).boards.append(board)
        if record.outcome is None:
            self.playing.update(dict.fromkeys(board.entries, board))
        else:
            self.set_outcome(board, record.outcome)
        return board

    def add_bye(self, record: ByeRecord) -> None:
        self._round(record.round).byes[record.entry] = record.bye

    def set_outcome(self, board: Board, outcome: Outcome) -> None:
        before, board.outcome = board.outcome, outcome
        for entry in board.entries:
            if self.playing.get(entry) is board:
                del self.playing[entry]
        if self.arena is None:
            self.rounds[board.record.round - 1].cached = None
        elif before is None:
            self.arena.record(board.pairing())
        else:
            self._rebuild_arena()

    def _round(self, number: int) -> PairedRound:
        while len(self.rounds) < number:
            self.rounds.append(PairedRound())
        self.rounds[number - 1].cached = None
        return self.rounds[number - 1]

    def _rebuild_arena(self) -> None:
        if self.arena is not None:
            self.arena = Arena(map(_entrant, self.field()), self._finished_games())

    def _finished_games(self) -> Iterator[Pairing]:
        return (board.pairing() for board in self.boards.values() if board.outcome is not None)


def can_play(player: Player, game: IGame) -> bool:
    return any(session.client.can_show(game, False) for session in player.sessions)


def _entrant(entry: Entry) -> Entrant:
    """A guest or a bot has no rating, and counts as a newcomer."""
    return Entrant(entry.id, entry.name, entry.rating or FIRST_RATING, withdrawn=not entry.active)
