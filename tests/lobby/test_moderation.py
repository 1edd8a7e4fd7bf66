import pytest

from gamehub.lobby import Cause, Reason, Verdict
from tests.support.games import FOOLS_MATE
from tests.support.lobby import TERMINAL, guest, refusal, start
from tests.support.mchess import MchessClient


@pytest.mark.parametrize("line", ["/kick x", "/ban x", "/unban x", "/mute x", "/whois x"])
def test_only_a_moderator_has_these_powers(ada, line):
    assert ada.refused(line) is Cause.NOT_ALLOWED


def test_a_kick_ends_every_session_and_gives_its_reason(hub, mod, ada):
    terminal = MchessClient.enter(hub, "ada", "pw")
    mod.say("/kick ada be nice")
    terminal.expect_error("be nice")
    assert (ada.dismissed, terminal.link.closed, hub.roster()) == (Cause.KICKED, True, {"mod"})


@pytest.mark.parametrize(
    ("target", "inside", "outside"),
    [
        ("192.0.2.7", "::ffff:192.0.2.7", "192.0.2.8"),
        ("192.0.2.0/24", "192.0.2.200", "192.0.3.1"),
        ("2001:db8::/64", "2001:db8::5", "2001:db8:1::5"),
    ],
)
def test_a_ban_on_a_network_survives_a_restart_and_expires(hub, mod, target, inside, outside):
    eve = guest(hub, "eve", host=inside)
    elsewhere = eve.again(host=outside)
    mod.say(f"/ban {target} 1h spam")
    assert (eve.dismissed, elsewhere.dismissed) == (Cause.BANNED, None)
    hub.restart()
    assert [hub.connect("mchess", host).closed for host in (inside, outside)] == [True, False]
    assert refusal(guest, hub, None, host=inside) is Cause.BANNED
    hub.advance(3600)
    assert not hub.connect("mchess", inside).closed


@pytest.mark.parametrize("target", ["127.0.0.1", "0.0.0.0/0", "::1"])
def test_a_moderator_cannot_ban_loopback(mod, target):
    assert mod.refused(f"/ban {target}") is Cause.NOT_ALLOWED


def test_a_mute_cannot_be_shaken_off_by_a_new_or_similar_name(hub, mod):
    eve = guest(hub, "eve")
    mod.say("/mute eve")
    for line in ("/name other", "/register other pw", "/msg mod hi"):
        assert eve.refused(line) is Cause.MUTED
    assert guest(hub, "EVE_").refused("hi there") is Cause.MUTED
    mod.say("/unmute Eve")
    eve.say("thanks")
    assert mod.heard == [("eve", "thanks")]


def test_a_mute_follows_a_guest_through_a_reload_and_a_restart(hub, mod):
    eve = guest(hub, None)
    mod.say(f"/mute {eve.player.name}")
    eve.drop()
    assert eve.reload().refused("hi there") is Cause.MUTED
    hub.restart()
    back = guest(hub, "fresh", eve.player.secret)
    assert back.refused("hi there") is Cause.MUTED
    mod.again().say("/unmute fresh")
    back.say("hi there")


def test_a_ban_follows_a_guest_who_is_away_and_takes_another_name(hub, mod, cy):
    cy.drop()
    mod.say("/ban cy")
    assert cy.reload().session is None
    assert refusal(guest, hub, "fresh", cy.player.secret) is Cause.BANNED


def test_names_and_invitations_are_no_way_round_the_limits_on_chat(hub, mod, cy, dee):
    eve = guest(hub, "eve", capabilities=TERMINAL)
    for number in range(30):
        eve.say(f"/name spam-{number}")
    assert eve.refused("/name one-more") is Cause.TOO_FAST
    start(cy, dee, moves=FOOLS_MATE)
    mod.say("/mute cy")
    assert cy.refused("/rematch") is Cause.MUTED


def test_an_allowance_is_the_players_and_not_the_sessions(make_hub):
    cy = guest(make_hub(limits={"chat": {"burst": 1, "per_minute": 1}}), "cy")
    cy.say("one line")
    cy.drop()
    assert cy.again().refused("and another") is Cause.TOO_FAST


def test_the_operator_can_end_a_table(hub, cy, dee):
    cy.run(lambda: hub.lobby.end_table(start(cy, dee)))
    result = dee.result()
    assert (result.verdict, result.reason) == (Verdict.VOID, Reason.STOPPED)
    assert (dee.at, len(hub.lobby.tables)) == (None, 0)
