from itertools import count, islice
from random import Random

import pytest

from gamehub.games.chess import Chess, ChessPosition
from gamehub.games.connectx import ConnectX
from gamehub.games.interface import Level, Outcome
from gamehub.games.martian import MartianChess
from gamehub.games.martian.strategy import MartianStrategy
from gamehub.games.reversi import Reversi
from gamehub.games.search import DELAY, WIN, choose_move
from gamehub.games.strategy import Skill
from gamehub.games.tictactoe import TicTacToe
from tests.games.helpers import GAMES, after, play, random_game, set_up, start


def choose(game, position, level=Level.HARD, choices=None, seed=0, ticks=50):
    """Time runs out after a number of looks at the clock."""
    clock = count()
    choices = choices or position.legal_moves()
    return choose_move(game, position, choices, level, Random(seed), lambda: next(clock) >= ticks)


def minimax(strategy, position, seat, depth, turns=0):
    if position.outcome:
        winners = position.outcome.winners
        return (WIN - DELAY * turns) * (1 if seat in winners else -1 if winners else 0)
    pick = max if position.turn == seat else min
    if depth > 0:
        values, moves = [], position.legal_moves()
    else:
        values, moves = [strategy.evaluate(position, seat)], ()
    values += [minimax(strategy, after(position, m), seat, depth - 1, turns + 1) for m in moves]
    return pick(values)


@pytest.mark.parametrize(
    ("game", "seats", "depth", "turns"),
    [
        (MartianChess(), 2, 3, range(8, 40, 8)),
        (MartianChess(), 4, 3, range(12, 28, 8)),
        (ConnectX(), 2, 4, range(2, 12, 3)),
        (Reversi(), 2, 5, range(52, 58)),
    ],
)
def test_pruning_never_changes_the_answer(game, seats, depth, turns):
    game.strategy = strategy = type(game.strategy)()
    strategy.skill = lambda *_: Skill(depth, follows_captures=False, timed=False)
    position = start(game, seats)
    compared = 0
    for _ in islice(random_game(position, Random(3)), turns.start, turns.stop, turns.step):
        values = {
            move: minimax(strategy, after(position, move), position.turn, depth - 1)
            for move in position.legal_moves()
        }
        assert values[choose(game, position, Level.MEDIUM)] == max(values.values())
        compared += 1
    assert compared >= 2


def test_skipping_hopeless_captures_never_changes_the_answer():
    class Thorough(MartianStrategy):
        def captures(self, position, wanted):
            return super().captures(position, 0)

    quick, thorough = MartianChess(), MartianChess()
    quick.strategy, thorough.strategy = MartianStrategy(), Thorough()
    quick.strategy.medium = thorough.strategy.medium = Skill(depth=3, timed=False)
    position = start(quick)
    for _ in random_game(position, Random(1)):
        assert choose(quick, position, Level.MEDIUM) == choose(thorough, position, Level.MEDIUM)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_top_tictactoe_bot_never_loses_even_with_no_time(seat):
    """Against every line of play, whichever of its equal moves the bot happens on."""
    game, seen, frontier = TicTacToe(), set(), [start(TicTacToe())]
    while frontier:
        position = frontier.pop()
        if position.marks in seen:
            continue
        seen.add(position.marks)
        moves = list(position.legal_moves())
        if position.outcome:
            assert position.outcome.winners in ((), (seat,))
        elif position.turn == seat:
            # It breaks ties by a shuffle, so offering each move the first place finds them all.
            moves = {
                choose_move(
                    game, position, moves[n:] + moves[:n], Level.HARD, InOrder(), lambda: True
                )
                for n in range(len(moves))
            }
        frontier += [after(position, move) for move in moves]
    assert len(seen) > 500


class InOrder(Random):
    def sample(self, population, k):
        return list(population)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_a_bot_keeps_to_its_choices_and_leaves_the_position_alone(game, level):
    position = start(game, game.seat_counts[-1])
    for _ in islice(random_game(position, Random(2)), 0, 30, 6):
        board, choices = position.board(), position.legal_moves()[::2]
        assert choose(game, position, level, choices, ticks=0) in choices
        assert position.board() == board


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_a_win_unless_it_is_not_a_choice(level):
    position = play(start(Chess()), "f2f3 e7e5 g2g4")
    assert choose(Chess(), position, level) == "d8h4"
    assert choose(Chess(), position, level, ["a7a6", "b8c6"]) != "d8h4"


def test_chess_finds_a_sacrifice_that_mates_in_two():
    position = ChessPosition("r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 1 1")
    assert choose(Chess(), position, ticks=1000) == "d5d8"


def test_chess_mates_a_lone_king():
    position = ChessPosition("8/8/8/3k4/8/8/8/KQ6 w - - 0 1")
    while not position.outcome:
        position.play(choose(Chess(), position, Level.MEDIUM if position.turn else Level.HARD))
    assert position.outcome == Outcome((0,), "checkmate")


@pytest.mark.parametrize(
    ("game", "seats"), [(Chess(), 2), (MartianChess(), 2), (MartianChess(), 4)]
)
def test_the_captures_that_a_strategy_offers_are_legal(game, seats):
    position, offered = start(game, seats), 0
    for _ in random_game(position, Random(4)):
        captures = game.strategy.captures(position, 0)
        assert set(captures) <= set(position.legal_moves())
        assert all("x" in position.describe(move) for move in captures)
        offered += len(captures)
    assert offered


@pytest.mark.parametrize("seed", range(3))
def test_among_four_the_top_bot_takes_a_queen_that_wins(seed):
    position = set_up("Da4 Qa5 Ph8 Ph1", scores=(0, 2, 0, 0))
    assert choose(MartianChess(), position, seed=seed) == "a4a5"


def test_a_game_need_not_use_the_base_classes():
    class Countdown:
        """Take one or two; whoever takes the last wins."""

        turn, outcome, scores, left = 0, None, (), 8

        def legal_moves(self):
            return ["1", "2"][: self.left]

        def play(self, move):
            self.left -= int(move)
            self.outcome = None if self.left else Outcome((self.turn,), "the last")
            self.turn = 1 - self.turn

    assert {choose(object(), Countdown(), seed=seed) for seed in range(5)} == {"2"}
