import gc
import re
import weakref
from email.utils import parsedate_to_datetime
from http import HTTPStatus

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamehub.doors.web.connection import FIRST_REQUEST_SECONDS, KEEP_ALIVE_SECONDS
from gamehub.doors.web.http.codec import MAX_HEAD_BYTES, HttpCodec
from gamehub.doors.web.http.messages import Request
from gamehub.lobby import Penalty
from gamehub.net.network import Drop
from tests.support.web import HANDSHAKE, HttpClient, WebClient, request_frame

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec_WebSocket_Version": "13",
    "Sec_WebSocket_Key": "dGhlIHNhbXBsZSBub25jZQ==",
}


def head(path="/", method="GET", extra=""):
    return f"{method} {path} HTTP/1.1\r\nHost: x\r\n{extra}\r\n".encode()


def statuses(data):
    return [int(status) for status in re.findall(rb"HTTP/1\.1 (\d+)", data)]


@pytest.mark.parametrize("path", ["/", "/icon.svg", "/missing", "/js", "/ws", "/games/1"])
def test_every_answer_has_a_strict_policy(http, path):
    response = http.request(path)
    policy = response.getheader("Content-Security-Policy")
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    assert response.getheader("X-Content-Type-Options") == "nosniff"


@pytest.mark.parametrize("path", ["/../site.py", "/js/../../site.py", "/%2e%2e/site.py", "/js/"])
def test_nothing_else_is_served(http, path):
    assert http.request(path).status == 404


def test_an_unchanged_file_is_not_sent_again(http):
    tag = http.request("/").getheader("ETag")
    assert http.request("/", If_None_Match=tag).status == 304
    assert http.request("/icon.svg", If_None_Match=tag).status == 200


def test_no_request_is_logged(http, logged):
    logged.clear()
    assert int(http.request("/", "HEAD").getheader("Content-Length")) > 0
    assert http.request("/missing", "HEAD").status == 404
    assert http.request("/\xa0", "POST").status in (400, 405)
    assert logged == []


@pytest.mark.parametrize(
    "headers",
    [{"Content_Length": "1000000000"}, {"Transfer_Encoding": "chunked"}, {"Cookie": "x" * 20_000}],
)
def test_bodies_and_large_headers_are_refused_at_once(http, headers):
    assert http.request("/", "POST", **headers).status == 413
    assert http.link.closed


def test_a_slow_request_is_dropped(hub, http):
    for byte in b"GET / HTTP/1.1\r\n"[:FIRST_REQUEST_SECONDS]:
        assert not http.link.closed
        http.link.send(bytes([byte]))
        hub.advance(1)
    assert http.link.closed
    assert hub.context.network.drops == {Drop.TIMED_OUT: 1}


def test_an_idle_connection_soon_gives_its_place_back(make_hub):
    hub = make_hub(limits={"connections_per_address": 1})
    (idler := HttpClient(hub)).request("/")
    assert not idler.link.closed
    hub.advance(KEEP_ALIVE_SECONDS)
    assert idler.link.closed
    assert WebClient.enter(hub, "ada").name == "ada"
    assert HttpClient(hub).response().status == 503


def test_a_banned_address_is_told_why(hub):
    hub.lobby.moderation.impose(None, Penalty.BAN, "10.0.0.0/8", reason="<b>spam</b>")
    response = HttpClient(hub, "10.1.2.3").response()
    assert response.status == 403
    assert response.getheader("Content-Type").startswith("text/plain")
    assert response.read() == b"You are banned from this hub: <b>spam</b>\n"


def test_a_flood_of_requests_is_paced(make_hub):
    http = HttpClient(make_hub(limits={"messages": {"burst": 10, "per_minute": 60}}))
    http.link.send(b"GET /icon.svg HTTP/1.1\r\nHost: x\r\n\r\n" * 500)
    assert 0 < b"".join(http.take()).count(b"200 OK") <= 16


def test_the_handshake_gives_the_answer_in_rfc_6455(http):
    response = http.request("/ws", **UPGRADE)
    assert response.status == 101
    assert response.getheader("Sec-WebSocket-Accept") == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="


