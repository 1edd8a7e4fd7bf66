"""The send cap and backpressure, on every kind of transport."""

import socket
from contextlib import suppress

import pytest
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.ssl import CertificateOptions, DefaultOpenSSLContextFactory
from twisted.internet.tcp import Connection
from twisted.internet.testing import MemoryReactorClock, StringTransport
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from twisted.protocols.tls import TLSMemoryBIOFactory

from gamehub.lobby import Limits, Topic
from gamehub.net.internals import abort
from gamehub.net.network import Drop
from gamehub.net.outbox import Outbox, Wire
from gamehub.net.proxy import ProxiedFactory
from gamehub.net.tls_layer import TlsLayerFactory
from tests.service.conftest import certificate  # noqa: F401
from tests.support.relay import NamedClient

CAP = 1_000_000
CHUNK = 100_000


class Sender:
    def __init__(self, transport):
        self.callbacks, self.overflowed = [], False
        outbox = Outbox(self.callbacks.append, Limits(send_queue_bytes=CAP))
        self.wire = Wire(outbox, transport, self._overflow)

    def tick(self, data):
        self.wire.send(data)
        self.callbacks.pop()()

    def _overflow(self):
        self.overflowed = True


class FullAfterEachWrite(StringTransport):
    def write(self, data):
        super().write(data)
        if self.producer is not None:
            self.producer.pauseProducing()


class Uppercase(ProtocolWrapper):
    def write(self, data):
        super().write(data.upper())


class Withholding(ProtocolWrapper):
    """A layer with a buffer of its own, which the socket's transport never sees."""

    def write(self, data):
        if self.transport.producer is not None:
            self.transport.producer.pauseProducing()


@pytest.fixture
def connect():
    """Puts a protocol on a real socket, and returns that socket's transport and the far end."""
    near, far = socket.socketpair()
    far.setblocking(False)

    def connect(protocol):
        descriptor = Connection(near, protocol, MemoryReactorClock())
        descriptor.connected, descriptor.getPeer = True, lambda: None
        protocol.makeConnection(descriptor)
        return descriptor, far

    with near, far:
        yield connect


def layer_of(kind):
    return kind(WrappingFactory(Factory()), Protocol())


class TlsPair:
    """A TLS server on a real socket, and a client that reads only when it is told to."""

    def __init__(self, connect, pem, hubs_own=False):
        options = DefaultOpenSSLContextFactory(str(pem), str(pem))
        self.received = bytearray()
        self.clock, inner = MemoryReactorClock(), Factory.forProtocol(Protocol)
        if hubs_own:
            self.outer = TlsLayerFactory(options, inner).buildProtocol(None)
            self.server = self.outer.wrappedProtocol
        else:
            factory = TLSMemoryBIOFactory(options, False, inner, self.clock)
            self.outer = self.server = factory.buildProtocol(None)
        self.client = TLSMemoryBIOFactory(
            CertificateOptions(), True, inner, self.clock
        ).buildProtocol(None)
        self.client.wrappedProtocol.dataReceived = self.received.extend
        self.descriptor, self.far = connect(self.outer)
        self.client.makeConnection(StringTransport())
        self.pump()

    def client_speaks(self):
        if data := self.client.transport.value():
            self.client.transport.clear()
            self.outer.dataReceived(data)

    def pump(self):
        """Returns whether the server's transport finished closing."""
        for _ in range(100):
            self.clock.advance(0)
            self.client_speaks()
            if self.descriptor.reactor.getWriters() and self.descriptor.doWrite():
                return True
            with suppress(BlockingIOError):
                self.client.dataReceived(self.far.recv(1 << 20))
        return False


@pytest.fixture
def own_tls(connect, certificate):  # noqa: F811
    return TlsPair(connect, certificate.path, hubs_own=True)


@pytest.fixture
def twisted_tls(connect, certificate):  # noqa: F811
    return TlsPair(connect, certificate.path)


@pytest.fixture(params=["own_tls", "twisted_tls"])
def tls(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["no socket", "wrapper", "buffering wrapper", "tls"])
def stalled(request, connect):
    """A transport whose peer reads nothing."""
    if request.param == "no socket":
        return FullAfterEachWrite()
    if request.param == "tls":
        return request.getfixturevalue("twisted_tls").server
    layer = layer_of(Uppercase if request.param == "wrapper" else Withholding)
    connect(layer)
    return layer


