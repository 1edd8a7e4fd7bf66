"""Every use of Twisted's private names, and every patch to its reactor.

``tests/net/test_internals.py`` fails if any of it changes. ``docs/performance.md`` says what each
shortcut is for.
"""

import socket
import time
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import Any

from twisted.internet import endpoints, tcp
from twisted.internet.interfaces import INegotiated, IProtocol, ISSLTransport, ITransport
from twisted.logger import LogEvent, Logger
from twisted.protocols.policies import ProtocolWrapper
from twisted.protocols.tls import TLSMemoryBIOFactory, TLSMemoryBIOProtocol
from twisted.python.failure import Failure

MAX_EVENTS_PER_TICK = 256
MAX_DISCONNECTIONS_PER_TICK = 8

_log = Logger()


class TransparentWrapper(ProtocolWrapper):
    """A layer that takes no interest in what is written, so that sends may skip it."""


class _AcyclicTls(TLSMemoryBIOProtocol):
    """When a peer leaves without a TLS goodbye, Twisted's keeps a traceback in a cycle.

    That holds OpenSSL's buffers, which the collector does not count, until a full collection.
    """

    def _tlsShutdownFinished(self, reason: Failure | None) -> None:
        if reason is not None and reason.value is not None:
            reason.tb = reason.value.__traceback__ = None
        super()._tlsShutdownFinished(reason)  # type: ignore[no-untyped-call]


class TlsFactory(TLSMemoryBIOFactory):
    """Twisted's default protocol would gather writes behind a timer. The outbox has done that."""

    protocol = _AcyclicTls


def _innermost(transport: ITransport) -> Any:
    layer: Any = transport
    while isinstance(layer, ProtocolWrapper):
        layer = layer.transport
    return layer


def socket_of(transport: ITransport) -> socket.socket | None:
    """The socket under any TLS and PROXY layers. None once it is closed, and in memory."""
    found = getattr(_innermost(transport), "socket", None)
    return found if isinstance(found, socket.socket) else None


def is_encrypted(transport: ITransport) -> bool:
    """The layer that a TLS endpoint adds does not declare `ISSLTransport`."""
    return bool(INegotiated.providedBy(transport) or ISSLTransport.providedBy(transport))


def is_plain_socket(transport: ITransport) -> bool:
    """Whether writing to the transport does no more than send the same bytes on its socket."""
    layer: Any = transport
    while isinstance(layer, TransparentWrapper):
        layer = layer.transport
    return isinstance(layer, tcp.Connection) and not is_encrypted(transport)


def unsent_bytes(transport: ITransport) -> int:
    """What has been written to a socket's transport, and not yet taken by the kernel."""
    descriptor = _innermost(transport)
    return int(len(descriptor.dataBuffer) - descriptor.offset + descriptor._tempDataLen)


def read_at_most(transport: ITransport, size: int) -> None:
    """Cap what one tick of the reactor takes from the socket. The rest waits in the kernel."""
    _innermost(transport).bufferSize = size


def abort(transport: ITransport) -> None:
    """Close at once, if the transport can. A TLS layer would first try to shut down cleanly."""
    layer = _innermost(transport)
    getattr(layer, "abortConnection", layer.loseConnection)()


def replace_protocol(transport: ITransport, protocol: IProtocol) -> None:
    """Give the transport's input, and the news of its end, to another protocol from now on."""
    layer: Any = transport
    if isinstance(layer, ProtocolWrapper):
        layer.wrappedProtocol = protocol
    else:
        layer.protocol = protocol
    protocol.makeConnection(transport)


def endpoint_arguments(description: str) -> tuple[list[str], dict[str, str]]:
    """The positional ones, starting with the endpoint's type, and those with keywords."""
    positional, named = endpoints._parse(description)
    return positional, named


def is_accept_error(event: LogEvent) -> bool:
    """A listening port logs only these under its own name, and at level info."""
    return bool(event.get("log_namespace") == "twisted.internet.tcp.Port")


def is_from_twisted(event: LogEvent) -> bool:
    return str(event.get("log_namespace")).startswith(("twisted.", "log_legacy"))


def is_legacy(event: LogEvent) -> bool:
    """An event from ``twisted.python.log``, whose text includes any traceback."""
    return "log_text" in event