@pytest.mark.parametrize(
    ("origin", "headers", "status"),
    [
        ("http://hub.test:8688", {"Host": "hub.test:8688"}, 101),
        ("http://[::1]:8688", {"Host": "[::1]:8688"}, 101),
        ("https://hub.test", {"Host": "HUB.test:443"}, 101),
        ("https://hub.test:8443", {"Host": "hub.test"}, 101),
        ("https://hub.test", {"Host": "127.0.0.1:8688", "X_Forwarded_Host": "hub.test"}, 101),
        ("http://hub.test:9999", {"Host": "hub.test:8688"}, 403),
        ("http://hub.test", {"Host": "hub.test:8688"}, 403),
        ("http://hub.test.evil.test", {"Host": "hub.test"}, 403),
        ("http://evil.test", {"Host": "hub.test", "X_Forwarded_Host": "hub.test"}, 403),
        ("null", {"Host": "hub.test"}, 403),
    ],
)
def test_origin_must_match_the_host(http, origin, headers, status):
    assert http.request("/ws", Origin=origin, **UPGRADE, **headers).status == status


PARTS = [
    *(
        b"GET ",
        b"POST ",
        b"HEAD ",
        b"OPTIONS ",
        b"/",
        b"*",
        b"/ws",
        b"/games/",
        b"?for=%ff&key=%00",
    ),
    *(b" HTTP/1.1\r\n", b" HTTP/1.0\r\n", b"\r\n", b"\r\n\r\n", b"\xa0", b"9" * 5000),
    *(b"Content-Length: ", b"0", b"Content-Type: multipart/form-data", b"Expect: 100-continue"),
]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(
    st.sampled_from([b"", b"GET / HTTP/1.1\r\n", b"POST / HTTP/1.1\r\n", b"GET /games/"]),
    st.lists(st.sampled_from(PARTS) | st.binary(max_size=4), max_size=6),
)
def test_odd_requests_are_answered_without_a_failure(hub, start, parts):
    http = HttpClient(hub)
    http.link.send(start + b"".join(parts) + b" HTTP/1.1\r\nHost: x\r\n\r\n")
    assert http.expect(bool).startswith(b"HTTP/1.")
    assert Drop.INTERNAL_ERROR not in hub.context.network.drops
    http.drop()


def test_a_length_too_long_to_be_a_number_is_refused(hub, http):
    assert http.request("/", Content_Length="9" * 5000).status == 400


def test_a_request_survives_any_packet_boundary():
    data = head("/a%20b?for=ada%2B", extra="X-Forwarded-For: a, b\r\nx-forwarded-for: c\r\n")
    headers = {"host": "x", "x-forwarded-for": "a, b, c"}
    for cut in range(len(data)):
        codec = HttpCodec()
        codec.feed(data[:cut])
        assert codec.pop() is None
        codec.feed(data[cut:])
        request = codec.pop()
        assert request == Request("GET", "/a b", {"for": "ada+"}, headers)
        assert request.header_list("X-Forwarded-For") == ["a", "b", "c"]
        assert not codec


@pytest.mark.parametrize("read_bytes", [1000, 100_000])
@pytest.mark.parametrize(("excess", "status"), [(0, 200), (1, 413), (5000, 413)])
def test_the_limit_is_on_one_head_however_it_arrives(http, read_bytes, excess, status):
    padding = "x" * (MAX_HEAD_BYTES + excess - len(head(extra="Cookie: \r\n")))
    data = head() + head(extra=f"Cookie: {padding}\r\n")
    for start in range(0, len(data), read_bytes):
        http.link.send(data[start : start + read_bytes])
    assert statuses(http.link.receive()) == [200, status]


@pytest.mark.parametrize("path", ["/", "/missing", "/games/1"])
def test_head_gives_the_headers_of_get_and_no_body(http, path):
    http.link.send(head(path, "HEAD"))
    headers = http.link.receive()
    http.link.send(head(path))
    assert http.link.receive().partition(b"\r\n\r\n")[0] + b"\r\n\r\n" == headers
    assert b"\r\nContent-Length: 0\r\n" not in headers


