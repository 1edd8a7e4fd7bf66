"""The pool, with real worker processes."""

import os
import re
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

import msgspec
import pytest
from twisted.internet.defer import CancelledError, gatherResults
from zope.interface.verify import verifyObject

from gamehub.games.chess import ChessPosition
from gamehub.games.interface import Level
from gamehub.lobby import BotTurn, IBots
from gamehub.service.bots import BotSettings
from gamehub.service.bots.pool import GRACE_SECONDS
from tests.bots.puppet import MOVES, WINNING_MOVE, Trick
from tests.games.helpers import GAMES, play, start

CHESS = BotTurn("chess", 2, {}, [], Level.HARD, ChessPosition().legal_moves(), None)


def puppet(trick=Trick.NONE, seconds_left=None):
    return BotTurn("puppet", 2, {"trick": trick}, [], Level.EASY, MOVES, seconds_left)


def thinkers(log):
    """The process that took each puppet's turn."""
    return [int(pid) for pid in re.findall(r"thinking in (\d+)", "\n".join(log))]


def heard(engine, pattern):
    return re.findall(pattern, engine.with_name("heard").read_text())


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_a_worker_plays_every_game_from_its_moves(make_pool, reactor, log):
    pool = make_pool()
    assert verifyObject(IBots, pool)
    for game in GAMES:
        seats = game.seat_counts[-1]
        options = MappingProxyType({option.name: option.default for option in game.options})
        position, moves = start(game, seats), []
        for _ in range(4):
            turn = BotTurn(
                game.key, seats, options, moves, Level.MEDIUM, position.legal_moves(), 60
            )
            moves.append(reactor.result_of(pool.choose(turn)))
            play(position, moves[-1])
    opening = ["f2f3", "e7e5", "g2g4"]
    choices = play(ChessPosition(), " ".join(opening)).legal_moves()
    assert reactor.result_of(pool.choose(replace(CHESS, moves=opening, choices=choices))) == "d8h4"
    assert not [line for line in log if "worker" in line]


def test_workers_are_few_and_of_low_priority_and_end_with_the_service(make_pool, reactor, log):
    pool = make_pool(workers=2)
    answers = gatherResults([pool.choose(puppet()) for _ in range(8)])
    assert reactor.result_of(answers) == [WINNING_MOVE] * 8
    assert len(set(thinkers(log))) == 2
    assert log[-1].endswith(f"at {min(19, os.nice(0) + 15)}")
    reactor.result_of(pool.stopService(), tick=0.01)
    assert not any(Path(f"/proc/{pid}").exists() for pid in thinkers(log))


def test_a_turn_waits_for_the_service_to_start(make_pool, reactor, monkeypatch):
    pool = make_pool(start=False)
    answer = pool.choose(puppet(seconds_left=1))
    reactor.advance(100)
    assert not answer.called
    assert reactor.getReaders() == [reactor.waker]
    monkeypatch.chdir("/")
    pool.startService()
    assert reactor.result_of(answer) == WINNING_MOVE


def test_stopping_plays_no_random_moves(make_pool, reactor):
    pool = make_pool()
    answers = [pool.choose(puppet(Trick.HANG, seconds_left=60)) for _ in range(2)]
    reactor.result_of(pool.stopService(), tick=0.01)
    reactor.run_until(lambda: reactor.getReaders() == [reactor.waker])
    assert not reactor.getDelayedCalls()
    assert not any(answer.called for answer in answers)


@pytest.mark.parametrize(
    ("trick", "logged", "processes"),
    [(Trick.CRASH, "ended", 2), (Trick.HANG, "Timeout", 2), (Trick.RAISE, "a bug in the game", 1)],
)
def test_a_failure_costs_one_moves_thinking(make_pool, reactor, log, trick, logged, processes):
    pool = make_pool()
    spoiled, following = pool.choose(puppet(trick)), pool.choose(puppet())
    reactor.run_until(lambda: thinkers(log))
    if trick is Trick.HANG:
        reactor.advance(1 + GRACE_SECONDS)
    assert reactor.result_of(spoiled) is None
    assert reactor.result_of(following, tick=0.001) == WINNING_MOVE
    assert any(logged in line for line in log)
    assert len(set(thinkers(log))) == processes


def test_a_worker_that_dies_while_idle_costs_nothing(make_pool, reactor, log):
    pool = make_pool()
    reactor.result_of(pool.choose(puppet()))
    os.kill(thinkers(log)[0], signal.SIGKILL)
    reactor.run_until(lambda: reactor.getReaders() == [reactor.waker])
    assert reactor.result_of(pool.choose(puppet()), tick=0.001) == WINNING_MOVE


def test_what_a_game_prints_is_logged_and_is_no_answer(make_pool, reactor, log):
    assert reactor.result_of(make_pool().choose(puppet(Trick.BABBLE))) == WINNING_MOVE
    assert "Bot worker: half a line" in log


def test_a_bot_never_loses_on_time_by_waiting(make_pool, reactor):
    pool = make_pool()
    thinking, queued = (pool.choose(puppet(Trick.HANG, seconds_left=2)) for _ in range(2))
    reactor.advance(0.5)
    assert thinking.result is None
    assert queued.result is None


def test_a_turn_is_answered_when_no_worker_can_start(make_pool, reactor, log, monkeypatch):
    pool = make_pool()
    with monkeypatch.context() as broken:
        broken.setattr(sys, "executable", "/no/such/python")
        answer = pool.choose(puppet())
    assert not answer.called
    assert reactor.result_of(answer) is None
    assert any("Cannot start a bot worker" in line for line in log)
    assert reactor.result_of(pool.choose(puppet())) == WINNING_MOVE


