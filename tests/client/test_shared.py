import sys

import pytest

from gamehub.cli import main
from gamehub.client.address import ClientError, parse_address
from gamehub.client.arguments import MCHESS_PORT, RELAY_PORT
from gamehub.client.identity import Identity
from gamehub.client.passwords import mask
from gamehub.lobby import Cause, Topic
from gamehub.service.assembly import plan_doors
from gamehub.service.config import Config


@pytest.mark.parametrize(
    ("text", "full"),
    [
        ("club.example", "club.example:7"),
        ("club.example:99", "club.example:99"),
        ("192.0.2.1:99", "192.0.2.1:99"),
        ("2001:db8::1", "[2001:db8::1]:7"),
        ("[2001:db8::1]", "[2001:db8::1]:7"),
        ("[::1]:99", "[::1]:99"),
        ("bücher.example", "xn--bcher-kva.example:7"),
    ],
)
def test_addresses(text, full):
    assert str(parse_address(text, 7)) == full


@pytest.mark.parametrize(
    "text", ["", ":9", "a:b", "a:0", "a:65536", "[::1", "http://a", "a/b", "me@a", "a..b"]
)
def test_bad_addresses(text):
    with pytest.raises(ClientError, match="HOST:PORT"):
        parse_address(text, 7)


def test_a_bad_ca_file_is_named(tmp_path):
    path = tmp_path / "ca.pem"
    with pytest.raises(ClientError, match=r"ca\.pem: No such file"):
        parse_address("a", 7, ca=str(path))
    path.write_text("nonsense")
    with pytest.raises(ClientError, match="no PEM certificate"):
        parse_address("a", 7, ca=str(path))


def test_the_default_ports_are_the_hubs():
    defaults = {door.name: door.default_endpoints for door, _ in plan_doors(Config())}
    assert defaults["mchess"][0] == f"tcp:{MCHESS_PORT}"
    assert defaults["relay"][0] == f"tcp:{RELAY_PORT}"


@pytest.mark.parametrize(
    ("line", "masked"),
    [
        ("/login ada pw", "/login ada ••"),
        ("  /LOGIN  ada  p w", "  /LOGIN  ada  • •"),
        ("/register ada", "/register ada"),
        ("/password old new", "/password ••• •••"),
        ("/unregister pw", "/unregister ••"),
        ("/resume abc", "/resume •••"),
        ("/msg bea /login a b", "/msg bea /login a b"),
        ("", ""),
    ],
)
def test_masking(line, masked):
    assert mask(line) == masked


def test_an_expired_token_is_dropped_quietly_but_a_later_refusal_is_shown():
    identity = Identity(None)
    identity.named("ada")
    identity.token_issued("secret")
    assert identity.commands_to_return() == ["/resume secret", "/name ada"]
    assert not identity.refused(Cause.NO_TABLE)
    assert identity.refused(Cause.NO_TABLE)
    assert identity.commands_to_return() == ["/name ada"]


def test_a_mistyped_table_number_does_not_cost_the_token():
    identity = Identity(None)
    identity.named("guest-3")
    identity.token_issued("secret")
    identity.commands_to_return()
    identity.informed(Topic.NAME)
    assert identity.refused(Cause.NO_TABLE)
    assert identity.commands_to_return() == ["/resume secret", "/name"]


def test_an_account_that_resumes_a_guests_game_comes_back_as_that_guest():
    identity = Identity(None)
    identity.typed("/login ada pw")
    identity.named("ada")
    identity.informed(Topic.LOGGED_IN)
    assert identity.commands_to_return() == ["/login ada pw", "/name"]
    identity.typed("/resume secret")
    identity.named("cy")
    assert identity.commands_to_return() == ["/name cy"]
    identity.named("guest-3")
    identity.token_issued("secret")
    assert identity.commands_to_return() == ["/resume secret", "/name"]


def test_without_textual_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "textual", None)
    monkeypatch.setattr(sys, "argv", ["gamehub", "play", "[not an address"])
    with pytest.raises(SystemExit, match=r"needs Textual.*pip install '\.\[play\]'"):
        main()
