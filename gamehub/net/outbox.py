"""The one write path.

Nothing is written while a reactor tick lasts. At its end, after the store has committed, each
connection gets all its pending output in one send, in order. Large broadcasts are sent a batch a
tick, so that a move waits for one batch at most.
"""

from collections import deque
from collections.abc import Callable, Collection
from typing import Protocol

from twisted.internet.interfaces import ITransport

from gamehub.lobby import Limits
from gamehub.net.send_queue import SendQueue, send_queue_for

BULK_SENDS_PER_TICK = 32
# A send costs about as much as copying this many bytes does.
SEND_COST_BYTES = 8192
MAX_URGENT_RECIPIENTS = 8
LARGE_WRITE_BYTES = 4096


class Wire:
    """A connection's outgoing side.

    The cap on its queue leaves out the largest write, so that an answer of any size gets through.
    """

    __slots__ = (
        "_direct",
        "_largest",
        "_on_overflow",
        "_outbox",
        "_queue",
        "maybe_congested",
        "pending",
        "urgent",
    )

    def __init__(
        self, outbox: "Outbox", transport: ITransport, on_overflow: Callable[[], None]
    ) -> None:
        self._outbox = outbox
        self._queue: SendQueue | None = send_queue_for(transport)
        self._on_overflow: Callable[[], None] | None = on_overflow
        self._direct: Callable[[bytes], int] | None = None
        self.pending: list[bytes | memoryview] = []
        self._largest = 0
        self.urgent = False
        self.maybe_congested = False
        """Until this is set, `is_congested` is not worth asking."""

    def send(self, data: bytes) -> None:
        self.pending.append(data)
        if len(data) > LARGE_WRITE_BYTES:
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
        data = b"".join(self.pending)
        size = len(data)
        self.pending.clear()
        if (queue := self._queue) is None:
            return size
        # Going straight to the socket saves waiting for a writable event, half the cost of a write.
        if (direct := self._direct) is None:
            direct = self._direct = queue.direct_send()
        if direct is not None:
            try:
                sent = direct(data)
            except ConnectionError:  # The transport finds that out when it next reads.
                sent = size
            except OSError:
                sent = 0
            if sent == size:
                return size
            data = data[sent:]
            self._direct = None
        self._enqueue(queue, data)
        return size

    def detach(self) -> bytes:
        """Discard whatever is sent from now on, and return what the transport never got."""
        queue, pending = self._queue, b"".join(self.pending)
        self.pending.clear()
        self._queue = self._direct = self._on_overflow = None
        return pending if queue is None else queue.detach() + pending

    def _enqueue(self, queue: SendQueue, data: bytes) -> None:
        backlog = queue.size
        self._largest = max(len(data), self._largest if backlog else 0)
        backlog += len(data)
        if self._on_overflow and backlog - self._largest > self._outbox.limits.send_queue_bytes:
            self._on_overflow()
            return
        if backlog > self._outbox.congested_bytes:
            self.maybe_congested = True
        queue.write(data)


class Wired(Protocol):
    @property
    def wire(self) -> Wire: ...


class Outbox:
    def __init__(self, after_tick: Callable[[Callable[[], None]], None], limits: Limits) -> None:
        self.limits = limits
        self._after_tick = after_tick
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

    def send_in_bulk(self, data: memoryview, wire: Wire) -> None:
        """Send at a broadcast's priority, to one of many who each need part of the same bytes."""
        if not wire.pending:
            self._bulk.append(wire)
        wire.pending.append(data)
        if not self._scheduled:
            self._schedule()

    def _schedule(self) -> None:
        self._scheduled = True
        self._after_tick(self._flush)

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
