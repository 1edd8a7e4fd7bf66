"""These fail if Twisted changes what `gamehub.net.internals` relies on."""

import errno
import socket
import time
from types import SimpleNamespace

import pytest
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.selectreactor import SelectReactor
from twisted.internet.ssl import CertificateOptions
from twisted.internet.task import Clock
from twisted.internet.tcp import Connection, Port, Server
from twisted.internet.testing import AccumulatingProtocol, MemoryReactorClock, StringTransport
from twisted.protocols.policies import WrappingFactory
from twisted.protocols.tls import TLSMemoryBIOFactory

from gamehub.net.internals import (
    MAX_DISCONNECTIONS_PER_TICK,
    MAX_EVENTS_PER_TICK,
    abort,
    endpoint_arguments,
    is_accept_error,
    is_encrypted,
    is_from_twisted,
    read_at_most,
    replace_protocol,
    run_short_ticks,
    socket_of,
    spread_disconnections,
    unsent_bytes,
    use_monotonic_time,
)


@pytest.fixture
def wrapped():
    """A transport with one layer between it and a socket, and that socket's own transport."""
    near, far = socket.socketpair()
    layer = WrappingFactory(Factory.forProtocol(Protocol)).buildProtocol(None)
    descriptor = Connection(near, layer, MemoryReactorClock())
    descriptor.connected = True
    layer.makeConnection(descriptor)
    with near, far:
        yield layer, descriptor


def test_the_socket_is_found_until_it_is_aborted(wrapped):
    layer, descriptor = wrapped
    assert socket_of(layer) is descriptor.getHandle()
    abort(layer)
    descriptor.reactor.advance(0)
    assert socket_of(layer) is socket_of(StringTransport()) is None


def test_unsent_bytes_counts_both_of_the_transports_buffers(wrapped):
    layer, descriptor = wrapped
    layer.write(b"x" * 100)
    descriptor.writeSomeData = lambda data: 30
    descriptor.doWrite()
    layer.write(b"y" * 5)
    assert unsent_bytes(layer) == 75


def test_a_read_takes_no_more_than_it_is_allowed(wrapped):
    layer, descriptor = wrapped
    asked = []
    read_at_most(layer, 10)
    descriptor.socket = SimpleNamespace(recv=lambda size: asked.append(size) or b"x")
    descriptor.doRead()
    assert asked == [10]


def test_a_tls_layer_is_recognised(wrapped):
    inner = Factory.forProtocol(Protocol)
    tls = TLSMemoryBIOFactory(CertificateOptions(), False, inner, Clock()).buildProtocol(None)
    tls.makeConnection(StringTransport())
    assert is_encrypted(tls)
    assert not is_encrypted(wrapped[0])


def test_a_replaced_protocol_gets_the_input(wrapped):
    layer, descriptor = wrapped
    descriptor.socket = SimpleNamespace(recv=lambda size: b"x")
    for transport in (layer, descriptor):
        successor = AccumulatingProtocol()
        replace_protocol(transport, successor)
        descriptor.doRead()
        assert (successor.transport, successor.data) == (transport, b"x")


def test_an_endpoint_is_split_as_twisted_splits_it():
    assert endpoint_arguments(r"ssl:1:privateKey=a\:b") == (["ssl", "1"], {"privateKey": "a:b"})


def test_timers_follow_the_monotonic_clock(monkeypatch):
    monotonic, reactor, fired = Clock(), SelectReactor(), []
    monkeypatch.setattr(time, "monotonic", monotonic.seconds)
    use_monotonic_time(reactor)
    reactor.callLater(3600, fired.append, True)
    monotonic.advance(3601)
    reactor.runUntilCurrent()
    assert fired


@pytest.fixture
def reactor():
    reactor = pytest.importorskip("twisted.internet.epollreactor").EPollReactor()
    reactor.call_soon = run_short_ticks(reactor)
    spread_disconnections(reactor)
    yield reactor
    reactor.disconnectAll()


def served(reactor):
    """A protocol on this reactor, and the far end of its socket."""
    (near, far), protocol = socket.socketpair(), AccumulatingProtocol()
    port = Port(0, Factory(), reactor=reactor)
    protocol.makeConnection(Server(near, protocol, ("127.0.0.1", 1), port, 0, reactor))
    return protocol, far


