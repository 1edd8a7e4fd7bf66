import pytest

from gamehub.lobby import Cause, Moved, Reason, Result, TakenBack, Topic, Verdict
from tests.support.games import FOOLS_MATE
from tests.support.lobby import TERMINAL, guest, play, start
from tests.support.relay import NamedClient


def left(member):
    return [member.table.match.clocks.left(seat) for seat in (0, 1)]


def test_resigning_loses(cy, dee):
    start(cy, dee)
    dee.say("/resign")
    assert cy.result() == Result(Verdict.WON, Reason.RESIGNATION, (0,), at_fault=1)


def test_the_first_move_is_free_and_then_the_clock_runs(hub, cy, dee):
    start(cy, dee, "1+2", moves=[])
    for mover, move in [(cy, "e2e4"), (dee, "e7e5"), (cy, "g1f3")]:
        hub.advance(20)
        mover.move(move)
    hub.advance(59.9)
    assert left(cy) == pytest.approx([42, 0.1])
    hub.advance(0.2)
    assert cy.result() == Result(Verdict.WON, Reason.TIME, (0,), at_fault=1)


def test_a_move_that_beats_a_late_timer_does_not_beat_the_clock(hub, cy, dee):
    start(cy, dee, "1+0")
    hub.advance(59.99)
    hub.clock.rightNow += 0.02
    assert cy.refused("g1f3") is Cause.NOT_IN_PLAY
    assert (dee.result().winners, len(dee.take(Moved))) == ((1,), 2)


def test_a_bot_stops_thinking_when_its_game_ends(hub):
    ada = NamedClient.enter(hub, "ada")
    ada.link.send(b"/play chess\n/bot easy\ne2e4\n/resign\n")
    ada.line("ended")
    assert len(hub.bots.turns) == 1
    hub.advance(5)
    assert hub.lobby.matches.moves_made == 1


@pytest.mark.parametrize(
    ("result", "ranks"),
    [
        (Result(Verdict.WON, "points", (2,), (5, 3, 9, 3)), [1, 2, 0, 2]),
        (Result(Verdict.WON, "last move", (1,), (9, 9, 1, 0)), [1, 0, 2, 3]),
        (Result(Verdict.WON, "forfeit", (0,), (5, 3, 9, 1), at_fault=2), [0, 1, 3, 2]),
        (Result(Verdict.DRAWN, "agreement", (), (5, 3, 9, 1)), [0, 0, 0, 0]),
    ],
)
def test_ranks(result, ranks):
    assert result.ranks(4) == ranks


def test_two_tabs_that_move_in_one_tick_make_one_move(hub, cy, dee):
    tab = cy.again()
    start(cy, dee)
    hub.lobby.move(cy.session, "g1f3")
    assert tab.refused("d2d4") is Cause.NOT_YOUR_TURN
    assert dee.table.match.moves[2:] == ["g1f3"]


def test_a_resignation_waits_behind_the_move_that_mates(hub, cy, dee):
    start(cy, dee, moves=FOOLS_MATE[:3])
    hub.lobby.move(dee.session, FOOLS_MATE[3])
    dee.say("/resign")
    assert cy.result() == Result(Verdict.WON, "checkmate", (1,))


def test_a_move_that_cannot_be_stored_is_held_and_costs_no_time(hub, cy, dee):
    start(cy, dee, "5+0")
    dee.take(Moved)
    hub.store.broken = True
    cy.move("g1f3")
    hub.advance(1000)
    dee.say("still here")
    assert (cy.heard, dee.take(Moved)) == ([("dee", "still here")], [])
    assert Topic.STORAGE in dee.topics()
    assert cy.refused("d2d4") is Cause.STORAGE
    hub.store.broken = False
    hub.advance(1)
    assert left(cy) == pytest.approx([300, 300], abs=1)
    dee.move("b8c6")


def test_a_result_is_stored_before_it_is_shown(hub, cy, dee):
    start(cy, dee)
    hub.store.broken = True
    dee.say("/resign")
    hub.advance(10)
    assert (cy.result(), cy.refused("g1f3")) == (None, Cause.NOT_IN_PLAY)
    hub.store.broken = False
    hub.advance(1)
    assert cy.result() == hub.store.finished_game(1).result


def test_a_takeback_needs_both_and_outlasts_a_restart(hub, cy, dee):
    start(cy, dee, "5+0")
    hub.advance(10)
    play(cy, dee, ["g1f3", "b8c6"])
    cy.say("/takeback")
    assert len(cy.table.match.moves) == 4
    dee.say("/takeback")
    assert (len(dee.take(TakenBack)), left(cy)) == (1, [300, 300])
    cy.move("d2d4")
    hub.restart()
    assert cy.again().table.match.moves == ["e2e4", "e7e5", "d2d4"]


def test_a_bot_agrees_to_a_takeback_even_while_it_thinks(hub, cy):
    cy.say("/new chess")
    cy.say("/bot")
    cy.move("e2e4")
    cy.say("/takeback")
    hub.advance(1)
    assert (cy.table.match.moves, cy.refused("/takeback")) == ([], Cause.NOT_ALLOWED)


def test_a_rated_game_has_no_takebacks_and_a_casual_one_is_unrated(hub, ada, bea):
    start(ada, bea)
    assert ada.refused("/takeback") is Cause.NOT_ALLOWED
    ada.say("/resign")
    start(ada, bea, "casual")
    ada.say("/takeback")
    ada.say("/resign")
    assert [standing.losses for standing in hub.store.standings(1)] == [1]


def test_a_client_that_cannot_show_a_takeback_is_never_sent_one(hub, cy, dee):
    watcher = guest(hub, "watcher", capabilities=TERMINAL)
    watcher.say(f"/watch {start(cy, dee)}")
    terminal = dee.again(capabilities=TERMINAL)
    assert cy.refused("/takeback") is Cause.CANNOT_FOLLOW
    terminal.quit()
    for member in (cy, dee):
        member.say("/takeback")
    assert (watcher.at, watcher.take(TakenBack), cy.table.match.moves) == (None, [], [])
