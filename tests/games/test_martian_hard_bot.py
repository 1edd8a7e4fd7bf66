"""The hard bot for two has its own board and moves, which must agree with the referee's."""

import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from gamehub.games.grid import square_name
from gamehub.games.interface import Level
from gamehub.games.martian import Ending, MartianChess, MartianPosition
from gamehub.games.martian.hard_bot import features, search
from gamehub.games.martian.hard_bot.evaluation import (
    LEAD_POINT,
    LEVEL,
    MAX_LEVEL,
    SIGNS,
    UNITS,
    Evaluation,
    fitted,
    fitted_weights,
)
from gamehub.games.martian.hard_bot.search import DECIDED, Search
from gamehub.games.martian.hard_bot.zones import CANAL_LINES, census, zones_of
from gamehub.games.martian.rules import DEADLOCK_TURNS
from gamehub.games.search import choose_move
from tests.games.helpers import after, play, random_game, set_up


def positions(games):
    for seed in range(games):
        position = MartianPosition(2)
        for _ in random_game(position, Random(seed)):
            yield position


def lead_of(position):
    return position.scores[position.turn] - position.scores[1 - position.turn]


def best(position, depth):
    return Search(fitted(), lambda: False).best(position, position.legal_moves(), depth)


def hard_move(position, choices, random):
    """With no time to think."""
    return choose_move(MartianChess(), position, choices, Level.HARD, random, lambda: True)


def scattered(random):
    """Few pieces of few kinds, so that promotions and endings are common."""
    pieces = []
    for zone in range(16), range(16, 32):
        kinds = random.choice(["P", "PD", "PQ", "PDQ"])
        cells = random.sample(zone, random.choice([1, 2, 5, 9]))
        pieces += [random.choice(kinds) + square_name(cell, 4) for cell in cells]
    scores = random.randint(0, 2), random.randint(0, 2)
    position = set_up(" ".join(pieces), scores, random.choice([0, DEADLOCK_TURNS - 1]))
    position.turn = random.randint(0, 1)
    return position


def checked_moves(position, undo):
    """The bot's moves by name, once they and their effects are seen to be the referee's."""
    evaluation = fitted()
    mine, theirs = map(evaluation.zone, zones_of(position))
    crossings = mine.attacks & (theirs.targets | theirs.vacant) & ~undo
    moves = evaluation.moves.steps(mine.pieces)
    moves += evaluation.moves.crossings(mine.pieces, theirs.pieces, crossings)
    names = [move.name(position.turn) for move in moves]
    assert sorted(names) == sorted(position.legal_moves())
    for name, move in zip(names, moves, strict=True):
        then = after(position, name)
        assert zones_of(then) == (theirs.pieces + move.theirs, mine.pieces + move.mine)
        assert -lead_of(then) == lead_of(position) + move.gain
    return dict(zip(names, moves, strict=True))


@pytest.mark.parametrize("seed", range(8))
def test_its_moves_and_their_effects_are_the_referees(seed):
    position, undo = MartianPosition(2), 0
    for played in random_game(position, Random(seed)):
        undo = checked_moves(position, undo)[played].undo


def test_its_promotions_bans_and_endings_are_the_referees():
    random, promotions, endings = Random(0), set(), set()
    for _ in range(150):
        position = scattered(random)
        for name, move in checked_moves(position, undo=0).items():
            promotions.add(position.describe(name).partition("=")[2])
            then = after(position, name)
            if then.outcome:
                _, value = Search(fitted(), lambda: False).best(position, [name], 1)
                result = -forced_result(then, 0)
                assert value * result > DECIDED if result else value == 0
                endings.add(then.outcome.reason)
            elif move.undo:
                checked_moves(then, move.undo)
    assert promotions >= {"D", "Q"}
    assert endings == set(Ending)


