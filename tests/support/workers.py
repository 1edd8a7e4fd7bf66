"""A reactor and a log for tests that start worker processes."""

import time

import pytest
from twisted.internet.selectreactor import SelectReactor
from twisted.logger import formatEvent, globalLogPublisher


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