def test_a_call_is_made_after_all_of_a_ticks_input(reactor):
    pairs, calls = [served(reactor) for _ in range(2)], []

    def receive(data):
        calls.append("read")
        reactor.call_soon(lambda: (calls.append("end"), reactor.call_soon(later)))

    def later():
        calls.append("next tick")

    for protocol, far in pairs:
        protocol.dataReceived = receive
        far.send(b"move")
    reactor.iterate(None)
    assert calls == ["read", "read", "end", "end"]
    reactor.runUntilCurrent()
    assert calls[4:] == ["next tick"] * 2
    for _, far in pairs:
        far.close()


def test_a_protocol_that_fails_as_it_closes_does_not_cost_the_tick_its_end(reactor, logged):
    (mover, far), (leaver, leavers_end), calls = served(reactor), served(reactor), []
    mover.dataReceived = lambda data: reactor.call_soon(lambda: calls.append("end"))
    leaver.connectionLost = lambda reason: 1 / 0
    with far:
        far.send(b"move")
        leavers_end.close()
        reactor.iterate(None)
    assert calls == ["end"]
    assert logged.pop()["log_failure"].check(ZeroDivisionError)


def test_a_burst_of_input_is_read_over_several_ticks(reactor):
    pairs = [served(reactor) for _ in range(MAX_EVENTS_PER_TICK + 1)]
    for _, far in pairs:
        far.send(b"move")
    read = []
    for _ in range(2):
        reactor.iterate(None)
        read.append(sum(protocol.data == b"move" for protocol, _ in pairs))
    for _, far in pairs:
        far.close()
    assert read == [MAX_EVENTS_PER_TICK, MAX_EVENTS_PER_TICK + 1]


def test_a_mass_exit_is_spread_over_ticks_and_data_passes_it(reactor):
    *leavers, (stayer, far) = [served(reactor) for _ in range(3 * MAX_DISCONNECTIONS_PER_TICK + 1)]
    for _, their_end in leavers:
        their_end.close()
    closed = []
    with far:
        far.send(b"move")
        for _ in range(3):
            reactor.iterate()
            closed.append(sum(protocol.closed for protocol, _ in leavers))
            assert stayer.data == b"move"
    assert closed == [MAX_DISCONNECTIONS_PER_TICK * ticks for ticks in (1, 2, 3)]


def test_a_burst_of_exits_is_read_before_it_is_handled(reactor):
    leavers = [served(reactor) for _ in range(MAX_EVENTS_PER_TICK)]
    for _, their_end in leavers:
        their_end.close()
    closed = [0]
    while closed[-1] < len(leavers):
        reactor.iterate()
        closed.append(sum(protocol.closed for protocol, _ in leavers))
    usual = MAX_DISCONNECTIONS_PER_TICK
    assert closed[:4] == [0, usual, usual + 1, 2 * usual + 1]


def test_disconnections_keep_up_with_new_connections(reactor):
    visitors = []

    def build():
        visitors.append(AccumulatingProtocol())
        return visitors[-1]

    factory, rush = Factory.forProtocol(build), 4 * MAX_DISCONNECTIONS_PER_TICK
    factory.protocolConnectionMade = None
    port = reactor.listenTCP(0, factory, interface="127.0.0.1")
    for _ in range(20):
        for _ in range(rush):
            socket.create_connection(("127.0.0.1", port.getHost().port)).close()
        reactor.iterate(0)
    assert len(visitors) == 20 * rush
    assert sum(not visitor.closed for visitor in visitors) <= 3 * rush


def test_a_ports_failure_to_accept_is_recognised(reactor, logged):
    def accept():
        raise OSError(errno.ENOBUFS, "No buffer space")

    port = reactor.listenTCP(0, Factory(), interface="127.0.0.1")
    assert logged
    assert all(is_from_twisted(event) and not is_accept_error(event) for event in logged)
    listening, port.socket = port.socket, SimpleNamespace(accept=accept)
    port.doRead()
    port.socket = listening
    assert is_accept_error(logged[-1])
