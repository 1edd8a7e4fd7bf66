"""The worked examples are from IA Mario Held's "Exercises in Tie-Breaking" (FIDE, 2024).

They are as Gacrux's tests quote them, with its answers for the rules of 2026 where those differ.
"""

from decimal import Decimal

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from gamehub.tournaments.pairing import (
    Bye,
    Cell,
    SwissRules,
    System,
    TieBreak,
    pair_swiss,
    standings,
    write_trf,
)
from gamehub.tournaments.pairing.cells import cells_by_entrant
from gamehub.tournaments.pairing.tie_breaks import direct_encounter
from tests.support.crosstables import crosstable
from tests.support.swiss import Simulation

HELD_SWISS = crosstable(
    16,
    "1>9 10<2 3=11 12<4 5<13 14>6 7>15 16=8",
    "13=1 2>7 6<3 15>5 8>14 9<10 11<16 4H 12U",
    "1=2 3>8 4>13 5>11 16>7 10<15 12+-14 6U 9H",
    "15<1 2>16 4=3 7=5 6>10 8>13 11+-9",
    "1=4 3=2 5>10 8<6 11>7 13<14 16>15 9U",
)
HELD_ROUND_ROBIN = crosstable(
    6,
    "1=5 2>6 3>4",
    "1>2 6<3 5>4",
    "3<1 2>5 4=6",
    "1<4 2=3 5-+6",
    "6<1 4<2 3>5",
    system=System.ROUND_ROBIN,
)


def values(table, tie_break):
    return {row.entrant.id: row.tie_breaks[tie_break] for row in standings(table)}


def places(table):
    return [(row.place, row.entrant.id) for row in standings(table)]


def test_buchholz_is_as_in_helds_exercises_1_to_4():
    published = {1: 12.5, 2: 13, 3: 15.5, 4: 15, 5: 8.5, 8: 13.5, 11: 13.5, 16: 12.5}
    capped_since_2026 = {4: 14, 11: 12.5}
    assert values(HELD_SWISS, TieBreak.BUCHHOLZ).items() >= (published | capped_since_2026).items()


def test_sonneborn_berger_is_as_in_helds_exercise_12():
    published = [
        8,
        9.5,
        10.5,
        9.75,
        4.25,
        6.5,
        3.25,
        5.25,
        2.25,
        1.5,
        5.75,
        4,
        4.25,
        4.5,
        3.5,
        7.25,
    ]
    expected = dict(enumerate(published, 1)) | {4: 9.25, 6: 6, 11: 4.75}
    assert values(HELD_SWISS, TieBreak.SONNEBORN_BERGER) == expected


def test_a_round_robin_is_ranked_as_in_helds_exercises_14_and_26():
    published = [9.25, 6.25, 6.25, 4.25, 3.25, 2.25]
    assert values(HELD_ROUND_ROBIN, TieBreak.SONNEBORN_BERGER) == dict(enumerate(published, 1))
    assert places(HELD_ROUND_ROBIN) == [(1, 1), (2, 2), (2, 3), (4, 6), (5, 5), (6, 4)]


@pytest.mark.parametrize("tied", [[1, 3, 4, 16], [5, 8, 11]])
def test_direct_encounter_decides_nothing_in_helds_exercises_23_and_24(tied):
    [group] = direct_encounter(tied, cells_by_entrant(HELD_SWISS), System.SWISS)
    assert sorted(group) == tied


def test_one_who_beat_all_the_others_is_ahead_though_they_have_not_met():
    rows = cells_by_entrant(crosstable(3, "3>1", "2<3"))
    assert direct_encounter([1, 2, 3], rows, System.SWISS) == [[3], [1, 2]]


def test_a_forfeit_is_no_encounter_in_a_swiss():
    rows = cells_by_entrant(crosstable(2, "1-+2"))
    assert direct_encounter([1, 2], rows, System.SWISS) == [[1, 2]]


@pytest.mark.parametrize("seed", range(40))
def test_gacrux_gives_the_same_tie_breaks_and_places(seed):
    event = Simulation(seed, players=20, rounds=3 + seed % 3, trouble=0.08)
    for _ in range(event.table.total_rounds):
        byes = event.before_round()
        event.play(pair_swiss(event.table, byes, SwissRules.MONRAD))
    reader = trf2json()
    reader.parse_file(write_trf(event.table), False)
    tournament = reader.get_tournament(1)
    params = {"tiebreak": ["PTS", "BH/V2", "SB/V2", "DE"], "check": False, "unrated": None}
    params |= {"pre_determined": False, "swiss": False}
    theirs = tiebreak(tournament, -1, params).compute_tiebreaks(tournament, params)
    ours = {row.entrant: row for row in standings(event.table)}
    for entrant, expected in zip(event.table.seeded(), theirs["competitors"], strict=True):
        row = ours[entrant]
        figures = [row.points, *row.tie_breaks.values()][:3]
        assert list(map(Decimal, figures)) == expected["tiebreakScore"][:3]
        assert row.place == expected["rank"]


def test_a_game_in_play_counts_for_nothing_yet():
    rows = standings(crosstable(5, "1?3 4>2 5U"))
    assert [(row.entrant.id, row.points) for row in rows[:2]] == [(5, 1), (4, 1)]
    [first] = [row for row in rows if row.entrant.id == 1]
    assert first.cells == (Cell(None, 3, white=True),)
    assert not any(first.tie_breaks.values())


def test_a_late_entrant_has_zero_point_byes():
    [late] = [row for row in standings(crosstable(3, "1>2", "3>1 2U")) if row.entrant.id == 3]
    assert late.cells == (Cell(0, bye=Bye.ZERO), Cell(1, 1, white=True, played=True))


def test_before_the_first_round_all_share_first_place():
    assert places(crosstable(3)) == [(1, 1), (1, 2), (1, 3)]
    assert places(crosstable(0)) == []
