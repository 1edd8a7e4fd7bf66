"""A latecomer's view of a room, and a line that comes too late for its table."""

import pytest

from gamehub.lobby import Cause, Penalty, RecentChat, Topic
from gamehub.lobby.rooms.chat import TYPING_SECONDS
from gamehub.lobby.rooms.recent import MAX_LINES, MAX_LINES_AS_TEXT
from tests.support.games import FOOLS_MATE
from tests.support.lobby import TERMINAL, guest, log_in, start


def recent(member):
    return [said.text for event in member.take(RecentChat) for said in event.lines]


def test_a_latecomer_gets_the_last_lines_and_an_old_client_only_a_few(hub, cy, dee):
    lines = [f"line {n}" for n in range(MAX_LINES + 2)]
    for n, line in enumerate(lines):
        (cy if n % 2 else dee).say(line)
    tab, old = guest(hub, "tab"), guest(hub, "old", capabilities=TERMINAL)
    assert (recent(tab), tab.heard, old.heard) == (lines[2:], [], [])
    assert old.topics().count(Topic.RECENT_CHAT) == MAX_LINES_AS_TEXT


def test_it_is_of_the_room_entered_and_of_nothing_else(hub, cy, dee):
    chess = hub.lobby.rooms.get(1)
    cy.run(lambda: hub.lobby.rooms.enter(cy.session, chess))
    for line in "in the room", "/msg dee private", "/new chess", "at the table":
        cy.say(line)
    eve = guest(hub, "eve")
    assert recent(eve) == []
    eve.run(lambda: hub.lobby.rooms.enter(eve.session, chess))
    assert recent(eve) == ["in the room"]


def test_it_leaves_out_the_ignored_and_the_muted(hub, ada, bea, cy, dee):
    ada.say("/ignore cy")
    ada.quit()
    for member in bea, cy, dee:
        member.say(member.player.name)
    hub.lobby.moderation.impose(None, Penalty.MUTE, "dee")
    assert recent(log_in(hub, "ada")) == ["bea"]


def test_it_expires(hub, cy):
    for line in "old", "new":
        cy.say(line)
        hub.lobby.expire()
    assert recent(guest(hub, "eve")) == ["new"]


def test_what_was_missed_is_not_also_sent_as_recent(hub, cy, dee):
    dee.say("before")
    cy.drop()
    dee.say("meanwhile")
    cy = cy.reload()
    assert (recent(cy), cy.heard) == (["before"], [("dee", "meanwhile")])


@pytest.fixture
def eve(hub, ada):
    """Her game has just ended, which takes a client like hers from the table."""
    eve = guest(hub, "eve", capabilities=TERMINAL)
    start(eve, ada, moves=FOOLS_MATE)
    return eve


def test_a_line_that_misses_its_table_goes_to_the_opponent_alone(eve, ada, cy):
    eve.say("good game")
    assert (ada.heard, cy.heard) == ([("eve", "good game")], [])
    assert Topic.WHISPERED in eve.topics()
    eve.say("good game")
    assert cy.heard == [("eve", "good game")]


def test_it_does_not_get_past_an_ignore_or_a_mute(hub, eve, ada):
    ada.say("/ignore eve")
    eve.say("good game")
    ada.say("/ignore eve")
    hub.lobby.moderation.impose(None, Penalty.MUTE, "eve")
    assert (eve.refused("well played"), ada.heard) == (Cause.MUTED, [])


def test_a_line_for_a_later_table_does_not_go_to_an_earlier_opponent(eve, ada, cy):
    eve.say("/challenge cy chess")
    cy.say("/decline")
    assert (eve.refused("ready cy"), ada.heard) == (Cause.NOT_AT_TABLE, [])


def test_with_no_opponent_left_lines_are_refused_until_one_is_repeated(eve, ada, cy):
    ada.quit()
    assert [eve.refused(line) for line in ("good game", "well played")] == [Cause.NOT_AT_TABLE] * 2
    eve.say("well played")
    eve.say("who is next")
    assert cy.heard == [("eve", "well played"), ("eve", "who is next")]


def test_a_much_later_line_is_for_the_room(hub, eve, cy):
    hub.advance(TYPING_SECONDS)
    eve.say("hello")
    assert cy.heard == [("eve", "hello")]


@pytest.mark.parametrize("line", ["/leave", "/go", "/withdraw"])
def test_one_who_walks_away_knows_where_they_are(cy, dee, line):
    cy.say("/challenge dee chess")
    cy.say(line)
    cy.say("hello")
    assert dee.heard == [("cy", "hello")]


def test_a_table_that_closed_during_a_drop_counts_too(ada, cy):
    ada.say("/new chess")
    cy.say("/watch 1")
    cy.drop()
    ada.say("/leave")
    assert cy.reload().refused("still there") is Cause.NOT_AT_TABLE