def test_a_stalled_peer_is_congested_and_then_overflows_at_the_cap(stalled):
    sender = Sender(stalled)
    for _ in range(CAP // CHUNK + 1):  # The largest write is not counted.
        sender.tick(b"x" * CHUNK)
    assert sender.wire.maybe_congested
    assert sender.wire.is_congested()
    assert not sender.overflowed
    sender.tick(b"x" * CHUNK)
    assert sender.overflowed


def test_a_wrapper_sees_every_byte(connect):
    layer = layer_of(Uppercase)
    descriptor, far = connect(layer)
    Sender(layer).tick(b"move")
    descriptor.doWrite()
    assert far.recv(100) == b"MOVE"


def test_sends_behind_a_proxy_go_straight_to_the_socket(hub, connect):
    factory = ProxiedFactory(hub.context.network, "relay", Factory.forProtocol(Protocol))
    layer = factory.buildProtocol(None)
    _, far = connect(layer)
    layer.dataReceived(b"PROXY UNKNOWN\r\n")
    Sender(layer).tick(b"move")
    assert far.recv(100) == b"move"


def test_tls_records_go_straight_to_the_socket_and_do_so_again_after_a_backlog(own_tls):
    sender = Sender(own_tls.server)
    for backlog in (b"", b"x" * 5 * CHUNK):
        sender.tick(backlog)
        own_tls.pump()
        own_tls.received.clear()
        sender.tick(b"move")
        own_tls.client.dataReceived(own_tls.far.recv(100))
        assert own_tls.received == b"move"


def test_a_tls_record_does_not_overtake_those_that_the_socket_refused(own_tls):
    own_tls.server.write(first := b"x" * 5 * CHUNK)
    own_tls.client.dataReceived(own_tls.far.recv(1 << 20))
    own_tls.server.write(b"move")
    own_tls.pump()
    assert own_tls.received == first + b"move"


def test_a_stalled_tls_peer_overflows_once_the_kernel_and_the_queue_are_full(own_tls):
    sender = Sender(own_tls.server)
    kernel = own_tls.descriptor.socket.getsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF)
    for _ in range((CAP + kernel) // CHUNK + 3):
        sender.tick(b"x" * CHUNK)
    assert sender.overflowed


def test_a_reader_that_stays_a_little_behind_gets_everything_in_order():
    transport = FullAfterEachWrite()
    sender, chunks = Sender(transport), [bytes([number]) * CHUNK for number in range(50)]
    for number, chunk in enumerate(chunks):
        sender.tick(chunk)
        if number >= 5:
            transport.producer.resumeProducing()
    sender.wire.send(b"end")
    assert not sender.overflowed
    assert transport.value() + sender.wire.detach() == b"".join(chunks) + b"end"
    assert transport.producer is None


def test_tls_delivers_a_backlog_and_closes_cleanly(tls):
    sender, chunks = Sender(tls.server), [bytes([number]) * CHUNK for number in range(8)]
    for chunk in chunks[:4]:
        sender.tick(chunk)
    tls.pump()
    assert not sender.wire.is_congested()
    for chunk in chunks[4:]:
        sender.tick(chunk)
    tls.server.write(sender.wire.detach())
    tls.server.loseConnection()
    assert tls.pump()
    assert tls.received == b"".join(chunks)


def test_a_tls_peer_that_leaves_during_a_backlog_is_disconnected(tls):
    sender = Sender(tls.server)
    for _ in range(4):
        sender.tick(b"x" * CHUNK)
    tls.client.loseConnection()
    assert tls.pump()


def test_a_transport_that_cannot_abort_is_closed():
    class Pipe:
        closed = False

        def loseConnection(self):
            self.closed = True

    abort(pipe := Pipe())
    assert pipe.closed


def test_the_hub_drops_a_slow_reader_that_has_no_socket(make_hub):
    hub = make_hub(limits={"send_queue_bytes": 1024, "exempt": ["127.0.0.1"]})
    ada, bea = NamedClient.enter(hub, "ada"), NamedClient.enter(hub, "bea")
    bea.link.producer.pauseProducing()
    player = hub.lobby.players.get("bea")
    for _ in range(20):
        player.inform(Topic.WARNING, "x" * 100)
        hub.settle()
    assert (ada.link.closed, bea.link.closed) == (False, True)
    assert hub.context.network.drops == {Drop.SLOW_READER: 1}
