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


def opponents(member):
    return None if member.table.match is None else sorted(member.table.match.names)


@pytest.mark.parametrize("line", ["/play chess 5+3", "/new chess 5+3"])
def test_a_host_who_was_away_is_paired_on_coming_back(hub, ada, bea, line):
    ada.say(line)
    ada.drop()
    bea.say("/play chess 5+3")
    assert bea.at == 2
    assert opponents(ada.reload()) == ["ada", "bea"]
    assert ([table.number for table in hub.lobby.tables], bea.at) == ([1], 1)


def test_two_who_were_both_away_are_paired_when_the_last_is_back(ada, bea):
    ada.say("/play chess")
    ada.drop()
    bea.say("/play chess")
    bea.drop()
    ada = ada.reload()
    assert opponents(ada) is None
    assert opponents(bea.reload()) == ["ada", "bea"]


@pytest.mark.parametrize(
    ("shut", "who", "reopen"),
    [
        ("/lock", "ada", "/unlock"),
        ("/invite cy", "cy", "/decline"),
        ("/invite cy", "ada", "/withdraw"),
        ("/ignore bea", "ada", "/ignore bea"),
    ],
)
def test_a_table_that_comes_free_takes_one_who_waits(ada, bea, cy, shut, who, reopen):
    ada.say("/play chess")
    ada.say(shut)
    bea.say("/play chess")
    assert bea.at == 2
    {"ada": ada, "cy": cy}[who].say(reopen)
    assert opponents(bea) == ["ada", "bea"]


def test_a_table_comes_free_when_an_opponent_leaves_before_the_start(hub, ada, bea):
    eve = guest(hub, "eve", needs_ready=True)
    for member in ada, eve, bea:
        member.say("/play chess")
    eve.quit()
    assert opponents(bea) == ["ada", "bea"]


def test_a_table_comes_free_when_its_game_is_annulled(ada, bea, cy):
    for member in ada, cy, bea:
        member.say("/play chess")
    match = ada.table.match
    cy.run(lambda: (match.annul(), cy.lobby.sessions.quit(cy.session)))
    assert opponents(bea) == ["ada", "bea"]


def test_the_earlier_one_moves_if_the_later_one_s_client_cannot(hub, ada):
    ada.say("/play chess")
    ada.drop()
    eve = guest(hub, "eve", capabilities=TERMINAL)
    eve.say("/play chess")
    assert (opponents(ada.reload()), eve.at) == (["ada", "eve"], 2)


def test_one_who_is_moved_keeps_the_side_that_they_chose(ada, bea):
    ada.say("/play chess")
    ada.drop()
    bea.say("/play chess seat=1")
    assert list(ada.reload().table.match.names) == ["bea", "ada"]


@pytest.mark.parametrize(
    "lines",
    [
        ["/new chess"],
        ["/play chess 5+3"],
        ["/play chess", "/lock"],
        ["/play chess", "/invite cy"],
    ],
)
def test_nobody_is_moved_who_has_other_plans(ada, bea, cy, lines):
    ada.say("/play chess")
    ada.drop()
    for line in lines:
        bea.say(line)
    assert (ada.reload().at, bea.at) == (1, 2)


@pytest.mark.parametrize("become", ["/register cyril pw", "/login ada pw"])
def test_what_a_guest_asked_for_outlasts_their_logging_in(hub, ada, bea, cy, become):
    ada.quit()
    cy.say("/play chess")
    cy.say(become)
    bea.say("/play chess seat=1")
    assert bea.at == cy.at
