"""The one write path.

Nothing is written while a reactor tick lasts. At its end, after the store has committed, each
connection gets all its pending output in one send, in order. Large broadcasts are sent a batch a
tick, so that a move waits for one batch at most. What a peer does not take goes to its `Backlog`.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable
from typing import Protocol, TypeVar

from twisted.internet.interfaces import ITransport

from gamehub.lobby import Limits
from gamehub.net.backlog import CHAT_QUEUE_BYTES, Backlog, chat_queue_bytes
from gamehub.net.send_queue import SendQueue, send_queue_for

BULK_SENDS_PER_TICK = 32
# A send costs about as much as copying this many bytes does.
SEND_COST_BYTES = 8192
MAX_URGENT_RECIPIENTS = 8
LARGE_WRITE_BYTES = 4096

Reader = TypeVar("Reader")


class Wire:
    """A connection's outgoing side."""

    __slots__ = (
        "_direct",
        "_on_overflow",
        "_outbox",
        "_queue",
        "backlog",
        "large_bytes",
        "maybe_congested",
        "peer_gone",
        "pending",
        "urgent",
    )

    def __init__(
        self, outbox: "Outbox", transport: ITransport, on_overflow: Callable[[], None]
    ) -> None:
        self._outbox = outbox
        self._queue: SendQueue | None = send_queue_for(transport)
        self._on_overflow: Callable[[], None] | None = on_overflow
        self._direct: Callable[[bytes | memoryview], int] | None = None
        self.pending: list[bytes | memoryview] = []
        self.backlog: Backlog | None = None
        """Only while the peer is not keeping up."""
        self.large_bytes = 0
        """The sum of the large sends since it was last reset."""
        self.peer_gone = False
        self.urgent = False
        self.maybe_congested = False
        """Until this is set, `is_congested` is not worth asking."""

    def send(self, data: bytes) -> None:
        self.pending.append(data)
        if len(data) > LARGE_WRITE_BYTES:
            self.large_bytes += len(data)
            self.maybe_congested = True
        if not self.urgent:
            self._outbox.mark_urgent(self)

    def is_congested(self) -> bool:
        """Whether so much is unsent that the peer should be given no more answers for now."""
        queued = 0 if self._queue is None else self._queue.size
        self.maybe_congested = queued + sum(map(len, self.pending)) > self._outbox.congested_bytes
        return self.maybe_congested

    def flush(self) -> int:
        """Returns how many bytes were pending."""
        pending = self.pending
        # Joining would copy a lone line of chat.
        data = pending[0] if len(pending) == 1 else b"".join(pending)
        size, sent = len(data), 0
        # Going straight to the socket saves waiting for a writable event, half the cost of a write.
        if (direct := self._direct) is None and self.backlog is None and self._queue is not None:
            direct = self._direct = self._queue.direct_send()
        if direct is not None:
            try:
                sent = direct(data)
            except ConnectionError:  # The transport finds that out when it next reads.
                sent, self.peer_gone = size, True
            except OSError:
                pass
            if sent == size:
                pending.clear()
                return size
        self.pending = []
        if (queue := self._queue) is None:
            return size
        keeps_up = direct is None and self.backlog is None
        if keeps_up and queue.size + size <= chat_queue_bytes(self._outbox.limits):
            queue.write(bytes(data))
        else:
            self._enqueue(queue, _after(pending, sent))
        return size

    @property
    def draining(self) -> bool:
        """It is behind, but is reading."""
        backlog = self.backlog
        return backlog is not None and backlog.behind and backlog.stalled_seconds < 1

    def defer(self, catch_up: Callable[[Reader], None], reader: Reader) -> bool:
        """Whether it is too far behind to be sent a list. If so, `catch_up` is called later."""
        if self.backlog is None or not self.backlog.behind:
            return False
        self.backlog.when_caught_up(catch_up, reader)
        return True

    def advance(self, seconds: float) -> None:
        """Call now and then while there is a backlog. `seconds` have passed since the last call."""
        if (backlog := self.backlog) is not None:
            backlog.advance(seconds)
            if backlog.overflowed:
                self.overflow()
            elif backlog.cleared:
                self._end_backlog()

    def audit(self) -> None:
        """Start a backlog if the kernel holds enough to be worth counting."""
        if (queue := self._queue) is not None and queue.kernel_bytes() > CHAT_QUEUE_BYTES:
            self._enqueue(queue, ())

    def overflow(self) -> None:
        if self._on_overflow is not None:
            self._on_overflow()

    def detach(self) -> bytes:
        """Discard whatever is sent from now on, and return what the transport never got."""
        queue, pending = self._queue, b"".join(self.pending)
        self.pending.clear()
        self._queue = self._direct = self._on_overflow = None
        self._end_backlog()
        return pending if queue is None else queue.detach() + pending

    def _enqueue(self, queue: SendQueue, chunks: Iterable[bytes | memoryview]) -> None:
        outbox = self._outbox
        if (backlog := self.backlog) is None:
            backlog = self.backlog = outbox.backlogs[self] = Backlog(queue, outbox.limits)
            self._direct = None
            outbox.on_backlog()
        backlog.add(chunks)
        if backlog.overflowed:
            self.overflow()
        elif backlog.behind:
            self.maybe_congested = True

    def _end_backlog(self) -> None:
        self.backlog = None
        self._outbox.backlogs.pop(self, None)


