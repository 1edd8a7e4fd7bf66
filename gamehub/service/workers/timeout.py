"""A timeout that does not count the time for which the hub was stopped."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

STEP_SECONDS = 0.5
MAX_LATENESS_SECONDS = 1.0


class Timeout:
    """After a stall, a plain timer would fire before the answer that came meanwhile is read.

    This one waits in short steps, and repeats a step that ends much too late.
    """

    def __init__(self, clock: IReactorTime, seconds: float, expired: Callable[[], None]) -> None:
        self._clock = clock
        self._expired = expired
        self._wait(seconds)

    def cancel(self) -> None:
        if self._step.active():
            self._step.cancel()

    def _wait(self, left: float) -> None:
        self._step = self._clock.callLater(min(left, STEP_SECONDS), self._step_ended, left)

    def _step_ended(self, left: float) -> None:
        lateness = self._clock.seconds() - self._step.getTime()
        if lateness <= MAX_LATENESS_SECONDS:
            left -= STEP_SECONDS + lateness
            if left <= 0:
                self._expired()
                return
        self._wait(left)
