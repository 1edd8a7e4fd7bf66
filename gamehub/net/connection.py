"""The base of every door's protocol. This last layer has its input: the start of TLS, and pacing.

The layers are base classes, and not parts, so that they cost a message no calls.
"""

from abc import abstractmethod
from functools import partial
from math import inf
from typing import Any, Generic, Protocol, TypeVar, cast

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import (
    IDelayedCall,
    IHandshakeListener,
    IProtocolFactory,
    IPushProducer,
)
from twisted.python.failure import Failure
from zope.interface import implementer

from gamehub.lobby import Refused
from gamehub.net.admission import AdmittedConnection
from gamehub.net.internals import abort, is_encrypted, read_at_most, replace_protocol, socket_of
from gamehub.net.message_rate import Meter
from gamehub.net.network import HANDSHAKE_SECONDS, Drop, Network
from gamehub.net.sockets import has_unread, min_round_trip, tune
from gamehub.net.tls import HANDSHAKE_RECORD

# A TLS client's first byte is normally right behind its connection. A later one works too.
FIRST_BYTE_SECONDS = 0.05
MAX_MESSAGES_PER_TICK = 16
MAX_ANSWER_BYTES_PER_TICK = 32 * 1024
CONGESTED_SECONDS = 0.05
# A flood waits in the kernel. Twisted would take 64 KiB of it from each connection.
READ_BYTES = 4096
# Against the message rate: input that completes no message must not be free.
COST_PER_READ = 0.1
COST_PER_BYTE = 1 / 512
COST_PER_ANSWER_BYTE = 1 / 4096

Message = TypeVar("Message")
Popped = TypeVar("Popped", covariant=True)


class Reader(Protocol[Popped]):
    """Cuts a stream into messages. Raising `Refused` means that the stream is beyond repair."""

    def feed(self, data: bytes) -> None: ...

    def pop(self) -> Popped | None:
        """The next whole message, if there is one."""

    def __bool__(self) -> bool:
        """False if `pop` is sure to return None."""


