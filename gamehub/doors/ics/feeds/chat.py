"""Chat for this door's clients, but for those who have turned a kind of it off."""

from collections.abc import Collection

from zope.interface import implementer

from gamehub.doors.ics.wire.text import encode_chat
from gamehub.lobby import IAnnouncer, Said, Scope
from gamehub.net.announcer import Announcer
from gamehub.net.outbox import Outbox, Wired


@implementer(IAnnouncer)
class ChatFeed:
    def __init__(self, outbox: Outbox) -> None:
        self._announcer = Announcer(outbox, encode_chat)
        self._unsubscribed: dict[Scope, set[Wired]] = {scope: set() for scope in Scope}

    def announce(self, said: Said, clients: Collection[Wired]) -> None:
        if unsubscribed := self._unsubscribed[said.scope]:
            clients = [client for client in clients if client not in unsubscribed]
        self._announcer.announce(said, clients)

    def subscribe(self, reader: Wired, scope: Scope, wanted: bool) -> None:
        if wanted:
            self._unsubscribed[scope].discard(reader)
        else:
            self._unsubscribed[scope].add(reader)

    def remove(self, reader: Wired) -> None:
        for readers in self._unsubscribed.values():
            readers.discard(reader)
