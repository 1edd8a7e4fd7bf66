"""A long list of tables leaves out others' correspondence games."""

import random

import pytest

from gamehub.doors.ggz.lists import tables
from tests.support.ggz import Ggz10Client, pass_time
from tests.support.lobby import guest, log_in, register, start


@pytest.fixture
def players(hub, monkeypatch):
    """A live game of two others makes the list a long one."""
    monkeypatch.setattr(tables, "LONG_LIST", 1)
    start(guest(hub, "gus"), guest(hub, "hal"))
    return register(hub, "eve"), register(hub, "fay")


def listed(client):
    return sorted(map(int, client.tables()))


def test_a_game_leaves_the_list_as_it_starts(hub, ggz, players):
    eve, fay = players
    reader = ggz.enter(hub, "ada", room="Chess")
    eve.say("/new chess 3d")
    assert listed(reader) == [1, 2]
    fay.say("/join 2")
    assert listed(reader) == listed(ggz.enter(hub, "bea", room="Chess")) == [1]
    fay.say("/resign")
    start(guest(hub, "cy"), guest(hub, "dee"))
    assert listed(reader) == [1, 3]


@pytest.mark.parametrize("restart", [False, True])
def test_its_player_still_sees_it_and_can_join_it(hub, ggz, players, restart):
    start(*players, "3d")
    players[0].quit()
    if restart:
        hub.restart()
    eve = ggz.enter(hub, "eve", "pw", room="Chess")
    assert (listed(eve), listed(ggz.enter(hub, "bea", room="Chess"))) == ([1, 2], [1])
    eve.join(2, "Chess")
    fay = log_in(hub, "fay") if restart else players[1]
    fay.say("/resign 2")
    fay.say("/go")
    eve.leave()
    assert listed(eve) == [1]


def test_it_stays_while_one_of_its_players_reads_the_list(hub, ggz, players):
    eve = ggz.enter(hub, "eve", "pw", room="Chess")
    start(*players, "3d")
    assert listed(eve) == [1, 2]


@pytest.mark.usefixtures("bursting")
@pytest.mark.parametrize("seed", range(2))
def test_readers_that_fall_behind_end_with_the_right_list(hub, ggz, players, seed):
    rng, (eve, fay) = random.Random(seed), players
    readers = [ggz.enter(hub, name, room="Chess") for name in ("ada", "bea")]
    readers.append(ggz.enter(hub, "eve", "pw"))
    for _ in range(8):
        eve.say("/new chess 3d")
        rng.choice(readers).go(rng.choice(["Lobby", "Chess"]))
        pass_time(hub, rng.choice([0, 3]), *readers)
        fay.say(f"/join {eve.at}")
        if rng.random() < 0.4:
            fay.say("/abort")
        pass_time(hub, 3, *readers)
    for reader in readers:
        if not reader.tables():
            reader.go("Chess")
        pass_time(hub, 3, *readers)
        assert listed(reader) == sorted(int(table.get("ID")) for table in reader.list("table"))


def test_a_spectator_leaves_the_table_before_it_leaves_the_list(hub, players, monkeypatch):
    eve, fay = players
    eve.say("/new tictactoe 3d")
    fay.say("/join 2")
    ada = Ggz10Client.enter(hub, "ada")
    ada.join(2, "TicTacToe", spectator=True)
    monkeypatch.setattr(tables, "LONG_LIST", 0)
    ada.take()
    ada.send("<LEAVE/>")
    seen = [(element.tag, element.get("ACTION")) for element in ada.take()]
    assert seen.index(("LEAVE", None)) < seen.index(("UPDATE", "delete"))
