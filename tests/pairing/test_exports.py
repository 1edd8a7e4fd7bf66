import csv
from datetime import date

import pytest
from msgspec.structs import replace

from gamehub.tournaments.pairing import Arena, Entrant, standings, standings_csv, write_trf
from tests.support.crosstables import crosstable, field, round_of


def read(text):
    return list(csv.reader(text.removeprefix("\ufeff").splitlines()))


def players(trf):
    return [line for line in trf.splitlines() if line.startswith("001")]


def test_the_standings_have_a_column_for_each_tie_break():
    assert read(standings_csv(standings(crosstable(3, "1=2 3U"))))[:3] == [
        [
            "place",
            "name",
            "rating",
            "games",
            "points",
            "buchholz",
            "sonneborn_berger",
            "direct_encounter",
        ],
        ["1", "player3", "2997", "0", "1", "0.5", "0.5", "0"],
        ["2", "player1", "2999", "1", "0.5", "0.5", "0.25", "0"],
    ]
    arena = Arena(field(2), round_of("1>2").pairings)
    assert [row[-1] for row in read(standings_csv(arena.standings()))] == [
        "performance",
        "3498",
        "2499",
    ]


@pytest.mark.parametrize("name", ["=1+1", "-ada-", "@ada", '+"a,b"'])
def test_a_name_is_no_formula(name):
    assert read(standings_csv(Arena([Entrant(1, name)]).standings()))[1][1] == f"'{name}"


def test_a_report_has_each_field_in_its_columns():
    table = crosstable(5, "1>2 3+-4 5U", "5=1 2--3 4H", "2<1", "1?3")
    trf = write_trf(table, name="Club night", started=date(2027, 1, 2))
    assert {"012 Club night", "042 2027/01/02", "062 5", "XXR 9"} <= set(trf.splitlines())
    first = players(trf)[0]
    columns = [(4, 8), (14, 47), (48, 52), (80, 84), (85, 89)]
    assert [first[a:b] for a, b in columns] == ["   1", f"{'player1':33}", "2999", " 2.5", "   1"]
    assert [line[91:] for line in players(trf)] == [
        "   2 w 1     5 b =     2 b 1",
        "   1 b 0     3 w -     1 w 0",
        "   4 w +     2 b -  0000 - Z",
        "   3 b -  0000 - H  0000 - Z",
        "0000 - U     1 w =  0000 - Z",
    ]


def test_no_text_can_add_a_line_or_move_a_column():
    entrants = (Entrant(1, "Zoë\r\n001 李" + "x" * 50, 123456), Entrant(2, "ada"))
    plain = write_trf(crosstable(2, "1>2"), name="night")
    trf = write_trf(replace(crosstable(2, "1>2"), entrants=entrants), name="a\u2028001 b\n001")
    assert trf.isascii()
    assert len(trf.splitlines()) == len(plain.splitlines())
    assert players(trf)[0][14:24] == "Zoe 001 ?x"
    assert [line[52:] for line in players(trf)] == [line[52:] for line in players(plain)]
