"""Dots, on a board of 3 by 2 boxes."""

import pytest

from tests.support.games import account
from tests.support.ggz import ggz_table
from tests.support.web import WebClient

BOTH = ("PLAYERS", ((3, "ada"), (3, "bea")))
SIZE, TURN, ACCEPTED = ("OPTIONS", 4, 3), ("REQ_MOVE",), ("RSP_MOVE", 0, [])
EMPTY = ("SYNC", 0, 0, 0, (0,) * 8, (0,) * 9, (-1,) * 6)
TOP_LEFT = ("SYNC", 1, 0, 0, (0,) * 8, (1, *[0] * 8), (-1,) * 6)


def started(ada, bea):
    programs = ggz_table(ada, bea, "Dots")
    programs[0].send(3, "bb", 4, 3)
    for program in programs:
        program.take()
    return programs


def test_what_gtk_sent_in_a_game_with_a_browser_across_a_crash(hub, ggz):
    """Recorded from GTK Dots 0.0.14. The browser's moves are in the hub's notation."""

    def play(*moves):
        for move in moves:
            if len(move) == 4:
                bea.move(move)
            else:
                for byte in bytes.fromhex(move):
                    ada.game.link.send(bytes([byte]))

    ada, bea = account(hub, "ada", ggz), WebClient.enter(hub, "bea")
    table = ada.launch("Dots")
    play("00000003 04 03")
    bea.join(table)
    play("00000000 00 00", "a2a3", "00000001 01 00", "a2b2", "a1b1", "00000001 00 01", "c1d1")
    play("00000001 01 01", "00000001 03 00")
    assert ada.game.take()[2:] == [
        *(("REQ_OPTIONS",), SIZE, BOTH, EMPTY, TURN, ACCEPTED, ("MOVE_V", 0, 0, []), TURN),
        *(ACCEPTED, ("MOVE_H", 0, 1, [(0, 0)]), ("MOVE_H", 0, 2, []), TURN, ACCEPTED),
        *(("MOVE_H", 2, 2, []), TURN, ("RSP_MOVE", 0, [(0, 1)]), TURN, ACCEPTED),
    ]
    hub.crash()
    ada, bea = ggz.enter(hub, "ada", "pw"), bea.come_back(hub)
    ada.join(table, "Dots")
    lines = (1, 1, 1, 1, 0, 0, 1, 0), (1, 1, 1, 0, 0, 0, 0, 0, 1)
    assert ada.game.take()[2:] == [SIZE, ("SYNC", 1, 1, 1, *lines, (1, 0, -1, -1, -1, -1))]
    play("b3c3")
    ada.game.move("H", 1, 2)
    play("c3d3", "00000001 03 01", "c2c3", "00000000 01 01", "00000000 02 01", "00000001 02 01")
    assert ada.game.take()[-2:] == [("RSP_MOVE", 0, [(1, 1), (2, 1)]), ("GAMEOVER", 0)]
    assert bea.await_result()["winners"] == [0]
    play("00000004")
    assert hub.lobby.tables.find(table + 1).terms.options == {"width": 3, "height": 2}


@pytest.mark.parametrize("size", [(2, 3), (4, 26), (-128, 0)])
def test_a_bad_size_is_asked_for_again_and_only_the_host_chooses(ada, bea, size):
    first, second = ggz_table(ada, bea, "Dots")
    first.take()
    second.send(3, "bb", 5, 5)
    first.send(3, "bb", *size)
    first.send(2)
    first.move("H", 0, 0)
    assert first.take() == [("REQ_OPTIONS",)]
    first.send(3, "bb", 4, 3)
    assert second.take() == [("SEAT", 1), BOTH, SIZE, EMPTY]


def test_the_largest_board_of_a_table_from_the_web(hub, ada):
    bea = WebClient.enter(hub, "bea")
    ada.join(bea.open("dots", options={"width": 24, "height": 24}), "Dots")
    assert ada.game.message("OPTIONS") == (25, 25)
    bea.move("x1y1")
    assert ada.game.message("MOVE_H") == (23, 24, [])
    ada.game.move("V", 24, 0)
    assert bea.labels()[-1] == "y24-y25"


@pytest.mark.parametrize(
    "line", [("H", 0, 0), ("H", 3, 0), ("V", 0, 2), ("V", 4, 0), ("H", -1, 1), ("V", 0, -1)]
)
def test_a_refused_line_is_undone_by_the_board(ada, bea, line):
    first, second = started(ada, bea)
    first.move("H", 0, 0)
    first.take(), second.take(), bea.take(), bea.infos.clear()
    second.move(*line)
    assert (first.take(), second.take()) == ([], [TOP_LEFT, TURN])
    bea.pump()
    assert len(bea.infos) == 1


def test_the_board_waits_for_a_pending_move_and_is_sent_once(ada, bea):
    first, _ = started(ada, bea)
    first.link.send(bytes.fromhex("00000000 0000  00000000 0100" + "00000002" * 10))
    assert first.take() == [ACCEPTED, TOP_LEFT]


def test_a_line_of_the_players_other_session_ends_the_programs_turn(hub, ggz, bea):
    first, _ = started(account(hub, "ada", ggz), bea)
    tab = WebClient.enter(hub, "ada", "pw")
    tab.go(1)
    tab.move("a3b3")
    assert first.take() == [BOTH, SIZE, TOP_LEFT]


def test_a_dropped_player_comes_back_to_the_board(hub, ggz, ada):
    bea = account(hub, "bea", ggz)
    first, _ = started(ada, bea)
    bea.drop()
    first.move("H", 0, 0)
    bea = ggz.enter(hub, "bea", "pw")
    bea.join(1, "Dots")
    assert bea.game.take() == [("SEAT", 1), BOTH, SIZE, TOP_LEFT, TURN]
    assert first.take() == [ACCEPTED]  # PLAYERS would take the turn from GTK.


@pytest.mark.parametrize(
    ("commands", "winner"), [(["resign"], 1), (["draw", "accept"], 2), (["abort"], 2)]
)
def test_endings_that_are_not_on_the_board(ada, bea, commands, winner):
    first, second = started(ada, bea)
    if commands != ["abort"]:
        first.move("H", 0, 0)
        second.move("H", 1, 0)
    for client, command in zip((ada, bea), commands, strict=False):
        client.command(command)
    assert first.message("GAMEOVER") == second.message("GAMEOVER") == (winner,)


@pytest.mark.parametrize(
    ("game", "room", "options", "text"),
    [
        ("dots", "Dots", {"width": 3, "height": 2}, "width=3, height=2"),
        ("chess", "Chess", {}, "no clock"),
    ],
)
def test_a_table_from_the_web_is_described_by_its_terms(hub, ada, game, room, options, text):
    number = WebClient.enter(hub, "bea").open(game, options=options)
    ada.go(room)
    assert ada.tables()[number].description == text


def test_a_size_is_described_only_once_it_is_chosen(ada, bea):
    first, _ = ggz_table(ada, bea, "Dots")
    assert bea.tables()[1].description == ""
    first.send(3, "bb", 4, 3)
    assert bea.tables()[1].description == "width=3, height=2"
