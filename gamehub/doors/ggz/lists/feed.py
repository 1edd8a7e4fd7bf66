"""A list's updates, on their way to its readers."""

from collections.abc import Callable

from gamehub.net.outbox import Outbox, Wired


class Feed:
    """Updates are pending until they are published, and each subscriber gets each of them once."""

    def __init__(self, outbox: Outbox, on_pending: Callable[[], None]) -> None:
        self._outbox = outbox
        self._on_pending = on_pending
        self._pending = bytearray()
        self._from_start: dict[Wired, None] = {}
        """The subscribers that need all that is pending."""
        self._offsets: dict[Wired, int] = {}
        """The others, each with the offset from which it does."""

    def __len__(self) -> int:
        return len(self._from_start) + len(self._offsets)

    def __contains__(self, reader: object) -> bool:
        return reader in self._from_start or reader in self._offsets

    @property
    def pending_bytes(self) -> int:
        return len(self._pending)

    def post(self, update: bytes) -> None:
        self._pending += update
        self._on_pending()

    def subscribe(self, reader: Wired) -> None:
        """Send it whatever is posted from now on, and nothing older."""
        if self._pending:
            self._from_start.pop(reader, None)
            self._offsets[reader] = len(self._pending)
        else:
            self._from_start[reader] = None

    def unsubscribe(self, reader: Wired) -> None:
        self._from_start.pop(reader, None)
        self._offsets.pop(reader, None)

    def flush_to(self, reader: Wired) -> None:
        if reader in self and (unsent := self._pending[self._offsets.get(reader, 0) :]):
            reader.wire.send(bytes(unsent))
            self.subscribe(reader)

    def publish(self) -> int:
        """Returns how many were sent something."""
        if not self._pending:
            return 0
        updates, self._pending = bytes(self._pending), bytearray()
        self._outbox.broadcast(updates, self._from_start)
        for reader, offset in self._offsets.items():
            if offset < len(updates):
                self._outbox.send_in_bulk(memoryview(updates)[offset:], reader.wire)
            self._from_start[reader] = None
        self._offsets.clear()
        return len(self._from_start)
