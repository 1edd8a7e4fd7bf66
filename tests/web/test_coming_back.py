import gc
import weakref

import pytest
from twisted.internet.defer import Deferred

from gamehub.lobby import Penalty
from gamehub.lobby.tables.attendance import RELOAD_SECONDS
from tests.support.web import WebClient


def assert_play_goes_on(ada, bob):
    assert (ada.name, ada.labels()) == ("ada", ["e4", "e5"])
    ada.move("g1f3")
    bob.move("b8c6")


def test_a_reload_returns_to_the_seat_again_and_again(hub, playing):
    ada, bob = playing
    for _ in range(3):
        ada.drop()
        bob.info("away")
        seat = bob.table["table"]["seats"][0]
        assert (seat["kind"], seat["name"], seat["away"]) == ("reserved", "ada", True)
        ada = ada.come_back(hub)
        bob.info("back")
        seat = bob.table["table"]["seats"][0]
        assert (seat["kind"], seat["name"], seat.get("away")) == ("taken", "ada", None)
        assert "holds" not in bob.table
    assert_play_goes_on(ada, bob)


def test_the_old_connection_need_not_have_been_missed(hub, playing):
    old, bob = playing
    ada = old.come_back(hub, host="10.0.0.2")
    old.heartbeat.cancel()
    hub.advance(600)
    assert old.message("bye")["cause"] == "timed_out"
    assert [each.origin.site for each in hub.lobby.players.get("ada").sessions] == ["10.0.0.2"]
    assert_play_goes_on(ada, bob)


def test_a_restart_returns_both_to_their_seats(hub, playing):
    hub.restart()
    ada, bob = playing
    bye = ada.message("bye")
    assert (bye["cause"], bye["come_back"]) == ("stopping", True)
    ada = ada.come_back(hub)
    assert ada.table["paused"]
    bob = bob.come_back(hub)
    ada.until(lambda: not ada.table["paused"])
    assert_play_goes_on(ada, bob)


def test_staying_away_forfeits_and_the_name_is_kept(hub, playing):
    ada, bob = playing
    ada.drop()
    holds = bob.until(lambda: bob.table.get("holds"))
    assert holds == [{"seat": 0, "seconds": pytest.approx(hub.lobby.limits.grace_seconds, abs=1)}]
    hub.advance(hub.lobby.limits.grace_seconds)
    assert bob.await_result()["winners"] == [1]
    ada = ada.come_back(hub)
    assert (ada.name, ada.table) == ("ada", None)
    assert ada.message("ended")["game"]["result"]["winners"] == [1]
    ada.info("result")


def test_logging_out_forfeits_at_once(playing):
    ada, bob = playing
    ada.send("quit")
    ada.expect_closed()
    assert bob.await_result()["winners"] == [1]


def test_a_name_is_no_proof(hub, ada, bob):
    bob.join(ada.open("chess"))
    ada.await_turn()
    eve = WebClient(hub.connect("web"))
    assert eve.refused("hello", name="ada", visit="guess") == "name_in_use"
    ada.drop()
    eve.ask("hello", name="ada", token="guess")
    assert eve.table is None
    assert ada.come_back(hub).await_turn()


def test_an_invitation_outlasts_its_senders_absence(hub, ada, bob):
    ada.open("chess", private=True)
    ada.drop()
    hub.advance(60)
    bob.join(ada.invitation)
    ada = ada.come_back(hub)
    assert ada.token is not None
    hub.advance(600)
    ada.move("e2e4")


def test_a_guest_who_slept_through_the_start_still_has_the_seat(hub, ada, bob):
    bob.join(ada.open("chess"))
    ada.drop()
    assert ada.token is None
    assert ada.come_back(hub).await_turn()


def test_an_open_table_waits_only_for_a_reload(hub, ada):
    number = ada.open("chess")
    ada.drop()
    ada = ada.come_back(hub)
    assert ada.table["table"]["number"] == number
    ada.drop()
    hub.advance(RELOAD_SECONDS)
    assert (hub.roster(), len(hub.lobby.tables)) == (set(), 0)


