"""Output that has been flushed, but that the peer has yet to take."""

from collections import deque
from collections.abc import Callable
from typing import Protocol, cast

from twisted.internet.interfaces import IConsumer, IPushProducer, ITransport
from zope.interface import implementer

from gamehub.net.internals import is_plain_socket, socket_of, unsent_bytes
from gamehub.net.sockets import unacknowledged_bytes


class SendQueue(Protocol):
    @property
    def size(self) -> int:
        """How many bytes are unsent."""

    def kernel_bytes(self) -> int:
        """How many more the kernel holds. Asking takes a system call."""

    def write(self, data: bytes) -> None: ...

    def direct_send(self) -> Callable[[bytes | memoryview], int] | None:
        """The socket's own `send`, if that would skip no layer and overtake nothing."""

    def detach(self) -> bytes:
        """Let go of the transport, and return whatever it has not been given."""


def send_queue_for(transport: ITransport) -> SendQueue:
    if is_plain_socket(transport):
        return SocketQueue(transport)
    return ProducerQueue(cast(IConsumer, transport))


class SocketQueue:
    """For a plain socket, whose transport's own buffer is the queue."""

    __slots__ = ("_transport",)

    def __init__(self, transport: ITransport) -> None:
        self._transport = transport

    @property
    def size(self) -> int:
        return unsent_bytes(self._transport)

    def kernel_bytes(self) -> int:
        return unacknowledged_bytes(socket_of(self._transport))

    def write(self, data: bytes) -> None:
        self._transport.write(data)

    def direct_send(self) -> Callable[[bytes | memoryview], int] | None:
        sock = socket_of(self._transport)
        return None if sock is None or self.size else sock.send

    def detach(self) -> bytes:
        return b""


@implementer(IPushProducer)
class ProducerQueue:
    """For any other transport. Output is held here, where it can be counted, while that is full."""

    def __init__(self, consumer: IConsumer) -> None:
        self._consumer: IConsumer | None = consumer
        self._paused = False
        # Only while paused, since even an empty deque takes 600 bytes.
        self._held: deque[bytes] | None = None
        self._held_bytes = 0
        self._last_write_bytes = 0
        consumer.registerProducer(self, True)

    @property
    def size(self) -> int:
        """The write that filled the transport counts as unsent until more is asked for."""
        return self._held_bytes + (self._last_write_bytes if self._paused else 0)

    def kernel_bytes(self) -> int:
        return unacknowledged_bytes(socket_of(cast(ITransport, self._consumer)))

    def write(self, data: bytes) -> None:
        if self._consumer is None:
            return
        if self._paused:
            self._held = self._held or deque()
            self._held.append(data)
            self._held_bytes += len(data)
        else:
            self._last_write_bytes = len(data)
            self._consumer.write(data)

    def direct_send(self) -> None:
        return None

    def detach(self) -> bytes:
        held, consumer = b"".join(self._held or ()), self._consumer
        self.stopProducing()
        if consumer is not None:
            consumer.unregisterProducer()  # TLS will not close while it has a producer.
        return held

    def pauseProducing(self) -> None:
        self._paused = True

    def resumeProducing(self) -> None:
        if (consumer := self._consumer) is None:
            return
        self._paused = False
        # A transport that began to close while we were paused waits for us to unregister.
        consumer.unregisterProducer()
        consumer.registerProducer(self, True)
        while self._held and not self._paused:
            data = self._held.popleft()
            self._held_bytes -= len(data)
            self.write(data)
        self._held = self._held or None

    def stopProducing(self) -> None:
        self._consumer = self._held = None
        self._held_bytes = self._last_write_bytes = 0
