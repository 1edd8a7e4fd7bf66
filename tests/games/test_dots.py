from functools import cache
from random import Random

import pytest

from gamehub.games.dots import Dots
from gamehub.games.interface import IllegalMove, Level, Outcome
from gamehub.games.search import choose_move
from tests.games.helpers import after, play, start

GAME = Dots()


def choice(position, level, seed=0):
    return choose_move(GAME, position, position.legal_moves(), level, Random(seed), bool)


def test_a_line_may_close_two_boxes_and_earns_another_turn():
    position = play(start(GAME, width=2, height=2), "a1b1 b1c1 a2b2 b2c2 a1a2 c2-C1")
    assert (position.describe("b1b2"), position.path("b1b2")) == ("b1-b2 +2", (7,))
    play(position, "b1b2")
    assert (position.turn, position.scores, position.highlights()) == (0, (2, 0), (6, 8))
    assert "".join(cell or " " for cell in position.board().cells[:20]) == ".-.-.|A|A|.-.-.     "
    assert position.remark().code == "again"
    assert (position.can_win(0), position.can_win(1)) == (True, False)
    play(position, "a3b3 b3c3 a2a3 c2c3 b2b3")
    assert position.outcome == Outcome((0,), "box count")


@pytest.mark.parametrize("text", ["", "a1", "a1a1", "a1b2", "a1c1", "f1g1", "a6a7", "b1a1"])
def test_what_is_no_free_line_is_refused(text):
    with pytest.raises(IllegalMove):
        play(start(GAME), "a1b1").check(text)


def test_the_largest_board_has_a_name_for_every_line():
    position = start(GAME, width=24, height=24)
    assert len(set(position.legal_moves())) == 1200
    assert position.check("y25x25") == "x25y25"


@pytest.mark.parametrize("level", Level)
def test_every_bot_takes_a_lone_box(level):
    assert choice(play(start(GAME), "a1b1 a2b2 b1b2"), level) == "a1a2"


@pytest.mark.parametrize("seed", [*range(6), 24, 28])
def test_the_hard_bot_plays_an_endgame_perfectly(seed):
    position = start(GAME, width=3, height=3)
    while len(position.legal_moves()) > 11:
        position.play(choice(position, Level.MEDIUM, seed))
    lattice = position.lattice

    @cache
    def value(undrawn):
        gains = []
        for line in lattice.names:
            if undrawn >> line & 1:
                rest = undrawn ^ 1 << line
                closed = sum(not lattice.sides[box] & rest for box in lattice.boxes[line])
                gains.append(closed + value(rest) if closed else -value(rest))
        return max(gains, default=0)

    def final_lead(position):
        rest = value(position.undrawn)
        return position.scores[0] - position.scores[1] + (-rest if position.turn else rest)

    while not position.outcome:
        best, position = final_lead(position), after(position, choice(position, Level.HARD))
        assert final_lead(position) == best