def test_nothing_is_kept_of_those_who_have_gone(hub, playing):
    player = hub.lobby.players.get("ada")
    remains = [weakref.ref(each) for each in (player, player.sessions[0].client, *hub.lobby.tables)]
    del player
    for client in playing:
        client.command("/resign")
        client.drop()
        client.link.protocol = None
    hub.advance(600)
    gc.collect()
    assert [ref() for ref in remains] == [None] * 3


def test_changing_the_password_renews_only_ones_own_session(hub):
    ada = WebClient.register(hub, "ada")
    stale = ada.session
    ada.ask("say", text="/password secret better")
    ada.drop()
    thief = WebClient(hub.connect("web"))
    assert thief.refused("hello", name="ada", session=stale) == "not_logged_in"
    assert ada.come_back(hub).session is not None


def test_a_reset_password_is_not_undone_by_a_reload(hub):
    thief = WebClient.register(hub, "ada")
    lobby = hub.lobby
    account = lobby.accounts.get("ada")
    Deferred.fromCoroutine(lobby.account_changes.set_password(account, "reset", None))
    assert thief.message("bye")["cause"] == "logged_out"
    assert WebClient.turned_away(hub, **thief.proofs(), visit=thief.visit) == "not_logged_in"


@pytest.mark.parametrize("seats", [("me", "open"), ("me", "easy")], ids=["waiting", "playing"])
def test_a_place_that_is_held_counts_as_a_connection(make_hub, seats):
    hub = make_hub(limits={"connections_per_address": 2})

    def sit_and_drop(name):
        client = WebClient.enter(hub, name)
        client.open("chess", seats, private=True)
        client.drop()
        return client

    def has_room():
        link = hub.connect("web")
        admitted = not link.closed
        link.close()
        return admitted

    ada = sit_and_drop("ada").come_back(hub)
    assert has_room()
    ada.drop()
    sit_and_drop("bob")
    assert not has_room()
    hub.advance(hub.lobby.limits.grace_seconds)
    stayers = [WebClient.enter(hub, name) for name in ("cyd", "dee")]
    assert not has_room()
    assert not any(client.link.closed for client in stayers)


def test_a_reload_in_mid_game_still_ignores(hub, playing):
    ada, bob = playing
    ada.ask("say", text="/ignore bob")
    ada.drop()
    ada = ada.come_back(hub)
    bob.ask("say", text="boo")
    ada.pump()
    assert ada.heard == []


def test_a_guest_who_closes_the_tab_keeps_their_name_and_seat(hub, ada, bob):
    bob.join(ada.open("chess"))
    ada.move("e2e4")
    bob.move("e7e5")
    ada.drop()
    hub.advance(hub.lobby.limits.grace_seconds - 1)
    assert WebClient.turned_away(hub, name="ada") == "name_in_use"
    assert WebClient.turned_away(hub, name="ada", secret="x" * 16) == "name_in_use"
    assert WebClient.turned_away(hub, name="ada", password="pw", register=True) == "name_in_use"
    assert WebClient.enter(hub, "eve").refused("say", text="/name ada") == "name_in_use"
    assert_play_goes_on(ada.new_tab(hub), bob)


def test_the_token_alone_brings_a_guest_back_after_a_restart(hub, ada, bob):
    bob.join(ada.open("chess"))
    ada.await_turn()
    hub.restart()
    again = WebClient.hello(hub, name="ada", token=ada.token)
    assert (again.name, again.seat, again.token) == ("ada", 0, ada.token)


def test_a_name_that_the_hub_gave_is_not_given_again(hub):
    guest = WebClient.enter(hub, None)
    guest.drop()
    again = guest.new_tab(hub)
    assert again.name == guest.name
    again.drop()
    hub.advance(hub.lobby.limits.grace_seconds)
    later = guest.new_tab(hub)
    assert later.name != guest.name
    assert later.secret == guest.secret


