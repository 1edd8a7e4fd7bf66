"""Real worker processes, on a clock that moves only when told to."""

import os
import signal
import subprocess
import sys

import psutil
import pytest
from twisted.internet.defer import CancelledError
from zope.interface.verify import verifyObject

from gamehub.service.pairing import ProcessPairer
from gamehub.service.pairing.pairer import MAX_DUTCH_PLAYERS, MAX_SECONDS, MAX_WORKERS
from gamehub.tournaments.pairing import (
    Bye,
    IPairer,
    NoLegalPairing,
    PairingFailed,
    SwissRules,
    pair_swiss,
)
from tests.support.crosstables import crosstable
from tests.support.swiss import Simulation

TABLE = crosstable(8, "1>5 6<2 3>7 8<4")
BYES = {8: Bye.HALF}


@pytest.fixture
def pairer(reactor):
    pairer = ProcessPairer(reactor)
    pairer.startService()
    yield pairer
    reactor.result_of(pairer.stopService(), tick=0.01)


@pytest.fixture
def workers(monkeypatch):
    """Each process, as it is started."""
    started, popen = [], subprocess.Popen

    def start(*args, **kwargs):
        started.append(popen(*args, **kwargs))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", start)
    return started


def test_a_worker_pairs_a_round_and_ends(pairer, reactor, workers, log):
    assert verifyObject(IPairer, pairer)
    assert reactor.result_of(pairer.pair(TABLE, BYES)) == pair_swiss(TABLE, BYES)
    reactor.run_until(lambda: workers[0].returncode is not None, tick=0.01)
    assert not log


def test_the_first_round_needs_no_worker(pairer, workers):
    assert pairer.pair(crosstable(8), BYES).result == pair_swiss(crosstable(8), BYES)
    assert not workers


def test_no_legal_pairing_is_an_answer_and_no_fault(pairer, reactor, log):
    assert reactor.result_of(pairer.pair(crosstable(2, "1>2"), {})).check(NoLegalPairing)
    assert not log


@pytest.mark.parametrize("fault", [signal.SIGSTOP, signal.SIGKILL])
def test_monrad_stands_in_for_a_worker_that_hangs_or_dies(pairer, reactor, workers, log, fault):
    answer = pairer.pair(TABLE, {})
    os.kill(workers[0].pid, fault)
    if fault == signal.SIGSTOP:
        reactor.advance(MAX_SECONDS)
    assert reactor.result_of(answer) == pair_swiss(TABLE, {}, SwissRules.MONRAD)
    assert pair_swiss(TABLE, {}) != pair_swiss(TABLE, {}, SwissRules.MONRAD)
    assert workers[0].poll() == -signal.SIGKILL
    assert len(log) == 1


def test_monrad_stands_in_when_the_dutch_search_is_too_long(pairer, reactor, monkeypatch, log):
    monkeypatch.setattr("gamehub.service.pairing.pairer.MAX_CPU_SECONDS", 0.3)
    event = Simulation(0, 600, rounds=5)
    event.play(pair_swiss(event.table, {}))
    expected = pair_swiss(event.table, {}, SwissRules.MONRAD)
    assert reactor.result_of(pairer.pair(event.table, {})) == expected
    assert log


def test_a_field_too_large_for_the_dutch_system_is_paired_by_monrad(pairer, reactor):
    event = Simulation(0, MAX_DUTCH_PLAYERS + 1, rounds=5)
    event.play(pair_swiss(event.table, {}))
    expected = pair_swiss(event.table, {}, SwissRules.MONRAD)
    assert reactor.result_of(pairer.pair(event.table, {})) == expected


def test_it_fails_when_no_worker_can_start(pairer, reactor, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert reactor.result_of(pairer.pair(TABLE, {})).check(PairingFailed)


def test_workers_are_few_and_cancelling_frees_one(pairer, reactor, workers):
    first, *_ = [pairer.pair(TABLE, {}) for _ in range(MAX_WORKERS + 2)]
    assert len(workers) == MAX_WORKERS
    first.cancel()
    assert reactor.result_of(first).check(CancelledError)
    assert workers[0].wait() == -signal.SIGKILL
    assert len(workers) == MAX_WORKERS + 1


def test_stopping_ends_the_workers_and_answers_nothing(pairer, reactor, workers, log):
    answers = [pairer.pair(TABLE, {}) for _ in range(MAX_WORKERS + 1)]
    reactor.result_of(pairer.stopService(), tick=0.01)
    reactor.run_until(lambda: reactor.getReaders() == [reactor.waker])
    assert [worker.returncode for worker in workers] == [-signal.SIGKILL] * MAX_WORKERS
    assert not any(answer.called for answer in answers)
    assert not reactor.getDelayedCalls()
    assert not log


HUB = """
from twisted.internet import reactor
from gamehub.service.pairing import ProcessPairer
from gamehub.tournaments.pairing import Outcome, SwissRules, pair_swiss
from tests.support.swiss import Simulation

# Its third round would take minutes.
event = Simulation(0, 1000, rounds=9, trouble=0)
event.outcome = lambda game: Outcome.WHITE_WINS
for _ in range(2):
    event.play(pair_swiss(event.table, {}, SwissRules.MONRAD))
ProcessPairer(reactor).pair(event.table, {})
reactor.run()
"""


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_busy_worker_ends_when_the_hub_is_killed(reactor, pytestconfig):
    with psutil.Popen([sys.executable, "-c", HUB], cwd=pytestconfig.rootpath) as hub:
        try:
            reactor.run_until(hub.children)
            [worker] = hub.children()
            reactor.run_until(lambda: worker.memory_info().rss > 100e6)
        finally:
            hub.kill()
    reactor.run_until(lambda: has_ended(worker))
