"""What an organiser chooses, and which choices make sense."""

from dataclasses import dataclass, field, replace

from gamehub.games.interface import IGame, Options
from gamehub.lobby import DAY, Cause, Refused, Terms, TimeControl, clean
from gamehub.tournaments.pairing import System, round_robin_rounds

DEFAULT_PAUSE = 30
DEFAULT_ARENA_PAUSE = 10
DEFAULT_WAIT = 120
DEFAULT_MINUTES = 30

MAX_ROUNDS = 30
MAX_CYCLES = 4
MAX_MINUTES = 12 * 60
MAX_PAUSE = 14 * DAY
MIN_WAIT, MAX_WAIT = 10, 3600
MAX_DAYS_AHEAD = 28
MAX_TITLE_LENGTH = 60
MAX_ROUND_ROBIN_PLAYERS = 50


@dataclass(frozen=True, slots=True)
class Settings:
    """Stored as JSON under these field names. None leaves the choice to the hub."""

    system: System
    game: str
    time_control: TimeControl
    options: Options = field(default_factory=dict)
    rounds: int | None = None
    cycles: int | None = None
    """How often everyone meets everyone in a round robin."""
    minutes: int | None = None
    """The length of an arena."""
    pause: int | None = None
    """Seconds between rounds, or in an arena between one player's games."""
    wait: int = DEFAULT_WAIT
    """Seconds for which a board waits for its players."""
    casual: bool = False
    by_invitation: bool = False
    starts_at: float | None = None
    """A Unix time. Without one, it starts when its organiser says."""
    title: str = ""

    def terms(self, game: IGame) -> Terms:
        return Terms(game, self.options, self.time_control, self.casual)

    def complete(self, game: IGame, now: float) -> "Settings":
        """Check these, and fill in what does not depend on the size of the field."""
        arena = self.system is System.ARENA
        _require(2 in game.seat_counts, f"{game.title} cannot be played by two.")
        _require(not self.time_control.correspondence, "A tournament has a live clock, like 5+3.")
        _require(not arena or self.rounds is None, "An arena has minutes=N, and no rounds.")
        _require(arena or self.minutes is None, "Only an arena lasts for a number of minutes.")
        round_robin = self.system is System.ROUND_ROBIN
        _require(round_robin or self.cycles is None, "Only a round robin has cycles.")
        _require(None in (self.rounds, self.cycles), "Give the rounds or the cycles, not both.")
        max_rounds = MAX_CYCLES * MAX_ROUND_ROBIN_PLAYERS if round_robin else MAX_ROUNDS
        _require_range("rounds", self.rounds, 1, max_rounds)
        _require_range("cycles", self.cycles, 1, MAX_CYCLES)
        _require_range("minutes", self.minutes, 1, MAX_MINUTES)
        _require_range("pause", self.pause, 0, MAX_WAIT if arena else MAX_PAUSE)
        _require_range("wait", self.wait, MIN_WAIT, MAX_WAIT)
        if self.starts_at is not None:
            within = now <= self.starts_at <= now + MAX_DAYS_AHEAD * DAY
            _require(within, f"The start must be within the next {MAX_DAYS_AHEAD} days.")
        pause = DEFAULT_ARENA_PAUSE if arena else DEFAULT_PAUSE
        return replace(
            self,
            options=self.terms(game).complete().options,
            minutes=(self.minutes or DEFAULT_MINUTES) if arena else None,
            pause=pause if self.pause is None else self.pause,
            title=clean_title(self.title),
        )

    def rounds_for(self, players: int) -> int:
        """Refuses a field that cannot play the rounds asked for. An arena has none."""
        if players < 2:
            raise Refused(Cause.BAD_FIELD, "A tournament needs two players. Bots can fill it up.")
        if self.system is System.ARENA:
            return 0
        cycle = round_robin_rounds(players)
        if self.system is System.SWISS:
            if self.rounds is not None and self.rounds > cycle:
                text = f"A Swiss of {players} players has at most {cycle} rounds, "
                raise Refused(Cause.BAD_FIELD, f"{text}not {self.rounds}.")
            # Enough to leave one player unbeaten; more would soon run out of legal pairings.
            return self.rounds or (players - 1).bit_length()
        if self.rounds is not None and (self.rounds % cycle or self.rounds > MAX_CYCLES * cycle):
            text = f"A round robin of {players} players has {cycle} rounds a cycle, "
            raise Refused(Cause.BAD_FIELD, f"{text}so it cannot have {self.rounds}.")
        return self.rounds or cycle * (self.cycles or 1)


def clean_title(text: str) -> str:
    if len(title := clean(text)) > MAX_TITLE_LENGTH:
        raise Refused(Cause.TOO_LONG, f"A title has at most {MAX_TITLE_LENGTH} characters.")
    return title


def _require(condition: bool, text: str) -> None:
    if not condition:
        raise Refused(Cause.BAD_REQUEST, text)


def _require_range(name: str, value: int | None, lowest: int, highest: int) -> None:
    within = value is None or lowest <= value <= highest
    _require(within, f"The {name} must be from {lowest} to {highest}.")