def test_a_mute_follows_the_secret(hub, ada):
    hub.lobby.moderation.impose(None, Penalty.MUTE, "ada")
    ada.drop()
    hub.advance(hub.lobby.limits.grace_seconds)
    again = WebClient.hello(hub, "10.0.0.2", name="eve", secret=ada.secret)
    assert again.refused("say", text="hello") == "muted"


def test_a_reload_keeps_the_room_invitations_and_ignores(hub, pair):
    ada, bob = pair
    eve = WebClient.enter(hub, "eve")
    ada.ask("enter", room=2)
    ada.ask("say", text="/ignore eve")
    number = bob.open("chess", private=True)
    bob.ask("say", text="/invite ada")
    ada.drop()
    eve.ask("say", text="/name evelyn")
    ada = ada.come_back(hub)
    eve.ask("say", text="boo", scope="shout")
    assert (ada.room, ada.message("invitation")["table"], ada.unread("chat")) == (2, number, [])
    ada.join(number)
    assert bob.await_turn()


def test_chat_that_was_missed_comes_once_and_in_order(hub, playing):
    ada, bob = playing
    bob.ask("say", text="seen")
    ada.drop()
    for scope in ("table", "room", "shout"):
        bob.ask("say", text=scope, scope=scope)
    bob.ask("say", text="/msg ada private")
    ada = ada.come_back(hub)
    assert ada.heard == [("bob", text) for text in ("table", "room", "shout", "private")]
    ada.drop()
    assert ada.come_back(hub).heard == []


def test_chat_that_went_into_a_stalled_link_is_sent_again(hub, playing):
    ada, bob = playing
    bob.ask("say", text="seen")
    ada.expect_chat("bob", "seen")
    bob.ask("say", text="lost")
    bob.ask("say", text="/msg ada lost too")
    again = ada.come_back(hub, heard=ada.last_chat)
    assert again.heard == [("bob", "lost"), ("bob", "lost too")]


def test_a_reload_can_ask_for_all_chat_since_the_visit_began(hub, bob):
    bob.ask("say", text="before")
    ada = WebClient.enter(hub, "ada")
    bob.ask("say", text="since")
    for _ in range(2):
        ada.drop()
        ada = ada.come_back(hub, heard=0)
        assert ada.heard == [("bob", "since")]


def test_an_id_from_before_a_restart_hides_no_chat(hub, ada, bob):
    for text in ("one", "two"):
        bob.ask("say", text=text)
        ada.expect_chat("bob", text)
    heard = ada.last_chat
    hub.restart()
    ada, bob = ada.come_back(hub, heard=heard), bob.come_back(hub)
    ada.drop()
    bob.ask("say", text="three")
    assert ada.come_back(hub, heard=heard).heard == [("bob", "three")]


@pytest.mark.parametrize("noticed", [True, False], ids=["dropped", "stalled"])
def test_a_game_that_ended_meanwhile_is_shown(hub, playing, noticed):
    ada, bob = playing
    if noticed:
        ada.drop()
    bob.ask("say", text="/resign")
    bob.ask("say", text="/leave")
    ada = ada.come_back(hub)
    assert (ada.table["result"]["winners"], ada.labels()) == ([0], ["e4", "e5"])


def test_a_spectator_returns_to_a_private_table(hub, ada, bob):
    number = ada.open("chess", ["me", "easy"], private=True)
    bob.watch(ada.invitation)
    bob.drop()
    bob = bob.come_back(hub)
    assert (bob.table["table"]["number"], bob.seat) == (number, None)


def test_a_nameless_hello_must_still_log_in(make_hub):
    hub = make_hub(access={"guests": False})
    idler, ada = WebClient.enter(hub, None), WebClient.enter(hub, None)
    ada.ask("say", text="/register ada secret")
    hub.advance(hub.lobby.limits.login_seconds)
    assert idler.message("bye")["cause"] == "not_logged_in"
    hub.advance(600)
    assert hub.roster() == {"ada"}
