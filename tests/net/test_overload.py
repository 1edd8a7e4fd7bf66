import socket

from twisted.internet.tcp import Connection as TcpTransport
from twisted.internet.testing import MemoryReactorClock

from gamehub.net.connection import READ_BYTES
from gamehub.net.gate import Gate
from gamehub.net.network import SPARE_DESCRIPTORS, Drop
from tests.support.memory import MemoryLink
from tests.support.relay import NamedClient


def test_a_rush_on_a_full_hub_leaves_descriptors_to_spare(make_hub):
    hub = make_hub(limits={"connections": 1})
    NamedClient.enter(hub, "ada")
    gate = Gate(hub.context.network, hub.factories["relay"])
    links = []
    for _ in range(SPARE_DESCRIPTORS):  # All in one tick.
        if (protocol := gate.buildProtocol(None)) is not None:
            links.append(MemoryLink(hub, protocol, "127.0.0.1"))
    assert len(links) == SPARE_DESCRIPTORS // 2
    assert b"full" in links[-1].receive()
    assert hub.context.network.drops == {Drop.HUB_FULL: SPARE_DESCRIPTORS}
    assert gate.buildProtocol(None) is not None


def test_a_flood_stays_in_the_kernel_until_it_is_read(hub):
    protocol, (near, far) = hub.factories["ggz10"].buildProtocol(None), socket.socketpair()
    with near, far:
        transport = TcpTransport(near, protocol, MemoryReactorClock())
        transport.connected, transport.getPeer = True, lambda: None
        protocol.makeConnection(transport)
        flood = b"<SESSION>" + b"<A/>" * 4000
        far.sendall(flood)
        transport.doRead()
        assert len(near.recv(len(flood))) == len(flood) - READ_BYTES
