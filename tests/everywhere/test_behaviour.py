"""What a player can count on, whichever door they come through."""

import pytest

from gamehub.lobby import Penalty
from tests.support.games import account
from tests.support.people import PEOPLE
from tests.support.relay import NamedClient

AWKWARD = "]]> <a b='c'> &amp; \"q\" %s {x} \\n é€😀"


@pytest.fixture(params=PEOPLE)
def kind(request):
    return PEOPLE[request.param]


@pytest.fixture
def ada(hub, kind):
    return kind.enter(hub, "ada")


@pytest.fixture
def others(hub):
    return [kind.enter(hub, f"{door}-user") for door, kind in PEOPLE.items()]


def nothing_heard(*people):
    for person in people:
        person.pump()
    return not any(person.heard for person in people)


def test_a_line_in_the_lobby_reaches_every_door_and_the_speaker(ada, others):
    ada.say("good evening")
    for person in (ada, *others):
        person.expect_chat("ada", "good evening")
    assert nothing_heard(ada, *others)


def test_a_shout_reaches_every_door_and_the_shouter(ada, others):
    ada.shout("last orders")
    for person in (ada, *others):
        person.expect_chat("ada", "last orders")


def test_text_stays_text_on_the_way_in(ada, others):
    ada.say(AWKWARD)
    for person in others:
        person.expect_chat("ada", AWKWARD)


@pytest.mark.parametrize("breaker", ["\n", "\r", "\0", "\x1b", "\x85", "\u2028", "\ufffe"])
def test_no_character_can_forge_a_message(hub, ada, breaker):
    PEOPLE["mchess"].enter(hub, "eve").say(f"hi{breaker}said bob boo")
    ada.expect_chat("eve", "hi said bob boo")
    assert nothing_heard(ada)


def test_a_private_message_reaches_one_player(ada, others):
    for listener in others:
        ada.command(f"/msg {listener.name.upper()} psst")
        listener.expect_chat("ada", "psst")
        assert nothing_heard(*others)


def test_text_is_limited_in_bytes(ada, others):
    ada.say("é" * 256)
    for person in others:
        person.expect_chat("ada", "é" * 256)
    ada.say("é" * 256 + "!")
    ada.until(lambda: ada.errors)
    assert nothing_heard(*others)


@pytest.mark.parametrize("line", ["/lgoin ada secret", "   /login ada secret", "/login secret"])
def test_a_mistyped_login_leaks_nothing(ada, others, line):
    ada.say(line)
    ada.shout(line)
    ada.until(lambda: ada.errors)
    assert nothing_heard(ada, *others)
    assert "secret" not in " ".join(ada.errors + ada.infos)


def test_who_lists_every_door(ada, others):
    ada.command("/who")
    listing = ada.expect_info("ada (")
    assert all(person.name in listing for person in others)


def test_an_ignored_player_is_not_heard_until_forgiven(hub, ada):
    eve = NamedClient.enter(hub, "eve")
    ada.command("/ignore EVE")
    ada.expect_info("You ignore")
    eve.say("one")
    eve.shout("two")
    eve.command("/msg ada three")
    assert nothing_heard(ada)
    ada.command("/ignore eve")
    ada.expect_info("again")
    eve.say("four")
    ada.expect_chat("eve", "four")


def test_a_name_is_one_player_until_they_drop(hub, ada):
    rival = NamedClient(hub.connect("relay"))
    rival.send("hello ADA")
    rival.expect_error("in use")
    ada.drop()
    assert hub.roster() == set()
    if isinstance(ada, PEOPLE["web"]):  # It may be only a reload.
        hub.advance(hub.lobby.limits.grace_seconds)
        rival = NamedClient(hub.connect("relay"))
    rival.send("hello ADA")
    rival.line("welcome ADA")


def test_one_account_is_on_every_door_at_once(hub):
    account(hub, "ada").drop()
    sessions = [kind.enter(hub, "ada", "pw") for kind in PEOPLE.values()]
    NamedClient.enter(hub, "bea").command("/msg ada psst")
    sessions[0].say("all of me")
    for session in sessions:
        session.expect_chat("bea", "psst")
        session.expect_chat("ada", "all of me")
    assert hub.lobby.players.get("ada").doors == list(PEOPLE)


def test_a_second_login_replaces_the_first_except_in_a_browser(hub, kind):
    account(hub, "ada").drop()
    old, new = (kind.enter(hub, "ada", "pw") for _ in range(2))
    new.say("still me")
    new.expect_chat("ada", "still me")
    assert old.link.closed is (kind is not PEOPLE["web"])


def test_what_an_account_missed_is_there_at_its_next_login(hub, kind):
    account(hub, "ada").drop()
    kind.enter(hub, "ada", "pw").drop()
    bea = NamedClient.enter(hub, "bea")
    bea.say("in the room")
    bea.command("/msg ada in private")
    ada = kind.enter(hub, "ada", "pw")
    ada.expect_chat("bea", "in the room")
    ada.expect_chat("bea", "in private")
    assert nothing_heard(ada)


def test_a_flood_of_chat_is_refused_and_then_forgiven(make_hub, kind):
    hub = make_hub(limits={"chat": {"burst": 3, "per_minute": 1}})
    ada, bea = kind.enter(hub, "ada"), NamedClient.enter(hub, "bea")
    for number in range(5):
        ada.say(f"line {number}")
    ada.until(lambda: ada.errors)
    bea.pump()
    assert len(bea.heard) == 3
    for _ in range(12):
        hub.advance(5)
        ada.pump()
    ada.say("calm now")
    bea.expect_chat("ada", "calm now")


def test_a_mute_and_a_ban_hold(hub, ada):
    bea = NamedClient.enter(hub, "bea")
    hub.lobby.moderation.impose(None, Penalty.MUTE, "ada")
    ada.say("hello?")
    ada.shout("hello?")
    ada.until(lambda: ada.errors)
    assert nothing_heard(bea)
    hub.lobby.moderation.impose(None, Penalty.BAN, "ada")
    ada.expect_closed()
    assert hub.roster() == {"bea"}
