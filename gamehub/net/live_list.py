"""A short list that is sent whole: encoded once for all its readers, and only when it differs."""

from collections.abc import Callable

from gamehub.net.debounce import Debouncer
from gamehub.net.network import Network
from gamehub.net.outbox import Wired


class LiveList:
    def __init__(self, network: Network, encode: Callable[[], bytes], delay: float = 0) -> None:
        """With a `delay`, it may be that many seconds old, for a newcomer too."""
        self._outbox = network.outbox
        self._encode = encode
        self._delay = delay
        self._debouncer = Debouncer(network, self._publish, delay)
        self._shown: dict[Wired, bytes] = {}
        self._frame = b""
        self._stale = True

    def __len__(self) -> int:
        return len(self._shown)

    def add(self, reader: Wired) -> None:
        frame = self._frame if self._delay and self._shown else self._current()
        self._shown[reader] = frame
        reader.wire.send(frame)

    def remove(self, reader: Wired) -> None:
        self._shown.pop(reader, None)

    def changed(self) -> None:
        self._stale = True
        if self._shown:
            self._debouncer.trigger()

    def _current(self) -> bytes:
        if self._stale:
            self._stale = False
            if (frame := self._encode()) != self._frame:
                self._frame = frame
        return self._frame

    def _publish(self) -> int:
        frame = self._current()
        readers = [
            reader
            for reader, shown in self._shown.items()
            if shown is not frame and not reader.wire.defer(self._catch_up, reader)
        ]
        self._shown.update(dict.fromkeys(readers, frame))
        self._outbox.broadcast(frame, readers)
        return len(self._shown)

    def _catch_up(self, reader: Wired) -> None:
        if reader in self._shown:
            self._debouncer.trigger()
