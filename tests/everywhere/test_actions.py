"""`/me`. Each test client reads its door's form of an action back into ``/me TEXT``."""

import pytest

from tests.support.mchess import MchessClient
from tests.support.people import PEOPLE
from tests.support.relay import NamedClient


@pytest.fixture
def people(hub):
    return {door: kind.enter(hub, f"{door}-user") for door, kind in PEOPLE.items()}


@pytest.mark.parametrize("door", PEOPLE)
def test_an_action_reaches_every_door_in_the_scope_that_it_was_sent_in(people, door):
    actor = people[door]
    actor.say("/me waves")
    actor.shout("/me bows")
    actor.command("/me nods")
    for person in people.values():
        for action in "waves", "bows", "nods":
            person.expect_chat(actor.name, f"/me {action}")


def test_each_text_protocol_marks_an_action_and_its_scope(hub):
    ada, mia = NamedClient.enter(hub, "ada"), MchessClient.enter(hub, "mia")
    ada.take(), mia.take()
    mia.command("/msg ada /ME  waves")
    assert ada.take() == ["acted private mia waves"]
    mia.take()
    ada.say("/me : hi\r[hub] bye")
    assert mia.take() == [("MESG", "[room] * ada : hi [hub] bye")]


@pytest.mark.parametrize("line", ["/me", "/me   ", "/mee waves", "/me/login ada pw"])
def test_what_is_not_quite_an_action_is_refused(hub, line):
    ada, bea = NamedClient.enter(hub, "ada"), NamedClient.enter(hub, "bea")
    ada.say(line)
    ada.pump(), bea.pump()
    assert (len(ada.errors), bea.heard) == (1, [])


def test_an_ignored_player_cannot_act(hub):
    ada, eve = NamedClient.enter(hub, "ada"), NamedClient.enter(hub, "eve")
    ada.command("/ignore eve")
    eve.say("/me waves")
    eve.expect_chat("eve", "/me waves")
    ada.pump()
    assert ada.heard == []
