from random import Random

import pytest

from gamehub.games.chinese import ChineseCheckers
from gamehub.games.chinese.star import CORNERS, HOLES, NAMES, TIPS, WIDTH
from gamehub.games.interface import IllegalMove, Level, Outcome
from gamehub.games.search import choose_move
from tests.games.helpers import play, start

GAME = ChineseCheckers()
FULL = "filling the far corner"


def set_up(*marbles):
    position = start(GAME, len(marbles))
    position.marbles = tuple(frozenset(HOLES[name] for name in each.split()) for each in marbles)
    position.taken = frozenset().union(*position.marbles)
    return position


def test_the_star_is_that_of_ggz():
    tips = [(16 - tip // WIDTH, tip % WIDTH) for tip in TIPS]
    assert tips == [(16, 12), (12, 0), (4, 0), (0, 12), (4, 24), (12, 24)]
    assert (len(NAMES), {len(corner) for corner in CORNERS.values()}) == (121, {10})


@pytest.mark.parametrize(
    ("seats", "tips"), [(2, "R..B.."), (3, "R.B.G."), (4, "RB.GY."), (6, "RBGYCP")]
)
def test_each_seat_has_its_corner_and_fourteen_first_moves(seats, tips):
    position = start(GAME, seats)
    assert "".join(position.board().cells[tip] or "." for tip in TIPS) == tips
    assert len(position.legal_moves()) == 14


def test_a_chain_of_jumps_is_one_move_and_shows_its_route():
    position = set_up("e5", "e6 f7 h6")
    assert {"e5e7", "e5g7", "e5i5"} <= set(position.legal_moves())
    assert position.describe("e5i5") == "e5-e7-g7-i5"
    play(position, "E5-e7-g7-i5")
    assert [NAMES[hole] for hole in position.highlights()] == ["e5", "e7", "g7", "i5"]
    assert position.scores == (4, 0)


@pytest.mark.parametrize(
    "text", ["", "d1", "d1d2", "d1g5", "n1m5", "e5e6", "a2b1", "d1e05", "d1d1"]
)
def test_what_is_no_move_is_refused(text):
    with pytest.raises(IllegalMove):
        start(GAME).check(text)


def test_a_marble_left_at_home_blocks_nobody():
    position = set_up("p1 p2 o1 o2 o3 n2 n3 n4 m5 a1", "q1 i5")
    assert play(position, "m5n1").outcome == Outcome((0,), FULL)


def test_filling_anothers_corner_gives_them_the_game():
    position = set_up("b1 b2 c1 c2 c3 d2 d3 d4 e5", "a1 i5")
    assert play(position, "e5d1").outcome == Outcome((1,), FULL)


def test_a_wall_round_an_empty_hole_only_brings_deadlock():
    position, remarks = set_up("i1", "p1 p2 o1 o3 i9"), []
    play(position, "i1j2 i9j10")
    while not position.outcome:
        for move in ("j2i1", "j10i9", "i1j2", "i9j10"):
            if not position.outcome and play(position, move).remark():
                remarks.append(position.remark().code)
    assert (position.outcome, remarks) == (Outcome((0,), "deadlock"), ["deadlock"])


def test_the_last_round_ends_the_game():
    position = start(GAME)
    position._turns = 398
    assert play(position, "d1e5").outcome is None
    assert play(position, "o1m5").outcome == Outcome((1,), "move limit")


def test_a_seat_that_cannot_move_is_skipped():
    assert play(set_up("b1 b2 c1 c3 i5", "a1"), "i5i6").turn == 0


@pytest.mark.parametrize(("level", "seats"), [(Level.EASY, 2), (Level.MEDIUM, 3)])
def test_bots_finish_the_race(level, seats):
    position, random = start(GAME, seats), Random(1)
    while not position.outcome:
        position.play(choose_move(GAME, position, position.legal_moves(), level, random, bool))
    assert position.outcome.reason == FULL
