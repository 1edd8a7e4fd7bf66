"""TLS on a plain port, in memory."""

import gc
import socket
import weakref
from types import SimpleNamespace

import pytest

from gamehub.client.address import Address
from gamehub.client.tls import TlsClient
from gamehub.doors.relay.connection import SILENCE_SECONDS
from gamehub.lobby import Penalty
from gamehub.net.connection import FIRST_BYTE_SECONDS
from gamehub.net.factories import OptionalTlsFactory
from gamehub.net.handshakes import MAX_HANDSHAKES_PER_TICK
from gamehub.net.network import HANDSHAKE_SECONDS, POLITE_REFUSALS, Drop
from gamehub.net.proxy import ProxiedFactory
from gamehub.net.tls import HANDSHAKE_RECORD, SERVER_HELLO
from gamehub.net.tls_layer import TlsLayerFactory
from gamehub.service.pem import Credentials, self_signed
from tests.support.memory import MemoryLink
from tests.support.people import PEOPLE

HOST = "192.0.2.7"
HEADER = f"PROXY TCP4 {HOST} 192.0.2.1 4000 2308\r\n".encode()
OPTIONS = Credentials.parse(*[self_signed()] * 2).options
WITH_TLS = [name for name in PEOPLE if not name.startswith("ggz")]

pytestmark = pytest.mark.usefixtures("known_hubs")


def connect(hub, door, proxied=False):
    plain = hub.factories[door]
    factory = OptionalTlsFactory(plain, TlsLayerFactory(OPTIONS, plain))
    if not proxied:
        return MemoryLink(hub, factory.buildProtocol(None), HOST)
    factory = ProxiedFactory(hub.context.network, door, factory)
    link = MemoryLink(hub, factory.buildProtocol(None), "127.0.0.1")
    link.send(HEADER)
    return link


class TlsLink:
    def __init__(self, link):
        self.link, self.tls, self.unread = link, TlsClient(Address("hub.test", 1)), b""
        self.tls.start(link.send)
        for byte in link.receive():
            self.unread += self.tls.receive(bytes([byte]))

    def __getattr__(self, name):
        return getattr(self.link, name)

    def send(self, data):
        self.tls.send(data)

    def receive(self):
        unread, self.unread = self.unread, b""
        return unread + self.tls.receive(self.link.receive())


@pytest.mark.parametrize("name", WITH_TLS)
@pytest.mark.parametrize("proxied", [False, True])
@pytest.mark.parametrize("hello_after", [None, 0, 1])
def test_one_port_serves_plain_prompt_and_late_clients(hub, name, proxied, hello_after):
    def way_in(door, host=None):
        link = connect(hub, door, proxied)
        if hello_after is None:
            return link
        hub.advance(hello_after)
        return TlsLink(link)

    person = PEOPLE[name].enter(SimpleNamespace(connect=way_in), "ada")
    person.shout("hello")
    person.expect_chat("ada", "hello")
    (player,) = hub.lobby.players.online
    assert [str(session.origin.address) for session in player.sessions] == [HOST]
    assert hub.context.network.open_by_door.total() == 1
    assert not list(hub.lobby.tables)
    assert any(b"hello" in data for _, data in person.link.writes) == (hello_after is None)
    person.link.close()
    assert not hub.context.network.hang_ups


def test_a_silent_chess_tui_waits_no_longer_than_before(hub):
    link = connect(hub, "relay")
    hub.advance(SILENCE_SECONDS)
    assert link.receive() in (b"w", b"b")


def test_mchess_greets_a_silent_client_and_one_that_speaks_at_once(hub):
    silent, eager = connect(hub, "mchess"), connect(hub, "mchess")
    eager.send(b"CODE\0\0")
    assert eager.receive().startswith(b"DUDE")
    assert not silent.receive()
    hub.advance(FIRST_BYTE_SECONDS)
    assert silent.receive().count(b"DUDE") == 1
    assert b"DUDE" not in eager.receive()


@pytest.mark.parametrize("door", ["mchess", "ics"])
def test_a_hello_that_a_busy_hub_has_yet_to_read_gets_no_plain_greeting(hub, door):
    link = connect(hub, door)
    link.socket, far = socket.socketpair()
    with link.socket, far:
        far.send(HANDSHAKE_RECORD)
        hub.advance(FIRST_BYTE_SECONDS)
    assert not link.receive()
    assert TlsLink(link).receive()


