"""Behind a reverse proxy."""

import pytest
from msgspec import ValidationError

from gamehub.lobby import Penalty
from tests.support.web import HttpClient, WebClient

ACCESS = {"trusted_proxies": ["127.0.0.1", "10.9.0.0/16"]}
ADA, EVE = "203.0.113.9", "198.51.100.7"


@pytest.fixture
def hub(make_hub):
    return make_hub(access=ACCESS)


def via(hub, forwarded, proto="https", peer="127.0.0.1"):
    return WebClient(hub.connect("web", peer), X_Forwarded_For=forwarded, X_Forwarded_Proto=proto)


@pytest.mark.parametrize(
    ("peer", "forwarded", "believed"),
    [
        ("127.0.0.1", ADA, ADA),
        ("::ffff:127.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("127.0.0.1", f"{EVE}, {ADA}", ADA),
        ("127.0.0.1", f"{EVE}, {ADA}, 10.9.1.1", ADA),
        ("127.0.0.1", f"{EVE}, unknown", "127.0.0.1"),
        ("127.0.0.1", ",", "127.0.0.1"),
        ("127.0.0.1", f"{ADA}:51234", ADA),
        ("127.0.0.1", "[2001:db8::1]:51234", "2001:db8::1"),
        ("127.0.0.2", ADA, "127.0.0.2"),
    ],
)
def test_only_what_a_trusted_proxy_added_is_believed(hub, peer, forwarded, believed):
    via(hub, forwarded, peer=peer).ask("hello", name="ada")
    (session,) = hub.lobby.sessions
    assert str(session.origin.address) == believed


@pytest.mark.parametrize(
    ("peer", "forwarded", "proto", "needs_tls"),
    [
        ("127.0.0.1", ADA, "https", False),
        ("127.0.0.1", ADA, "http", True),
        ("127.0.0.1", "192.168.1.5", "http", False),
        (EVE, "192.168.1.5", "https", True),
        ("127.0.0.1", f"{ADA}:51234", "http", True),
        ("127.0.0.1", "unknown", "http", True),
        ("127.0.0.1", "", "http", True),
        ("127.0.0.1", "", "https", False),
        ("127.0.0.2", ADA, "http", True),
        ("127.0.0.2", ADA, "", True),
        ("127.0.0.2", "", "http", True),
        ("127.0.0.2", ADA, "https", False),
        ("127.0.0.2", "192.168.1.5", "http", False),
    ],
)
def test_anyone_can_make_tls_needed_but_only_a_proxy_needless(
    hub, peer, forwarded, proto, needs_tls
):
    assert via(hub, forwarded, proto, peer).hub["needs_tls"] is needs_tls


def test_a_stranger_behind_the_same_proxy_locks_nobody_out(hub):
    WebClient.register(hub, "ada")
    eve = via(hub, EVE)
    causes = [eve.refused("hello", name="ada", password="guess") for _ in range(6)]
    assert causes[-1] == "too_fast"
    via(hub, ADA).ask("hello", name="ada", password="secret")


def test_a_ban_follows_each_request_of_a_shared_connection(hub):
    hub.lobby.moderation.impose(None, Penalty.BAN, EVE)
    proxy = HttpClient(hub)
    assert [proxy.request("/", X_Forwarded_For=each).status for each in (ADA, EVE)] == [200, 403]
    assert hub.context.network.drops == {"banned": 1}


def test_connections_count_against_the_player_and_not_the_proxy(make_hub):
    limits = {"connections_per_address": 1, "new_connections": {"burst": 2, "per_minute": 1}}
    hub = make_hub(access=ACCESS, limits=limits)
    for number in range(5):
        via(hub, f"203.0.113.{number}").ask("hello", name=f"player{number}")
    assert HttpClient(hub).request("/", X_Forwarded_For="203.0.113.0").status == 503
    assert HttpClient(hub).request("/", X_Forwarded_For=EVE).status == 200


def test_a_proxys_websockets_count_as_new_connections_but_its_files_do_not(make_hub):
    hub = make_hub(access=ACCESS, limits={"new_connections": {"burst": 2, "per_minute": 1}})
    for _ in range(2):
        proxy = HttpClient(hub)
        for client in (HttpClient(hub), HttpClient(hub), proxy):
            assert client.request("/icon.svg", X_Forwarded_For=ADA).status == 200
        assert via(hub, ADA).hub
    assert proxy.request("/", X_Forwarded_For=ADA, Upgrade="websocket").status == 429


def test_the_header_from_elsewhere_is_logged_once(hub, logged):
    for peer in ("127.0.0.1", "127.0.0.2", "127.0.0.2", EVE):
        HttpClient(hub, peer).request("/", X_Forwarded_For=ADA)
    assert [event["peer"] for event in logged if "peer" in event] == ["127.0.0.2"]


def test_a_proxy_that_is_no_address_is_a_bad_config(make_hub):
    with pytest.raises(ValidationError, match="trusted_proxies"):
        make_hub(access={"trusted_proxies": ["nginx"]})


def test_a_429_says_when_to_come_back(make_hub):
    hub = make_hub(limits={"new_connections": {"burst": 1, "per_minute": 2}})
    HttpClient(hub)
    response = HttpClient(hub).response()
    assert (response.status, response.reason) == (429, "Too Many Requests")
    hub.advance(int(response.getheader("Retry-After")) - 1)
    assert HttpClient(hub).response().getheader("Retry-After") == "1"
    hub.advance(1)
    assert HttpClient(hub).request("/").status == 200
