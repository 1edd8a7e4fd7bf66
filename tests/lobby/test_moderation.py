import pytest

from gamehub.lobby import Cause, Penalty, Reason, Verdict
from gamehub.lobby.moderation.sightings import SIGHTING_SECONDS
from tests.support.games import FOOLS_MATE
from tests.support.lobby import TERMINAL, guest, refusal, register, start
from tests.support.mchess import MchessClient


@pytest.mark.parametrize(
    "line",
    [
        "/kick x",
        "/ban x",
        "/unban x",
        "/mute x",
        "/whois x",
        "/bans",
        "/reports",
        "/close-report 1",
    ],
)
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


@pytest.mark.parametrize("verb", ["kick", "ban", "mute"])
@pytest.mark.parametrize("name", ["mod", "BEA"])
def test_a_moderator_cannot_sanction_another_or_themselves(hub, mod, bea, verb, name):
    hub.lobby.accounts.set_moderator("bea", True)
    assert mod.refused(f"/{verb} {name}") is Cause.NOT_ALLOWED


@pytest.mark.parametrize("target", ["bea", "b.e.a", "192.0.2.7", "192.0.0.0/8"])
def test_nor_by_a_similar_name_or_an_address_whether_or_not_they_are_online(hub, mod, target):
    bea = register(hub, "bea", host="192.0.2.7")
    hub.lobby.accounts.set_moderator("bea", True)
    assert mod.refused(f"/ban {target}") is Cause.NOT_ALLOWED
    bea.quit()
    assert mod.refused(f"/ban {target}") is Cause.NOT_ALLOWED


def test_the_operator_can_mute_a_moderator_who_cannot_undo_it(hub, mod):
    hub.lobby.moderation.impose(None, Penalty.MUTE, "mod")
    assert (mod.refused("/unmute mod"), mod.refused("hi there")) == (Cause.NOT_ALLOWED, Cause.MUTED)


def test_a_client_password_has_none_of_the_powers(hub, mod, cy):
    mod.session.restricted = True
    moderation = hub.lobby.moderation
    for power, *arguments in (
        (moderation.kick, "cy"),
        (moderation.whois, "cy"),
        (moderation.impose, Penalty.BAN, "cy"),
        (moderation.lift, Penalty.BAN, "cy"),
        (moderation.in_force,),
        (hub.lobby.reports.waiting,),
        (hub.lobby.reports.close, 1),
    ):
        assert refusal(power, mod.session, *arguments) is Cause.NOT_ALLOWED


@pytest.mark.parametrize(("time", "seconds"), [("10 minutes", 600), ("1H", 3600)])
def test_a_sanction_is_listed_for_its_term_and_then_deleted(hub, mod, ada, time, seconds):
    assert mod.refused("/mute ada 10 spam") is Cause.BAD_REQUEST
    assert hub.store.sanctions() == []
    mod.say(f"/mute ada {time} spam")
    hub.advance(seconds - 1)
    assert ada.refused("hi there") is Cause.MUTED
    assert "spam" in mod.answer("/bans")[0]
    hub.advance(1)
    ada.say("hi there")
    assert "spam" not in mod.answer("/bans")[0]
    hub.lobby.expire()
    assert hub.store.sanctions() == []


@pytest.mark.parametrize("line", ["/mute 10m ada", "/ban 10 ada", "/ban 192.0.2.256 1h"])
def test_a_misplaced_time_or_a_mistyped_address_is_not_taken_for_a_name(mod, ada, line):
    assert mod.refused(line) is Cause.BAD_REQUEST


def test_a_name_that_reads_as_a_time_is_no_shield(hub, mod):
    eve = guest(hub, "10m")
    mod.say("/ban 10m")
    assert eve.dismissed is Cause.BANNED


def test_whois_works_for_a_while_after_a_player_leaves(hub, mod):
    eve = guest(hub, "eve", host="192.0.2.7")
    eve.say("/name saint")
    assert "saint" in mod.answer("/whois eve")[0]
    eve.log_out()
    hub.advance(SIGHTING_SECONDS - 1)
    assert all("192.0.2.7" in mod.answer(f"/whois {name}")[0] for name in ("EVE", "saint"))
    hub.advance(1)
    assert mod.refused("/whois saint") is Cause.NO_PLAYER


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