def _after(chunks: list[bytes | memoryview], sent: int) -> list[bytes | memoryview]:
    """The rest of a chunk that was partly sent is no longer chat, and so is never dropped."""
    for index, chunk in enumerate(chunks):
        if sent < len(chunk):
            return [memoryview(chunk)[sent:], *chunks[index + 1 :]] if sent else chunks[index:]
        sent -= len(chunk)
    return []


class Wired(Protocol):
    @property
    def wire(self) -> Wire: ...


class Outbox:
    def __init__(self, after_tick: Callable[[Callable[[], None]], None], limits: Limits) -> None:
        self.limits = limits
        self.backlogs: dict[Wire, Backlog] = {}
        self.on_backlog: Callable[[], None] = lambda: None
        """Sees to it that the wires in `backlogs` are advanced."""
        self.after_tick = after_tick
        self._urgent: list[Wire] = []
        self._bulk: deque[Wire] = deque()
        self._scheduled = False

    @property
    def congested_bytes(self) -> int:
        """The rest of a queue is left for what a peer has not asked for."""
        return self.limits.send_queue_bytes // 4

    def mark_urgent(self, wire: Wire) -> None:
        wire.urgent = True
        self._urgent.append(wire)
        if not self._scheduled:
            self._schedule()

    def broadcast(self, data: bytes, recipients: Collection[Wired]) -> None:
        if len(recipients) <= MAX_URGENT_RECIPIENTS:
            for recipient in recipients:
                recipient.wire.send(data)
            return
        enqueue = self._bulk.append
        for recipient in recipients:
            pending = recipient.wire.pending
            if not pending:
                enqueue(recipient.wire)
            pending.append(data)
        if not self._scheduled:
            self._schedule()

    def send_in_bulk(self, data: bytes | memoryview, wire: Wire) -> None:
        """Send at a broadcast's priority, to one of many who are told singly."""
        if not wire.pending:
            self._bulk.append(wire)
        wire.pending.append(data)
        if not self._scheduled:
            self._schedule()

    def _schedule(self) -> None:
        self._scheduled = True
        self.after_tick(self._flush)

    def _flush(self) -> None:
        self._scheduled = False
        urgent, self._urgent = self._urgent, []
        for wire in urgent:
            wire.urgent = False
            if wire.pending:
                wire.flush()
        if bulk := self._bulk:
            budget = BULK_SENDS_PER_TICK * SEND_COST_BYTES
            while bulk and budget > 0:
                wire = bulk.popleft()
                if wire.pending:
                    budget -= SEND_COST_BYTES + wire.flush()
            if bulk and not self._scheduled:
                self._schedule()
