"""Several tabs of one player, and logging out of them."""

import pytest

from tests.support.web import WebClient


@pytest.fixture(params=[WebClient.new_tab, WebClient.come_back], ids=["new", "copied"])
def second_tab(request, hub):
    """A new tab shows an account's `session` or a guest's `secret`, and a copy the `visit` too."""
    return lambda first: request.param(first, hub)


def test_either_tab_can_move(hub, playing, second_tab):
    ada, bob = playing
    other = second_tab(ada)
    assert (other.name, other.seat, other.labels()) == ("ada", 0, ["e4", "e5"])
    assert other.table["rated"] == (ada.session is not None)
    assert other.visit != ada.visit
    other.move("g1f3")
    bob.move("b8c6")
    ada.move("f1b5")
    assert other.refused("move", move="f1c4") == "not_your_turn"
    assert ada.labels() == other.labels() == ["e4", "e5", "Nf3", "Nc6", "Bb5"]


def test_a_look_at_the_leaderboard_costs_no_game(hub, playing, second_tab):
    ada, bob = playing
    other = second_tab(ada)
    other.ask("leaders", game="chess")
    other.drop()
    hub.advance(2 * hub.lobby.limits.grace_seconds)
    assert ada.unread("bye") == []
    assert "away" not in [info["topic"] for info in bob.unread("info")]
    ada.move("g1f3")


def test_a_waiting_private_table_and_its_link_outlast_a_second_tab(hub, pair, second_tab):
    ada, bob = pair
    number = ada.open("chess", private=True)
    other = second_tab(ada)
    other.join(ada.invitation)
    assert (other.table["table"]["number"], other.table["table"]["state"]) == (number, "waiting")
    assert other.invitation == ada.invitation
    other.drop()
    hub.advance(2 * hub.lobby.limits.grace_seconds)
    bob.join(ada.invitation)
    ada.move("e2e4")


def test_a_copied_visit_is_proof_enough(hub, pair):
    ada, _ = pair
    ada.ask("enter", room=2)
    copy = WebClient.hello(hub, visit=ada.visit)
    assert (copy.name, copy.room, copy.secret, ada.unread("bye")) == ("ada", 2, ada.secret, [])


def test_idle_tabs_come_to_the_table_and_all_hear_a_whisper(hub, pair):
    ada, bob = pair
    other = ada.new_tab(hub)
    number = ada.open("chess")
    assert other.message("arrived")["table"] == number
    bob.ask("say", text="/msg ada psst")
    assert ada.message("chat") == other.message("chat")
    assert [row["name"] for row in bob.ask("find", start="")["players"]] == ["ada", "bob"]


def test_a_tab_that_has_stepped_away_is_told_the_result(hub, playing):
    ada, bob = playing
    other = ada.new_tab(hub)
    other.go(None)
    bob.ask("say", text="/resign")
    assert other.message("ended")["game"]["result"] == ada.await_result()
    assert (other.table, other.games, ada.unread("ended")) == (None, [], [])


def test_logging_out_ends_every_tab(hub, playing, second_tab):
    ada, bob = playing
    other = second_tab(ada)
    other.take()
    other.send("quit")
    for tab in (ada, other):
        bye = tab.message("bye")
        assert (bye["cause"], bye["come_back"]) == ("logged_out", False)
        tab.expect_closed()
    assert other.unread("done") == []
    assert bob.await_result()["winners"] == [1]


def test_logging_out_revokes_every_token_of_that_login(hub):
    ada = WebClient.register(hub, "ada")
    hub.advance(10)
    earlier = ada.new_tab(hub)
    assert earlier.session != ada.session
    earlier.drop()
    ada.send("quit")
    for _ in range(2):
        for tab in (ada, earlier):
            assert WebClient.turned_away(hub, **tab.proofs(), visit=tab.visit) == "not_logged_in"
        hub.restart()


def test_logging_out_spares_another_device_and_its_game(hub, bob):
    ada = WebClient.register(hub, "ada")
    phone = WebClient.enter(hub, "ada", "secret")
    bob.join(ada.open("chess"))
    ada.send("quit")
    phone.move("e2e4")
    hub.restart()
    assert phone.come_back(hub).labels() == ["e4"]
