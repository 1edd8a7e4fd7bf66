"""Timing what is sent to a board that takes each read as one whole message."""

from collections import deque
from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamehub.doors.relay.bare import ENDED, START

# Long enough to cover one TCP retransmission.
GAP_SECONDS = 0.5


class Pacer:
    def __init__(
        self, clock: IReactorTime, send: Callable[[bytes], None], close: Callable[[], None]
    ) -> None:
        self._clock = clock
        self._send = send
        self._close = close
        self._queue: deque[tuple[bytes, float]] = deque()
        self._clear_at = 0.0
        self._quiet_at = 0.0
        self._timer: IDelayedCall | None = None
        self._ending = False
        self._coloured = self._started = False

    def colour(self, colour: bytes) -> None:
        """A board takes only one colour and one start, whatever becomes of its table."""
        if not self._coloured:
            self._coloured = True
            self._add(colour, GAP_SECONDS)

    def start(self) -> None:
        if not self._started:
            self._started = True
            self._add(START, GAP_SECONDS)

    def move(self, text: str) -> None:
        self._add(text.encode(), 0)

    def board_moved(self, first_of_game: bool) -> None:
        self._quiet_at = self._clock.seconds() + GAP_SECONDS
        if first_of_game:  # White leaves the s unread until it has moved.
            self._clear_at = max(self._clear_at, self._quiet_at)

    def end(self) -> None:
        self._add(ENDED, 0)
        self._ending = True

    def stop(self) -> None:
        self._ending = True
        if self._timer is not None and self._timer.active():
            self._timer.cancel()

    def _add(self, data: bytes, gap: float) -> None:
        if not self._ending:
            self._queue.append((data, gap))
            if self._timer is None:
                self._release()

    def _release(self) -> None:
        self._timer = None
        while self._queue:
            data, gap = self._queue[0]
            now = self._clock.seconds()
            due = max(self._clear_at, self._quiet_at) if data == ENDED else self._clear_at
            if due - now > 1e-6:
                self._timer = self._clock.callLater(due - now, self._release)
                return
            self._queue.popleft()
            self._send(data)
            self._clear_at, self._quiet_at = now + gap, now + GAP_SECONDS
            if data == ENDED:
                self._close()
