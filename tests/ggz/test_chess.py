import pytest

from gamehub.doors.ggz.session.heartbeat import FIRST_PING_SECONDS
from gamehub.games.chess import Chess, ChessPosition
from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE
from tests.support.ggz import Ggz10Client, ggz_table, pass_time, play_chess
from tests.support.relay import NamedClient


@pytest.fixture
def start_from(monkeypatch):
    return lambda fen: monkeypatch.setattr(Chess, "start", lambda *_: ChessPosition(fen))


def test_the_opening_as_each_player_sees_it(ada, bea):
    number = ada.launch("Chess", seconds=None)
    bea.join(number, "Chess")
    both = ("PLAYERS", ((3, "ada"), (3, "bea")))
    assert ada.game.take() == [
        ("SEAT", 0, 6),
        ("PLAYERS", ((3, "ada"), (1, ""))),
        ("REQ_TIME",),
        both,
    ]
    assert bea.game.take() == [("SEAT", 1, 6), both]
    bea.game.send(4, "i", 3 << 24 | 1)
    for bad in 4 << 24 | 60, 3 << 24, -1:
        ada.game.send(4, "i", bad)
        assert ada.game.take() == [("REQ_TIME",)]
    ada.game.send(4, "i", 0)
    assert ada.game.take() == bea.game.take() == [("TIME", 0), ("START",)]


def test_a_move_on_the_wire_cut_anywhere(hub):
    white, black = ggz_table(Ggz10Client.enter(hub, "ada"), Ggz10Client.enter(hub, "bea"))
    black.take()
    for byte in b"\6\0\0\0\6E2E4\0\0":
        white.link.send(bytes([byte]))
    assert black.link.receive() == b"\7\0\0\0\5E2E4\0"


def test_a_bare_promotion_is_a_queen_and_is_echoed_as_one(start_from, ada, bea):
    start_from("8/P7/8/8/8/7k/1p6/4K2R w K - 0 1")
    white, black = ggz_table(ada, bea)
    assert (white.move("a7a8"), black.await_move()) == ("a7a8q", "a7a8q")


def test_castling_may_be_spelled_with_letters(ada, bea):
    white, black = ggz_table(ada, bea)
    play_chess(white, black, EVERY_SPECIAL_MOVE[:9])
    black.request_move("O-O-O")
    white.request_move("O-O")
    assert [black.await_move(), black.await_move()] == ["e8c8", "e1g1"]


def test_the_refusal_goes_only_to_whoever_made_an_illegal_move(ada, bea):
    white, black = ggz_table(ada, bea)
    white.take(), black.take()
    black.request_move("E7E5")
    bea.expect_info("not your turn")
    white.request_move("E2E5")
    ada.expect_info("cannot move there")
    assert (white.take(), black.take()) == ([("MOVE", "")], [])
    play_chess(white, black, FOOLS_MATE)


@pytest.mark.parametrize("kind", [1, 2, 3])
def test_every_clock_is_the_servers_and_rounding_does_not_add_up(hub, ada, bea, kind):
    hub.advance(FIRST_PING_SECONDS)  # A pong that waited for the next move would count as lag.
    ada.pump(), bea.pump()
    bea.join(ada.launch("Chess", seconds=None), "Chess")
    white, black = ada.game, bea.game
    assert white.choose_clock(60, kind) == 3 << 24 | 60
    for ply, move in enumerate(EVERY_SPECIAL_MOVE[:12]):
        hub.advance(1.5)
        play_chess(white, black, [move], ply)
    spent = [message[2] for message in white.take() if message[0] == "MOVE"]
    assert spent[::2] == spent[1::2] == [0, 1, 2, 1, 2, 1]
    white.send(11, "i", 15)
    white.send(12)
    hub.advance(10)
    white.send(9)
    assert white.take() == [("CLOCKS", 43, 53)]


def test_an_increment_is_shown_by_setting_the_clocks(hub, ada):
    rex = NamedClient.enter(hub, "rex")
    rex.command("/new chess 1+5")
    ada.join(1, "Chess")
    rex.move("e2e4")
    ada.game.move("e7e5")
    rex.move("d2d4")
    assert ada.game.take()[-2:] == [("MOVE", "D2D4", 0), ("CLOCKS", 65, 60)]


