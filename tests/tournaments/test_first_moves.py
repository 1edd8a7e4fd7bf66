"""Players whose clients have seated them, and who have yet to move."""

import pytest

from gamehub.lobby import Cause, CountdownStopped, Reason, Topic
from gamehub.tournaments.pairing import Outcome
from gamehub.tournaments.records import Stage
from tests.support.lobby import guest, log_in
from tests.support.tournaments import Club
from tests.support.web import WebClient


def seated(hub, settings=""):
    club = Club(hub, 2, f"swiss chess 5+3 {settings}").order("start")
    [board] = club.event.undecided()
    return club, board, *club.players_of(board)


@pytest.mark.parametrize(("wait", "seconds"), [(10, 60), (120, 120), (600, 600)])
def test_a_first_move_is_not_due_before_the_wait_has_passed(hub, wait, seconds):
    _, board, white, _ = seated(hub, f"wait={wait}")
    assert board.table.match.countdown.timer.left == pytest.approx(seconds, abs=0.5)
    hub.advance(seconds - 1)
    assert board.outcome is None
    hub.advance(2)
    assert board.outcome is Outcome.BLACK_WINS_BY_FORFEIT
    assert white.result().reason == Reason.NO_FIRST_MOVE


@pytest.mark.parametrize(("delay", "due"), [(5, 120), (110, 170)])
def test_black_has_the_wait_too_and_a_minute_at_least(hub, delay, due):
    _, board, white, _ = seated(hub)
    hub.advance(delay)
    white.move("e2e4")
    hub.advance(due - delay - 1)
    assert board.outcome is None
    hub.advance(2)
    assert board.outcome is Outcome.WHITE_WINS_BY_FORFEIT


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("way", ["drop", "quit"])
def test_one_who_is_seated_and_disconnects_has_the_wait_too(hub, way, paused):
    club, board, _, black = seated(hub, "wait=300")
    club.players_of(board)[0].move("e2e4")
    getattr(black, way)()
    if paused:
        club.order("pause")
        hub.advance(700)
        club.order("resume")
    hub.advance(298)
    assert board.outcome is None
    hub.advance(4)
    assert board.outcome is Outcome.WHITE_WINS_BY_FORFEIT


def test_a_pause_holds_both_first_moves_and_the_wait_then_begins_afresh(hub):
    club, board, white, _ = seated(hub)
    hub.advance(2)
    club.order("pause")
    assert white.take(CountdownStopped)
    hub.advance(200)
    white.move("e2e4")
    hub.advance(200)
    club.order("resume")
    hub.advance(119)
    assert board.outcome is None
    hub.advance(2)
    assert board.outcome is Outcome.WHITE_WINS_BY_FORFEIT


def test_a_pause_holds_a_first_move_through_a_crash(hub):
    club, *_ = seated(hub)
    club.order("pause")
    hub.crash()
    club.org, *_ = (log_in(hub, name) for name in ("org", "ada", "bob"))
    hub.advance(200)
    assert club.board_of("ada").table.in_play


def test_a_game_can_go_to_a_real_board_until_a_move_is_made(hub):
    club = Club(hub).order("start")
    first, second = club.event.undecided()
    club.players_of(second)[0].move("e2e4")
    assert club.refused("offline 1.2") is Cause.IN_PLAY
    white, table = club.players_of(first)[0], first.table
    white.topics()
    club.order("offline 1.1").order("offline 1.1")
    assert white.topics().count(Topic.EVENT) == 1
    assert not table.in_play
    hub.advance(200)
    assert (first.record.offline, first.outcome) == (True, None)
    club.order("result 1.1 1-0")
    assert first.outcome is Outcome.WHITE_WINS


@pytest.mark.parametrize(("rounds", "reminded"), [(1, False), (2, True)])
def test_a_no_show_is_asked_back_only_if_there_is_another_round(hub, rounds, reminded):
    club = Club(hub, 4, f"swiss chess 5+3 rounds={rounds}").order("start")
    idle, other = club.event.undecided()
    club.finish(other)
    hub.advance(121)
    assert (club.event.stage is Stage.RUNNING) is reminded
    assert (Topic.NO_SHOW in club[idle.white.name].topics()) is reminded


def test_a_browser_s_countdown_goes_at_a_pause_and_comes_back(hub):
    club, zed = Club(hub, 0, "swiss chess 5+3"), WebClient.enter(hub, "zed")
    zed.ask("say", text="/tournament join 1")
    club.add(guest(hub, "yan"))
    for action, counting in (("start", True), ("pause", False), ("resume", True)):
        club.order(action)
        hub.advance(1)
        zed.pump()
        assert ("countdown" in zed.table) is counting


@pytest.mark.parametrize("pause", [10, 100, 700])
def test_one_who_is_away_through_a_pause_has_the_wait_and_no_more(hub, pause):
    club, board, white, black = seated(hub)
    white.move("e2e4")
    black.drop()
    club.order("pause")
    hub.advance(pause)
    club.order("resume")
    hub.advance(118)
    assert board.outcome is None
    hub.advance(4)
    assert board.outcome is Outcome.WHITE_WINS_BY_FORFEIT
