"""A sanctioned guest cannot come back as someone new, and their neighbours go on."""

import pytest

from gamehub.lobby import Cause, Refused, Topic
from gamehub.lobby.moderation.powers import MAX_BLOCK_SECONDS
from tests.support.lobby import OLD_CLIENT, TERMINAL, guest, log_in, refusal, register

CLUB = "192.0.2.7"


@pytest.fixture
def zed(hub):
    return guest(hub, "zed", host=CLUB)


@pytest.mark.parametrize(
    ("host", "neighbour"), [(CLUB, CLUB), ("2001:db8::1", "2001:db8::2"), ("::1", "::1")]
)
def test_a_ban_keeps_newcomers_out_for_a_while_and_through_a_restart(hub, mod, host, neighbour):
    guest(hub, "zed", host=host)
    mod.say("/ban zed")
    for _ in range(2):
        assert refusal(guest, hub, "fresh", host=neighbour) is Cause.BANNED
        assert refusal(guest, hub, None, host=neighbour) is Cause.BANNED
        assert refusal(register, hub, "fresh", host=neighbour) is Cause.BANNED
        assert guest(hub, None, host="198.51.100.1").player.admitted
        hub.restart()
    hub.advance(MAX_BLOCK_SECONDS)
    assert guest(hub, "fresh", host=neighbour).player.admitted
    assert refusal(guest, hub, "zed", host=neighbour) is Cause.BANNED
    hub.lobby.expire()
    assert hub.store.guest_blocks() == []


def test_a_mute_keeps_newcomers_silent_but_lets_a_member_log_in(hub, mod, ada, zed):
    mod.say("/mute zed 10m")
    fresh = guest(hub, None, host=CLUB, capabilities=TERMINAL)
    fresh.say("/name fresh")
    for line in ("hi there", "/msg mod hi", "/shout hi", "/register fresh pw"):
        assert fresh.refused(line) is Cause.MUTED
    fresh.say("/login ada pw")
    fresh.say("it is me")
    hub.advance(600)
    guest(hub, "later", host=CLUB).say("hello")
    assert mod.heard == [("ada", "it is me"), ("later", "hello")]


@pytest.mark.parametrize("verb", ["ban", "mute"])
def test_members_and_those_already_there_go_on(hub, mod, ada, zed, verb):
    tab, old = guest(hub, "tab", host=CLUB), guest(hub, "old", host=CLUB, capabilities=OLD_CLIENT)
    mod.say(f"/{verb} zed")
    for member in (tab, old, tab.again(host=CLUB), ada.again(host=CLUB)):
        member.say("still here")
    assert len(mod.heard) == 4
    hub.restart()
    guest(hub, "old", host=CLUB, capabilities=OLD_CLIENT).say("back")
    tab = guest(hub, "tab", tab.player.secret, host=CLUB)
    tab.say("back")
    tab.say("/register tab pw")
    assert log_in(hub, "tab", host=CLUB).player is tab.player


def test_a_nameless_client_is_let_in_only_to_log_in(hub, mod, ada, zed):
    mod.say("/ban zed")
    client = guest(hub, None, host=CLUB, capabilities=TERMINAL)
    assert Topic.LOGIN_NEEDED in client.topics()
    assert client.refused("hi there") is Cause.NOT_LOGGED_IN
    assert client.refused("/name fresh") is client.refused("/register fresh pw") is Cause.BANNED
    assert client.refused("/name ada") is Cause.NAME_REGISTERED
    client.say("/login ada pw")
    assert client.player is ada.player


def test_leaving_first_is_no_escape(hub, mod, zed):
    zed.log_out()
    hub.advance(600)
    mod.say("/ban zed 1d")
    assert refusal(guest, hub, "fresh", host=CLUB) is Cause.BANNED


def test_nor_is_taking_another_name_first(mod, zed):
    zed.say("/name saint")
    mod.say("/ban zed 1d")
    assert zed.dismissed is Cause.BANNED


def test_a_second_mute_does_not_free_those_whom_the_first_silenced(hub, mod, zed):
    mod.say("/mute zed 10m")
    fresh = guest(hub, "fresh", host=CLUB)
    mod.say("/mute zed 1d")
    hub.advance(1200)
    assert fresh.refused("hi there") is Cause.MUTED
    assert len(hub.store.guest_blocks()) == 1


@pytest.mark.parametrize(("target", "left"), [("zed", []), (CLUB, ["zed"])])
def test_it_is_lifted_with_the_ban_or_by_itself(hub, mod, zed, target, left):
    mod.say("/ban zed")
    mod.say(f"/unban {target}")
    hub.restart()
    assert guest(hub, "fresh", host=CLUB).player.admitted
    assert [each.target for each in hub.lobby.sanctions.in_force()] == left


def test_a_members_ban_leaves_their_address_alone(hub, mod):
    register(hub, "ada", host=CLUB)
    mod.say("/ban ada")
    assert guest(hub, "fresh", host=CLUB).player.admitted


def test_every_look_alike_that_is_struck_is_followed_and_blocked(hub, mod):
    hosts = {"b0b": CLUB, "bob_": "198.51.100.9"}
    struck = [guest(hub, name, host=host) for name, host in hosts.items()]
    mod.say("/ban bob 1d")
    hub.restart()
    for each, host in zip(struck, hosts.values(), strict=True):
        assert refusal(guest, hub, "fresh", each.player.secret) is Cause.BANNED
        assert refusal(guest, hub, "fresh", host=host) is Cause.BANNED


@pytest.mark.parametrize("online", [True, False])
@pytest.mark.parametrize("name", ["zed", "other"])
def test_the_old_name_of_one_who_has_registered_leads_to_the_new(hub, mod, zed, name, online):
    zed.say("/name other")
    zed.say("/register saint pw")
    if not online:
        zed.log_out()
    with pytest.raises(Refused, match="saint"):
        mod.say(f"/ban {name} 1d")
    assert hub.lobby.sanctions.in_force() == []


def test_a_shorter_ban_shortens_the_block_even_after_a_restart(hub, mod, zed):
    mod.say("/ban zed 1d")
    hub.restart()
    mod.again().say("/ban zed 1m")
    assert refusal(guest, hub, "fresh", host=CLUB) is Cause.BANNED
    hub.advance(60)
    assert guest(hub, "zed", host=CLUB).player.admitted


@pytest.mark.parametrize("verb", ["ban", "mute"])
def test_a_terminal_guest_is_spared_under_each_new_name(hub, mod, zed, verb):
    there = guest(hub, None, host=CLUB, capabilities=TERMINAL)
    mod.say(f"/{verb} zed 1d")
    for name in ("tess", "tessa"):
        there.say(f"/name {name}")
        hub.restart()
        there = guest(hub, None, host=CLUB, capabilities=TERMINAL)
        there.say(f"/name {name}")
        there.say("still here")
    [block] = hub.lobby.sanctions.blocks
    assert block.spared & {"tess", "tessa"} == {"tessa"}


@pytest.mark.parametrize(("verb", "cause"), [("ban", Cause.BANNED), ("mute", Cause.MUTED)])
def test_a_spared_name_is_of_no_use_to_a_browser(hub, mod, zed, verb, cause):
    old = guest(hub, "old", host=CLUB, capabilities=OLD_CLIENT)
    mod.say(f"/{verb} zed 1d")
    old.quit()
    assert refusal(lambda: guest(hub, "old", host=CLUB).say("hi there")) is cause
