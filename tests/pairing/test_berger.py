from collections import Counter
from itertools import permutations

import pytest
from msgspec.structs import replace

from gamehub.tournaments.pairing import (
    Bye,
    Outcome,
    System,
    pair_round_robin,
    round_robin_rounds,
)
from tests.support.crosstables import crosstable

# The Berger tables of FIDE's handbook.
PUBLISHED = {
    4: "1-4 2-3, 4-3 1-2, 2-4 3-1",
    6: "1-6 2-5 3-4, 6-4 5-3 1-2, 2-6 3-1 4-5, 6-5 1-4 2-3, 3-6 4-2 5-1",
    8: """1-8 2-7 3-6 4-5, 8-5 6-4 7-3 1-2, 2-8 3-1 4-7 5-6, 8-6 7-5 1-4 2-3,
        3-8 4-2 5-1 6-7, 8-7 1-6 2-5 3-4, 4-8 5-3 6-2 7-1""",
    10: """1-10 2-9 3-8 4-7 5-6, 10-6 7-5 8-4 9-3 1-2, 2-10 3-1 4-9 5-8 6-7,
        10-7 8-6 9-5 1-4 2-3, 3-10 4-2 5-1 6-9 7-8, 10-8 9-7 1-6 2-5 3-4,
        4-10 5-3 6-2 7-1 8-9, 10-9 1-8 2-7 3-6 4-5, 5-10 6-4 7-3 8-2 9-1""",
    12: """1-12 2-11 3-10 4-9 5-8 6-7, 12-7 8-6 9-5 10-4 11-3 1-2, 2-12 3-1 4-11 5-10 6-9 7-8,
        12-8 9-7 10-6 11-5 1-4 2-3, 3-12 4-2 5-1 6-11 7-10 8-9, 12-9 10-8 11-7 1-6 2-5 3-4,
        4-12 5-3 6-2 7-1 8-11 9-10, 12-10 11-9 1-8 2-7 3-6 4-5, 5-12 6-4 7-3 8-2 9-1 10-11,
        12-11 1-10 2-9 3-8 4-7 5-6, 6-12 7-5 8-4 9-3 10-2 11-1""",
}


def schedule(players, cycles=1):
    total = cycles * round_robin_rounds(players)
    table = crosstable(players, system=System.ROUND_ROBIN, total=total)
    for _ in range(total):
        table = replace(table, rounds=(*table.rounds, pair_round_robin(table)))
    return table


def all_games(players, cycles):
    return [game for round_ in schedule(players, cycles).rounds for game in round_.pairings]


@pytest.mark.parametrize("players", range(3, 13))
def test_the_rounds_are_those_that_fide_publishes(players):
    published = PUBLISHED[players + players % 2].split(",")
    for round_, line in zip(schedule(players).rounds, published, strict=True):
        boards = [tuple(map(int, board.split("-"))) for board in line.split()]
        games = [(game.white, game.black) for game in round_.pairings]
        assert games == [board for board in boards if max(board) <= players]
        assert round_.byes == {min(board): Bye.ZERO for board in boards if max(board) > players}


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 9, 14, 50])
@pytest.mark.parametrize("cycles", [2, 4])
def test_cycles_give_everyone_each_colour_against_everyone(players, cycles):
    games = Counter((game.white, game.black) for game in all_games(players, cycles))
    assert games == dict.fromkeys(permutations(range(1, players + 1), 2), cycles // 2)


@pytest.mark.parametrize("players", [2, 3, 5, 6, 7, 8, 9, 14])
@pytest.mark.parametrize("cycles", [1, 2, 3])
def test_nobody_has_one_colour_three_times_running(players, cycles):
    games = all_games(players, cycles)
    for n in range(1, players + 1):
        colours = "".join("wb"[g.black == n] for g in games if n in (g.white, g.black))
        assert "www" not in colours
        assert "bbb" not in colours


def test_those_who_have_withdrawn_forfeit():
    table = crosstable(6, system=System.ROUND_ROBIN, total=5)
    entrants = tuple(replace(e, withdrawn=e.id not in (2, 6)) for e in table.entrants)
    assert [
        game.outcome for game in pair_round_robin(replace(table, entrants=entrants)).pairings
    ] == [
        Outcome.BLACK_WINS_BY_FORFEIT,
        Outcome.WHITE_WINS_BY_FORFEIT,
        Outcome.DOUBLE_FORFEIT,
    ]
