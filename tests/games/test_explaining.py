"""What a position says of itself: objections, remarks and highlights."""

from itertools import islice, product
from random import Random

import chess
import pytest

from benchmarks.strength import Budget, count_deadlocks
from gamehub.games.base import objection_to
from gamehub.games.chess import ChessPosition
from gamehub.games.connectx import ConnectX
from gamehub.games.grid import parse_square, square_name
from gamehub.games.martian import MartianChess
from gamehub.games.reversi import Reversi
from gamehub.games.search import accepts_draw
from gamehub.games.tictactoe import TicTacToe
from tests.games.helpers import GAMES, play, random_game, set_up, start

PINNED = "4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1"
CHECKED = "4r2k/8/8/8/8/8/P7/4K3 w - - 0 1"


def pointed(position, squares):
    board = position.board()
    return position.objection_at([parse_square(s, board.width, board.height) for s in squares])


@pytest.mark.parametrize(
    ("fen", "move", "why"),
    [
        (PINNED, "e2c3", "pinned by the rook on e7"),
        (CHECKED, "a2a3", "in check from the rook on e8"),
        (CHECKED, "e1e2", "in check there, from the rook on e8"),
        ("3r3k/8/8/8/8/8/8/4K3 w - - 0 1", "e1d1", "in check there"),
        ("7k/8/8/K2pP2r/8/8/8/8 w - d6 0 2", "e5d6", "in check, from the rook on h5"),
        ("r6k/P7/8/8/8/8/8/K7 w - - 0 1", "a7a8q", "blocked by the rook on a8"),
        ("r1n4k/P7/8/8/8/8/8/K7 w - - 0 1", "a7b8q", "only to capture"),
        (chess.STARTING_FEN, "a1a5", "blocked by the pawn on a2"),
        (chess.STARTING_FEN, "g1e2", "own pawn"),
        (chess.STARTING_FEN, "g1g3", "A knight moves"),
        (chess.STARTING_FEN, "e2e5", "A pawn steps"),
        (chess.STARTING_FEN, "e7e5", "You play White"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "e1g1", "has moved"),
        ("4k3/8/8/8/8/8/8/RN2K3 w Q - 0 1", "e1c1", "blocked by the knight on b1"),
        ("4r2k/8/8/8/8/8/8/4K2R w K - 0 1", "e1h1", "so you cannot castle"),
        ("k4r2/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "through check"),
        ("r3k3/8/8/8/8/8/8/2R1K3 b q - 0 1", "e8c8", "into check"),
    ],
)
def test_chess_names_the_obstacle_whether_a_move_is_typed_or_pointed_at(fen, move, why):
    position = ChessPosition(fen)
    assert why in objection_to(position, move)
    assert why in pointed(position, [move[:2], move[2:4]])


@pytest.mark.parametrize(
    ("position", "square", "why"),
    [
        (ChessPosition(PINNED), "e2", "pinned"),
        (ChessPosition(CHECKED), "a2", "in check"),
        (ChessPosition(), "a1", "blocked"),
        (start(MartianChess()), "d1", "blocked"),
        (start(MartianChess()), "a8", "not your piece"),
        (start(Reversi()), "a1", "turn over nothing"),
        (play(start(ConnectX()), "1 " * 6), "a3", "full"),
        (play(start(TicTacToe()), "b2"), "b2", "taken"),
    ],
)
def test_a_first_click_that_leads_nowhere_is_explained(position, square, why):
    assert why in pointed(position, [square])


@pytest.mark.parametrize("game", GAMES[:4], ids=lambda game: game.key)
def test_there_is_an_objection_to_just_those_paths_that_are_not_legal(game):
    position = start(game)
    cells = range(len(position.board().cells))
    for _ in islice(random_game(position, Random(2)), 3, 80, 19):
        paths = {position.path(move) for move in position.legal_moves()}
        starts = {path[0] for path in paths}
        assert {cell for cell in cells if position.objection_at([cell]) is None} == starts
        if len(min(paths)) == 2:
            allowed = {p for p in product(starts, cells) if position.objection_at(p) is None}
            assert allowed == paths


def test_the_last_ten_turns_before_a_deadlock_are_counted_down():
    position = set_up("Pa1 Pd8", quiet_turns=15)
    counts = []
    for move in ["a1b2", "d8c7", "b2a1", "c7d8"] * 3:
        remark = play(position, move).remark()
        counts.append(remark and (remark.code, int(remark.text.split()[2])))
    assert counts == [None, *(("deadlock", left) for left in range(10, 0, -1)), None]
    assert position.outcome.reason == "deadlock"


def test_a_capture_ends_the_count():
    assert play(set_up("Da4 Pa1 Pa5 Pd8", quiet_turns=25), "a4a5").remark() is None


def test_reversi_remarks_on_each_pass_and_nothing_else():
    passes = 0
    for seed in range(10):
        position = start(Reversi())
        while not position.outcome:
            mover = position.turn
            position.play(Random(seed).choice(position.legal_moves()))
            remark = position.remark()
            assert bool(remark) == (position.turn == mover and not position.outcome)
            if remark:
                assert (remark.code, remark.seat) == ("pass", 1 - mover)
                passes += 1
    assert passes


@pytest.mark.parametrize(
    ("game", "moves", "line"),
    [
        (TicTacToe(), "b2 b3 a1 a3 c3", "a1 b2 c3"),
        (TicTacToe(), "b1 b2 c1 c2 a2 b3 a3 c3 a1", "a1 b1 c1 a2 a3"),
        (TicTacToe(), "b2 a3 a1 c3 b3 b1 a2 c2 c1", ""),
        (ConnectX(), "1 2 1 2 1 2", ""),
        (ConnectX(), "2 3 3 4 5 4 4 5 6 5 5", "b1 c2 d3 e4"),
        (ConnectX(), "1 7 1 7 1 7 2 7", "g1 g2 g3 g4"),
        (ConnectX(), "1 1 2 2 4 4 5 5 3", "a1 b1 c1 d1 e1"),
    ],
)
def test_every_cell_of_a_winning_line_is_highlighted(game, moves, line):
    position = play(start(game), moves)
    width = position.board().width
    assert [square_name(cell, width) for cell in position.highlights()] == line.split()


def test_connectx_objects_to_just_the_boards_on_which_nobody_can_win():
    game = ConnectX()
    for width, height, line in product(range(4, 8), range(4, 8), range(3, 7)):
        options = {"width": width, "height": height, "line": line}
        assert (game.objection_to(options) is None) == game.start(2, options).can_win(0)


def test_medium_bots_seldom_drift_into_deadlock():
    assert count_deadlocks(20, Budget(seconds=60)) <= 4


def test_impatience_does_not_make_a_level_bot_take_a_draw():
    assert not accepts_draw(MartianChess(), set_up("Qa1 Qd8", quiet_turns=26), 0, plies=40)
