"""Accounts that the operator has marked as engines."""

import pytest

from gamehub.doors.ggz.wire.dialects import Protocol6, Protocol10
from gamehub.lobby import Cause
from tests.support.ics import IcsClient
from tests.support.lobby import register, start


def mark(hub, name, engine=True):
    members = hub.lobby.members
    members.set_engine(members.get(name), engine)
    hub.clock.advance(0)


@pytest.fixture
def players(hub):
    """Two people, and two engines."""
    members = [register(hub, name) for name in ("ada", "bea", "fairy", "crafty")]
    mark(hub, "fairy")
    mark(hub, "crafty")
    return members


def test_those_who_ask_for_anyone_get_their_own_kind(players):
    ada, bea, fairy, crafty = players
    for each in (fairy, ada, crafty, bea):
        each.say("/play chess 5+3")
    assert ada.at == bea.at != fairy.at == crafty.at
    assert ada.table.match.record.rated
    assert fairy.table.match.record.rated


def test_an_account_that_is_unmarked_while_it_waits_is_paired(hub, players):
    ada, _, fairy, _ = players
    ada.say("/play chess")
    fairy.say("/play chess")
    mark(hub, "fairy", False)
    assert ada.table.in_play


def test_an_engine_needs_an_invitation_to_a_person_s_table(players):
    ada, _, fairy, _ = players
    ada.say("/new chess")
    assert fairy.refused(f"/join {ada.at}") is Cause.NOT_ALLOWED
    ada.say("/invite fairy")
    fairy.say("/accept")
    assert ada.table.in_play


def test_a_person_may_join_an_engine_for_an_unrated_game(players):
    ada, _, fairy, _ = players
    fairy.say("/play chess")
    assert not fairy.table.rated
    ada.say(f"/join {fairy.at}")
    assert not ada.table.match.record.rated


@pytest.mark.parametrize(("sender", "recipient", "rated"), [(0, 2, 0), (2, 0, 0), (2, 3, 1)])
def test_a_challenge_says_beforehand_whether_it_is_rated(players, sender, recipient, rated):
    sender, recipient = players[sender], players[recipient]
    sender.say(f"/challenge {recipient.player.name} chess")
    assert sender.table.rated == rated
    recipient.say("/accept")
    assert sender.table.match.record.rated == rated


def test_engines_are_ranked_apart(hub, players):
    ada, bea, fairy, crafty = players
    for winner, loser in ((ada, bea), (crafty, fairy)):
        start(winner, loser)
        loser.say("/resign")
    chess, leaders = hub.lobby.rooms.games["chess"], hub.lobby.archive.leaders
    assert [each.name for each in leaders(chess)] == ["ada", "bea"]
    assert [each.name for each in leaders(chess, engines=True)] == ["crafty", "fairy"]
    marked = ["[engine]" in line for line in ada.answer("/top chess")]
    assert marked == [False, False, True, True]
    assert "".join(ada.answer("/who")).count("[engine]") == 2


def test_ics_gives_an_engine_its_title(hub, players):
    fairy = players[2]
    watcher = IcsClient.enter(hub, "cy", setup=["iset seekinfo 1"])
    fairy.say("/play chess 5+3")
    watcher.match(r"<s> \d+ w=fairy ti=02 .* r=u .*")
    watcher.match(r"fairy\(C\) \(----\) seeking .*")
    for command in ("sought", "who", "finger fairy"):
        assert "fairy(C)" in "".join(watcher.answer(command))
    fairy.say("/challenge cy chess")
    watcher.line("--** fairy is a computer **--")


def test_ggz_lists_an_engine_as_a_bot(players):
    ada, _, fairy, _ = players
    assert "TYPE='bot'" in Protocol10().player(fairy.player, 1, 1)
    assert "TYPE='normal'" in Protocol10().player(ada.player, 1, 1)
    assert "TYPE='normal'" in Protocol6().player(fairy.player, 1, 1)  # It has no such type.
