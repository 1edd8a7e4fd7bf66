from itertools import pairwise

import chess
import pytest

from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE, chess_table
from tests.support.relay import ChessTui, NamedClient, PageClient


def sent(client):
    return [data for _, data in client.link.writes]


def gaps(client):
    return [round(b - a, 3) for (a, _), (b, _) in pairwise(client.link.writes)]


def pair(hub, door="relay"):
    """Two silent clients that have read their colour and the s, in order of arrival."""
    clients = []
    for _ in range(2):
        clients.append(PageClient(hub, door))
        clients[-1].colour = clients[-1].read()
    assert [client.read() for client in clients] == ["s", "s"]
    return clients


def play(clients, moves):
    received = []
    for ply, move in enumerate(moves):
        clients[ply % 2].move(move)
        received.append(clients[1 - ply % 2].read())
    return received


def test_the_first_gets_b_after_a_tenth_of_a_second_and_is_a_guest(hub):
    client = PageClient(hub)
    hub.advance(60)
    assert client.link.writes == [(0.1, b"b")]
    assert hub.roster() == {"guest-1"}


def test_the_start_is_paced_and_the_rest_is_not(hub):
    white = PageClient(hub)
    white.read()
    white.move("f2f3")
    black = PageClient(hub)
    black.expect("f2f3".__eq__)
    assert white.read() == "s"
    black.move("e7e5")
    white.expect("e7e5".__eq__)
    white.move("g2g4")
    black.move("d8h4")
    mated = hub.clock.seconds()
    hub.advance(5)
    assert sent(white) == [b"b", b"s", b"e7e5", b"d8h4", b"ended"]
    assert sent(black) == [b"w", b"s", b"f2f3", b"g2g4", b"ended"]
    assert gaps(black)[:2] == [0.5, 0.5]
    assert min(gaps(white)[:2]) >= 0.5
    assert [when for when, _ in white.link.writes[-2:]] == [mated, mated + 0.5]
    assert black.link.writes[-1][0] == mated + 0.5
    assert (white.link.closed, black.link.closed, hub.roster()) == (True, True, set())


def test_white_gets_time_to_read_the_s_after_a_late_first_move(hub):
    white, black = pair(hub)
    hub.advance(30)
    white.move("e2e4")
    moved = hub.clock.seconds()
    black.move("e7e5")
    white.read()
    assert white.link.writes[-1] == (moved + 0.5, b"e7e5")


def test_chess_tui_is_sent_castling_as_king_onto_rook(hub):
    received = play(pair(hub), EVERY_SPECIAL_MOVE)
    assert received[9:11] == ["e8a8", "e1h1"]


def test_whoever_moves_first_is_white_and_is_known_to_follow_the_page(hub):
    black, white = pair(hub)
    assert (black.colour, white.colour) == ("b", "w")
    assert play((white, black), EVERY_SPECIAL_MOVE) == EVERY_SPECIAL_MOVE
    hub.advance(1)
    game = hub.store.finished_game(1)
    assert (game.result.winners, game.moves) == ((0,), EVERY_SPECIAL_MOVE)


def test_the_page_port_gives_each_their_own_colour(hub):
    clients = pair(hub, "relay_page")
    assert [client.colour for client in clients] == ["w", "b"]
    assert play(clients, EVERY_SPECIAL_MOVE) == EVERY_SPECIAL_MOVE


def test_between_silent_clients_an_illegal_move_ends_only_the_refereeing(hub):
    clients = pair(hub)
    moves = ["e2e4", "e7e5", "e6e7q", "a1a1", "b7a8b", "h2h4"]
    assert play(clients, moves) == moves
    assert hub.store.finished_game(1).result.verdict == "void"
    clients[0].move("ended")
    assert [client.read() for client in clients] == ["ended", "ended"]


def test_against_anyone_else_a_wrong_move_is_dropped(hub):
    white = PageClient(hub)
    white.read()
    black = NamedClient.enter(hub, "bea")
    black.command("/play chess")
    black.line("s")
    black.take()
    white.move("e2e5e2e4d2d4")
    assert black.take() == ["e2e4"]
    black.move("e7e5")
    white.expect("e7e5".__eq__)
    assert sent(white) == [b"b", b"s", b"e7e5"]


