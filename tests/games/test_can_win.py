"""`can_win` decides flags and absences, so it must never be wrongly False."""

from random import Random

import pytest

from gamehub.games.chess import ChessPosition
from gamehub.games.connectx import ConnectX
from gamehub.games.martian import MartianChess
from gamehub.games.reversi import Reversi, stable_discs
from gamehub.games.tictactoe import TicTacToe
from tests.games.helpers import after, play, random_game, set_up, start


def hopeful(position, seats=2):
    return {seat for seat in range(seats) if position.can_win(seat)}


def explore(position, seen):
    """The seats that win some continuation. `seen` gets these and the hopeful, by position."""
    if position.outcome:
        return set(position.outcome.winners)
    key = tuple(position.board().cells), position.turn
    if key not in seen:
        winners = [explore(after(position, move), seen) for move in position.legal_moves()]
        seen[key] = set().union(*winners), hopeful(position)
    return seen[key][0]


# Positions and verdicts from AutodrawTest and InsufficientMatingMaterialTest in lichess's
# scalachess (MIT licence, copyright Thibault Duplessis).
@pytest.mark.parametrize(
    ("pieces", "seat", "can_win"),
    [
        pytest.param("8/6R1/K7/2NNN3/5NN1/4KN2/8/k7", 1, False, id="lone king"),
        pytest.param("8/3k4/2q5/8/8/K1N5/8/8", 0, False, id="knight v queen"),
        pytest.param("7k/8/8/5R2/3K4/8/1n6/8", 1, True, id="knight v rook"),
        pytest.param("7k/8/6B1/8/3K4/8/1n6/8", 1, True, id="knight v bishop"),
        pytest.param("7k/6N1/8/8/3K4/8/1n6/8", 1, True, id="knight v knight"),
        pytest.param("7k/5P2/8/8/3K4/8/1n6/8", 1, True, id="knight v pawn"),
        pytest.param("1n2k1n1/8/8/8/8/8/8/4K3", 1, True, id="two knights"),
        pytest.param("krq5/bqqq4/qqr5/1qq5/8/8/8/3qB2K", 0, False, id="bishop v heavy pieces"),
        pytest.param("krq5/bqqq4/qqrp4/1qq5/8/8/8/3qB2K", 0, True, id="bishop v pawn"),
        pytest.param("8/7B/K7/2b5/1k6/8/8/8", 0, True, id="opposite bishops"),
        pytest.param("1b1b3K/8/5k1Q/8/8/8/8/8", 1, False, id="like bishops v queen"),
        pytest.param("b2b3K/8/5k1Q/8/8/8/8/8", 1, True, id="bishop pair v queen"),
    ],
)
def test_chess_agrees_with_lichess(pieces, seat, can_win):
    assert ChessPosition(f"{pieces} b - - 0 1").can_win(seat) is can_win


def test_tictactoe_is_exact():
    explore(start(TicTacToe()), seen := {})
    assert len(seen) == 4520
    assert all(winners == claimed for winners, claimed in seen.values())


@pytest.mark.parametrize(
    ("game", "options", "empty_cells"),
    [
        (ConnectX(), {"width": 4, "height": 4}, 9),
        (ConnectX(), {"width": 6, "height": 5, "line": 5}, 8),
        (ConnectX(), {"width": 4, "height": 7, "line": 6}, 8),
        (Reversi(), {}, 6),
    ],
)
def test_no_endgame_is_given_up_wrongly(game, options, empty_cells):
    seen = {}
    for seed in range(30):
        position = start(game, **options)
        for _ in random_game(position, Random(seed)):
            if position.board().cells.count("") == empty_cells:
                break
        explore(position, seen)
    assert all(winners <= claimed for winners, claimed in seen.values())
    assert any(len(claimed) < 2 for _, claimed in seen.values())


def test_connectx_needs_a_line_and_the_turns_to_fill_it():
    assert hopeful(start(ConnectX(), width=4, height=4, line=5)) == set()
    # Only the top row is open, and each player gets just two of its cells.
    three_rows = play(start(ConnectX(), width=4, height=4), "1 2 3 4 1 2 3 4 2 1 4 3")
    assert (three_rows.outcome, hopeful(three_rows)) == (None, set())


def test_a_stable_disc_is_never_turned_over():
    for seed in range(100):
        position, stable = start(Reversi()), (0, 0)
        for _ in random_game(position, Random(seed)):
            black, white = position.discs
            assert (stable[0] & white, stable[1] & black) == (0, 0)
            stable = stable_discs(black, white), stable_discs(white, black)


@pytest.mark.parametrize(("discs", "can_win"), [(31, True), (32, False)])
def test_reversi_is_lost_once_half_the_board_is(discs, can_win):
    position = start(Reversi())
    position.discs = (1 << discs) - 1, 1 << 40
    assert position.can_win(1) is can_win


@pytest.mark.parametrize(("lead", "can_win"), [(5, True), (6, False)])
def test_martian_chess_needs_the_points_to_draw_level(lead, can_win):
    assert set_up("Pa1 Db7 Qd8", (0, lead)).can_win(0) is can_win


def test_a_martian_leader_who_may_have_dropped_out_rules_nobody_out():
    assert hopeful(set_up("Pa1 Pa8 Ph8 Ph1", (40, 9, 8, 0)), 4) == {0, 1, 2}


@pytest.mark.parametrize("seats", [2, 4])
def test_a_martian_winner_was_never_ruled_out(seats):
    ever_ruled_out = False
    for seed in range(200):
        position, left = start(MartianChess(), seats), set(range(seats))
        for _ in random_game(position, Random(seed)):
            left &= hopeful(position, seats)
        assert set(position.outcome.winners) <= left
        ever_ruled_out |= len(left) < seats
    assert ever_ruled_out or seats == 4
