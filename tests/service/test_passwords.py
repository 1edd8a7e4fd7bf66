import os
import queue
import sys

import pytest
from twisted.internet.defer import CancelledError
from twisted.python.failure import Failure
from zope.interface.verify import verifyObject

from gamehub.lobby import Cause, IPasswords
from gamehub.service.passwords import MAX_QUEUED, Argon2Passwords

SITE, ELSEWHERE = "192.0.2.1", "192.0.2.2"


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
def passwords(reactor, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)  # One thread, so that the order is certain.
    passwords = Argon2Passwords(reactor)
    passwords.startService()
    yield passwords
    if passwords.running:
        passwords.stopService()


def test_only_the_password_matches_its_salted_hash(reactor, passwords):
    assert verifyObject(IPasswords, passwords)
    first, second = (reactor.outcome(passwords.hash(SITE, "sésame")) for _ in range(2))
    assert first != second
    assert first.startswith("$argon2id$v=19$m=19456,t=2,p=1$")
    assert reactor.outcome(passwords.verify(SITE, first, "sésame")) is True
    assert reactor.outcome(passwords.verify(SITE, first, "sesame")) is False


@pytest.mark.parametrize("damaged", ["", "sesame", "$argon2id$", "$argon2id$é"])
def test_nothing_matches_a_damaged_hash(reactor, passwords, damaged):
    assert reactor.outcome(passwords.verify(SITE, damaged, "sesame")) is False


def test_a_full_backlog_is_refused_at_once_and_dropped_on_stopping(reactor, passwords):
    *accepted, last = (passwords.hash(SITE, "sesame") for _ in range(MAX_QUEUED + 2))
    assert last.called
    assert reactor.outcome(last).value.cause is Cause.TOO_FAST
    passwords.stopService()
    outcomes = [reactor.outcome(deferred) for deferred in accepted]
    assert sum(not isinstance(outcome, Failure) for outcome in outcomes) == 1
    assert outcomes[MAX_QUEUED - 1].value.message == "The hub is stopping."


def test_a_newcomer_displaces_the_address_that_fills_the_backlog_and_goes_ahead(reactor, passwords):
    *crowd, newest = (passwords.verify(SITE, "", "sesame") for _ in range(MAX_QUEUED + 1))
    newcomer = passwords.verify(ELSEWHERE, "", "sesame")
    assert reactor.outcome(newest).value.cause is Cause.TOO_FAST
    assert reactor.outcome(newcomer) is False
    assert sum(each.called for each in crowd) == 2
    assert [reactor.outcome(each) for each in crowd] == [False] * MAX_QUEUED


def test_cancelled_work_leaves_the_backlog_and_is_not_done(reactor, passwords):
    for _ in range(2 * MAX_QUEUED):
        work = passwords.hash(SITE, "sesame")
        work.cancel()
        assert reactor.outcome(work).check(CancelledError)
    following = passwords.verify(ELSEWHERE, "", "sesame")
    for _ in range(2):  # The one that had begun, and this one.
        function, args = reactor.calls.get(timeout=30)
        function(*args)
    assert following.result is False


@pytest.mark.skipif(sys.platform != "linux", reason="threads have no priority of their own")
def test_hashing_leaves_the_reactors_priority_alone(reactor, passwords):
    before = os.nice(0)
    reactor.outcome(passwords.hash(SITE, "sesame"))
    assert os.nice(0) == before
