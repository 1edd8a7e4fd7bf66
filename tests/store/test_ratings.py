import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamehub.lobby import Reason, Result, Skill, Standing, Verdict, rate
from gamehub.store.games import ENGINE_LEADERS, LEADERS
from tests.store.samples import DRAW, FIRST_WINS, SECOND_WINS, play, query

skills = st.builds(Skill, st.floats(0, 60), st.floats(0.5, 8.4))


def ratings(result, seats):
    return [skill.rating for skill in rate([Skill()] * seats, result)]


def test_newcomers_start_at_1500():
    assert Skill().rating == 1500
    assert ratings(FIRST_WINS, 2) == [1579, 1421]
    assert ratings(DRAW, 2) == [1500, 1500]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(skills, skills)
def test_a_win_never_costs_and_a_loss_never_pays(winner, loser):
    won, lost = rate([winner, loser], FIRST_WINS)
    assert won.rating >= winner.rating
    assert lost.rating <= loser.rating


def test_a_draw_brings_ratings_closer():
    strong, weak = rate([Skill(mu=35), Skill(mu=20)], DRAW)
    assert 20 < weak.mu < strong.mu < 35


def test_four_players_are_rated_by_place():
    a, b, c, d = ratings(Result(Verdict.WON, "points", (2,), (5, 1, 9, 7)), 4)
    assert c > d > a > b


def test_a_shared_place_is_rated_alike():
    a, b, c, d = ratings(Result(Verdict.WON, "points", (0, 3), (9, 1, 4, 9)), 4)
    assert a == d > c > b


def test_leaving_ranks_below_any_score():
    *stayed, left = ratings(Result(Verdict.WON, Reason.FORFEIT, (0,), (3, 0, 1, 9), 3), 4)
    assert left < min(stayed)


@pytest.mark.parametrize(
    "result",
    [
        Result(Verdict.WON, "points", (0,), (5, 1, 2, 9), dropouts=(3,)),
        Result(Verdict.WON, "points", (3,), (5, 1, 2, 9), dropouts=(3,)),
        Result(Verdict.DRAWN, "deadlock", dropouts=(3,)),
    ],
)
def test_a_dropout_comes_last_and_forfeits_whatever_the_verdict(store, result):
    accounts = [store.create_account(name, "hash") for name in ("Ada", "Bob", "Cy", "Di")]
    play(store, *accounts, result=result)
    store.commit()
    *stayed, left = store.leaders("chess", 9)
    assert (left.name, left.wins, left.losses, left.ties, left.forfeits) == ("Di", 0, 1, 0, 1)
    assert left.rating < min(standing.rating for standing in stayed)
    assert not any(standing.forfeits for standing in stayed)


@pytest.mark.parametrize("winners", [(0,), (0, 2)])
def test_a_dropout_gains_nothing_from_a_partners_win(winners):
    result = Result(Verdict.WON, "tricks", winners, dropouts=(2,))
    partner, one, dropout, other = rate([Skill()] * 4, result, ((0, 2), (1, 3)))
    assert partner.rating > 1500 > dropout.rating == one.rating == other.rating


def test_outlasting_a_stronger_dropout_gains_nothing():
    result = Result(Verdict.WON, "points", (0,), dropouts=(3, 2))
    assert rate([Skill(60), Skill(60), Skill(10), Skill(60)], result)[2].mu <= 10


def test_the_leaders_are_read_from_their_index_unsorted(store):
    plan = str(query(store.path, f"EXPLAIN QUERY PLAN {LEADERS}", "chess", 10))
    assert "INDEX leaders" in plan
    assert "B-TREE" not in plan


def test_the_engines_are_found_without_reading_the_people(store):
    plan = query(store.path, f"EXPLAIN QUERY PLAN {ENGINE_LEADERS}", "chess", 10)
    assert "INDEX engines" in str(plan[0])
    assert "account=?" in str(plan[1])


def test_each_result_is_counted_for_what_it_is(store, ada, bob):
    for result in (
        FIRST_WINS,
        SECOND_WINS,
        Result(Verdict.WON, Reason.FORFEIT, (0,), at_fault=1),
        Result(Verdict.WON, Reason.RESIGNATION, (0,), at_fault=1),
        Result(Verdict.DRAWN, Reason.TIME, at_fault=1),
    ):
        play(store, ada, bob, result=result)
    store.commit()
    counts = [(s.name, s.wins, s.losses, s.ties, s.forfeits) for s in store.leaders("chess", 9)]
    assert counts == [("Ada", 3, 1, 1, 0), ("Bob", 1, 3, 1, 1)]


def test_games_in_one_commit_build_on_each_other(store, ada, bob):
    play(store, ada, bob)
    play(store, ada, bob)
    store.commit()
    expected, _ = rate(rate([Skill(), Skill()], FIRST_WINS), FIRST_WINS, weights={(0, 1): 0.6})
    assert store.standings(ada.id) == [
        Standing("Ada", "chess", expected.rating, 2, 0, 0, 0, provisional=True)
    ]


def test_each_kind_of_game_has_its_own_table(store, ada, bob):
    play(store, ada, bob)
    play(store, bob, ada, game="reversi")
    store.commit()
    assert [(s.game, s.rating) for s in store.standings(ada.id)] == [
        ("chess", 1579),
        ("reversi", 1421),
    ]
    assert [s.name for s in store.leaders("reversi", 1)] == ["Bob"]


@pytest.mark.parametrize(
    "kind",
    [
        {"rated": False},
        {"result": Result(Verdict.VOID, Reason.FORFEIT, at_fault=1)},
        {"result": Result(Verdict.UNFINISHED, Reason.NOT_RESUMED)},
    ],
)
def test_only_rated_and_decided_games_count(store, ada, bob, kind):
    game = play(store, ada, bob, **kind)
    store.commit()
    assert store.leaders("chess", 9) == []
    assert store.history(ada.id, None, 9, False) == [game]


def test_a_game_finished_twice_is_rated_once(store, ada, bob):
    game = play(store, ada, bob)
    store.commit()
    store.finish_game(game)
    store.commit()
    assert store.standings(ada.id) == [Standing("Ada", "chess", 1579, 1, 0, 0, 0, provisional=True)]


def test_deleting_an_account_in_mid_game_does_not_rob_the_winner(store, ada, bob):
    play(store, ada, bob)
    store.delete_account(bob.id)
    namesake = store.create_account("Bob", "hash")
    store.commit()
    assert store.leaders("chess", 9) == [
        Standing("Ada", "chess", 1579, 1, 0, 0, 0, provisional=True)
    ]
    assert store.history(namesake.id, None, 9, True) == store.history(bob.id, None, 9, True) == []
