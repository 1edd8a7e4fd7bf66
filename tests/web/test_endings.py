"""Countdowns, aborts, answers, dropouts and lag, as a browser is told of them."""

import pytest

from gamehub.lobby.play.countdowns import FIRST_MOVE_SECONDS
from tests.support.web import WebClient

BULLET = {"seconds": 60}


def shown(client, field):
    client.pump()
    return client.table.get(field)


def test_a_countdown_is_shown_as_it_stands_on_arrival(hub, ada, bob):
    bob.join(ada.open("chess", clock=BULLET))
    ada.move("e2e4")
    whole = {"seat": 1, "seconds": FIRST_MOVE_SECONDS, "reason": "no_first_move"}
    assert shown(ada, "countdown") == shown(bob, "countdown") == whole
    hub.advance(12)
    assert shown(bob.new_tab(hub), "countdown") == whole | {"seconds": FIRST_MOVE_SECONDS - 12}


def test_an_aborted_game_has_no_id_to_replay(hub, ada, bob):
    bob.join(ada.open("chess", clock=BULLET))
    ada.move("e2e4")
    hub.advance(FIRST_MOVE_SECONDS)
    assert ada.await_result()["verdict"] == "void"
    assert (shown(ada, "game_id"), shown(ada, "countdown")) == (None, None)


def test_an_idler_who_has_stepped_out_is_told_of_a_claim(hub, playing):
    ada, bob = playing
    number = ada.table["table"]["number"]
    ada.go(None)
    bob.ask("say", text="/claim")
    ada.info("countdown")
    hub.advance(20)
    ada.go(number)
    left = hub.lobby.limits.grace_seconds - 20
    assert shown(ada, "countdown") == {"seat": 0, "seconds": left, "reason": "abandonment"}


def test_the_table_follows_a_move_that_a_draw_offer_outlasts(playing):
    ada, bob = playing
    ada.ask("say", text="/draw")
    bob.take()
    ada.move("g1f3")
    moved, table = (each for each in bob.take() if each["type"] in ("moved", "table"))
    assert (moved["type"], table["draw_offers"]) == ("moved", [0])
    bob.move("b8c6")
    ada.info("draw_declined")
    assert shown(ada, "draw_offers") == shown(bob, "draw_offers") == []


def test_a_dropout_keeps_their_name_and_a_bot_has_their_seat(hub):
    host, *others = players = [WebClient.enter(hub, name) for name in ("ada", "bob", "cy", "di")]
    number = host.open("martian", ["me", "open", "open", "open"], clock=BULLET)
    for other in others:
        other.join(number)
    for player in players:
        player.move(player.await_turn()[0])
    host.ask("say", text="/resign")
    for player in players:
        player.info("dropped_out")
    assert host.table is None
    others[0].await_turn()
    table = others[0].table
    assert (table["dropouts"], table["names"][0]) == ([0], "ada")
    assert table["table"]["seats"][0]["kind"] == "bot"


@pytest.mark.parametrize("lag", [0, 0.2])
def test_each_move_is_credited_with_the_time_that_a_pong_took(hub, ada, bob, lag):
    ada.send("open", game="chess", seats=["me", "open"], clock=BULLET)
    hub.advance(lag)
    ada.answer()  # The ping came with it, and is read and answered only now.
    bob.join(ada.table["table"]["number"])
    for white, black in ("e2e4", "e7e5"), ("g1f3", "b8c6"), ("f1c4", "f8c5"):
        for player, move in (ada, white), (bob, black):
            hub.advance(1)
            player.move(move)
    assert ada.unread("moved")[-1]["clocks"]["left"] == [58 + 2 * lag, 58]
