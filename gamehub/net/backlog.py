"""What becomes of a connection's output while its peer is not keeping up.

Chat is held back, so that a move has little ahead of it, and the oldest is dropped in the end.
Lists stop until the peer has caught up. Only the rest can fill the queue.
"""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from gamehub.lobby import Limits
from gamehub.net.chat import Chat, LeftTable, PersonalChat, TableChat
from gamehub.net.send_queue import SendQueue

# Chat is held once this much is queued, personal chat at twice as much, and lists at three times.
CHAT_QUEUE_BYTES = 8192
MAX_HELD_LINES = 2000
MAX_HELD_PERSONAL_BYTES = 128 * 1024
POINTER_BYTES = 8
# A peer that takes less than this is not reading.
PROGRESS_BYTES = 8192


def chat_queue_bytes(limits: Limits) -> int:
    return min(CHAT_QUEUE_BYTES, limits.send_queue_bytes // 8)


class Backlog:
    """The cap on its queue leaves out the largest write, so an answer of any size gets through."""

    def __init__(self, queue: SendQueue, limits: Limits) -> None:
        self.behind = False
        """Too much is queued for lists to be sent."""
        self.overflowed = False
        self.missed_chat = False
        self.stalled_seconds = 0.0
        self._queue = queue
        self._limits = limits
        self._chat_bytes = chat_queue_bytes(limits)
        self._public: deque[bytes] = deque()
        self._personal: deque[bytes] = deque()
        self._personal_bytes = 0
        self._catch_ups: dict[tuple[Callable[[Any], None], Any], None] = {}
        self._largest = 0
        self._kernel_bytes = queue.kernel_bytes()
        self._unsent_if_stalled = queue.size + self._kernel_bytes

    @property
    def size(self) -> int:
        """The memory that it takes, the kernel's included. Public lines are shared with others."""
        held = self._personal_bytes + POINTER_BYTES * len(self._public)
        return self._queue.size + self._kernel_bytes + held

    @property
    def cleared(self) -> bool:
        unsent = self._queue.size or self._personal or self._public
        return not unsent and self._kernel_bytes <= CHAT_QUEUE_BYTES

    def add(self, chunks: Iterable[bytes | memoryview]) -> None:
        batch, queued = bytearray(), self._queue.size
        for chunk in chunks:
            if isinstance(chunk, Chat):
                held, limit = self._lane(chunk)
                if batch and not held and queued + len(batch) >= limit:
                    queued = self._write(batch)  # The peer may yet take it all.
                if held or queued + len(batch) >= limit:
                    self._hold(chunk)
                    continue
            elif isinstance(chunk, LeftTable):
                self._drop_table_chat()
            batch += chunk
        self._write(batch)

    def when_caught_up(self, catch_up: Callable[[Any], None], reader: object) -> None:
        """It is called once, however often it is asked for."""
        self._catch_ups[catch_up, reader] = None

    def advance(self, seconds: float) -> None:
        """Send what there is now room for. `seconds` have passed since the last call."""
        queued = self._queue.size
        if queued <= 3 * self._chat_bytes:
            self.behind = False
            catch_ups, self._catch_ups = self._catch_ups, {}
            for catch_up, reader in catch_ups:
                catch_up(reader)
        for held in (self._personal, self._public):
            while held and not self.overflowed and queued < (limit := self._lane(held[0])[1]):
                batch = bytearray()
                while held and queued + len(batch) < limit:
                    batch += self._pop(held)
                queued = self._write(batch)
        self._kernel_bytes = self._queue.kernel_bytes()
        self.stalled_seconds += seconds
        if self._unsent_if_stalled - (unsent := queued + self._kernel_bytes) >= PROGRESS_BYTES:
            self._unsent_if_stalled, self.stalled_seconds = unsent, 0.0

    def drop_chat(self) -> None:
        self.missed_chat |= bool(self._public or self._personal)
        self._public.clear()
        self._personal.clear()
        self._personal_bytes = 0

    def _lane(self, line: bytes) -> tuple[deque[bytes], int]:
        """Where such a line is held, and from what size of the queue."""
        if isinstance(line, PersonalChat):
            return self._personal, 2 * self._chat_bytes
        return self._public, self._chat_bytes

    def _hold(self, line: Chat) -> None:
        held, _ = self._lane(line)
        held.append(line)
        if held is self._personal:
            self._personal_bytes += len(line)
        while len(held) > MAX_HELD_LINES or self._personal_bytes > MAX_HELD_PERSONAL_BYTES:
            self._pop(held)
            self.missed_chat = True

    def _pop(self, held: deque[bytes]) -> bytes:
        line = held.popleft()
        if held is self._personal:
            self._personal_bytes -= len(line)
        return line

    def _drop_table_chat(self) -> None:
        kept = deque(line for line in self._personal if not isinstance(line, TableChat))
        self.missed_chat |= len(kept) < len(self._personal)
        self._personal, self._personal_bytes = kept, sum(map(len, kept))

    def _write(self, batch: bytearray) -> int:
        """Empties the batch, and returns the size of the queue."""
        queue, data = self._queue, bytes(batch)
        batch.clear()
        self._unsent_if_stalled += len(data)
        if data and (direct := queue.direct_send()) is not None:
            with suppress(OSError):  # The transport tries again, and deals with a lasting error.
                data = data[direct(data) :]
        queued = queue.size
        self._largest = max(len(data), self._largest if queued else 0)
        self.overflowed |= queued + len(data) - self._largest > self._limits.send_queue_bytes
        if data and not self.overflowed:
            queue.write(data)
            queued = queue.size
        self.behind |= queued > 3 * self._chat_bytes
        return queued
