"""TLS handshakes begin a few to a tick, so that moves do not wait behind a rush of them."""

from collections import deque
from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

MAX_HANDSHAKES_PER_TICK = 4


class HandshakeQueue:
    """What waits here has been admitted, so the limits on connections bound it."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._waiting: deque[Deferred[None]] = deque()
        self._begun = 0

    def add(self, begin: Callable[[], None]) -> Deferred[None] | None:
        """Call `begin` now, or else return the wait for that, which may be cancelled."""
        if self._begun < MAX_HANDSHAKES_PER_TICK:
            self._count()
            begin()
            return None
        self._waiting.append(wait := Deferred[None]())
        return wait.addCallback(lambda _: begin())

    def _count(self) -> None:
        if not self._begun:
            self._clock.callLater(0, self._next_tick)
        self._begun += 1

    def _next_tick(self) -> None:
        self._begun = 0
        while self._waiting and self._begun < MAX_HANDSHAKES_PER_TICK:
            if not (wait := self._waiting.popleft()).called:
                self._count()
                wait.callback(None)
