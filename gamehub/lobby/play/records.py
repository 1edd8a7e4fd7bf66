"""What the hub remembers of games. Times are Unix times, unless they are said to be uptimes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from zope.interface import Interface

from gamehub.games.interface import Level, Options, Teams
from gamehub.lobby.identity.names import ERASED_NAME
from gamehub.lobby.identity.records import account_key
from gamehub.lobby.play.clocks import TimeControl, by_correspondence
from gamehub.lobby.play.results import Result


@dataclass(frozen=True, slots=True)
class SeatRecord:
    name: str
    account: int | None = None
    token_digest: str | None = None
    """The key of a guest who could be told their secret."""
    bot: Level | None = None

    @property
    def key(self) -> str | None:
        return self.token_digest if self.account is None else account_key(self.account)


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: int
    game: str
    table: int
    room: str
    private: bool
    rated: bool
    options: Options
    time_control: TimeControl | None
    seats: tuple[SeatRecord, ...]
    started: float
    locked: bool = False
    casual: bool = False
    """Its players asked that it be unrated."""
    teams: Teams = ()
    """Empty if each plays for themselves."""
    dropouts: tuple[int, ...] = ()
    """The seats that a bot has taken over, in the order in which their players went."""
    draw_offers: tuple[int, ...] = ()
    unexcused: tuple[int, ...] = ()
    """See `Table.unexcused`."""
    token: str = ""
    """Its table's."""
    arranged: str = ""
    """Its table's tag, if the hub arranged it."""

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def sides(self) -> Teams:
        return self.teams or tuple((seat,) for seat in range(len(self.seats)))

    def erasing(self, keys: Collection[str]) -> "GameRecord":
        """Without these players' names."""
        seats = (replace(s, name=ERASED_NAME) if s.key in keys else s for s in self.seats)
        return replace(self, seats=tuple(seats))


@dataclass(slots=True)
class Turn:
    """How the clock stands for the move that is still to be made."""

    spent: float = 0
    since: float | None = None
    """The uptime from which it has been running, on top of `spent`. None if it is stopped."""
    countdown: float | None = None
    """The seconds that this turn is allowed, if it is a countdown that times it."""


@dataclass(frozen=True, slots=True)
class LiveGame:
    record: GameRecord
    moves: Sequence[str]
    seconds_left: Sequence[float | None]
    """For each move, what its maker had left after it; None without a clock."""
    turn: Turn = field(default_factory=Turn)

    @property
    def runs_on(self) -> bool:
        """Its stored clock is running, and a restart does not stop it."""
        running = self.turn.since is not None and self.turn.countdown is None
        return running and by_correspondence(self.record.time_control)


@dataclass(frozen=True, slots=True)
class Damaged:
    """In place of a stored game or table that cannot be read."""

    id: int
    fault: str


@dataclass(frozen=True, slots=True)
class FinishedGame:
    record: GameRecord
    moves: Sequence[str]
    result: Result
    ended: float
    seconds_left: Sequence[float | None] = ()
    """As in `LiveGame`, but stored to a tenth. Empty without a clock, and from format 1."""


@dataclass(frozen=True, slots=True)
class Standing:
    """An account's record in rated games of one kind. A forfeit counts as a loss too."""

    name: str
    game: str
    rating: int
    wins: int
    losses: int
    ties: int
    forfeits: int
    _: KW_ONLY
    provisional: bool
    """The rating is still too unsure to earn a place on a leaderboard."""
    full_name: str = ""
    engine: bool = False


@dataclass(frozen=True, slots=True)
class PastRating:
    """An account's rating when one of its rated games began."""

    game: str
    time: float
    rating: int


class IGameStore(Interface):
    def new_game_id() -> int:
        """A number that no stored game has."""

    def save_game(record: GameRecord) -> None:
        """Queue the start of a game, or a change to its record."""

    def add_move(game_id: int, move: str, seconds_left: float | None, since: float | None) -> None:
        """Queue the next move. `since` is that of the `Turn` that follows it."""

    def set_turn(game_id: int, ply: int, turn: Turn) -> None:
        """Queue a change to the clock. Any moves past the first `ply` are taken back."""

    def finish_game(game: FinishedGame) -> None:
        """Queue the end of a game, and the ratings that follow if it is rated.

        Its list of moves is final, whatever was queued before.
        """

    def discard_game(game_id: int) -> None:
        """Queue the end of a game that never began. Nothing of it is kept."""

    def live_games(only: int | None = None) -> Sequence[LiveGame | Damaged]:
        """The games that were under way when the hub last stopped, or `only` the one of this id."""

    def finished_game(game_id: int) -> FinishedGame | None:
        """One game, private or not."""

    def ratings_before(game_id: int) -> Mapping[int, int]:
        """By account, as they were when a finished game began. Empty for one from format 1."""

    def past_ratings(account: int, games: int, include_private: bool) -> Sequence[PastRating]:
        """From the rated ones among an account's last so many games, oldest first."""

    def history(
        account: int, before: int | None, limit: int, include_private: bool
    ) -> Sequence[FinishedGame]:
        """An account's games with ids below `before`, newest first."""

    def endings(account: int | None, after: int, limit: int) -> Sequence[tuple[int, float]]:
        """The ids above `after` of an account's games, or of all, in order. Each with its end."""

    def standings(account: int) -> Sequence[Standing]:
        """One for each kind of game in which the account has a rated result."""

    def leaders(game: str, limit: int, engines: bool = False) -> Sequence[Standing]:
        """People, or engines. Best first, allowing for uncertainty, and provisional ones last."""

    def guest_played(key: str, game_id: int) -> bool:
        """Whether this private game was a guest's, who has not logged out since."""

    def forget_guest(key: str) -> None:
        """Queued."""

    def hand_over_games(guest: str, account: str) -> None:
        """Queued. `guest_played` then holds for the account's key, and not for the guest's."""

    def add_unseen_result(account: int, game_id: int) -> None:
        """Queued."""

    def unseen_results(account: int) -> Sequence[int]:
        """The ids of those games."""

    def forget_unseen_result(account: int, game_id: int) -> None:
        """Queued."""
