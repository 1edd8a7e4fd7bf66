"""Password hashing, in threads: argon2 lets go of the interpreter while it works."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from twisted.application.service import Service
from twisted.internet.defer import Deferred, fail
from twisted.internet.interfaces import IReactorFromThreads
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool
from zope.interface import implementer

from gamehub.lobby import Cause, IPasswords, Refused
from gamehub.service.fair_queue import FairQueue

T = TypeVar("T")

MAX_QUEUED = 512
MAX_THREADS = 4
NICENESS = 10


@dataclass(eq=False, slots=True)
class _Job:
    site: str
    work: Callable[[], object]
    result: Deferred[Any]


@implementer(IPasswords)
class Argon2Passwords(Service):
    def __init__(self, reactor: IReactorFromThreads) -> None:
        self._reactor = reactor
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        # One core is left to the reactor.
        threads = max(1, min(MAX_THREADS, (os.cpu_count() or 1) - 1))
        self._pool = ThreadPool(0, threads, name="passwords")
        # Work waits here and not in the pool, so that stopping need not finish it.
        self._queue: FairQueue[_Job] = FairQueue()
        self._idle_threads = threads

    def startService(self) -> None:
        super().startService()  # type: ignore[no-untyped-call]
        self._pool.start()

    def stopService(self) -> None:
        super().stopService()  # type: ignore[no-untyped-call]
        while self._queue:
            self._queue.pop().result.errback(_stopping())
        self._pool.stop()

    def hash(self, site: str, password: str) -> Deferred[str]:
        return self._submit(site, lambda: self._hasher.hash(password))

    def verify(self, site: str, password_hash: str, password: str) -> Deferred[bool]:
        def matches() -> bool:
            try:
                return self._hasher.verify(password_hash.encode(), password)
            except (VerificationError, InvalidHashError):
                return False

        return self._submit(site, matches)

    def _submit(self, site: str, work: Callable[[], T]) -> Deferred[T]:
        if not self.running:
            return fail(_stopping())
        result: Deferred[T] = Deferred(lambda _: self._queue.discard(job))
        job = _Job(site, work, result)
        self._queue.add(site, job)
        self._dispatch()
        if len(self._queue) > MAX_QUEUED:
            busy = Refused(Cause.TOO_FAST, "The hub is busy with logins. Try again shortly.")
            self._queue.shed().result.errback(busy)
        return result

    def _dispatch(self) -> None:
        while self._queue and self._idle_threads:
            job = self._queue.pop()
            self._queue.charge(job.site)
            # Held until the work is over, even if it is cancelled: a thread cannot be stopped.
            self._idle_threads -= 1
            working = deferToThreadPool(self._reactor, self._pool, _at_low_priority, job.work)
            working.addBoth(self._finished, job)

    def _finished(self, outcome: object, job: _Job) -> None:
        self._idle_threads += 1
        self._dispatch()
        if not job.result.called:
            job.result.callback(outcome)


def _stopping() -> Refused:
    return Refused(Cause.NOT_ALLOWED, "The hub is stopping.")


def _at_low_priority(work: Callable[[], T]) -> T:
    if sys.platform == "linux":  # Elsewhere a priority belongs to the whole process.
        own, hub = (os.getpriority(os.PRIO_PROCESS, task) for task in (0, os.getpid()))
        if own == hub:
            os.nice(NICENESS)
    return work()
