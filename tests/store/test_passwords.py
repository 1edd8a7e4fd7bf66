import os
import queue
import sys

import pytest
from twisted.python.failure import Failure
from zope.interface.verify import verifyObject

from gamehub.lobby import Cause, IPasswords
from gamehub.service.passwords import BACKLOG, MAX_THREADS, Argon2Passwords


class Mailbox:
    """As much of a reactor as threads need."""

    def __init__(self):
        self.calls = queue.Queue()

    def callFromThread(self, function, *args):
        self.calls.put((function, args))

    def outcome(self, deferred):
        outcomes = []
        deferred.addBoth(outcomes.append)
        while not outcomes:
            function, args = self.calls.get(timeout=30)
            function(*args)
        return outcomes[0]


@pytest.fixture
def reactor():
    return Mailbox()


@pytest.fixture
def passwords(reactor):
    passwords = Argon2Passwords(reactor)
    passwords.startService()
    yield passwords
    if passwords.running:
        passwords.stopService()


def test_only_the_password_matches_its_salted_hash(reactor, passwords):
    assert verifyObject(IPasswords, passwords)
    first, second = (reactor.outcome(passwords.hash("sésame")) for _ in range(2))
    assert first != second
    assert first.startswith("$argon2id$v=19$m=19456,t=2,p=1$")
    assert reactor.outcome(passwords.verify(first, "sésame")) is True
    assert reactor.outcome(passwords.verify(first, "sesame")) is False


@pytest.mark.parametrize("damaged", ["", "sesame", "$argon2id$", "$argon2id$é"])
def test_nothing_matches_a_damaged_hash(reactor, passwords, damaged):
    assert reactor.outcome(passwords.verify(damaged, "sesame")) is False


def test_a_full_backlog_is_refused_at_once_and_dropped_on_stopping(reactor, passwords):
    *accepted, last = (passwords.hash("sesame") for _ in range(BACKLOG + MAX_THREADS + 1))
    assert last.called
    assert reactor.outcome(last).value.cause is Cause.TOO_FAST
    passwords.stopService()
    outcomes = [reactor.outcome(deferred) for deferred in accepted]
    assert sum(not isinstance(outcome, Failure) for outcome in outcomes) <= MAX_THREADS
    assert outcomes[BACKLOG - 1].value.message == "The hub is stopping."


@pytest.mark.skipif(sys.platform != "linux", reason="threads have no priority of their own")
def test_hashing_leaves_the_reactors_priority_alone(reactor, passwords):
    before = os.nice(0)
    reactor.outcome(passwords.hash("sesame"))
    assert os.nice(0) == before
