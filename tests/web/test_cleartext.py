"""No account can be used over plain HTTP from a public address."""

import pytest

from gamehub.lobby import Limits
from tests.support.web import WebClient

PUBLIC = "203.0.113.9"


@pytest.fixture
def member(hub):
    return WebClient.register(hub, "ada")


@pytest.mark.parametrize("host", [PUBLIC, "172.32.0.1", "2001:db8::1", f"::ffff:{PUBLIC}"])
def test_public_addresses(host):
    assert Limits().origin(host).public


@pytest.mark.parametrize(
    "host",
    ["127.0.0.1", "::1", "10.1.2.3", "::ffff:192.168.0.9", "100.64.0.7", "fe80::1%eth0", "fd00::1"],
)
def test_a_private_network_logs_in_as_ever(hub, member, host):
    assert not member.new_tab(hub, host).hub["needs_tls"]
    assert WebClient.enter(hub, "ada", "secret", host).session


def test_every_proof_of_an_account_is_refused_unread(hub, member):
    client = WebClient(hub.connect("web", PUBLIC))
    assert client.hub["needs_tls"]
    for hello in (
        {"name": "ada", "password": "secret"},
        {"name": "ada", "password": "wrong"},
        {"name": "nobody", "password": "secret"},
        {"name": "new", "password": "secret", "register": True},
        {"name": "ada", "session": member.session},
        {"visit": member.visit},
    ):
        assert client.refused("hello", **hello) == "tls_required"


def test_a_guest_plays_and_comes_back_but_cannot_log_in(hub, member):
    guest = WebClient.enter(hub, "gus", host=PUBLIC)
    for line in ("/login ada secret", "/register gus secret"):
        assert guest.refused("say", text=line) == "tls_required"
    table = guest.open("chess")
    assert guest.come_back(hub, PUBLIC).table["table"]["number"] == table


def test_registering_elsewhere_sends_no_token_over_the_plain_link(hub):
    plain = WebClient.enter(hub, "gus", host=PUBLIC)
    plain.new_tab(hub).ask("say", text="/register gus secret")
    assert plain.message("bye")["cause"] == "tls_required"
    assert (plain.session, plain.device) == (None, None)
    assert WebClient.hello(hub, visit=plain.visit).session is None


def test_an_https_page_behind_a_tls_tunnel_logs_in(hub, member):
    client = WebClient(hub.connect("web", PUBLIC), Origin="https://hub.test")
    client.ask("hello", name="ada", password="secret")
    assert client.session


def test_a_token_that_has_crossed_in_clear_opens_nothing_more(hub, member):
    proof = {"name": "ada", "session": member.session}
    assert WebClient(hub.connect("web", PUBLIC)).refused("hello", **proof) == "tls_required"
    assert WebClient(hub.connect("web")).refused("hello", **proof) == "not_logged_in"
