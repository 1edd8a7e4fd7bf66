"""Repeats against one opponent prove little, and honest play still finds its level."""

from itertools import combinations
from random import Random
from statistics import correlation, fmean

import pytest

from gamehub.lobby import RIVALRY_LIFETIME, Reason, Result, Rivalry, Skill, Verdict, rate
from tests.store.samples import FIRST_WINS, SECOND_WINS, establish, play, query

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 7 * 86400
RESIGNED = Result(Verdict.WON, Reason.RESIGNATION, (0,), at_fault=1)


def standing(store, account):
    store.commit()
    return store.standings(account.id)[0]


def by_elo(random, lead):
    return FIRST_WINS if random.random() < 1 / (1 + 10 ** (-lead / 400)) else SECOND_WINS


@pytest.mark.parametrize("gap", [0, MINUTE, HOUR])
def test_thirty_resignations_gain_little(store, ada, bob, gap):
    for n in range(30):
        seats, result = ((bob, ada), SECOND_WINS) if n % 2 else ((ada, bob), RESIGNED)
        play(store, *seats, result=result, ended=1e9 + n * gap)
    farmed = standing(store, ada)
    assert 1579 < farmed.rating < 1700
    assert (farmed.wins, farmed.provisional) == (30, True)


def test_a_resignation_a_day_for_a_month_earns_no_place(store, ada, bob):
    for n in range(30):
        play(store, ada, bob, result=RESIGNED, ended=1e9 + n * DAY)
    assert standing(store, ada).provisional


def test_an_established_rating_ranks_above_a_higher_provisional_one(store, ada, bob):
    for _ in range(30):
        play(store, ada, bob, result=RESIGNED)
    establish(store, "Cy", "Di")
    board = store.leaders("chess", 9)
    assert [(s.name, s.provisional) for s in board] == [
        ("Cy", False),
        ("Di", False),
        ("Ada", True),
        ("Bob", True),
    ]
    assert board[2].rating > board[0].rating


def test_of_two_established_ratings_the_surer_can_rank_higher(store, ada, bob):
    play(store, ada, bob)
    store.commit()
    query(store.path, f"UPDATE standings SET mu = 31, sigma = 6 WHERE account = {ada.id}")
    query(store.path, f"UPDATE standings SET mu = 30, sigma = 3 WHERE account = {bob.id}")
    assert [s.name for s in store.leaders("chess", 9)] == ["Bob", "Ada"]


def test_a_new_opponent_or_another_game_counts_in_full(store, ada, bob):
    for _ in range(30):
        play(store, ada, bob)
    before = standing(store, ada).rating
    play(store, ada, store.create_account("Cy", "hash"))
    play(store, ada, bob, game="reversi")
    store.commit()
    chess, reversi = store.standings(ada.id)
    assert (chess.rating > before + 50, reversi.rating) == (True, 1579)


def test_one_new_face_does_not_renew_the_rest_of_a_table(store, ada, bob):
    cy, di, eve = (store.create_account(name, "hash") for name in ("Cy", "Di", "Eve"))
    for _ in range(30):
        play(store, ada, bob, cy, di)
    before = standing(store, ada).rating
    play(store, ada, bob, cy, eve)
    assert 0 < standing(store, ada).rating - before < 1500 - standing(store, eve).rating


def test_a_clock_set_back_does_no_harm():
    _, rivalry = Rivalry().play(1e9)
    assert rivalry.play(0)[0] == rivalry.play(1e9)[0]


def test_old_rivalries_are_forgotten(store, ada, bob):
    play(store, ada, bob, ended=1e9)
    play(store, ada, bob, game="reversi", ended=1e9 + RIVALRY_LIFETIME + 1)
    store.commit()
    assert query(store.path, "SELECT game FROM rivalries") == [("reversi",)]


@pytest.mark.parametrize("games_a_night", [1, 5])
def test_weekly_regulars_get_the_ratings_that_full_weight_would_give(store, games_a_night):
    random, leads, full_leads = Random(1), [], []
    for pair in range(30):
        strong, weak = (store.create_account(f"{name}{'x' * pair}", "") for name in "ab")
        full = [Skill(), Skill()]
        for week in range(52):
            for n in range(games_a_night):
                result = by_elo(random, 200)
                play(store, strong, weak, result=result, ended=1e9 + week * WEEK + n * 20 * MINUTE)
                full = rate(full, result)
        one, other = standing(store, strong), standing(store, weak)
        assert not one.provisional
        leads.append(one.rating - other.rating)
        full_leads.append(full[0].rating - full[1].rating)
    assert min(leads) > 0
    assert fmean(leads) == pytest.approx(fmean(full_leads), abs=40)


def test_a_club_converges_on_its_true_strengths(store):
    random = Random(2)
    true = {store.create_account("p" + "x" * n, ""): 1150 + 50 * n for n in range(15)}
    pairs, full = list(combinations(true, 2)), dict.fromkeys(true, Skill())
    for week in range(26):
        for one, other in random.choices(pairs, k=15):
            for _ in range(random.randint(1, 3)):
                result = by_elo(random, true[one] - true[other])
                play(store, one, other, result=result, ended=1e9 + week * WEEK)
                full[one], full[other] = rate([full[one], full[other]], result)
    found = {account: standing(store, account) for account in true}
    assert not any(each.provisional for each in found.values())
    assert correlation([each.rating for each in found.values()], list(true.values())) > 0.95
    assert fmean(abs(found[account].rating - full[account].rating) for account in true) < 40
