"""Rules, remarks and refusals reach a player on every door."""

import pytest

from gamehub.games.connectx import ConnectX
from gamehub.games.martian import MartianChess
from gamehub.lobby import Cause, Info, Topic
from tests.support.ggz import ggz_table
from tests.support.lobby import guest, play, register, start
from tests.support.people import PEOPLE

UNWINNABLE = "width=4 height=4 line=5"
SHUFFLE = ["b3a4", "c6d5", "a4b3", "d5c6"] * 5


def remarks(member):
    return [info.text for info in member.take(Info) if info.topic is Topic.REMARK]


@pytest.mark.parametrize("door", PEOPLE)
def test_the_whole_of_the_rules_reaches_every_door(hub, door):
    ada = PEOPLE[door].enter(hub, "ada")
    ada.command("/rules Martian Chess")
    for section in MartianChess.rules:
        for paragraph in section.paragraphs:
            assert ada.expect_info(paragraph)


def test_rules_alone_means_the_game_at_hand(hub):
    ada = guest(hub, "ada")
    assert ada.refused("/rules") is Cause.BAD_REQUEST
    assert ada.refused("/rules bridge") is Cause.BAD_REQUEST
    ada.say("/new reversi")
    assert ada.answer("/rules") == ada.answer("/rules reversi") != ada.answer("/rules chess")


def test_no_command_opens_a_board_on_which_nobody_can_win(hub):
    ada, _ = guest(hub, "ada"), guest(hub, "bob")
    for command in ("/new", "/play", "/challenge bob"):
        assert ada.refused(f"{command} connectx {UNWINNABLE}") is Cause.BAD_REQUEST
    assert not list(hub.lobby.tables)


@pytest.mark.parametrize("door", ["ggz6", "ggz10"])
def test_a_ggz_program_is_told_why_of_its_board_and_of_its_move(hub, door):
    ada, bea = (PEOPLE[door].enter(hub, name) for name in ("ada", "bea"))
    programs = ggz_table(ada, bea, "ConnectX")
    programs[0].send(2, "bbb", 4, 4, 5)
    ada.expect_info("Nobody could win")
    assert hub.lobby.tables.find(1).needs_setup
    programs[0].send(2, "bbb", 4, 4, 4)
    for ply in range(5):
        programs[ply % 2].move(0)
    ada.expect_info("column is full")


def test_stored_tables_with_such_a_board_still_open(hub, monkeypatch):
    ada, bob = register(hub, "ada"), register(hub, "bob")
    with monkeypatch.context() as before:
        before.setattr(ConnectX, "objection_to", lambda self, options: None)
        in_play = start(ada, bob, f"3d {UNWINNABLE}", ["1", "2"], "connectx")
        ada.say(f"/new connectx 3d {UNWINNABLE}")
    waiting = ada.at
    hub.restart()
    assert hub.lobby.tables.find(in_play).match.moves == ["1", "2"]
    assert hub.lobby.tables.find(waiting).terms.options["line"] == 5


def test_whoever_the_hub_passes_for_is_told_in_their_own_words(hub):
    ada, bob, eve = (guest(hub, name) for name in ("ada", "bob", "eve"))
    number = start(ada, bob, moves=[], game="reversi")
    eve.say(f"/watch {number}")
    play(ada, bob, ["c4", "c3", "e6", "b4", "a4", "a5", "c2", "a3"])
    remark = ada.table.match.position.remark()
    assert remarks(ada) == [remark.own_text]
    assert remarks(bob) == remarks(eve) == [remark.text]


@pytest.mark.parametrize("door", ["mchess", "web"])
def test_a_spectator_hears_the_deadlock_count(hub, door):
    ada, bob = guest(hub, "ada"), guest(hub, "bob")
    number = start(ada, bob, "seat=1", SHUFFLE[:16], "martian")
    assert not remarks(ada)
    eve = PEOPLE[door].enter(hub, "eve")
    eve.command(f"/watch {number}")
    play(ada, bob, SHUFFLE[16:])
    assert len(remarks(ada)) == 4
    eve.expect_info(ada.table.match.position.remark().text)
