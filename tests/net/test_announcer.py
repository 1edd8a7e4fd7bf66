from types import SimpleNamespace

import pytest
from twisted.internet.testing import StringTransport

from gamehub.lobby import Limits, Said, Scope
from gamehub.net.announcer import LISTENERS_PER_TICK, MAX_LISTENERS_AT_ONCE, Announcer
from gamehub.net.outbox import Outbox, Wire


class Crowd:
    def __init__(self):
        self.callbacks = []
        outbox = Outbox(self.callbacks.append, Limits())
        self.announcer = Announcer(outbox, lambda said: said.text.encode())
        self.transports = [StringTransport() for _ in range(MAX_LISTENERS_AT_ONCE + 1)]
        self.listeners = [
            SimpleNamespace(wire=Wire(outbox, transport, pytest.fail))
            for transport in self.transports
        ]

    def say(self, scope, text, listeners=None):
        self.announcer.announce(Said(scope, "ada", text), listeners or self.listeners)

    def queued(self):
        return sum(bool(each.wire.pending) for each in self.listeners)

    def heard(self):
        while self.callbacks:
            self.callbacks.pop(0)()
        return [transport.value() for transport in self.transports]


@pytest.fixture
def crowd():
    return Crowd()


def test_a_line_for_a_crowd_is_queued_over_several_ticks(crowd):
    crowd.say(Scope.SHOUT, "a")
    assert crowd.queued() == LISTENERS_PER_TICK
    assert set(crowd.heard()) == {b"a"}


def test_no_later_line_overtakes_it(crowd):
    crowd.say(Scope.SHOUT, "a")
    crowd.say(Scope.ROOM, "b")
    crowd.say(Scope.PRIVATE, "c", crowd.listeners[-1:])
    *others, last = crowd.heard()
    assert (set(others), last) == ({b"ab"}, b"abc")


def test_it_goes_to_those_who_were_there_and_still_are(crowd):
    crowd.say(Scope.ROOM, "a")
    crowd.listeners.pop().wire.detach()
    crowd.listeners.clear()
    *others, last = crowd.heard()
    assert (set(others), last) == ({b"a"}, b"")


def test_a_tables_chat_is_queued_before_anyone_can_leave(crowd):
    crowd.say(Scope.TABLE, "a")
    assert crowd.queued() == len(crowd.listeners)
