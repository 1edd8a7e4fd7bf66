"""A stall, a restart or a failing disk costs nobody time, and nobody a game."""

import pytest

from gamehub.lobby import DAY, Reason, Result, Topic, Verdict
from tests.support.games import FOOLS_MATE
from tests.support.lobby import start

GRACE, RESUME = 120, 900


def left(hub):
    return [hub.lobby.tables.find(1).match.clocks.left(seat) for seat in (0, 1)]


@pytest.mark.parametrize("timers_first", [True, False])
def test_a_mate_that_was_sent_during_a_stall_counts(hub, logged, ada, bea, timers_first):
    start(ada, bea, "1+0", FOOLS_MATE[:3])
    hub.advance(54)
    hub.stall(8)
    if timers_first:
        hub.settle()
    bea.move(FOOLS_MATE[3])
    assert ada.result() == Result(Verdict.WON, "checkmate", (1,))
    assert [round(event["stall"]) for event in logged if "stall" in event] == [8]


def test_after_a_stall_the_clock_runs_on_to_its_flag(hub, ada, bea):
    start(ada, bea, "1+0")
    hub.advance(50)
    hub.stall(3600)
    hub.advance(9.9)
    assert ada.result() is None
    hub.advance(0.3)
    assert ada.result().reason == Reason.TIME


@pytest.mark.parametrize("wait", ["seat", "claim", "first move"])
def test_no_other_wait_runs_out_in_a_stall(hub, ada, bea, wait):
    start(ada, bea, *(["1+0", []] if wait == "first move" else []))
    if wait == "seat":
        ada.drop()
    if wait == "claim":
        bea.say("/claim")
    hub.stall(10 * GRACE)
    hub.advance(29)
    (ada.again() if wait == "seat" else ada).move("g1f3")
    assert bea.result() is None


def test_a_long_stall_is_not_charged_by_correspondence_either(hub, ada, bea):
    start(ada, bea, "1d")
    hub.stall(2 * DAY)
    hub.settle()
    assert left(hub)[0] == pytest.approx(DAY, abs=60)


@pytest.mark.parametrize(("stop", "slack"), [("restart", 1e-6), ("crash", 2.2)])
def test_a_restart_keeps_what_the_turn_has_cost(hub, ada, bea, stop, slack):
    start(ada, bea, "5+0")
    for spent in (5, 10, 15):
        hub.advance(5)
        getattr(hub, stop)()
        hub.advance(100)
        ada, bea = ada.again(), bea.again()
        assert 300 - spent - 1e-6 <= left(hub)[0] <= 300 - spent + slack * spent / 5
        assert left(hub)[1] == 300


@pytest.mark.parametrize("goes", [lambda m: m.say("/leave"), lambda m: m.log_out()])
def test_leaving_a_restored_game_does_not_erase_it(hub, ada, bea, goes):
    start(ada, bea, "5+0", FOOLS_MATE[:3])
    hub.restart()
    goes(ada.again())
    hub.advance(RESUME - 10)
    bea = bea.again()
    bea.move(FOOLS_MATE[3])
    assert bea.result().winners == (1,)
    assert [standing.losses for standing in hub.store.standings(1)] == [1]


@pytest.mark.parametrize(("terms", "reason"), [("1+0", Reason.TIME), ("", Reason.FORFEIT)])
def test_once_the_other_is_back_the_leavers_time_runs(hub, ada, bea, terms, reason):
    start(ada, bea, terms)
    hub.restart()
    ada.again().say("/leave")
    hub.advance(100)
    bea = bea.again()
    hub.advance(59)
    assert bea.result() is None
    hub.advance(GRACE)
    assert bea.result() == Result(Verdict.WON, reason, (1,), at_fault=0)


def test_the_leaver_of_a_paused_game_can_play_another_or_think_again(hub, ada, bea):
    start(ada, bea)
    hub.restart()
    ada = ada.again()
    for line in ("/leave", "/new chess", "/leave", "/go 1"):
        ada.say(line)
    bea = bea.again()
    hub.advance(10 * GRACE)
    assert bea.result() is None


@pytest.mark.parametrize(
    "goes", [lambda m: m.say("/leave"), lambda m: m.drop(), lambda m: m.quit()]
)
def test_a_mate_that_is_held_for_the_disk_wins_though_its_player_goes(hub, ada, bea, goes):
    start(ada, bea, "1+0", FOOLS_MATE[:3])
    hub.store.broken = True
    bea.move(FOOLS_MATE[3])
    goes(bea)
    hub.advance(2 * RESUME)
    hub.store.broken = False
    hub.advance(1)
    assert ada.result() == Result(Verdict.WON, "checkmate", (1,))


@pytest.mark.parametrize("comes_back", [True, False])
def test_going_from_a_game_that_is_held_for_the_disk_is_no_loss(hub, ada, bea, comes_back):
    start(ada, bea, "1+0")
    hub.store.broken = True
    ada.move("g1f3")
    bea.quit()
    hub.advance(2 * RESUME)
    hub.store.broken = False
    hub.advance(RESUME - 1)
    assert left(hub) == [60, 60]
    if comes_back:
        bea.again().move("b8c6")
    else:
        hub.advance(2)
        assert (ada.result().verdict, hub.store.standings(2)) == (Verdict.UNFINISHED, [])


def disk_fails_for_a_move(hub, member, move, meanwhile=lambda: None):
    hub.store.broken = True
    member.move(move)
    meanwhile()
    hub.store.broken = False
    hub.advance(1.1)


@pytest.mark.parametrize("terms", ["", "1+0"])
def test_a_disk_fault_does_not_save_one_who_had_already_gone(hub, ada, bea, terms):
    start(ada, bea, terms)
    bea.drop()
    hub.advance(30)
    disk_fails_for_a_move(hub, ada, "g1f3")
    hub.advance(1100)
    assert ada.result().verdict is Verdict.WON


def test_leave_while_the_disk_is_full_does_not_erase_the_game(hub, ada, bea):
    start(ada, bea, "1+0")
    disk_fails_for_a_move(hub, ada, "g1f3", lambda: bea.say("/leave"))
    hub.advance(1100)
    assert ada.result().verdict is Verdict.WON


@pytest.mark.parametrize("then", ["restart", "reload and close"])
def test_a_leaver_of_a_restored_game_stays_a_leaver(hub, ada, bea, then):
    start(ada, bea, "5+0")
    hub.restart()
    ada = ada.again()
    ada.say("/leave")
    if then == "restart":
        hub.restart()
    else:
        ada.drop()
        ada.again().drop()
    bea = bea.again()
    hub.advance(1100)
    assert bea.result().verdict is Verdict.WON


def test_a_restart_does_not_save_one_who_had_already_gone(hub, ada, bea):
    start(ada, bea)
    bea.drop()
    hub.advance(119)
    hub.restart()
    ada = ada.again()
    hub.advance(1100)
    assert ada.result().verdict is Verdict.WON


def test_one_who_left_a_paused_game_is_warned_when_it_goes_on(hub, ada, bea):
    start(ada, bea, "5+0")
    hub.restart()
    ada = ada.again()
    ada.say("/leave")
    assert Topic.COUNTDOWN not in ada.topics()
    assert Topic.AWAY in bea.again().topics()
    assert Topic.COUNTDOWN in ada.topics()
