import socket

import pytest
from twisted.internet.address import IPv4Address
from twisted.internet.tcp import Port, Server
from twisted.internet.testing import MemoryReactor

from tests.support.games import EVERY_SPECIAL_MOVE, chess_table, play_lines
from tests.support.relay import NamedClient


@pytest.mark.parametrize("size", [1, 3, 100])
def test_segments_and_line_endings_make_no_difference(hub, size):
    client = NamedClient(hub.connect("relay"))
    stream = "hello ada\r\n\nSAY é\nshout  two words \r\n/msg ada hi\n".encode()
    for start in range(0, len(stream), size):
        client.link.send(stream[start : start + size])
        hub.advance(0.06)
    assert client.take() == [
        "welcome ada",
        "said ada é",
        "shouted ada two words",
        "told ada hi",
        "info To ada: hi",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"sing", "Send say"),
        (b"say \xe9", "UTF-8"),
        (b"e2e4", "not at a table"),
        (b"hello x", "said"),
    ],
)
def test_a_bad_line_gets_an_error_and_the_connection_stays(hub, line, cause):
    ada = NamedClient.enter(hub, "ada")
    ada.link.send(line + b"\n")
    ada.expect_error(cause)
    assert hub.roster() == {"ada"}


def test_a_hello_that_never_succeeds_times_out(hub):
    client = NamedClient(hub.connect("relay"))
    client.send("hello hub")
    client.expect_error("reserved")
    hub.advance(60)
    client.expect_error("did not log in")
    assert client.link.closed


def test_a_whole_game_leaves_both_in_the_lobby(hub):
    white, black = chess_table(hub)
    play_lines(white, black, EVERY_SPECIAL_MOVE)
    for client in (white, black):
        assert client.take()[-2:] == ["info ada wins by checkmate.", "ended"]
    for _ in range(2):  # The first may have been typed for the table.
        white.say("again?")
    black.expect_chat("ada", "again?")
    assert len(hub.lobby.tables) == 0


def test_an_illegal_move_is_explained_to_its_maker_alone(hub):
    white, black = chess_table(hub)
    black.take()
    white.move("e2e5")
    white.expect_error("cannot move there")
    assert black.take() == []


def test_a_spectator_gets_the_moves_so_far_and_then_both_sides(hub):
    white, black = chess_table(hub)
    play_lines(white, black, ["e2e4", "e7e5"])
    cy = NamedClient.enter(hub, "cy")
    cy.command("/watch 1")
    play_lines(white, black, ["g1f3", "b8c6"])
    assert cy.take()[1:] == ["watching", "s", "moves e2e4 e7e5", "g1f3", "b8c6"]


@pytest.mark.parametrize("line", ["ended", "quit", "/leave"])
def test_leaving_on_purpose_forfeits_at_once(hub, line):
    white, black = chess_table(hub)
    play_lines(white, black, ["e2e4", "e7e5"])
    white.send(line)
    assert black.take()[-2:] == [
        "info bea wins by forfeit: ada left or lost their connection.",
        "ended",
    ]


def test_a_hello_that_a_busy_hub_has_yet_to_read_is_not_silence(hub):
    near, far = socket.socketpair()
    protocol = hub.factories["relay"].buildProtocol(None)
    reactor = MemoryReactor()
    transport = Server(near, protocol, ("127.0.0.1", 1), Port(0, None, reactor=reactor), 0, reactor)
    transport.getPeer = lambda: IPv4Address("TCP", "127.0.0.1", 1)
    with near, far:
        protocol.makeConnection(transport)
        far.send(b"hello ada\n")
        hub.advance(5)
        transport.doRead()
        hub.settle()
        assert far.recv(100) == b"welcome ada\n"
