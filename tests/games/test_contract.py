"""What every board game promises through the interface."""

from contextlib import suppress
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.plugin import getPlugins
from zope.interface.verify import verifyObject

from gamehub.games.chinese import ChineseCheckers
from gamehub.games.dots import Dots
from gamehub.games.grid import parse_square, square_name
from gamehub.games.interface import IEndings, IGame, IllegalMove, IPosition
from tests.games.helpers import GAMES, after, random_game, start


def tables_of(*games):
    tables = [
        pytest.param(game, n, id=f"{game.key}-{n}") for game in games for n in game.seat_counts
    ]
    return pytest.mark.parametrize(("game", "seats"), tables)


every_table = tables_of(*GAMES, ChineseCheckers(), Dots())


def state(position):
    return position.board(), position.turn, position.scores, position.legal_moves()


def test_the_games_are_found_as_plugins():
    assert {game.key for game in getPlugins(IGame)} >= {game.key for game in GAMES}


@every_table
def test_the_interfaces_are_provided(game, seats):
    assert verifyObject(IGame, game)
    assert verifyObject(IPosition, start(game, seats))
    assert start(game, seats).turn == 0


@every_table
@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_keeps_every_promise(game, seats, seed):
    position = start(game, seats)
    for move in random_game(position, Random(seed)):
        before = state(position)
        assert position.check(move.upper()) == move
        assert position.describe(move).isprintable()
        assert after(position, move).board().cells[position.path(move)[-1]]
        assert position.turn in range(seats)
        assert state(position) == before
    assert set(position.outcome.winners) < set(range(seats))
    assert not position.legal_moves()
    with pytest.raises(IllegalMove, match="over"):
        position.check(move)


@every_table
def test_every_ending_that_is_not_plain_is_explained(game, seats):
    assert verifyObject(IEndings, game)
    plain = {"checkmate", "three in a row", "four in a row"}
    for seed in range(10):
        position = start(game, seats)
        list(random_game(position, Random(seed)))
        assert position.outcome.reason in plain | set(game.endings)


@tables_of(*GAMES)
def test_check_accepts_exactly_the_legal_moves(game, seats):
    position = start(game, seats)
    board = position.board()
    squares = [square_name(cell, board.width) for cell in range(len(board.cells))]
    texts = [*map(str, range(10)), *squares, *map("".join, product(squares, squares))]
    texts += [
        a + b + piece
        for a, b in product(squares, squares)
        if a[1] + b[1] in ("78", "21")
        for piece in "qrbnk"
    ]
    for _ in islice(random_game(position, Random(1)), 2, 100, 14):
        accepted = set()
        for text in texts:
            with suppress(IllegalMove):
                accepted.add(position.check(text))
        assert sorted(accepted) == sorted(position.legal_moves())


@every_table
@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(text=st.text(max_size=6) | st.text("abhz0189q@ \n²٣", max_size=5))
def test_any_text_is_a_move_or_is_refused_in_a_sentence(game, seats, text):
    position = start(game, seats)
    try:
        move = position.check(text)
    except IllegalMove as refusal:
        sentence = str(refusal)
    else:
        assert move in position.legal_moves()
        return
    assert sentence.isascii()
    assert sentence.endswith(".")


def test_square_names_go_both_ways():
    assert square_name(5, 4) == "b2"
    assert [parse_square(square_name(cell, 20), 20, 15) for cell in range(300)] == [*range(300)]


@pytest.mark.parametrize("name", ["", "a", "a0", "a01", "a9", "e1", "a1\n", "a٣", "1a"])
def test_a_square_off_the_board_is_refused(name):
    with pytest.raises(IllegalMove, match="from a1 to d8"):
        parse_square(name, 4, 8)