def test_a_plain_connection_has_no_layer(hub):
    link = connect(hub, "relay")
    link.send(b"hello ada\n")
    assert link.protocol.transport is link


def test_only_the_first_byte_can_start_tls(hub):
    link = connect(hub, "relay")
    link.send(b"hello ada\n")
    plain = link.protocol
    link.send(b"\x16\x03\x01")
    assert link.protocol is plain


def test_an_unfinished_handshake_times_out(hub):
    link = connect(hub, "web")
    link.send(b"\x16")
    hub.advance(HANDSHAKE_SECONDS)
    assert link.closed
    assert hub.context.network.drops == {Drop.TIMED_OUT: 1}


def rush(hub, count):
    """Hellos that all arrive in one tick."""
    links = [connect(hub, "web") for _ in range(count)]
    for link in links:
        TlsClient(Address("hub.test", 1)).start(link.protocol.dataReceived)
    return links


def test_a_rush_of_handshakes_is_answered_over_several_ticks(hub):
    links = rush(hub, 3 * MAX_HANDSHAKES_PER_TICK)
    assert sum(bool(link.writes) for link in links) == MAX_HANDSHAKES_PER_TICK
    assert all(link.receive().startswith(SERVER_HELLO) for link in links)


def test_the_wait_for_a_handshake_is_not_counted_against_the_client(hub):
    *_, last = rush(hub, MAX_HANDSHAKES_PER_TICK + 1)
    hub.stall(HANDSHAKE_SECONDS)
    hub.advance(HANDSHAKE_SECONDS - 1)
    assert not last.closed
    hub.advance(1)
    assert last.closed


def test_a_client_that_leaves_while_it_waits_for_a_handshake_holds_up_nobody(hub):
    *_, leaver, last = rush(hub, MAX_HANDSHAKES_PER_TICK + 2)
    leaver.close()
    assert SERVER_HELLO not in leaver.value()
    assert last.receive().startswith(SERVER_HELLO)
    assert not hub.context.network.drops


def test_tls_counts_as_one_new_connection(make_hub):
    hub = make_hub(limits={"new_connections": {"burst": 2, "per_minute": 1}})
    for _ in range(2):
        assert TlsLink(connect(hub, "mchess")).receive().startswith(b"DUDE")
    assert TlsLink(connect(hub, "mchess")).receive().startswith(b"BARF")


@pytest.mark.parametrize("secure", [False, True])
def test_a_banned_client_is_told_in_its_own_layer(hub, secure):
    hub.lobby.moderation.impose(None, Penalty.BAN, HOST, None, "", False)
    link = connect(hub, "mchess")
    link = TlsLink(link) if secure else link
    hub.advance(FIRST_BYTE_SECONDS)
    assert link.receive().startswith(b"BARF")
    assert not list(hub.lobby.players.online)


def test_a_flood_of_refused_connections_does_not_linger(hub):
    hub.lobby.moderation.impose(None, Penalty.BAN, HOST, None, "", False)
    links = [connect(hub, "web") for _ in range(4 * POLITE_REFUSALS.burst)]
    hub.settle()
    assert sum(not link.closed for link in links) == POLITE_REFUSALS.burst


@pytest.mark.parametrize("shared_port", [False, True])
def test_nor_does_it_get_handshakes_without_limit(hub, shared_port):
    hub.lobby.moderation.impose(None, Penalty.BAN, HOST, None, "", False)
    tls_only = TlsLayerFactory(OPTIONS, hub.factories["web"])
    answered = 0
    for _ in range(2 * POLITE_REFUSALS.burst):
        if shared_port:
            link = connect(hub, "web")
        else:
            link = MemoryLink(hub, tls_only.buildProtocol(None), HOST)
        hub.settle()
        TlsClient(Address("hub.test", 1)).start(link.send)
        answered += link.receive().startswith(SERVER_HELLO)
    assert answered == POLITE_REFUSALS.burst


@pytest.mark.parametrize("door", ["web", "relay", "mchess"])
def test_both_connections_are_freed_without_a_collection(hub, door):
    gc.disable()
    try:
        link = connect(hub, door)
        plain = weakref.ref(link.protocol)
        TlsLink(link)
        assert plain() is None
        tls = link.protocol.wrappedProtocol
        secure = [weakref.ref(each) for each in (link.protocol, tls, tls.wrappedProtocol)]
        del tls
        link.close()
        assert [each() for each in secure] == [None, None, None]
    finally:
        gc.enable()
