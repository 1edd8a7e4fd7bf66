"""Chat on its way out."""

from collections.abc import Callable, Collection

from zope.interface import implementer

from gamehub.lobby import IAnnouncer, Said
from gamehub.net.chat import CHAT_TYPES
from gamehub.net.outbox import Outbox, Wired


@implementer(IAnnouncer)
class Announcer:
    def __init__(self, outbox: Outbox, encode: Callable[[Said], bytes]) -> None:
        self._outbox = outbox
        self._encode = encode

    def announce(self, said: Said, clients: Collection[Wired]) -> None:
        self._outbox.broadcast(CHAT_TYPES[said.scope](self._encode(said)), clients)