def test_a_refused_head_request_gets_no_body_either(http):
    http.link.send(head(method="HEAD", extra="Content-Length: 1\r\n"))
    data = http.link.receive()
    assert (statuses(data), data.partition(b"\r\n\r\n")[2]) == ([413], b"")


@pytest.mark.parametrize("condition", ["W/{}", '"other", {}', '{},"other"', "*"])
def test_a_tag_matches_when_weak_or_in_a_list(http, condition):
    tag = http.request("/").getheader("ETag")
    response = http.request("/", If_None_Match=condition.format(tag))
    assert (response.status, response.getheader("ETag")) == (304, tag)
    assert response.getheader("Content-Length") is None


def test_every_status_has_its_reason_phrase_and_a_date(make_hub):
    hub = make_hub(limits={"commands": {"burst": 1, "per_minute": 1}})
    http = HttpClient(hub)
    responses = [
        http.request("/"),
        http.request("/", If_None_Match="*"),
        http.request("/ws"),
        http.request("/ws", Origin="null", **UPGRADE),
        http.request("/games/1"),
        http.request("/games/1"),
        http.request("/", "DELETE"),
        http.request("/", Content_Length="1"),
    ]
    assert [response.status for response in responses] == [200, 304, 400, 403, 404, 429, 405, 413]
    for response in responses:
        assert response.reason == HTTPStatus(response.status).phrase
        date = parsedate_to_datetime(response.getheader("Date"))
        assert date.timestamp() == int(hub.clock.seconds())
    assert HttpClient(hub).request("/ws", **UPGRADE).reason == "Switching Protocols"


def test_pipelined_requests_are_answered_in_order(http):
    http.link.send(head("/games/1") + head("/ws") + head(method="CONNECT") + head())
    assert statuses(http.link.receive()) == [404, 400, 405, 200]
    assert not http.link.closed


@pytest.mark.parametrize(
    "data", [b"GET / HTTP/1.0\r\n\r\n", head(extra="Connection: close\r\n")], ids=["1.0", "close"]
)
def test_a_client_that_wants_no_keep_alive_gets_one_answer(http, data):
    http.link.send(data + head())
    assert statuses(http.link.receive()) == [200]
    assert http.link.closed


def test_an_upgrade_elsewhere_is_ignored(http):
    assert [http.request("/", **UPGRADE).status, http.request("/").status] == [200, 200]


@pytest.mark.parametrize(
    ("method", "change"),
    [
        ("HEAD", {}),
        ("GET", {"Upgrade": "h2c"}),
        ("GET", {"Sec_WebSocket_Version": "8"}),
        ("GET", {"Sec_WebSocket_Key": ""}),
    ],
)
def test_a_bad_handshake_is_told_the_version(http, method, change):
    response = http.request("/ws", method, **UPGRADE | change)
    assert (response.status, response.getheader("Sec-WebSocket-Version")) == (400, "13")


@pytest.mark.parametrize("version", [b"HTTP/1.1", b"HTTP/1.0"])
def test_frames_sent_early_behind_the_upgrade_are_read(hub, http, version):
    hello = request_frame("hello", name="ada")
    http.link.send(head() + HANDSHAKE.replace(b"HTTP/1.1", version) + hello)
    assert statuses(http.link.receive()) == [200, 101]
    assert hub.roster() == {"ada"}


@pytest.mark.parametrize(
    "data",
    [head(), head("/games/1"), HANDSHAKE, b"nonsense\r\n\r\n", b"x" * (MAX_HEAD_BYTES + 1)],
    ids=["file", "download", "upgrade", "malformed", "too long"],
)
def test_a_connection_is_freed_without_the_garbage_collector(hub, data):
    gc.disable()
    try:
        link = hub.connect("web")
        connection, codec = weakref.ref(link.protocol), weakref.ref(link.protocol.reader)
        link.send(data)
        link.close()
        assert (connection(), codec()) == (None, None)
    finally:
        gc.enable()
