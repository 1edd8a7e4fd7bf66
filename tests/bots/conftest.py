import shutil
import sys
import time
from pathlib import Path

import pytest
from twisted.internet.selectreactor import SelectReactor
from twisted.logger import formatEvent, globalLogPublisher

from gamehub.service.bots import BotPool, BotSettings

HERE = Path(__file__).parent


class SteppedReactor(SelectReactor):
    """Real sockets, and a clock that moves only when told to."""

    now = 0.0

    def seconds(self):
        return self.now

    def advance(self, seconds):
        """Unlike in a stall, each timer sees the time at which it was due."""
        end = self.now + seconds
        while (wait := self.timeout()) and self.now + wait < end:
            self.stall(wait)
        self.stall(end - self.now)

    def stall(self, seconds):
        self.now += seconds
        self.runUntilCurrent()

    def run_until(self, condition, tick=0.0):
        give_up = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < give_up
            self.advance(tick)
            self.doIteration(0.01)

    def result_of(self, deferred, tick=0.0):
        results = []
        deferred.addBoth(results.append)
        self.run_until(lambda: results, tick)
        return results[0]


@pytest.fixture
def reactor():
    reactor = SteppedReactor()
    yield reactor
    reactor.disconnectAll()
    reactor.waker.connectionLost(None)


@pytest.fixture
def log():
    lines = []

    def observe(event):
        lines.append(formatEvent(event))

    globalLogPublisher.addObserver(observe)
    yield lines
    globalLogPublisher.removeObserver(observe)


@pytest.fixture
def puppet_plugin(tmp_path, monkeypatch):
    plugins = tmp_path / "twisted" / "plugins"
    plugins.mkdir(parents=True)
    shutil.copy(HERE / "puppet.py", plugins)
    monkeypatch.syspath_prepend(tmp_path)


@pytest.fixture
def engine(tmp_path):
    program = tmp_path / "engine"
    program.write_text(f"#!{sys.executable} -S\n" + (HERE / "fake_engine.py").read_text())
    program.chmod(0o755)
    (tmp_path / "heard").touch()
    return program


@pytest.fixture
def make_pool(reactor, puppet_plugin):
    pools = []

    def make(start=True, **settings):
        pools.append(BotPool(reactor, BotSettings(**{"workers": 1} | settings)))
        if start:
            pools[-1].startService()
        return pools[-1]

    yield make
    for pool in pools:
        reactor.result_of(pool.stopService(), tick=0.01)