def test_the_packed_sums_are_the_network_and_stay_in_range():
    weights, evaluation = fitted_weights(), fitted()
    for position in islice(positions(12), 0, None, 3):
        zones, lead = zones_of(position), lead_of(position)
        names = [features.of_lead(lead)]
        for role, zone in zip(features.ROLES, zones, strict=True):
            on_lines = [name for line in CANAL_LINES for name in features.of_line(zone, line)]
            names += [f"{role}:{name}" for name in (*on_lines, *features.of_material(census(zone)))]
        levels = [sum(weights[name][unit] for name in names) // LEVEL for unit in range(UNITS)]
        assert max(map(abs, levels)) < MAX_LEVEL
        network = sum(sign * max(level, 0) for sign, level in zip(SIGNS, levels, strict=True))
        assert evaluation.value(*map(evaluation.zone, zones), lead) == network + LEAD_POINT * lead


@pytest.mark.parametrize("weight", [-2000, 2000])
def test_a_unit_out_of_range_does_not_stop_the_bot(weight):
    evaluation = Evaluation(dict.fromkeys(fitted_weights(), (weight,) * UNITS), fitted().moves)
    position = MartianPosition(2)
    move, _ = Search(evaluation, lambda: False).best(position, position.legal_moves(), 2)
    assert move in position.legal_moves()


def forced_result(position, depth):
    """For the mover, by the referee: 1 or -1 if either can force a win within so many turns."""
    if position.outcome:
        winners = position.outcome.winners
        return 0 if not winners else 1 if position.turn in winners else -1
    if not depth:
        return 0
    return max(-forced_result(after(position, move), depth - 1) for move in position.legal_moves())


def test_it_finds_the_wins_that_the_referee_does():
    wins, random = 0, Random(0)
    for _ in range(80):
        cells = random.sample(range(16), 2) + random.sample(range(16, 32), 2)
        pieces = " ".join(random.choice("PDQ") + square_name(cell, 4) for cell in cells)
        position = set_up(pieces, (random.randint(0, 3), 2), quiet_turns=random.choice([0, 25]))
        if forced_result(position, 3) == 1:
            move, value = best(position, 4)
            assert value > DECIDED
            assert forced_result(after(position, move), 4) == -1
            wins += 1
    assert wins >= 10


@pytest.mark.parametrize(("scores", "crosses"), [((3, 3), True), ((3, 4), False)])
def test_its_last_piece_crosses_only_to_win(scores, crosses):
    position = set_up("Da4 Pd8 Pc8", scores)
    assert bool(after(position, best(position, 3)[0]).outcome) == crosses


def test_it_takes_a_win_unless_that_is_not_a_choice():
    position = set_up("Da4 Pd8 Pc8", scores=(3, 3))
    moves = position.legal_moves()
    others = [move for move in moves if not after(position, move).outcome]
    assert hard_move(position, moves, Random(0)) not in others
    assert hard_move(position, others, Random(0)) in others


def test_when_behind_it_captures_rather_than_lose_by_deadlock():
    position = set_up("Qa4 Pd1 Pa7 Qb8 Qd8", scores=(0, 4), quiet_turns=26)
    assert best(position, 3)[0] == "a4a7"


def test_it_knows_that_a_crossing_cannot_be_undone():
    position = set_up("Da4 Pd1 Qa5 Pd8", scores=(0, 2))
    assert best(position, 2)[0] == "a4a5"
    assert best(play(position, "a4a5"), 2)[0] != "a5a4"


def test_its_tables_are_bounded(monkeypatch):
    monkeypatch.setattr(search, "MAX_TABLE_ENTRIES", 50)
    position, searcher = MartianPosition(2), Search(fitted(), lambda: False)
    assert searcher.best(position, position.legal_moves(), 6)[0] in position.legal_moves()
    assert max(len(searcher._zones), len(searcher._transpositions)) < 500


@pytest.mark.parametrize("seat", [0, 1])
def test_with_no_time_it_still_beats_the_medium_bot(seat):
    wins = 0
    for seed in range(4):
        position, random = MartianPosition(2), Random(seed)
        while not position.outcome:
            moves = position.legal_moves()
            if position.turn == seat:
                position.play(hard_move(position, moves, random))
            else:
                position.play(
                    choose_move(MartianChess(), position, moves, Level.MEDIUM, random, bool)
                )
        wins += position.outcome.winners == (seat,)
    assert wins >= 3


def test_importing_the_game_does_not_load_it():
    program = "import sys, gamehub.games.martian as game; sys.exit(hasattr(game, 'hard_bot'))"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
