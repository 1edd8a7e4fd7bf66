"""The base of every door's protocol: admission, pacing of input, deadlines and closing."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, Generic, TypeVar, cast
from typing import Protocol as TypingProtocol

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.error import ConnectionDone
from twisted.internet.interfaces import (
    IDelayedCall,
    IHandshakeListener,
    IProtocolFactory,
    IPushProducer,
    ITransport,
)
from twisted.internet.protocol import Protocol, connectionDone
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from gamehub.lobby import Cause, Origin, Refused, Session, Topic, is_guest_name
from gamehub.net.internals import abort, is_encrypted, read_at_most, replace_protocol, socket_of
from gamehub.net.message_rate import Meter
from gamehub.net.network import HANDSHAKE_SECONDS, Drop, Network
from gamehub.net.outbox import Wire
from gamehub.net.sockets import has_unread, min_round_trip, tune
from gamehub.net.tls import HANDSHAKE_RECORD

CLOSE_GRACE_SECONDS = 2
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


class Reader(TypingProtocol[Popped]):
    """Cuts a stream into messages. Raising `Refused` means that the stream is beyond repair."""

    def feed(self, data: bytes) -> None: ...

    def pop(self) -> Popped | None:
        """The next whole message, if there is one."""

    def __bool__(self) -> bool:
        """False if `pop` is sure to return None."""


@implementer(IHandshakeListener)
class Connection(Protocol, ABC, Generic[Message]):
    """Messages are handled one by one, each seeing the full effect of the last.

    What a message causes in the lobby is delivered as events once it has been handled.

    A peer that sends too fast, or asks faster than it reads, is made to wait, not refused.
    """

    _log = Logger()
    transport: ITransport
    wire: Wire
    origin: Origin
    speaks_first = False
    """Whether `opened` sends something, which had better wait to see if the peer wants TLS."""

    def __init__(self, network: Network, door: str, reader: Reader[Message]) -> None:
        self.network = network
        self.door_name = door
        self.reader = reader
        self.closing = False
        self._admitted = False
        self._opened = False
        self._nameless = False
        self._welcomed: Session | None = None
        self._meter = Meter()
        self._login_deadline: IDelayedCall | None = None
        self._waiting: Deferred[Any] | IDelayedCall | None = None
        self._round_trips: tuple[float, float] | None = None
        self._deadline: IDelayedCall | None = None
        self._tls: IProtocolFactory | None = None

    @abstractmethod
    def opened(self) -> None:
        """The peer is admitted, and any handshake is done. Raising `Refused` sends it away."""

    @abstractmethod
    def handle(self, message: Message) -> None:
        """Raising `Refused` leads to `refuse`."""

    @abstractmethod
    def refuse(self, refusal: Refused) -> None:
        """Answer the current message with an error. The connection stays."""

    @abstractmethod
    def closed(self) -> None:
        """Called once if `opened` was, and never from inside a call to the lobby.

        Let go of whatever refers back to the connection. A cycle would wait for a full garbage
        collection, which stops a large hub for a quarter of a second.
        """

    def farewell(self, refusal: Refused) -> None:
        """Say why the connection is about to close. It may never have been `opened`."""
        self.refuse(refusal)

    def identify(self, peer: Origin) -> Origin:
        """Whom the new connection counts against."""
        return peer

    def readmit(self, origin: Origin) -> None:
        """Before any login, count it against another origin. It is expelled if that is refused."""
        self._set_nameless(False)
        self._release()
        self.origin = origin
        try:
            self.network.admit(origin)
        except Refused as refusal:
            self.expel(refusal)
        else:
            self._admitted = True
            self._set_nameless(True)

    def offer_tls(self, factory: IProtocolFactory) -> None:
        """If the peer starts with a TLS handshake, give way to a protocol from this factory.

        A layer that waited for the first byte would be outside the limits on an address, and
        would cost plain connections a call for each read.
        """
        self._tls = factory

    def send_after_events(self, data: bytes) -> None:
        """For a protocol whose answer follows what its request has caused, and does not lead."""
        events = self.network.events
        if events.pending:
            events.afterwards(partial(self.wire.send, data))
        else:
            self.wire.send(data)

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

    def set_deadline(self, seconds: float, action: Callable[[], None]) -> None:
        """A connection has one deadline at a time, which goes when it closes."""
        self.clear_deadline()
        if not self.closing:
            self._deadline = self.network.clock.callLater(seconds, self._guard, action)

    def clear_deadline(self) -> None:
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()
        self._deadline = None

    def expect_login(self) -> None:
        """Close unless it is `welcomed` in time. Asking again gives it no more time."""
        if self._login_deadline is None and not self.closing:
            self._login_deadline = self.network.clock.callLater(
                self.network.limits.login_seconds, self._guard, self._login_due
            )

    def welcomed(self, session: Session) -> None:
        """Call on each `Welcomed` event: it may have logged in, or out, or have taken a name."""
        if self.closing:
            return
        self._welcomed, player = session, session.player
        self._note_input()
        unnamed = player.account is None and is_guest_name(player.name)
        self._set_nameless(unnamed or not player.admitted)
        if player.admitted:
            self._clear_login_deadline()
        else:
            self.expect_login()

    @property
    def busy(self) -> bool:
        session = self._welcomed
        tables = () if session is None else self.network.tables.of(session.player)
        return isinstance(self._waiting, Deferred) or any(table.in_play for table in tables)

    def evict(self) -> None:
        session = self._welcomed
        reason = "The hub needed room, and you were idle and had no name."
        self.expel(Refused(Cause.HUB_FULL, reason), Drop.EVICTED)
        self._release()
        if session is not None:  # A place that was held for it would still count.
            self.network.sessions.quit(session)

    def missed_chat(self) -> None:
        if self._welcomed is not None:
            text = "Some chat was left out, because your connection could not keep up."
            self._welcomed.inform(Topic.CHAT_MISSED, text)

    def expel(self, refusal: Refused, why: Drop | None = None) -> None:
        if not self.closing:
            if why is not None:
                self.network.drops[why] += 1
            self.farewell(refusal)
            self.close()

    def close(self) -> None:
        """Send what is pending, and nothing more; then hang up."""
        if not self.closing:
            last = self._mark_closing()
            self.network.commit.at_end_of_tick(lambda: self._hang_up(last))

    def connectionMade(self) -> None:
        network = self.network
        self.wire = Wire(network.outbox, self.transport, self._overflowed)
        if (sock := socket_of(self.transport)) is not None:
            tune(sock)
            read_at_most(self.transport, READ_BYTES)
        peer = self.transport.getPeer()
        host = peer.host if isinstance(peer, IPv4Address | IPv6Address) else None
        self.origin = self.identify(network.limits.origin(host))
        network.queues.add(self)
        self._guard(self._admit)

    def handshakeCompleted(self) -> None:
        if not self.closing:
            self.clear_deadline()
            self._opened = True
            self._guard(self.opened)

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
                self.handshakeCompleted()
            self.dataReceived(data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if isinstance(reason.value, ConnectionDone):
            self._note_input()
        self._mark_closing()
        self.network.leave(self.door_name, self.close)
        self._release()
        self._report_closed()

    def _guard(self, action: Callable[..., None], *args: object) -> None:
        events = self.network.events
        if events.pending:
            events.deliver()
        try:
            action(*args)
        except Refused as refusal:
            self.expel(refusal, Drop.BAD_INPUT if self._admitted else None)
        except Exception:
            self._crashed(Failure())
        if events.pending:
            events.deliver()

    def _crashed(self, failure: Failure) -> None:
        self._log.failure("A {door} connection failed", failure, door=self.door_name)
        self.network.drops[Drop.INTERNAL_ERROR] += 1
        self.close()

    def _admit(self) -> None:
        # Ahead of any TLS handshake, or one address could fill the hub with unfinished ones.
        try:
            self.network.enter(self.door_name, self.close)
            self.network.admit(self.origin)
        except Refused as refusal:
            if self._tls is None or not self.network.may_linger(self.origin):
                raise
            self.set_deadline(FIRST_BYTE_SECONDS, partial(self.expel, refusal))
            return
        self._admitted = True
        self._set_nameless(True)
        if is_encrypted(self.transport):
            self.wait_for(self.network.handshakes.add(self._expect_handshake))
        elif self._tls is not None and self.speaks_first:
            self.set_deadline(FIRST_BYTE_SECONDS, self._greet_if_silent)
        else:
            self.handshakeCompleted()

    def _expect_handshake(self) -> None:
        self.set_deadline(HANDSHAKE_SECONDS, lambda: self._abort(Drop.TIMED_OUT))

    def _greet_if_silent(self) -> None:
        """A busy hub may have yet to read a TLS hello that came in time."""
        if (sock := socket_of(self.transport)) is None or not has_unread(sock):
            self.handshakeCompleted()

    def _give_way(self, tls: IProtocolFactory, hello: bytes) -> None:
        if self._admitted:
            self.network.refund(self.origin)
        self.connectionLost()
        successor = tls.buildProtocol(self.transport.getPeer())
        assert successor is not None
        replace_protocol(self.transport, successor)
        successor.dataReceived(hello)

    def _release(self) -> None:
        if self._admitted:
            self._admitted = False
            self.network.release(self.origin)

    def _set_nameless(self, nameless: bool) -> None:
        if nameless and not self._nameless:
            self.network.nameless.add(self)
        elif self._nameless and not nameless:
            self.network.nameless.remove(self)
        self._nameless = nameless

    def _login_due(self) -> None:
        reason = f"You did not log in within {self.network.limits.login_seconds:.0f} s."
        self.expel(Refused(Cause.NOT_LOGGED_IN, reason), Drop.TIMED_OUT)

    def _clear_login_deadline(self) -> None:
        if self._login_deadline is not None and self._login_deadline.active():
            self._login_deadline.cancel()
        self._login_deadline = None

    def _note_input(self) -> None:
        if self._welcomed is not None:
            self._welcomed.last_input = self.network.clock.seconds()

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

    def _overflowed(self) -> None:
        self._abort(Drop.SLOW_READER)

    def _abort(self, why: Drop) -> None:
        self.network.drops[why] += 1
        self._mark_closing()
        abort(self.transport)

    def _mark_closing(self) -> bytes:
        self.closing = True
        self.clear_deadline()
        self._clear_login_deadline()
        self._set_nameless(False)
        self._welcomed = None
        self.network.queues.remove(self)
        waiting, self._waiting = self._waiting, None
        if waiting is not None:
            waiting.cancel()
        return self.wire.detach()

    def _hang_up(self, last: bytes) -> None:
        if self.close in self.network.hang_ups:
            # A polite close waits for the write buffer, which a stalled peer never drains.
            self._deadline = self.network.clock.callLater(
                CLOSE_GRACE_SECONDS, abort, self.transport
            )
            self.transport.write(last)
            self.transport.loseConnection()
        self._report_closed()

    def _report_closed(self) -> None:
        if self._opened:
            self._opened = False
            self._guard(self.closed)
