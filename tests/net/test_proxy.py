import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamehub.lobby import Penalty
from gamehub.net.network import HANDSHAKE_SECONDS, Drop
from gamehub.net.proxy import ProxiedFactory
from gamehub.net.proxy_header import BadHeader, parse_header
from tests.support.memory import MemoryLink
from tests.support.relay import NamedClient

V2 = b"\r\n\r\n\0\r\nQUIT\n"
V1_HEADER = b"PROXY TCP4 192.0.2.1 192.0.2.2 4000 2308\r\n"
V2_IPV4 = bytes([192, 0, 2, 1, 192, 0, 2, 2]) + b"\x0f\xa0\x09\x04"
V2_IPV6 = bytes.fromhex("20010db8" + "00" * 11 + "01" + "00" * 16 + "0fa00904")
HEADERS = {
    V1_HEADER: "192.0.2.1",
    b"PROXY TCP6 2001:DB8::1 ::1 4000 2308\r\n": "2001:db8::1",
    b"PROXY TCP6 ::ffff:192.0.2.1 ::1 4000 2308\r\n": "192.0.2.1",
    b"PROXY UNKNOWN\r\n": "127.0.0.1",
    b"PROXY UNKNOWN anything\r\n": "127.0.0.1",
    V2 + b"\x21\x11\0\x0c" + V2_IPV4: "192.0.2.1",
    V2 + b"\x21\x11\0\x10" + V2_IPV4 + b"\x04\0\1x": "192.0.2.1",
    V2 + b"\x21\x21\0\x24" + V2_IPV6: "2001:db8::1",
    V2 + b"\x20\x11\0\x0c" + V2_IPV4: "127.0.0.1",
    V2 + b"\x21\0\0\0": "127.0.0.1",
}


def through_proxy(hub):
    factory = ProxiedFactory(hub.context.network, "relay", hub.factories["relay"])
    return MemoryLink(hub, factory.buildProtocol(None), "127.0.0.1")


@pytest.mark.parametrize("step", [1, 7, 1000])
@pytest.mark.parametrize(("header", "address"), HEADERS.items())
def test_the_header_names_the_player_in_any_segments(hub, header, address, step):
    client, data = NamedClient(through_proxy(hub)), header + b"hello ada\n"
    for start in range(0, len(data), step):
        client.link.send(data[start : start + step])
    client.line("welcome ada")
    assert str(hub.lobby.players.get("ada").sessions[0].origin.address) == address


@pytest.mark.parametrize(
    "data",
    [
        b"hello ada\n",
        b"PROXY TCP4 192.0.2.256 192.0.2.2 1 2\r\n",
        b"PROXY TCP4 ::1 ::1 1 2\r\n",
        b"PROXY TCP4 192.0.2.1 192.0.2.2 65536 2\r\n",
        b"PROXY TCP4 192.0.2.1\r\n",
        b"PROXY UNKNOWN" + b" " * 100,
        V2 + b"\x31\x11\0\x0c",
        V2 + b"\x21\x11\0\x04abcd",
    ],
)
def test_a_bad_header_closes_the_connection(hub, data):
    link = through_proxy(hub)
    link.send(data)
    assert link.closed
    assert hub.context.network.drops == {Drop.BAD_INPUT: 1}
    assert not hub.context.network.hang_ups


@given(st.sampled_from([b"", b"PROXY ", b"PROXY TCP4 ", V2, V2 + b"\x21\x11\0"]), st.binary())
def test_any_bytes_are_a_header_or_part_of_one_or_refused(start, rest):
    try:
        header = parse_header(start + rest)
    except BadHeader:
        return
    assert header is None or header.length <= len(start + rest)


def test_silence_is_timed_from_the_header(hub):
    link = through_proxy(hub)
    hub.advance(5)
    link.send(V1_HEADER)
    assert (link.receive(), hub.roster()) == (b"", set())
    hub.advance(0.125)
    assert link.receive() == b"b"
    hub.advance(2 * HANDSHAKE_SECONDS)
    assert not link.closed


def test_an_unfinished_header_has_a_deadline_and_counts_against_the_hub(make_hub):
    hub = make_hub(limits={"connections": 1})
    slow = through_proxy(hub)
    slow.send(b"PROX")
    assert b"full" in hub.connect("relay").receive()
    hub.advance(HANDSHAKE_SECONDS)
    assert slow.closed
    NamedClient.enter(hub, "ada")


def test_bans_and_limits_see_the_players_address(make_hub):
    hub = make_hub(limits={"connections_per_address": 1})
    hub.lobby.moderation.impose(None, Penalty.BAN, "192.0.2.3")
    answers = []
    for last in (b"1", b"1", b"2", b"3"):
        link = through_proxy(hub)
        link.send(b"PROXY TCP4 192.0.2.%s 192.0.2.9 1 2\r\nhello n%s\n" % (last, last))
        answers.append(link.receive().split(b"\n")[0])
    assert answers == [
        b"welcome n1",
        b"error Your address already has 1 connections.",
        b"welcome n2",
        b"error You are banned from this hub.",
    ]
