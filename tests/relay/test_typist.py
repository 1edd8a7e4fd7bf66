"""A person at netcat is taken for chess-tui until they have typed their hello."""

import pytest

from gamehub.lobby import State
from tests.support.games import FOOLS_MATE
from tests.support.relay import ChessTui, NamedClient, PageClient


def typist(hub):
    """Has been seated for long enough that the game is on."""
    link = hub.connect("relay")
    hub.advance(5)
    assert [table.state for table in hub.lobby.tables] == [State.PLAYING]
    return link


def say_hello(link, name="ada"):
    link.send(f"hello {name}\n".encode())
    client = NamedClient(link)
    client.line(f"welcome {name}")
    return client


@pytest.mark.parametrize("seat", [1, 2])
@pytest.mark.parametrize("moves_first", [False, True])
def test_a_named_player_waits_on_and_then_plays_the_typist(hub, seat, moves_first):
    bea = NamedClient.enter(hub, "bea")
    bea.command(f"/play chess seat={seat}")
    link = typist(hub)
    if moves_first and seat == 1:
        bea.move("d2d4")
    ada = say_hello(link)
    (table,) = hub.lobby.tables
    assert (table.number, table.state) == (1, State.WAITING)
    assert table.seats[seat - 1].name == "bea"
    colour = "wb"[seat - 1]
    assert [line for line in bea.take() if line in ("w", "b", "s", "ended")] == [
        colour,
        "s",
        colour,
    ]

    ada.command("/play chess")
    players = (bea, ada) if seat == 1 else (ada, bea)
    for ply, move in enumerate(FOOLS_MATE):
        players[ply % 2].move(move)
        players[1 - ply % 2].line(move)
    bea.line("ended")
    assert not bea.errors


def test_a_board_keeps_its_first_move_for_the_next_opponent(hub):
    board = ChessTui(hub)
    link = typist(hub)
    board.move("e2e4")
    ada = say_hello(link)
    ada.command("/play chess")
    ada.line("e2e4")
    ada.move("e7e5")
    assert board.await_move() == "e7e5"


def test_a_board_is_sent_one_colour_and_one_start(hub):
    board = PageClient(hub, "relay_page")
    say_hello(typist(hub)).command("/play chess")
    hub.advance(5)
    assert [data for _, data in board.link.writes] == [b"w", b"s"]


def test_a_hello_and_a_request_to_play_can_come_together(hub):
    bea = NamedClient.enter(hub, "bea")
    bea.command("/play chess")
    typist(hub).send(b"hello ada\n/play chess\n")
    hub.advance(1)
    (table,) = hub.lobby.tables
    assert sorted(table.match.names) == ["ada", "bea"]


def test_two_typists_who_were_paired_leave_no_table(hub):
    links = [hub.connect("relay"), typist(hub)]
    for link, name in zip(links, ["ada", "bea"], strict=True):
        link.send(f"hello {name}\n".encode())
    hub.advance(5)
    assert (hub.roster(), len(hub.lobby.tables)) == ({"ada", "bea"}, 0)


def test_an_annulled_game_does_not_come_back_with_a_restart(hub):
    NamedClient.enter(hub, "bea").command("/play chess")
    say_hello(typist(hub))
    hub.crash()
    assert len(hub.lobby.tables) == 0