def test_a_cancelled_turn_is_not_thought_about_and_its_answer_goes_nowhere(make_pool, reactor, log):
    pool = make_pool()
    thinking, queued = pool.choose(CHESS), pool.choose(puppet(Trick.CRASH))
    for answer in thinking, queued:
        answer.cancel()
        assert reactor.result_of(answer).check(CancelledError)
    assert reactor.result_of(pool.choose(puppet())) == WINNING_MOVE
    assert len(thinkers(log)) == 1


def test_the_budget_follows_the_clock_and_the_queue(make_pool, reactor, engine):
    pool = make_pool(seconds=6, uci_engine=str(engine))
    reactor.result_of(pool.choose(replace(CHESS, seconds_left=30)))
    answers = gatherResults([pool.choose(CHESS) for _ in range(4)])
    assert reactor.result_of(answers) == ["h2h3"] * 4
    assert heard(engine, r"movetime (\d+)") == ["1000", "6000", "2000", "3000", "6000"]
    assert len(heard(engine, "pid")) == 1


def ask(pool, site, answered):
    answer = pool.choose(replace(CHESS, site=site))
    return answer.addCallback(lambda _: answered.append(site))


def test_a_crowd_leaves_a_bystander_half_the_time_and_keeps_the_rest(make_pool, reactor, engine):
    pool, answered = make_pool(start=False, uci_engine=str(engine)), []
    answers = [ask(pool, "crowd", answered) for _ in range(250)]
    answers.append(ask(pool, "bystander", answered))
    pool.startService()
    reactor.result_of(gatherResults(answers))
    budgets = [int(each) for each in heard(engine, r"movetime (\d+)")]
    place = answered.index("bystander")
    assert budgets[place] == 500
    assert sum(budgets[:place]) == pytest.approx(500, rel=0.2)


def test_an_address_that_overruns_its_budgets_gives_way_sooner(make_pool, reactor, engine):
    pool, answered = make_pool(uci_engine=str(engine)), []
    for _ in range(20):
        ask(pool, "crowd", answered)
    bystander = ask(pool, "bystander", answered)
    reactor.advance(2)
    reactor.result_of(bystander)
    assert answered == ["crowd", "bystander"]


@pytest.mark.parametrize("before", [0, 0.4])
def test_a_stall_costs_no_move_and_no_worker(make_pool, reactor, log, before):
    pool = make_pool()
    answers = gatherResults([pool.choose(puppet(seconds_left=2)) for _ in range(3)])
    reactor.advance(before)
    reactor.stall(10 * GRACE_SECONDS)
    assert reactor.result_of(answers) == [WINNING_MOVE] * 3
    assert len(thinkers(log)) == 3
    assert len(set(thinkers(log))) == 1


def test_the_time_limits_still_hold_after_a_stall(make_pool, reactor):
    pool = make_pool()
    untimed, timed = pool.choose(puppet(Trick.HANG)), pool.choose(puppet(seconds_left=8))
    reactor.stall(60)
    assert (untimed.called, timed.called) == (False, False)
    reactor.advance(2)
    assert (untimed.called, timed.called) == (False, True)
    reactor.advance(GRACE_SECONDS)
    assert untimed.result is None


def test_an_engine_is_held_to_the_level_and_the_choices(make_pool, reactor, engine):
    pool = make_pool(uci_engine=str(engine))
    turn = replace(CHESS, level=Level.EASY, moves=["e2e4", "e7e5"], choices=["a2a3", "b2b3"])
    assert reactor.result_of(pool.choose(turn)) in turn.choices
    assert heard(engine, "Skill Level value 0")
    assert heard(engine, "position startpos moves e2e4 e7e5")
    assert heard(engine, "go depth 1 .*searchmoves a2a3 b2b3")


def test_the_search_stands_in_for_an_engine_that_crashes(make_pool, reactor, engine, log):
    pool = make_pool(uci_engine=str(engine))
    opening = ["e2e4", "f7f6", "d2d4", "g7g5"]
    choices = play(ChessPosition(), " ".join(opening)).legal_moves()
    turn = replace(CHESS, moves=opening, choices=choices)
    engine.with_name("crash").touch()
    assert reactor.result_of(pool.choose(turn)) == "d1h5"
    assert any("chess engine" in line for line in log)
    engine.with_name("crash").unlink()
    assert reactor.result_of(pool.choose(turn)) == "h2h3"


HUB = """
import sys
from twisted.internet import reactor
from gamehub.games.interface import Level
from gamehub.lobby import BotTurn
from gamehub.service.bots import BotPool, BotSettings

pool = BotPool(reactor, BotSettings(seconds=60, uci_engine=sys.argv[1]))
pool.startService()
pool.choose(BotTurn("chess", 2, {}, [], Level.HARD, ["a2a3", "h2h3"], None))
reactor.run()
"""


def test_a_busy_worker_and_its_engine_end_when_the_hub_is_killed(reactor, engine):
    engine.with_name("hang").touch()
    with subprocess.Popen([sys.executable, "-c", HUB, engine]) as hub:
        try:
            reactor.run_until(lambda: heard(engine, "go "))
            engine_pid = int(heard(engine, r"pid (\d+)")[0])
            worker_pid = os.getpgid(engine_pid)
            assert worker_pid not in (engine_pid, os.getpgrp())
            assert is_running(worker_pid)
        finally:
            hub.kill()
    reactor.run_until(lambda: not is_running(worker_pid) and not is_running(engine_pid))


@pytest.mark.parametrize(
    "line",
    [
        "workers = 0",
        "seconds = 0",
        "seconds = nan",
        "depth = 3",
        "uci_engine = 'sh'",
        "uci_engine = '/'",
    ],
)
def test_a_bad_setting_is_named(line):
    with pytest.raises(msgspec.ValidationError, match=line.split()[0]):
        msgspec.toml.decode(line, type=BotSettings)
