"""The bridge beside other clients of the same account, and in correspondence games."""

import pytest

from tests.support.games import account
from tests.support.relay import ChessTui, NamedClient
from tests.support.web import WebClient


@pytest.fixture
def bea(hub):
    return account(hub, "bea")


@pytest.fixture
def bridge(make_bridge):
    bridge = make_bridge()
    bridge.type("/register ada pw")
    bridge.advance(1)
    return bridge


@pytest.fixture
def tab(hub, bridge):
    return WebClient.enter(hub, "ada", "pw")


def start(hub, bridge, tab, bea, terms=""):
    """ada is White, in a game that was opened in the browser."""
    tab.command(f"/new chess {terms}")
    bridge.advance(1)
    table = max(hub.lobby.tables, key=lambda table: table.number)
    bea.command(f"/join {table.number}")
    bridge.advance(1)
    return table


def move_in_tab(hub, bridge, table, move):
    sessions = hub.lobby.players.get("ada").sessions
    (session,) = (each for each in sessions if each.capabilities.door == "web")
    hub.lobby.move(session, move, table.number)
    hub.settle()


def board_at(bridge, table):
    bridge.type(f"/go {table.number}")
    return ChessTui(bridge)


def test_an_idle_bridge_does_not_make_the_browsers_game_unrated(hub, bridge, tab, bea):
    table = start(hub, bridge, tab, bea)
    assert table.match.record.rated


def test_the_bridge_takes_over_when_the_browser_goes(hub, bridge, tab, bea):
    table = start(hub, bridge, tab, bea)
    tab.drop()
    bridge.advance(1)
    ChessTui(bridge).move("e2e4")
    bea.line("e2e4")
    assert list(hub.lobby.tables) == [table]


def test_a_move_made_elsewhere_is_repeated_on_the_board_and_not_sent_again(hub, bridge, tab, bea):
    table = start(hub, bridge, tab, bea)
    board = board_at(bridge, table)
    move_in_tab(hub, bridge, table, "e2e4")
    bea.move("e7e5")
    bridge.expect("You played e2e4 from another client")
    bridge.expect("play e2e4 on the board")
    board.move("e2e4")
    assert board.await_move() == "e7e5"
    board.move("g1f3")
    bea.line("g1f3")
    assert table.match.moves == ["e2e4", "e7e5", "g1f3"]
    assert not [line for line in bridge.shown if line.startswith("!")]


@pytest.mark.parametrize("on_board", ["e2e4", "d2d4"])
def test_a_move_that_crosses_one_made_elsewhere_is_not_counted(hub, bridge, tab, bea, on_board):
    table = start(hub, bridge, tab, bea)
    board = board_at(bridge, table)
    bridge.stalled = True
    board.move(on_board)
    move_in_tab(hub, bridge, table, "e2e4")
    bridge.stalled = False
    bridge.advance(1)
    assert board.link.closed == (on_board != "e2e4")
    if board.link.closed:
        board = ChessTui(bridge)
        board.move("e2e4")
    bea.move("e7e5")
    assert board.await_move() == "e7e5"


def test_the_menu_does_not_forfeit_a_game_that_has_moved_to_the_browser(hub, bridge, tab, bea):
    table = start(hub, bridge, tab, bea)
    board = board_at(bridge, table)
    move_in_tab(hub, bridge, table, "e2e4")
    board.move("e2e4")
    board.link.send(b"ended")
    bridge.advance(1)
    assert table.in_play


def test_a_forfeit_made_offline_does_not_fall_on_another_game(hub, bridge, tab, bea):
    first = start(hub, bridge, tab, bea)
    board = board_at(bridge, first)
    bridge.reachable = False
    bridge.cut()
    board.link.send(b"ended")
    bea.command("/resign")
    second = start(hub, bridge, tab, bea)
    tab.drop()
    bridge.reachable = True
    bridge.advance(6)
    assert second.in_play
    assert [session.capabilities.door for session in second.viewers] == ["relay", "relay"]


def test_boards_come_and_go_in_a_correspondence_game(hub, bridge, tab, bea):
    table = start(hub, bridge, tab, bea, "3d")
    board = board_at(bridge, table)
    board.move("e2e4")
    bea.line("e2e4")
    board.link.send(b"ended")
    bea.move("e7e5")
    board = ChessTui(bridge)
    board.move("e2e4")
    assert board.await_move() == "e7e5"
    board.move("g1f3")
    bea.line("g1f3")
    bridge.type("/quit")
    assert (list(hub.lobby.tables), table.in_play) == ([table], True)


def test_a_held_first_move_is_not_played_in_a_correspondence_game(hub, bridge, tab, bea):
    table = start(hub, bridge, tab, bea, "3d")
    bridge.type("/go")
    board = ChessTui(bridge)
    board.move("f2f3")
    bridge.type(f"/go {table.number}")
    board.expect_closed()
    assert table.match.moves == []


def test_a_move_made_while_go_is_on_its_way_does_not_land_in_the_next_game(hub, bridge, tab, bea):
    first, second = (start(hub, bridge, tab, bea, "3d") for _ in range(2))
    board = board_at(bridge, first)
    bridge.stalled = True
    bridge.type(f"/go {second.number}")
    board.move("f2f3")
    bridge.stalled = False
    board.expect_closed()
    ChessTui(bridge).move("e2e4")
    bridge.advance(1)
    assert (first.match.moves, second.match.moves) == ([], ["e2e4"])


def test_a_correspondence_game_comes_back_after_a_restart(hub, bridge, tab, bea):
    number = start(hub, bridge, tab, bea, "3d").number
    board = board_at(bridge, hub.lobby.tables.find(number))
    hub.restart()
    board.move("e2e4")
    bridge.advance(2)
    bea = NamedClient.enter(hub, "bea", "pw")
    bea.command(f"/go {number}")
    bea.move("e7e5")
    assert board.await_move() == "e7e5"


def test_a_move_taken_back_during_an_outage_is_not_made_again(hub, bridge, tab):
    tab.command("/new chess 3d casual")
    bea = account(hub, "bea", WebClient)
    bea.command("/join 1")
    table = hub.lobby.tables.find(1)
    bridge.advance(1)
    board = board_at(bridge, table)
    board.move("e2e4")
    bridge.advance(1)
    bridge.cut()
    for client in (tab, bea):
        client.command("/takeback")
    board.expect_closed()
    assert table.match.moves == []