@implementer(IHandshakeListener)
class Connection(AdmittedConnection, Generic[Message]):
    """Messages are handled one by one, each seeing the full effect of the last.

    What a message causes in the lobby is delivered as events once it has been handled.

    A peer that sends too fast, or asks faster than it reads, is made to wait, not refused.
    """

    speaks_first = False
    """Whether `opened` sends something, which had better wait to see if the peer wants TLS."""

    def __init__(self, network: Network, door: str, reader: Reader[Message]) -> None:
        super().__init__(network, door)
        self.reader = reader
        self._meter = Meter()
        self._waiting: Deferred[Any] | IDelayedCall | None = None
        self._round_trips: tuple[float, float] | None = None
        self._tls: IProtocolFactory | None = None

    @abstractmethod
    def handle(self, message: Message) -> None:
        """Raising `Refused` leads to `refuse`."""

    def offer_tls(self, factory: IProtocolFactory) -> None:
        """If the peer starts with a TLS handshake, give way to a protocol from this factory.

        A layer that waited for the first byte would be outside the limits on an address, and
        would cost plain connections a call for each read.
        """
        self._tls = factory

    @property
    def round_trip(self) -> float:
        """In seconds: by the protocol's own pings, which also see through a proxy, or by TCP's."""
        if self._round_trips is None:
            sock = socket_of(self.transport)
            self._round_trips = (0.0 if sock is None else min_round_trip(sock), inf)
        return min(self._round_trips)

    def ping(self) -> None:
        """Measure the round trip afresh, if the protocol has a way."""

    def note_pong(self, pinged_at: float) -> None:
        """The lesser of the last two counts, so that one slow answer does not."""
        earlier = inf if self._round_trips is None else self._round_trips[1]
        self._round_trips = earlier, self.network.clock.seconds() - pinged_at

    def wait_for(self, work: Deferred[Any] | None) -> None:
        """Hold further messages until the work is done. It is cancelled if the peer goes."""
        if work is not None:
            self._pause_reading(work)
            work.addErrback(self._work_failed).addBoth(self._work_done)

    @property
    def busy(self) -> bool:
        return isinstance(self._waiting, Deferred) or super().busy

    def connectionMade(self) -> None:
        super().connectionMade()
        if (sock := socket_of(self.transport)) is not None:
            tune(sock)
            read_at_most(self.transport, READ_BYTES)
        self._guard(self._enter)

    def handshakeCompleted(self) -> None:
        self._open()

    def dataReceived(self, data: bytes) -> None:
        if self.closing:
            return
        if self._tls is None:
            self._guard(self._read, data)
        elif data.startswith(HANDSHAKE_RECORD):
            self._give_way(self._tls, data)
        elif self._admitted:
            self._tls = None
            if not self._opened:
                self._open()
            self.dataReceived(data)

    def _enter(self) -> None:
        # Ahead of any TLS handshake, or one address could fill the hub with unfinished ones.
        try:
            self.network.enter(self.door_name, self.close)
            self._admit()
        except Refused as refusal:
            self._refuse_entry(refusal)
            return
        if is_encrypted(self.transport):
            self.wait_for(self.network.handshakes.add(self._expect_handshake))
        elif self._tls is not None and self.speaks_first:
            self.set_deadline(FIRST_BYTE_SECONDS, self._greet_if_silent)
        else:
            self._open()

    def _refuse_entry(self, refusal: Refused) -> None:
        """Telling a TLS client why takes a handshake, which an address gets only so often."""
        if is_encrypted(self.transport) and not self.network.may_linger(self.origin):
            self._mark_closing()
            abort(self.transport)
        elif self._tls is not None and self.network.may_linger(self.origin):
            self.set_deadline(FIRST_BYTE_SECONDS, partial(self.expel, refusal))
        else:
            self.expel(refusal)

    def _expect_handshake(self) -> None:
        self.set_deadline(HANDSHAKE_SECONDS, lambda: self._abort(Drop.TIMED_OUT))

    def _greet_if_silent(self) -> None:
        """A busy hub may have yet to read a TLS hello that came in time."""
        if (sock := socket_of(self.transport)) is None or not has_unread(sock):
            self._open()

    def _give_way(self, tls: IProtocolFactory, hello: bytes) -> None:
        if self._admitted:
            self.network.refund(self.origin)
        else:
            self.network.refund_lingering(self.origin)
        self.connectionLost()
        successor = tls.buildProtocol(self.transport.getPeer())
        assert successor is not None
        replace_protocol(self.transport, successor)
        successor.dataReceived(hello)

    def _read(self, data: bytes) -> None:
        self.reader.feed(data)
        self._note_input()
        if self._waiting is None:
            self._drain(COST_PER_READ + len(data) * COST_PER_BYTE)

    def _drain(self, cost: float = 0) -> None:
        handled, wire, network, meter = 0, self.wire, self.network, self._meter
        # Or a crowd that has waited equally long would come back with one very long tick.
        limit = 1 if meter.rationed else MAX_MESSAGES_PER_TICK
        wire.large_bytes = 0
        writes = network.commit.writes
        while not (congested := wire.maybe_congested and wire.is_congested()):
            if (message := self.reader.pop()) is None:
                break
            try:
                self.handle(message)
            except Refused as refusal:
                self.refuse(refusal)
            handled += 1
            if self.closing or self._waiting or not self.reader or handled == limit:
                break
            if wire.large_bytes > MAX_ANSWER_BYTES_PER_TICK:
                limit = handled
                break
            if network.commit.writes != writes:
                network.commit.flush()
            else:
                network.events.deliver()
            if self.closing:
                break
        if self._nameless and handled:
            network.nameless.touch(self)
        delay = 0.0
        meter.unsettled += cost + handled
        if meter.unsettled >= meter.batch or wire.large_bytes:
            answers = wire.large_bytes * COST_PER_ANSWER_BYTE
            delay = network.message_rates.settle(meter, self.origin, answers)
            if delay and wire.peer_gone:  # The requests that it left could last for minutes.
                self._mark_closing()
                abort(self.transport)
        if congested:
            delay = max(delay, CONGESTED_SECONDS)
        if (delay > 0 or handled == limit) and not (self.closing or self._waiting):
            self._pause_reading(self.network.clock.callLater(delay, self._resume_reading))

    def _pause_reading(self, until: Deferred[Any] | IDelayedCall) -> None:
        self._waiting = until
        cast(IPushProducer, self.transport).pauseProducing()

    def _work_failed(self, failure: Failure) -> None:
        if isinstance(failure.value, Refused):
            self._guard(self.refuse, failure.value)
        elif not isinstance(failure.value, CancelledError):
            self._crashed(failure)

    def _work_done(self, _: object) -> None:
        if not self.closing:
            self._waiting = self.network.clock.callLater(0, self._resume_reading)

    def _resume_reading(self) -> None:
        self._waiting = None
        cast(IPushProducer, self.transport).resumeProducing()
        if self._waiting is None and not self.closing:
            self.network.commit.flush()
            self._guard(self._drain)

    def _mark_closing(self) -> bytes:
        self.closing = True  # First, or the cancelled work would have reading resumed.
        waiting, self._waiting = self._waiting, None
        if waiting is not None:
            waiting.cancel()
        return super()._mark_closing()
