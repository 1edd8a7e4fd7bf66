"""The time allowed for a move that no clock times: a first move, or one that is claimed."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from gamehub.lobby.events import Event
from gamehub.lobby.play.records import Turn
from gamehub.lobby.play.results import Reason
from gamehub.lobby.play.uptime import Timer, Uptime

FIRST_MOVE_SECONDS = 30
ARRANGED_FIRST_MOVE_SECONDS = 60
"""Longer, since its players did not choose the moment, and lose by missing it."""


@dataclass(slots=True)
class Countdown(Event):
    """The seat must move before the timer runs out. Any move ends it."""

    name: str
    seat: int
    reason: Reason
    """`NO_FIRST_MOVE` aborts the game, and `ABANDONED` loses it."""
    timer: Timer
    first_move: bool = False


@dataclass(slots=True)
class CountdownStopped(Event):
    """No first move is due until another `Countdown`."""


class Countdowns:
    """Those of one match. A turn has at most one, which goes on from where it was interrupted."""

    __slots__ = ("_uptime", "first_moves_due", "left", "running")

    def __init__(self, uptime: Uptime) -> None:
        self.running: Countdown | None = None
        self.left: float | None = None
        """The seconds of one that has been interrupted on this turn."""
        self.first_moves_due = 0.0
        """An uptime. In an arranged game, none is due before it."""
        self._uptime = uptime

    @property
    def start_allowance(self) -> float:
        return max(0, self.first_moves_due - self._uptime.seconds())

    def for_first_move(self, arranged: bool) -> tuple[float, Reason] | None:
        """The seconds that it is allowed, and the reason for missing it. None if it is not due."""
        if not arranged:
            return FIRST_MOVE_SECONDS, Reason.NO_FIRST_MOVE
        seconds = max(self.start_allowance, ARRANGED_FIRST_MOVE_SECONDS)
        return (seconds, Reason.ABANDONED) if seconds < inf else None

    def start(
        self,
        name: str,
        seat: int,
        seconds: float,
        reason: Reason,
        on_expiry: Callable[[int, Reason], None],
        first_move: bool,
    ) -> Countdown:
        seconds = seconds if self.left is None else max(0.0, self.left)
        timer = self._uptime.call_later(seconds, on_expiry, seat, reason)
        self.running = Countdown(name, seat, reason, timer, first_move)
        return self.running

    def interrupt(self) -> None:
        if self.running is not None:
            self.left = self.running.timer.left
            self.running.timer.cancel()
            self.running = None

    def load(self, turn: Turn) -> None:
        self.left = None if turn.countdown is None else turn.countdown - turn.spent

    def as_turn(self) -> Turn | None:
        """For the store. None if this turn has had no countdown."""
        if self.running is not None:
            return Turn(0, self._uptime.seconds(), self.running.timer.left)
        return None if self.left is None else Turn(0, None, self.left)
