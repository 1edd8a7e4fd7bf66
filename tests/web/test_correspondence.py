import pytest

from gamehub.lobby import DAY
from tests.support.web import WebClient

THREE_DAYS = {"seconds": 3 * DAY, "correspondence": True}


@pytest.fixture
def ada(hub):
    return WebClient.register(hub, "ada")


@pytest.fixture
def bob(hub):
    return WebClient.register(hub, "bob")


def begin(white, black, **terms):
    number = white.open("chess", clock=THREE_DAYS, **terms)
    black.join(number)
    return number


def listed(client):
    client.pump()
    return [(game["table"]["number"], game["your_move"]) for game in client.games]


def test_it_takes_an_account_and_whole_days(hub, ada):
    def cause(client, clock):
        return client.refused("open", game="chess", seats=["me", "open"], clock=clock)

    assert cause(WebClient.enter(hub, "eve"), THREE_DAYS) == "not_logged_in"
    for seconds in (60, DAY + 1, 15 * DAY):
        assert cause(ada, THREE_DAYS | {"seconds": seconds}) == "bad_request"


def test_games_that_await_a_move_are_listed_first(ada, bob):
    first, second = begin(ada, bob), begin(ada, bob)
    assert listed(ada) == [(first, True), (second, True)]
    ada.ask("move", move="e2e4", table=first)
    assert listed(ada) == [(second, True), (first, False)]
    assert listed(bob) == [(first, True), (second, False)]
    assert (ada.table["table"]["number"], ada.labels()) == (second, [])
    assert ada.table["table"]["clock"] == THREE_DAYS | {"increment": 0}


def test_it_goes_on_offline_and_across_a_restart(hub, ada, bob):
    number = begin(ada, bob)
    bob.send("quit")
    ada.move("e2e4")
    rating = {"rating": 1500, "provisional": True}
    assert ada.table["table"]["seats"][1] == {"kind": "taken", "name": "bob", "rating": rating}
    ada.drop()
    hub.advance(DAY)
    hub.restart(downtime=0)
    bob = WebClient.enter(hub, "bob", "secret")
    bob.info("games_waiting")
    assert (listed(bob), bob.table) == ([(number, True)], None)
    assert bob.games[0]["seconds_left"] == 2 * DAY
    bob.go(number)
    bob.move("e7e5")
    assert bob.labels() == ["e4", "e5"]


def test_a_loss_on_time_is_shown_at_the_next_login(hub, ada, bob):
    begin(ada, bob)
    ada.move("e2e4")
    bob.move("e7e5")
    ada.drop()
    bob.drop()
    hub.advance(3 * DAY)
    ada = ada.new_tab(hub)
    assert (ada.message("ended")["game"]["result"]["winners"], ada.games) == ([1], [])


def test_go_changes_table_and_keeps_every_seat(hub, ada, bob):
    slow = begin(ada, bob)
    live = ada.open("tictactoe")
    bob.join(live)
    assert [game["seconds_left"] for game in bob.games] == [None, 3 * DAY]
    ada.take()
    ada.go(slow)
    kinds = [message["type"] for message in ada.take()]
    assert kinds[:5] == ["left", "arrived", "table", "game", "choices"]
    ada.move("e2e4")
    ada.go(None)
    ada.message("tables")
    assert ada.table is None
    hub.advance(2 * hub.lobby.limits.grace_seconds)
    ada.go(live)
    assert ada.await_turn()


def test_go_and_move_reach_only_ones_own_tables(hub, ada, bob):
    public, private = begin(ada, bob), ada.open("chess", private=True)
    eve = WebClient.enter(hub, "eve")
    for number, cause in ((public, "not_at_table"), (private, "no_table"), (99, "no_table")):
        assert eve.refused("go", table=number) == cause
        assert eve.refused("move", move="e2e4", table=number) == cause


def test_a_takeback_gives_the_move_back_in_the_list(ada, bob):
    number = begin(ada, bob, casual=True)
    ada.move("e2e4")
    for player in (ada, bob):
        player.ask("say", text="/takeback")
    assert (listed(ada), listed(bob)) == ([(number, True)], [(number, False)])


def test_the_list_does_not_pass_to_the_tabs_next_player(ada, bob):
    begin(ada, bob)
    ada.ask("say", text="/name eve")
    assert (listed(ada), ada.table) == ([], None)
