"""Chat on its way out."""

from collections.abc import Callable, Collection
from functools import partial

from zope.interface import implementer

from gamehub.lobby import IAnnouncer, Said
from gamehub.net.chat import CHAT_TYPES, PersonalChat
from gamehub.net.outbox import Outbox, Wired

# Queueing a line takes half a microsecond for each listener, and a move would wait for them all.
MAX_LISTENERS_AT_ONCE = 500
LISTENERS_PER_TICK = 128


@implementer(IAnnouncer)
class Announcer:
    """A line for a crowd is queued over several ticks. Anything but chat may get ahead of it."""

    def __init__(self, outbox: Outbox, encode: Callable[[Said], bytes]) -> None:
        self._outbox = outbox
        self._encode = encode
        self._line = b""
        self._untold: list[Wired] = []

    def announce(self, said: Said, clients: Collection[Wired]) -> None:
        line = CHAT_TYPES[said.scope](self._encode(said))
        if self._untold:
            self._tell(len(self._untold))
        # A table's chat must not reach someone who has since left it.
        if len(clients) <= MAX_LISTENERS_AT_ONCE or isinstance(line, PersonalChat):
            self._outbox.broadcast(line, clients)
        else:
            self._line, self._untold = line, list(clients)
            self._tell_some(line)

    def _tell_some(self, line: bytes) -> None:
        if line is self._line:
            self._tell(LISTENERS_PER_TICK)
            if self._untold:
                self._outbox.after_tick(partial(self._tell_some, line))

    def _tell(self, count: int) -> None:
        self._outbox.broadcast(self._line, self._untold[:count])
        del self._untold[:count]
