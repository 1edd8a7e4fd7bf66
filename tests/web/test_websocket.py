import json

import pytest
from wsproto import events
from wsproto.frame_protocol import FrameProtocol

from gamehub.doors.web.connection import PING_SECONDS
from gamehub.doors.web.protocol.frames import WebSocketReader, encode
from gamehub.doors.web.protocol.messages import Token
from gamehub.lobby import Cause, Penalty, Refused
from gamehub.net.network import Drop
from tests.support.web import WebClient


def framer():
    return FrameProtocol(client=True, extensions=[])


def read(*chunks, max_bytes=1024):
    reader, messages = WebSocketReader(max_bytes), []
    for chunk in chunks:
        reader.feed(bytes(chunk))
        messages += iter(reader.pop, None)
    return messages


def refusal_of(*chunks):
    with pytest.raises(Refused) as caught:
        read(*chunks)
    return caught.value.cause


@pytest.mark.parametrize("size", [125, 126, 65_535, 65_536])
def test_a_message_is_framed_at_each_width_of_its_length(size):
    token, client = "x" * (size - len('{"type":"token","token":""}')), framer()
    client.receive_bytes(encode(Token(token)))
    (frame,) = client.received_frames()
    assert (len(frame.payload), json.loads(frame.payload)["token"]) == (size, token)


def test_messages_survive_any_packet_boundary():
    client = framer()
    data = client.send_data("çà", fin=False) + client.send_data(" et là") + client.send_data("x")
    for cut in range(len(data)):
        assert read(data[:cut], data[cut:]) == ["çà et là", "x"]


def test_the_limit_is_on_one_message_and_not_on_a_read():
    assert len(read(framer().send_data("x" * 100) * 1000)) == 1000
    assert len(read(framer().pong() * 1000)) == 1000
    assert read(framer().send_data("x" * 1016)) == ["x" * 1016]
    assert refusal_of(framer().send_data("x" * 1017)) is Cause.TOO_LONG


@pytest.mark.parametrize("fragment", ["", "x"])
@pytest.mark.parametrize("between", [b"", framer().pong()])
def test_fragments_do_not_get_round_the_limit(fragment, between):
    client = framer()
    chunks = (client.send_data(fragment, fin=False) + between for _ in range(200))
    assert refusal_of(*chunks) is Cause.TOO_LONG


def test_a_ping_may_come_in_the_middle_of_a_character():
    ping, text = read(b"\x01\x81\0\0\0\0\xc3", framer().ping(b"hi"), b"\x80\x81\0\0\0\0\xa9")
    assert (ping.data, text) == (b"hi", "é")


MALFORMED = {
    "unmasked": b"\x81\x01x",
    "not UTF-8": b"\x81\x81\0\0\0\0\xff",
    "reserved bit": b"\xc1\x80\0\0\0\0",
    "reserved opcode": b"\x83\x80\0\0\0\0",
    "stray continuation": b"\x80\x80\0\0\0\0",
    "message inside a message": b"\x01\x80\0\0\0\0\x81\x80\0\0\0\0",
    "fragmented ping": b"\x09\x80\0\0\0\0",
    "long ping": b"\x89\xfe\0\x7e" + bytes(4 + 126),
    "half a close code": b"\x88\x81\0\0\0\0\x03",
    "reserved close code": b"\x88\x82\0\0\0\0\x03\xed",
    "close reason not UTF-8": b"\x88\x83\0\0\0\0\x03\xe8\xff",
}


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_malformed_frame_is_refused(fault):
    assert refusal_of(MALFORMED[fault]) is Cause.BAD_REQUEST


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (framer().send_data("x" * 10_000_000)[:40_000], "too_long"),
        (framer().send_data(b"binary"), "bad_request"),
    ],
    ids=["huge", "binary"],
)
def test_a_bad_frame_ends_the_connection(hub, ada, data, cause):
    ada.link.send(bytes(data))
    assert ada.message("bye")["cause"] == cause
    ada.expect_closed()
    assert hub.roster() == set()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"type": "nothing"}',
        '{"type": "say", "text": 1}',
        '{"type": "say", "text": "\\ud800"}',
        '{"type": "say", "text": "x", "scope": "private"}',
        '{"type": "replay", "id": 99999999999999999999}',
        '{"type": "hello"}',
        '{"type": "quit", "x": ' + "[" * 20_000,
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_request_is_refused_and_the_connection_stays(ada, text):
    ada.send_text(text)
    assert ada.answer()["cause"] == "bad_request"
    ada.ask("say", text="still here")


def test_answers_keep_their_order_behind_a_slow_one(hub):
    ada = WebClient(hub.connect("web"))
    requests = [
        {"type": "say", "text": "too soon"},
        {"type": "hello", "name": "ada", "password": "secret", "register": True},
        {"type": "find", "start": "A"},
    ]
    ada.link.send(b"".join(framer().send_data(json.dumps(request)) for request in requests))
    assert ada.message("refusal")["cause"] == "not_logged_in"
    assert ada.message("done") == {"type": "done"}
    assert ada.message("done")["result"]["players"][0]["name"] == "ada"


@pytest.mark.parametrize("code", [None, 1001])
def test_ping_and_close_are_answered(hub, ada, code):
    ada.pump()
    ada.send_event(events.Ping(b"hi"))
    assert ada.link.receive() == b"\x8a\x02hi"
    ada.link.send(bytes(framer().close(code)))
    assert ada.link.receive() == b"\x88\x02\x03\xe8"
    assert hub.roster() == set()


def test_a_client_that_never_says_hello_is_sent_away(hub):
    client = WebClient(hub.connect("web"))
    hub.advance(hub.lobby.limits.login_seconds)
    assert client.message("bye")["cause"] == "not_logged_in"
    assert client.link.closed


def test_pings_find_a_dead_peer_and_spare_one_that_thinks(hub, ada, bob):
    ada.heartbeat.cancel()
    bob.heartbeat.cancel()
    for _ in range(5):
        hub.advance(PING_SECONDS)
        ada.pump()
    assert hub.roster() == {"ada"}
    assert hub.context.network.drops == {Drop.TIMED_OUT: 1}


def test_a_ban_ends_a_visit_for_good(hub, ada):
    ada.open("chess")
    hub.lobby.moderation.impose(None, Penalty.BAN, "ada")
    bye = ada.message("bye")
    assert (bye["cause"], bye["come_back"]) == ("banned", False)
    again = WebClient(hub.connect("web"))
    assert again.refused("hello", name="ada", visit=ada.visit) == "banned"


def test_a_hub_without_guests_shows_a_stranger_nothing(make_hub):
    hub = make_hub(access={"guests": False})
    stranger = WebClient(hub.connect("web"))
    assert stranger.refused("hello", name="eve") == "name_registered"
    stranger.ask("hello")
    assert stranger.refused("find", start="") == "not_logged_in"
    assert stranger.refused("enter", room=1) == "not_logged_in"
    assert not {"people", "tables", "census"} & {message["type"] for message in stranger.take()}
