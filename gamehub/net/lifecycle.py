"""The first layer of `Connection`: its life from opening to closing."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from twisted.internet.interfaces import IDelayedCall, ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamehub.lobby import Refused
from gamehub.net.internals import abort
from gamehub.net.network import Drop, Network
from gamehub.net.outbox import Wire

CLOSE_GRACE_SECONDS = 2


class BaseConnection(Protocol, ABC):
    _log = Logger()
    transport: ITransport
    wire: Wire

    def __init__(self, network: Network, door: str) -> None:
        self.network = network
        self.door_name = door
        self.closing = False
        self._opened = False
        self._deadline: IDelayedCall | None = None

    @abstractmethod
    def opened(self) -> None:
        """The peer is admitted, and any handshake is done. Raising `Refused` sends it away."""

    @abstractmethod
    def refuse(self, refusal: Refused) -> None:
        """Answer the current message with an error. The connection stays."""

    @abstractmethod
    def closed(self) -> None:
        """Called once if `opened` was, and never from inside a call to the lobby.

        Let go of whatever refers back to the connection. A cycle would wait for a full garbage
        collection, which stops every game.
        """

    def farewell(self, refusal: Refused) -> None:
        """Say why the connection is about to close. It may never have been `opened`."""
        self.refuse(refusal)

    def send_after_events(self, data: bytes) -> None:
        """For a protocol whose answer follows what its request has caused, and does not lead."""
        events = self.network.events
        if events.pending:
            events.afterwards(partial(self.wire.send, data))
        else:
            self.wire.send(data)

    def set_deadline(self, seconds: float, action: Callable[[], None]) -> None:
        """A connection has one deadline at a time, which goes when it closes."""
        self.clear_deadline()
        if not self.closing:
            self._deadline = self.network.clock.callLater(seconds, self._guard, action)

    def clear_deadline(self) -> None:
        if self._deadline is not None and self._deadline.active():
            self._deadline.cancel()
        self._deadline = None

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
        self.wire = Wire(self.network.outbox, self.transport, self._overflowed)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._mark_closing()
        self.network.leave(self.door_name, self.close)
        self._report_closed()

    def _open(self) -> None:
        if not self.closing:
            self.clear_deadline()
            self._opened = True
            self._guard(self.opened)

    def _guard(self, action: Callable[..., None], *args: object) -> None:
        events = self.network.events
        if events.pending:
            events.deliver()
        try:
            action(*args)
        except Refused as refusal:
            self.expel(refusal, Drop.BAD_INPUT)
        except Exception:
            self._crashed(Failure())
        if events.pending:
            events.deliver()

    def _crashed(self, failure: Failure) -> None:
        self._log.failure("A {door} connection failed", failure, door=self.door_name)
        self.network.drops[Drop.INTERNAL_ERROR] += 1
        self.close()

    def _overflowed(self) -> None:
        self._abort(Drop.SLOW_READER)

    def _abort(self, why: Drop) -> None:
        self.network.drops[why] += 1
        self._mark_closing()
        abort(self.transport)

    def _mark_closing(self) -> bytes:
        """Returns the output that the transport has yet to be given."""
        self.closing = True
        self.clear_deadline()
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
