"""A browser stays at a finished table. The clients of some other doors are taken from it."""

import pytest

from gamehub.lobby.rooms.chat import TYPING_SECONDS
from tests.support.games import FOOLS_MATE
from tests.support.ics import IcsClient
from tests.support.lobby import TERMINAL, guest, start
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient
from tests.support.web import WebClient

COPY = ("ada", "(table 1) good game")


@pytest.mark.parametrize(
    ("kind", "game"), [(IcsClient, "chess"), (NamedClient, "chess"), (MchessClient, "martian")]
)
def test_a_line_at_a_finished_table_reaches_an_opponent_on_any_door(hub, kind, game):
    ada, eve = WebClient.enter(hub, "ada"), kind.enter(hub, "eve")
    eve.command(f"/join {ada.open(game)}")
    eve.pump()
    ada.command("/resign")
    ada.await_result()
    ada.say("good game")
    eve.expect_chat(*COPY)


@pytest.fixture
def eve(hub, ada):
    eve = guest(hub, "eve", capabilities=TERMINAL)
    start(ada, eve, moves=FOOLS_MATE)
    return eve


def test_it_goes_once_to_the_opponent_alone_and_only_for_a_time(hub, ada, cy, eve):
    hub.advance(TYPING_SECONDS - 1)
    ada.say("good game")
    hub.advance(1)
    ada.say("still there")
    assert (eve.heard, cy.heard) == ([COPY], [])


def test_it_reaches_one_who_already_waits_for_another_game(ada, eve):
    eve.say("/new chess")
    ada.say("good game")
    assert eve.heard == [COPY]


def test_it_does_not_get_past_an_ignore(ada, eve):
    eve.say("/ignore ada")
    ada.say("good game")
    assert eve.heard == []


def test_one_who_chose_to_leave_is_not_followed(ada, cy):
    start(ada, cy, moves=FOOLS_MATE)
    cy.say("/leave")
    ada.say("good game")
    assert cy.heard == []