def test_the_clocks_are_set_right_when_a_pause_ends(hub, ggz, ada, bea):
    play_chess(*ggz_table(ada, bea, seconds=300), FOOLS_MATE[:2])
    tokens = [p.expect_info("/msg hub resume").partition("/msg hub ")[2] for p in (ada, bea)]
    hub.restart()
    ada = ggz.enter(hub, "ada")
    ada.command(tokens[0])
    ada.join(1, "Chess")
    pass_time(hub, 35, ada)
    ada.game.take()
    bea = ggz.enter(hub, "bea")
    bea.command(tokens[1])
    assert ada.game.take() == []
    bea.join(1, "Chess")
    assert ada.game.take() == [("CLOCKS", 300, 300)]


def test_the_clocks_are_set_right_when_the_disk_works_again(hub, ada, bea):
    white, black = ggz_table(ada, bea, seconds=300)
    play_chess(white, black, FOOLS_MATE[:2])
    black.take()
    hub.store.broken = True
    white.request_move("G2G4")
    pass_time(hub, 35, ada, bea)
    hub.store.broken = False
    hub.advance(1)
    assert black.take() == [("CLOCKS", 300, 300), ("MOVE", "G2G4", 0)]


def test_a_draw_is_offered_once_and_agreed(ada, bea):
    white, black = ggz_table(ada, bea)
    play_chess(white, black, FOOLS_MATE[:2])
    white.take(), black.take()
    white.offer_draw()
    white.offer_draw()
    assert (white.take(), black.take()) == ([], [("DRAW",)])
    black.offer_draw()
    assert white.await_end() == black.await_end() == 1


@pytest.mark.parametrize(
    ("fen", "moves", "code"),
    [
        ("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "g5g6", 2),
        ("7k/8/8/8/8/8/8/KR6 w - - 0 1", "b1b2 h8h7 b2b1 h7h8 " * 2, 3),
        ("7k/8/8/8/8/8/1r6/K7 w - - 0 1", "a1b2", 4),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "b1b2", 5),
        ("7k/8/8/8/8/8/8/KR6 w - - 0 1", "b1b2 h8h7", 6),
        ("7k/8/6K1/8/8/8/8/1R6 w - - 0 1", "b1b8", 7),
        ("7k/8/8/8/8/8/8/KR6 w - - 0 1", "b1b2 h8h7 b2b3", 9),
        ("1r6/8/8/8/8/6k1/P7/7K w - - 0 1", "a2a3 b8b1", 10),
        ("6rk/8/8/8/8/8/8/KR6 w - - 0 1", "b1b2 h8h7", 12),
    ],
)
def test_every_ending_on_the_board_or_the_clock_has_its_code(
    hub, start_from, ada, bea, fen, moves, code
):
    start_from(fen)
    white, black = ggz_table(ada, bea, seconds=30)
    play_chess(white, black, moves.split())
    pass_time(hub, 31, ada, bea)
    assert white.await_end() == black.await_end() == code


@pytest.mark.parametrize("plies", [0, 2])
@pytest.mark.parametrize("how", ["drop", "leave"])
@pytest.mark.parametrize(("leaver", "code"), [(0, 11), (1, 8)])
def test_a_departed_opponent_has_resigned(ada, bea, leaver, code, how, plies):
    play_chess(*ggz_table(ada, bea), FOOLS_MATE[:plies])
    gone, stays = (bea, ada) if leaver else (ada, bea)
    gone.drop() if how == "drop" else gone.leave(force=True)
    assert stays.game.await_end() == code
    stays.expect_info("by forfeit" if plies else "void")


@pytest.mark.parametrize("junk", [b"\x63", b"\6\x7f\xff\xff\xff", b"\6\xff\xff\xff\xff"])
def test_a_broken_stream_costs_its_player_the_seat_and_nothing_else(hub, ada, bea, junk):
    white, black = ggz_table(ada, bea)
    white.link.send(junk)
    ada.expect_info("Your game program")
    assert (ada.at_table, black.await_end(), hub.roster()) == (False, 11, {"ada", "bea"})


def test_a_move_that_cannot_be_stored_is_not_echoed(hub, ada, bea):
    white, black = ggz_table(ada, bea)
    white.take()
    hub.store.broken = True
    white.request_move("E2E4")
    white.request_move("D2D4")
    assert white.take() == []
    hub.store.broken = False
    assert white.await_move() == black.await_move() == "e2e4"


def test_a_flood_of_requests_is_answered_in_full_but_slowly(make_hub, ggz):
    hub = make_hub(limits={"messages": {"burst": 50, "per_minute": 600}})
    white, _ = ggz_table(ggz.enter(hub, "ada"), ggz.enter(hub, "bea"))
    white.take()
    white.link.send(b"\x09" * 4000)
    assert len(at_once := white.take()) < 4000
    hub.advance(10)
    assert at_once + white.take() == [("CLOCKS", 0, 0)] * 4000
