import pytest

from tests.support.lobby import TERMINAL, guest


@pytest.mark.parametrize("pick", [0, 1])
@pytest.mark.parametrize("line", ["/play chess 5+3", "/new chess 5+3 seat=any"])
def test_any_side_is_drawn(hub, ada, bea, line, pick):
    hub.sides.pick = pick
    ada.say(line)
    bea.say("/play chess 5+3")
    assert ada.table.match.names.index("ada") == pick


@pytest.mark.parametrize("pick", [0, 1])
@pytest.mark.parametrize("seat", [0, 1])
def test_one_who_takes_any_side_makes_way_for_one_who_chooses(hub, ada, bea, pick, seat):
    hub.sides.pick = pick
    ada.say("/play chess")
    bea.say(f"/play chess seat={seat + 1}")
    assert ada.table.match.names.index("bea") == seat


def test_a_client_that_has_been_told_its_side_keeps_it(hub, bea):
    ada = guest(hub, "ada", capabilities=TERMINAL)
    ada.say("/play chess")
    bea.say("/play chess seat=1")
    assert (ada.at, bea.at) == (1, 2)


@pytest.mark.parametrize(("first", "second"), [("casual", ""), ("", "casual")])
def test_casual_makes_no_difference_with_a_guest(ada, cy, first, second):
    cy.say(f"/play chess {first}")
    ada.say(f"/play chess {second}")
    assert (ada.at, ada.table.match.record.rated) == (cy.at, False)


def test_asking_again_keeps_one_s_table_and_other_terms_replace_it(hub, ada):
    for line, numbers in ("5+3", [1]), ("5+3", [1]), ("3+0", [2]):
        ada.say(f"/play chess {line}")
        assert [table.number for table in hub.lobby.tables] == numbers


def test_nobody_is_paired_with_one_whom_they_ignore(ada, bea):
    ada.say("/ignore bea")
    ada.say("/play chess")
    bea.say("/play chess")
    assert ada.at != bea.at
