"""Debouncing the updates to something that many are watching."""

from collections.abc import Callable
from weakref import WeakMethod

from gamehub.net.network import Network

MAX_PROMPT_READERS = 8
# A send costs about 10 µs, so keeping one list fresh takes about a fiftieth of the hub's time.
PAUSE_PER_READER = 0.0005
MAX_PAUSE = 5.0


class Debouncer:
    """Publishes at the end of the tick, unless it has just published to a crowd."""

    def __init__(self, network: Network, publish: Callable[[], int], delay: float = 0) -> None:
        """`publish`, a method of its owner, sends the changes and returns how many it sent to."""
        self._network = network
        self._publish = WeakMethod(publish)
        self._delay = delay
        self._due = False
        self._paused_until = 0.0

    def trigger(self) -> None:
        if self._due:
            return
        self._due = True
        wait = max(self._delay, self._paused_until - self._network.clock.seconds())
        if wait > 0:
            self._network.clock.callLater(wait, self._network.commit.at_end_of_tick, self._run)
        else:
            self._network.commit.at_end_of_tick(self._run)

    def _run(self) -> None:
        self._due = False
        if (publish := self._publish()) is not None and (readers := publish()) > MAX_PROMPT_READERS:
            pause = min(MAX_PAUSE, readers * PAUSE_PER_READER)
            self._paused_until = self._network.clock.seconds() + pause
