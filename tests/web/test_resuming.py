"""A tab that comes back learns what became of the requests that it had in flight."""

import gc

import pytest
from twisted.internet.defer import Deferred

from gamehub.doors.web.receipts import MAX_ANSWERS, Receipts
from tests.support.web import WebClient
from tests.web.test_records import fools_mate

DONE = {"type": "done"}


def connect(hub, key=None, answered=0, attempt=1, **proofs):
    client = WebClient(hub.connect("web"))
    resume = {"key": key, "answered": answered, "attempt": attempt}
    resumed = client.ask("hello", resume=resume, **proofs)
    client.key, client.missed = resumed["key"], resumed["answers"]
    return client


def resume(hub, old, answered, attempt=2):
    return connect(hub, old.key, answered, attempt, visit=old.visit, **old.proofs())


@pytest.fixture
def tab(hub):
    return connect(hub, name="tab")


@pytest.mark.parametrize("hub_noticed", [False, True])
def test_missed_answers_are_given_in_order_without_their_results(hub, tab, hub_noticed):
    assert tab.missed is None
    tab.ask("ping")
    tab.ask("say", text="hello")
    cause = tab.refused("move", move="e2e4")
    tab.ask("leaders", game="chess")
    if hub_noticed:
        tab.link.close()
    said, moved, asked = resume(hub, tab, answered=1).missed
    assert (said, moved["cause"], asked) == (DONE, cause, None)


def test_the_count_runs_on_over_connections_even_if_a_hello_goes_unanswered(hub, tab):
    tab.ask("ping")
    assert resume(hub, tab, answered=0).missed == [DONE]
    third = resume(hub, tab, answered=0, attempt=3)
    assert third.missed == [DONE]
    third.ask("ping")
    assert resume(hub, third, answered=2, attempt=4).missed == []


def test_chat_is_caught_up_on_however_many_welcomes_were_lost(hub, tab, bob):
    said = [f"line {attempt}" for attempt in (2, 3, 4)]
    for attempt, text in enumerate(said, 2):
        bob.say(text)
        last = connect(hub, tab.key, 0, attempt, visit=tab.visit, heard=0, **tab.proofs())
    assert [line["text"] for line in last.unread("chat")] == said


def test_the_key_and_a_made_up_visit_are_no_proof(hub, tab):
    resume(hub, tab, answered=0)
    for attempt in (3, 4):
        assert connect(hub, tab.key, 0, attempt, visit="made up").name != tab.name


def test_nothing_more_is_taken_from_the_old_connection(hub, tab, bob):
    bob.join(tab.open("chess"))
    tab.await_turn()
    again = resume(hub, tab, answered=1)
    tab.send("move", move="d2d4")
    assert tab.link.closed
    again.move("e2e4")
    assert bob.labels() == ["e4"]
    assert len(hub.lobby.players.find("tab").sessions) == 1


def test_a_late_hello_does_not_displace_a_newer_one(hub, tab):
    newest = resume(hub, tab, answered=0, attempt=3)
    late = {"key": tab.key, "attempt": 2}
    assert WebClient.turned_away(hub, resume=late, **tab.proofs()) == "replaced"
    assert newest.ask("ping") is None


def test_after_a_restart_the_hub_does_not_claim_to_know(hub, tab):
    tab.ask("ping")
    hub.crash()
    assert resume(hub, tab, answered=1).missed is None
    assert resume(hub, tab, answered=1, attempt=3).missed is None


@pytest.mark.parametrize("answered", [0, MAX_ANSWERS + 2])
def test_a_count_that_is_out_of_reach_starts_afresh(hub, tab, answered):
    for _ in range(MAX_ANSWERS + 1):
        tab.ask("ping")
    again = resume(hub, tab, answered)
    assert (again.missed, again.key == tab.key) == (None, False)


def test_another_player_is_not_given_the_answers(hub, tab):
    tab.ask("ping")
    assert connect(hub, tab.key, attempt=2, name="eve").missed is None


def test_receipts_go_with_their_session(hub, tab):
    def kept():
        return any(isinstance(each, Receipts) and each.key == tab.key for each in gc.get_objects())

    tab.link.close()
    assert kept()
    hub.advance(hub.lobby.limits.grace_seconds + 1)
    assert not kept()


def test_a_move_for_an_earlier_position_is_refused(playing):
    ada, bob = playing
    assert ada.refused("move", move="g1f3", ply=0) == "not_your_turn"
    ada.ask("move", move="g1f3", ply=2)
    assert bob.labels() == ["e4", "e5", "Nf3"]


def test_the_hub_says_so_while_it_works_on_an_answer(hub, ada, bob):
    game, thinking = fools_mate(ada, bob), Deferred()
    hub.bots.advise = lambda _: thinking
    ada.send("opinion", id=game, ply=0)
    hub.advance(3.5)
    thinking.callback("e2e4")
    hub.advance(3)
    assert len(ada.unread("working")) == 3
    assert ada.answer()["type"] == "done"
