import socket
from contextlib import suppress

import pytest
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.tcp import Connection, Port, Server
from twisted.internet.testing import MemoryReactor

from gamehub.lobby import Limits
from gamehub.net.connection import CONGESTED_SECONDS
from gamehub.net.internals import unsent_bytes
from gamehub.net.outbox import BULK_SENDS_PER_TICK, MAX_URGENT_RECIPIENTS, Outbox, Wire
from tests.support.games import chess_table
from tests.support.ggz import Ggz6Client
from tests.support.people import PEOPLE
from tests.support.relay import NamedClient


class Pipe:
    """A wire on a real socket, with the ticks and the writable events in the test's hands."""

    def __init__(self, **limits):
        near, self.far = socket.socketpair()
        self.far.setblocking(False)
        self.transport = Connection(near, Protocol(), MemoryReactor())
        self.transport.connected = True
        self.callbacks, self.overflows = [], []
        self.wire = Wire(
            Outbox(self.callbacks.append, Limits(**limits)),
            self.transport,
            lambda: self.overflows.append(self.wire.detach()),
        )

    def tick(self, *chunks):
        for chunk in chunks:
            self.wire.send(chunk)
        self.callbacks.pop()()

    def read(self):
        try:
            return self.far.recv(1 << 24)
        except BlockingIOError:
            return b""


@pytest.fixture
def pipe():
    pipe = Pipe(send_queue_bytes=4_000_000)
    yield pipe
    pipe.far.close()
    pipe.transport.socket.close()


def test_a_ticks_messages_go_out_together_without_a_writable_event(pipe):
    pipe.wire.send(b"one")
    assert pipe.read() == b""
    pipe.tick(b"two")
    assert pipe.read() == b"onetwo"
    assert pipe.transport.reactor.getWriters() == []


def test_order_is_kept_through_a_backlog_and_direct_sends_return(pipe):
    pipe.tick(b"a" * 3_000_000)
    received = pipe.read()
    pipe.tick(b"b")
    while pipe.transport.reactor.getWriters():
        pipe.transport.doWrite()
        received += pipe.read()
    assert received + pipe.read() == b"a" * 3_000_000 + b"b"
    pipe.tick(b"c")
    assert pipe.read() == b"c"


def test_a_reader_that_falls_behind_is_reported(pipe):
    for _ in range(4):
        pipe.tick(b"x" * 1_000_000)
    assert not pipe.overflows
    for _ in range(3):
        pipe.tick(b"x" * 1_000_000)
    assert len(pipe.overflows) == 1


def test_what_is_sent_in_bulk_keeps_its_place_in_line(pipe):
    outbox = Outbox(pipe.callbacks.append, Limits())
    pipe.wire = Wire(outbox, pipe.transport, pytest.fail)
    outbox.send_in_bulk(memoryview(b"no one")[3:], pipe.wire)
    pipe.tick(b"two")
    outbox.send_in_bulk(memoryview(b"three"), pipe.wire)
    pipe.tick()
    assert pipe.read() == b"onetwothree"


def test_a_move_passes_a_large_shout_but_not_its_own_readers_copy(make_hub):
    hub = make_hub(limits={"exempt": ["127.0.0.1"]})
    crowd = [NamedClient.enter(hub, f"p{number}") for number in range(3 * BULK_SENDS_PER_TICK)]
    white, black = chess_table(hub)
    order = []
    for client in (*crowd, black):
        client.link.write = lambda data, name=client.name: order.append((name, data))
    white.link.protocol.dataReceived(b"shout hi\ne2e4\n")
    hub.settle()
    assert order[0] == ("bea", b"shouted ada hi\ne2e4\n")
    assert order[1:] == [(client.name, b"shouted ada hi\n") for client in crowd]


@pytest.mark.parametrize("door", ["web", "ics", "relay"])
def test_a_move_at_another_table_passes_a_crowd_of_spectators(make_hub, door):
    hub = make_hub(limits={"exempt": ["127.0.0.1"]})
    watched, _ = chess_table(hub)
    white, black = (NamedClient.enter(hub, name) for name in ("cy", "di"))
    chess_table(hub, white=white, black=black)
    crowd = [PEOPLE[door].enter(hub, f"p{n}x") for n in range(MAX_URGENT_RECIPIENTS + 1)]
    for spectator in crowd:
        spectator.command("/watch 1")
    order = []
    for client in (*crowd, black):
        client.link.write = lambda _, client=client: order.append(client)
    for mover in (watched, white):
        mover.link.protocol.dataReceived(b"e2e4\n")
    hub.settle()
    assert order == [black, *crowd]


def test_an_answer_larger_than_the_cap_gets_through_with_the_news_behind_it(pipe):
    pipe.tick(b"x" * 9_000_000)
    pipe.tick(b"y" * 3_000_000)
    assert not pipe.overflows
    pipe.tick(b"z" * 3_000_000)
    assert len(pipe.overflows) == 1
    assert unsent_bytes(pipe.transport) < 12_000_000


def test_requests_wait_for_their_answers_to_be_read(make_hub):
    cap, requests = 20_000, 200
    hub = make_hub(limits={"send_queue_bytes": cap, "exempt": ["127.0.0.1"]})
    for number in range(4):
        Ggz6Client.enter(hub, f"p{number}").launch("Chess", description="]]>" * 170)
    near, far = socket.socketpair()
    with near, far:
        far.setblocking(False)
        protocol = hub.factories["ggz6"].buildProtocol(None)
        reactor = MemoryReactor()
        port = Port(0, Factory(), reactor=reactor)
        transport = Server(near, protocol, ("127.0.0.1", 1), port, 0, reactor)
        protocol.makeConnection(transport)
        login = b"<SESSION><LOGIN><NAME>ada</NAME></LOGIN><ENTER ROOM='1'/>"
        protocol.dataReceived(login + b"<LIST TYPE='table'/>" * requests)
        hub.advance(2)
        assert 0 < unsent_bytes(transport) < cap
        received = b""
        for _ in range(requests):
            transport.doWrite()
            hub.advance(CONGESTED_SECONDS)
            with suppress(BlockingIOError):
                received += far.recv(1 << 20)
        assert (received.count(b"</LIST>"), protocol.closing) == (requests, False)
