"""An address's rate of messages, shared among its connections."""

import pytest

from gamehub.lobby import TableChanged
from gamehub.net.message_rate import SHARE_BURST
from tests.support.games import EVERY_SPECIAL_MOVE, chess_table
from tests.support.ggz import Ggz10Client
from tests.support.relay import NamedClient

FLOODERS = 10
PER_SECOND = 60


@pytest.fixture
def hub(make_hub):
    return make_hub(limits={"messages_per_address": {"burst": 600, "per_minute": 60 * PER_SECOND}})


def flood(hub):
    flooders = [NamedClient.enter(hub, f"p{number}") for number in range(FLOODERS)]
    for flooder in flooders:
        flooder.link.send(b"ping\n" * 1000)
    return flooders


def pongs(clients):
    return [client.take().count("pong") for client in clients]


def test_an_address_is_delayed_evenly_and_nothing_is_lost(hub):
    flooders = flood(hub)
    hub.advance(10)
    early = pongs(flooders)
    assert sum(early) < 600 + FLOODERS * SHARE_BURST + 11 * PER_SECOND
    hub.advance(10)
    steady = pongs(flooders)
    assert steady == pytest.approx([10 * PER_SECOND / FLOODERS] * FLOODERS, rel=0.2)
    hub.advance(200)
    assert sum(early + steady + pongs(flooders)) == 1000 * FLOODERS


def test_a_quiet_player_behind_the_same_address_never_waits(hub):
    players = chess_table(hub)
    flood(hub)
    for ply, move in enumerate(EVERY_SPECIAL_MOVE):
        players[ply % 2].move(move)
        assert move in players[1 - ply % 2].take()
        hub.advance(0.2)


def test_another_address_is_not_slowed(hub):
    flood(hub)
    ada = NamedClient.enter(hub, "ada", host="10.0.0.1")
    ada.link.send(b"ping\n" * 400)
    assert pongs([ada]) == [400]


def test_a_raised_rate_for_connections_is_not_undercut(make_hub):
    small, large = {"burst": 1, "per_minute": 1}, {"burst": 100_000, "per_minute": 1e6}
    hub = make_hub(limits={"messages": large, "messages_per_address": small})
    assert pongs(flood(hub)) == [1000] * FLOODERS


def test_large_answers_cost_more(hub):
    for number in range(20):
        host = Ggz10Client.enter(hub, f"p{number}", host="10.0.0.1")
        host.launch("Chess", description="]]>" * 170)
    ada = Ggz10Client.enter(hub, "ada", room="Chess")
    ada.raw = b""
    ada.send("<LIST TYPE='table'/>" * 200)
    ada.pump()
    assert 0 < ada.raw.count(b"</LIST>") < 100


@pytest.mark.parametrize(
    "change",
    [
        "ACTION='seat'><TABLE ID='1' SEATS='2'><SEAT NUM='1' TYPE='open'/>",
        "ACTION='seat'><TABLE ID='1' SEATS='2'><SEAT NUM='1' TYPE='bot'/>",
        "ACTION='seat'><TABLE ID='1' SEATS='2'><SEAT NUM='1' TYPE='reserved'>bea</SEAT>",
        "ACTION='desc'><TABLE ID='1'><DESC>hello</DESC>",
    ],
)
def test_an_update_that_changes_nothing_tells_nobody(hub, change):
    ada, notices = Ggz10Client.enter(hub, "ada"), []
    ada.launch("Chess", seconds=None)
    update = f"<UPDATE TYPE='table' ROOM='{ada.lists.room}' {change}</TABLE></UPDATE>"
    assert ada.ask(update, "update") == "ok"
    hub.lobby.events.subscribe(notices.append)
    assert ada.ask(update, "update") == "ok"
    assert not [notice for notice in notices if isinstance(notice, TableChanged)]


def test_a_flood_ends_with_its_peer(hub):
    first, *_ = flooders = flood(hub)
    first.link.protocol.wire.peer_gone = True
    hub.advance(5)
    assert [flooder for flooder in flooders if flooder.link.closed] == [first]