def use_monotonic_time(reactor: Any) -> None:
    """Keep timers and game clocks steady when the system's clock is stepped.

    Twisted's reactors read the wall clock, and have no setting for it. A subclass will not do,
    since twistd may have installed the reactor, of any kind, before it loads the hub.

    The offset keeps ``reactor.seconds()`` near Unix time, which parts of Twisted expect.
    """
    monotonic = time.monotonic
    offset = time.time() - monotonic()
    reactor.seconds = lambda: monotonic() + offset


def run_short_ticks(reactor: Any) -> Callable[[Callable[[], None]], object]:
    """Handle a burst over several ticks. In one, every answer would wait for the whole of it.

    Returns a ``callLater(0, ...)`` that needs no timer while input is being handled. Twisted's loop
    also sets a logging context for each event, which the hub's log never reads.
    """
    if type(reactor).__name__ != "EPollReactor":  # Its module imports only on Linux.
        return partial(reactor.callLater, 0)
    poll, selectables, dispatch = reactor._poller.poll, reactor._selectables, reactor._doReadOrWrite
    after_input: list[Callable[[], None]] | None = None

    def iterate(timeout: float | None) -> None:
        nonlocal after_input
        events = poll(timeout, MAX_EVENTS_PER_TICK)
        after_input = []
        for descriptor, event in events:
            if (selectable := selectables.get(descriptor)) is not None:
                try:
                    dispatch(selectable, descriptor, event)
                except Exception:  # It guards reading and writing, but not `connectionLost`.
                    _log.failure("A connection failed as it closed")
        callbacks, after_input = after_input, None
        for callback in callbacks:
            callback()

    def call_soon(callback: Callable[[], None]) -> None:
        if after_input is None:
            reactor.callLater(0, callback)
        else:
            after_input.append(callback)

    reactor.doIteration = iterate
    return call_soon


class _DisconnectionQueue:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._disconnect = reactor._disconnectSelectable
        self._waiting: OrderedDict[tcp.Server, tuple[Exception, bool]] = OrderedDict()
        self._allowance = MAX_DISCONNECTIONS_PER_TICK
        self._scheduled = False
        self._put_off = 0
        """How many have begun to wait in this tick."""
        self._accepted: dict[tcp.Port, int] = {}
        """For each port with a disconnection waiting, how many it had accepted a tick ago."""

    def __call__(self, selectable: Any, why: Exception, was_reading: bool) -> None:
        if not isinstance(selectable, tcp.Server):
            self._disconnect(selectable, why, was_reading)
        elif self._allowance:
            self._waiting.pop(selectable, None)
            self._take_allowance()
            self._disconnect(selectable, why, was_reading)
        else:
            self._reactor.removeReader(selectable)
            self._reactor.removeWriter(selectable)
            self._waiting.setdefault(selectable, (why, was_reading))
            self._put_off += 1
            if (port := selectable.server) is not None:
                self._accepted.setdefault(port, port.sessionno)

    def _take_allowance(self) -> None:
        if not self._scheduled:
            self._scheduled = True
            self._reactor.callLater(0, self._next_tick)
        self._allowance -= 1

    def _next_tick(self) -> None:
        # The kernel reports events in order, so a move is not seen until the burst has been read.
        bursting = self._put_off > MAX_EVENTS_PER_TICK // 2
        self._allowance = 1 if bursting else MAX_DISCONNECTIONS_PER_TICK
        self._scheduled, self._put_off = False, 0
        # One more for each new connection, or under steady churn the queue would only grow.
        accepted = sum(port.sessionno - before for port, before in self._accepted.items())
        while self._waiting and self._allowance:
            selectable, reason = self._waiting.popitem(last=False)
            if selectable.connected and accepted:
                accepted -= 1
                self._disconnect(selectable, *reason)
            elif selectable.connected:
                self(selectable, *reason)
        self._accepted = {port: port.sessionno for port in self._accepted if self._waiting}


def spread_disconnections(reactor: Any) -> None:
    """When thousands disconnect at once, handle a few each tick, so that moves do not wait."""
    reactor._disconnectSelectable = _DisconnectionQueue(reactor)
