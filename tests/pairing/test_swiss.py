import pytest
from msgspec.structs import replace

from gamehub.tournaments.pairing import Bye, NoLegalPairing, Outcome, SwissRules, pair_swiss
from gamehub.tournaments.pairing.cells import cells_by_entrant
from tests.support.crosstables import crosstable, round_of
from tests.support.swiss import Simulation

every_system = pytest.mark.parametrize("rules", SwissRules)

PLAYED = ["1>5 6=2 3=7 8>4 9U", "9<1 2=8 7<6 4+-3 5U", "1=8 6>9 4=2 5>3 7U", "6--1 8<5 2<7 9=4 3U"]


def check_rules(table):
    for cells in cells_by_entrant(table).values():
        played = [cell for cell in cells if cell.played]
        assert len({cell.opponent for cell in played}) == len(played)
        colours = "".join("bw"[cell.white] for cell in played)
        assert "www" not in colours
        assert "bbb" not in colours
        assert abs(colours.count("w") - colours.count("b")) <= 2
        free_points = [cell for cell in cells if cell.points == 1 and not cell.played]
        assert not any(cell.bye for cell in free_points[1:])


def test_the_top_half_meets_the_bottom_half_first():
    assert pair_swiss(crosstable(8), {2: Bye.HALF}) == round_of("1?5 6?3 4?7 8U 2H")


@pytest.mark.parametrize(
    ("rounds", "expected"),
    [
        (PLAYED[:1], "9?1 2?8 7?6 4?3 5U"),
        (PLAYED[:2], "1?8 6?9 4?2 5?3 7U"),
        (PLAYED[:3], "6?1 8?5 2?7 9?4 3U"),
        (PLAYED[:4], "5?6 7?1 4?3 8?9 2U"),
    ],
)
def test_rounds_are_as_bbppairings_gives_them(rounds, expected):
    assert pair_swiss(crosstable(9, *rounds, total=5), {}) == round_of(expected)


@every_system
@pytest.mark.parametrize("seed", range(5))
def test_everyone_present_is_paired_within_the_rules(rules, seed):
    event = Simulation(seed, players=24, rounds=7)
    for _ in range(6):  # The last round may bend the colours for the leaders.
        byes = event.before_round()
        round_ = pair_swiss(event.table, byes, rules)
        named = [*round_.byes, *(n for game in round_.pairings for n in (game.white, game.black))]
        assert sorted(named) == [e.id for e in event.table.entrants if not e.withdrawn]
        assert round_.byes.items() >= byes.items()
        assert len(round_.byes) - len(byes) <= 1
        event.play(round_)
    check_rules(event.table)


@pytest.mark.parametrize("outcome", [Outcome.WHITE_WINS, Outcome.DRAW])
def test_monrad_pairs_the_fields_that_are_slowest_for_the_dutch_system(outcome):
    event = Simulation(0, players=501, rounds=9, trouble=0)
    event.outcome = lambda game: outcome
    for _ in range(9):
        event.play(pair_swiss(event.table, {}, SwissRules.MONRAD))
    assert {len(round_.pairings) for round_ in event.table.rounds} == {250}
    check_rules(event.table)


@every_system
def test_those_whose_game_was_forfeited_may_be_paired_again(rules):
    expected = replace(round_of("1?2"), by_monrad=rules is SwissRules.MONRAD)
    assert pair_swiss(crosstable(2, "1--2"), {}, rules) == expected


@every_system
@pytest.mark.parametrize(
    "table",
    [
        crosstable(0),
        crosstable(1),
        crosstable(2, "1>2"),
        crosstable(3, "1>2 3U", "3>1 2U", "2>3 1U"),
        # Each has met all of the other three, which leaves two triangles.
        crosstable(6, "1=4 2=5 3=6", "5=1 6=2 4=3", "1=6 2=4 3=5"),
    ],
)
def test_it_says_when_there_is_no_legal_pairing(table, rules):
    with pytest.raises(NoLegalPairing):
        pair_swiss(table, {}, rules)


def test_a_name_cannot_disturb_the_pairing():
    table = crosstable(4, "1>3 4<2")
    entrants = tuple(replace(e, name="李\r\nXXR 1" * 9) for e in table.entrants)
    assert pair_swiss(replace(table, entrants=entrants), {}) == pair_swiss(table, {})
