from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from gamehub.tournaments.pairing import Arena, Outcome, TieBreak
from tests.support.crosstables import field, round_of


def arena_of(players, games=""):
    return Arena(field(players), round_of(games).pairings)


def couples(games):
    return sorted(sorted((game.white, game.black)) for game in games)


@pytest.mark.parametrize(
    ("games", "points", "on_streak"),
    [
        ("1>2 2<1 1=2", [2, 2, 2], False),
        ("1>2 1>2", [2, 2], True),
        ("1>2 1>2 1>2 1>2", [2, 2, 4, 4], True),
        ("1>2 1>2 1<2 1>2 1=2", [2, 2, 0, 2, 1], False),
        ("1+-2 1--2 1?2", [2, 0], False),
    ],
)
def test_games_count_double_after_two_wins(games, points, on_streak):
    arena = arena_of(2, games)
    first = arena.standings()[0]
    assert [cell.points for cell in first.cells] == points
    assert first.points == sum(points)
    arena.record(round_of("1>2").pairings[0])
    assert arena.standings()[0].points - first.points == (4 if on_streak else 2)


def test_performance_breaks_a_tie():
    rows = arena_of(6, "1>4 3>2").standings()
    assert [row.entrant.id for row in rows] == [3, 1, 4, 2, 5, 6]
    assert [row.place for row in rows] == [1, 2, 3, 4, 5, 5]
    assert rows[0].tie_breaks == {TieBreak.PERFORMANCE: 2998 + 500}


def test_players_meet_those_near_them_in_score():
    assert couples(arena_of(4, "1>2 3<4").pair([1, 2, 3, 4], 0)) == [[1, 4], [2, 3]]


def test_two_meet_again_at_once_only_if_there_is_nobody_else():
    arena = arena_of(4, "1>2")
    assert arena.pair([1, 2], playing=2) == []
    assert arena.pair([1, 2], playing=0) == list(round_of("2?1").pairings)
    assert couples(arena.pair([1, 2, 3], playing=0)) == [[1, 3]]


def test_a_pair_is_split_rather_than_leave_two_waiting():
    games = arena_of(6, "1>5 6<2 3=4").pair([1, 2, 3, 4], playing=2)
    assert couples(games) in ([[1, 3], [2, 4]], [[1, 4], [2, 3]])


def test_the_last_to_come_is_the_odd_one_out():
    assert couples(arena_of(3).pair([3, 2, 1], 0)) == [[2, 3]]


def test_one_who_withdraws_keeps_their_score_and_is_not_paired():
    arena = arena_of(3, "1>2")
    arena.enter(replace(field(1)[0], withdrawn=True))
    assert arena.standings()[0].points == 2
    assert couples(arena.pair([1, 2, 3], 0)) == [[2, 3]]


@pytest.mark.parametrize("players", [3, 4, 9, 40])
def test_a_long_arena_has_no_repeats_and_balanced_colours(players):
    random, arena = Random(players), arena_of(players)
    waiting, playing = list(range(1, players + 1)), []
    for _ in range(300):
        for game in arena.pair(waiting, 2 * len(playing)):
            playing.append(game)
            waiting.remove(game.white)
            waiting.remove(game.black)
        for game in random.sample(playing, 1 + len(playing) // 4):
            playing.remove(game)
            arena.record(replace(game, outcome=random.choice([o for o in Outcome if o.played])))
            waiting += [game.white, game.black]
    for row in arena.standings():
        assert len(row.cells) > 50
        assert all(a.opponent != b.opponent for a, b in pairwise(row.cells))
        assert abs(sum(1 if cell.white else -1 for cell in row.cells)) <= 3
