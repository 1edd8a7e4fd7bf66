"""Connections that do not log in, and those that go to make room."""

import pytest

from gamehub.lobby import Penalty
from gamehub.net.network import Drop
from tests.support.games import chess_table
from tests.support.ggz import Ggz6Client, Ggz10Client, pass_time
from tests.support.mchess import MchessClient
from tests.support.people import PEOPLE
from tests.support.relay import ChessTui, NamedClient
from tests.support.web import WebClient

LIMITS = ["connections", "connections_per_address"]


def nameless(hub, host="127.0.0.1"):
    return MchessClient(hub.connect("mchess", host))


def relay_hello(hub):
    client = NamedClient(hub.connect("relay"))
    client.send("hello")
    return client


@pytest.mark.parametrize(
    "connect", [nameless, relay_hello, WebClient.hello, Ggz6Client, Ggz10Client]
)
def test_a_hub_without_guests_closes_one_that_does_not_log_in(make_hub, connect):
    hub = make_hub(access={"guests": False})
    client = connect(hub)
    hub.advance(hub.lobby.limits.login_seconds - 1)
    assert not client.link.closed
    hub.advance(1)
    assert hub.context.network.drops == {Drop.TIMED_OUT: 1}
    assert client.link.closed


def test_one_that_logs_in_stays(make_hub, person):
    hub = make_hub(access={"guests": False})
    hub.lobby.accounts.add("ada", "hashed pw", None)
    ada = person.enter(hub, "ada", "pw")
    pass_time(hub, 3 * hub.lobby.limits.login_seconds, ada)
    assert not ada.link.closed


@pytest.mark.parametrize("door", ["mchess", "relay", "ggz6", "ggz10"])
def test_one_that_gave_a_held_name_must_prove_it_in_time(hub, door):
    chess_table(hub)[0].move("e2e4")
    hub.restart()
    claimant = PEOPLE[door].enter(hub, "ada")
    pass_time(hub, hub.lobby.limits.login_seconds - 5, claimant)
    assert not claimant.link.closed
    hub.advance(5)
    assert claimant.link.closed


@pytest.mark.parametrize("limit", LIMITS)
def test_the_longest_idle_nameless_connection_makes_room(make_hub, limit, person):
    hub = make_hub(limits={limit: 4})
    named, first, second, third = NamedClient.enter(hub, "ada"), *(nameless(hub) for _ in range(3))
    first.say("still here")
    assert person.enter(hub, "bea")
    closed = [client.link.closed for client in (named, first, second, third)]
    assert closed == [False, False, True, False]
    assert hub.context.network.drops == {Drop.EVICTED: 1}


@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("door", PEOPLE)
def test_a_silent_connection_on_any_door_makes_room(make_hub, limit, door):
    hub = make_hub(limits={limit: 1})
    silent = hub.connect(door)
    hub.advance(1)
    assert NamedClient.enter(hub, "ada")
    assert silent.closed


@pytest.mark.parametrize("limit", LIMITS)
def test_nameless_players_in_a_game_stay(make_hub, limit):
    hub = make_hub(limits={limit: 4})
    boards = ChessTui(hub), ChessTui(hub)
    browsers = WebClient.hello(hub), WebClient.hello(hub)
    browsers[1].join(browsers[0].open("tictactoe"))
    hub.advance(1)
    assert nameless(hub).link.closed
    assert not any(client.link.closed for client in boards + browsers)


def test_no_place_is_held_for_one_that_made_room(make_hub):
    hub = make_hub(limits={"connections_per_address": 2})
    WebClient.hello(hub).open("chess")
    for name in ("ada", "bea"):
        NamedClient.enter(hub, name)
    assert (hub.roster(), len(hub.lobby.tables)) == ({"ada", "bea"}, 0)


def test_a_full_address_does_not_evict_from_another(make_hub):
    hub = make_hub(limits={"connections_per_address": 1, "connections": 2})
    elsewhere = nameless(hub, "10.0.0.1")
    NamedClient.enter(hub, "ada")
    assert (nameless(hub).link.closed, elsewhere.link.closed) == (True, False)


def test_a_banned_address_evicts_nobody(make_hub):
    hub = make_hub(limits={"connections": 1})
    hub.lobby.moderation.impose(None, Penalty.BAN, "10.0.0.1")
    idler = nameless(hub)
    assert (nameless(hub, "10.0.0.1").link.closed, idler.link.closed) == (True, False)
