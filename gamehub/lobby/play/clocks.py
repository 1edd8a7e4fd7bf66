"""Game clocks."""

from collections.abc import Callable
from dataclasses import dataclass

from twisted.internet.interfaces import IDelayedCall

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.play.uptime import Uptime

DAY = 24 * 3600
MAX_SECONDS = 7 * DAY
MAX_INCREMENT = 3600
MAX_DAYS = 14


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

    def __str__(self) -> str:
        if self.correspondence:
            return f"{self.seconds // DAY}d"
        return f"{self.seconds / 60:.4g}+{self.increment}"


def by_correspondence(control: TimeControl | None) -> bool:
    return control is not None and control.correspondence


class GameClock:
    """The time that each seat has left. At most one seat's is running."""

    __slots__ = ("_flag", "_mover", "_since", "_spent", "_uptime", "banked", "control")

    def __init__(self, uptime: Uptime, control: TimeControl, seats: int) -> None:
        self.control = control
        self.banked = [float(control.seconds)] * seats
        """What each had when this turn began."""
        self._uptime = uptime
        self._mover: int | None = None
        self._spent = 0.0
        self._since: float | None = None
        self._flag: IDelayedCall | None = None

    @property
    def spent(self) -> float:
        """On this turn."""
        return self._spent + (0 if self._since is None else self._uptime.seconds() - self._since)

    def left(self, seat: int) -> float:
        return max(0.0, self.banked[seat] - (self.spent if seat == self._mover else 0))

    def begin_turn(self, seat: int | None, spent: float = 0) -> None:
        """The clock is left stopped. A seat of None has a turn that costs nobody anything."""
        self.stop()
        self._mover, self._spent = seat, 0 if seat is None else spent

    def start(self, on_flag: Callable[[int], None]) -> None:
        if self._mover is not None and self._since is None:
            self._flag = self._uptime.call_later(self.left(self._mover), on_flag, self._mover)
            self._since = self._uptime.seconds()

    def stop(self) -> None:
        self._spent, self._since = self.spent, None
        if self._flag is not None and self._flag.active():
            self._flag.cancel()
        self._flag = None

    def end_turn(self) -> None:
        """The move has been made in time."""
        self.stop()
        control = self.control
        if self._mover is not None and not control.correspondence:
            self.banked[self._mover] += control.increment - self._spent
        self._mover, self._spent = None, 0
