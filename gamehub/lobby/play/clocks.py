"""Game clocks."""

from collections.abc import Callable
from dataclasses import dataclass

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.play.uptime import Timer, Uptime

DAY = 24 * 3600
MAX_SECONDS = 7 * DAY
MAX_INCREMENT = 3600
MAX_DAYS = 14
MAX_LAG_CREDIT = 0.5


@dataclass(frozen=True, slots=True)
class TimeControl:
    seconds: int
    increment: int = 0
    correspondence: bool = False
    """The time is for each move, and the game goes on while its players are offline."""

    def __post_init__(self) -> None:
        if self.correspondence:
            if self.increment or self.seconds not in range(DAY, MAX_DAYS * DAY + 1, DAY):
                raise Refused(
                    Cause.BAD_REQUEST, f"A correspondence game has 1 to {MAX_DAYS} days a move."
                )
        elif not (0 < self.seconds <= MAX_SECONDS and 0 <= self.increment <= MAX_INCREMENT):
            raise Refused(
                Cause.BAD_REQUEST,
                "A clock has between a second and a week, and adds at most an hour a move.",
            )

    @property
    def max_lag_credit(self) -> float:
        """For one move. The faster the game, the less a player could gain by feigning lag."""
        expected = self.seconds + 40 * self.increment
        return 0 if self.correspondence else min(MAX_LAG_CREDIT, 0.2 + expected / 300)

    def __str__(self) -> str:
        if self.correspondence:
            return f"{self.seconds // DAY}d"
        return f"{self.seconds / 60:.4g}+{self.increment}"


def by_correspondence(control: TimeControl | None) -> bool:
    return control is not None and control.correspondence


class GameClock:
    """The time that each seat has left. At most one seat's is running.

    A move is credited with its link's round trip. No move can come sooner than that, so the credit
    is also no more than the seat's quickest move has taken.
    """

    __slots__ = (
        "_flag",
        "_lag",
        "_max_lag",
        "_mover",
        "_since",
        "_spent",
        "_uptime",
        "banked",
        "control",
    )

    def __init__(self, uptime: Uptime, control: TimeControl, seats: int) -> None:
        self.control = control
        self.banked = [float(control.seconds)] * seats
        """What each had when this turn began."""
        self._uptime = uptime
        self._mover: int | None = None
        self._spent = 0.0
        self._since: float | None = None
        self._lag = 0.0
        self._max_lag = [control.max_lag_credit] * seats
        self._flag: Timer | None = None
        """It is kept from turn to turn, and does nothing if it falls between two."""

    @property
    def spent(self) -> float:
        """On this turn."""
        return self._spent + (0 if self._since is None else self._uptime.seconds() - self._since)

    @property
    def flagged(self) -> bool:
        return self._mover is not None and self.spent - self._lag >= self.banked[self._mover]

    def left(self, seat: int) -> float:
        return max(0.0, self.banked[seat] - (self.spent if seat == self._mover else 0))

    def begin_turn(self, seat: int | None, spent: float = 0) -> None:
        """The clock is left stopped. A seat of None has a turn that costs nobody anything."""
        self._mover, self._spent, self._lag = seat, 0 if seat is None else spent, 0
        self._since = None

    def start(self, round_trip: float, on_flag: Callable[[int], None]) -> None:
        if (seat := self._mover) is None or self._since is not None:
            return
        self._lag = min(round_trip, self._max_lag[seat])
        seconds = max(0.0, self.banked[seat] + self._lag - self._spent)
        if self._flag is None:
            slow = self.control.correspondence
            self._flag = self._uptime.call_later(seconds, self._fall, on_flag, slow=slow)
        else:
            self._flag.reset(seconds)
        self._since = self._flag.due - seconds

    def stop(self) -> None:
        self._spent, self._since = self.spent, None
        if self._flag is not None:
            self._flag.cancel()
            self._flag = None

    def end_turn(self) -> None:
        """The move has been made in time."""
        seat, spent, control = self._mover, self.spent, self.control
        if seat is not None and not control.correspondence:
            self.banked[seat] += control.increment - max(0.0, spent - self._lag)
            if self._since is not None:
                self._max_lag[seat] = min(self._max_lag[seat], spent)
        self.begin_turn(None)

    def _fall(self, on_flag: Callable[[int], None]) -> None:
        self._flag = None
        if self._mover is not None and self._since is not None:
            on_flag(self._mover)