@pytest.mark.parametrize("leave", [lambda client: client.move("ended"), PageClient.drop])
def test_the_other_gets_ended_when_one_goes(hub, leave):
    white, black = pair(hub)
    play((white, black), FOOLS_MATE[:2])
    leave(white)
    assert black.read() == "ended"
    black.expect_closed()


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_seat_is_kept_if_the_opponent_leaves_before_the_start(hub, leaver):
    clients = [PageClient(hub), PageClient(hub)]
    colours = [client.read() for client in clients]
    clients[leaver].drop()
    hub.advance(10)
    assert clients[1 - leaver].take() == []
    newcomer = PageClient(hub)
    assert [newcomer.read(), newcomer.read()] == [colours[leaver], "s"]
    assert clients[1 - leaver].read() == "s"


def test_it_takes_the_oldest_table_that_is_open_and_has_no_clock(hub):
    for name, options in [("a", "5+3"), ("b", "private"), ("c", ""), ("d", ""), ("e", "")]:
        host = NamedClient.enter(hub, name)
        host.command(f"/new chess {options}")
        if name == "c":
            host.command("/lock")
    assert ChessTui(hub).colour == chess.BLACK
    assert hub.lobby.tables.find(4).players()[1].name == "guest-1"


@pytest.mark.parametrize(
    "opening", [b"GET / HTTP/1.1\r\n\r\n", b"\x16\x03\x01", b"e2e4", b"e", b"64"]
)
def test_other_opening_bytes_take_no_seat(hub, opening):
    client = PageClient(hub)
    client.link.send(opening)
    client.expect_closed()
    assert hub.store.new_guest_number() == 1


def test_the_old_chess_tui_is_closed_with_a_log_line(hub, logged):
    client = PageClient(hub)
    client.read()
    client.move("6444")
    assert (client.take(), client.link.closed, len(hub.lobby.tables)) == ([], True, 0)
    assert any("chess-tui 1.x" in event["log_format"] for event in logged)


def test_it_is_sent_no_chat(hub):
    client = PageClient(hub)
    client.read()
    ada = NamedClient.enter(hub, "ada")
    ada.shout("hello")
    ada.command("/msg guest-1 hello")
    ada.expect_error("cannot be shown text")
    assert client.take() == []


def test_a_person_is_warned_of_moves_that_the_board_loses(hub):
    board, ada = ChessTui(hub), NamedClient.enter(hub, "ada")
    ada.command("/play chess")
    ada.expect_info("guest-1 plays on chess-tui")
    for theirs, own in [("a2a3", "g8f6"), ("a3a4", "f6g8"), ("a4a5", "g8f6")]:
        assert not any("will not show" in info for info in ada.infos)
        board.move(theirs)
        ada.line(theirs)
        ada.move(own)
        if theirs != "a4a5":
            board.await_move()
    ada.expect_info("will not show g8f6")


def test_a_bot_is_offered_no_move_that_the_board_loses(hub):
    ada = NamedClient.enter(hub, "ada")
    ada.send("board chess-tui")
    ada.command("/play chess")
    ada.command("/bot")
    hub.bots.random.choice = lambda choices: next(
        m for m in ("g8f6", "f6g8", *choices) if m in choices
    )
    for move in ("a2a3", "a3a4", "a4a5"):
        ada.move(move)
        hub.advance(1)
    assert ["g8f6" in turn.choices for turn in hub.bots.turns] == [True, False, False]


def test_a_late_hello_gives_up_the_seat_and_is_answered_on_a_new_line(hub):
    client = PageClient(hub)
    hub.advance(5)
    for letter in "hello ada\r\n":
        client.move(letter)
    hub.advance(5)
    assert b"".join(sent(client)) == b"b\nwelcome ada\n"
    assert (hub.roster(), len(hub.lobby.tables)) == ({"ada"}, 0)


def test_a_hello_after_its_own_move_is_ignored(hub):
    white, black = pair(hub)
    play([white, black], ["e2e4", "e7e5"])
    white.move("hello ada\nd2d4")
    assert black.read() == "d2d4"


def test_it_does_not_join_a_game_in_play(hub):
    chess_table(hub)
    assert ChessTui(hub).colour == chess.WHITE


def test_it_is_not_left_alone_behind_a_lock(hub):
    board = ChessTui(hub)
    NamedClient.enter(hub, "eve").link.send(b"/play chess\n/lock\n/leave\n")
    assert (board.colour, ChessTui(hub).colour) == (chess.WHITE, chess.BLACK)
