"""Password hashing, in threads: argon2 lets go of the interpreter while it works."""

import os
import sys
from collections.abc import Callable
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from twisted.application.service import Service
from twisted.internet.defer import Deferred, DeferredSemaphore, fail
from twisted.internet.interfaces import IReactorFromThreads
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool
from zope.interface import implementer

from gamehub.lobby import Cause, IPasswords, Refused

T = TypeVar("T")

BACKLOG = 512
MAX_THREADS = 4
NICENESS = 10


@implementer(IPasswords)
class Argon2Passwords(Service):
    def __init__(self, reactor: IReactorFromThreads) -> None:
        self._reactor = reactor
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        # One core is left to the reactor.
        threads = max(1, min(MAX_THREADS, (os.cpu_count() or 1) - 1))
        self._pool = ThreadPool(0, threads, name="passwords")
        # Work waits here and not in the pool, so that stopping need not finish it.
        self._turns = DeferredSemaphore(threads)

    def startService(self) -> None:
        super().startService()  # type: ignore[no-untyped-call]
        self._pool.start()

    def stopService(self) -> None:
        super().stopService()  # type: ignore[no-untyped-call]
        self._pool.stop()

    def hash(self, password: str) -> Deferred[str]:
        return self._submit(lambda: self._hasher.hash(password))

    def verify(self, password_hash: str, password: str) -> Deferred[bool]:
        def matches() -> bool:
            try:
                return self._hasher.verify(password_hash.encode(), password)
            except (VerificationError, InvalidHashError):
                return False

        return self._submit(matches)

    def _submit(self, work: Callable[[], T]) -> Deferred[T]:
        if len(self._turns.waiting) >= BACKLOG:
            return fail(Refused(Cause.TOO_FAST, "The hub is busy with logins. Try again shortly."))
        return self._turns.run(self._start, work)

    def _start(self, work: Callable[[], T]) -> Deferred[T]:
        if not self.running:
            # Failing at once would recurse through the semaphore, once for each job in the queue.
            refusal: Deferred[T] = Deferred()
            stopping = Refused(Cause.NOT_ALLOWED, "The hub is stopping.")
            self._reactor.callFromThread(refusal.errback, stopping)
            return refusal
        return deferToThreadPool(self._reactor, self._pool, _politely, work)


def _politely(work: Callable[[], T]) -> T:
    if sys.platform == "linux":  # Elsewhere a priority belongs to the whole process.
        own, hub = (os.getpriority(os.PRIO_PROCESS, task) for task in (0, os.getpid()))
        if own == hub:
            os.nice(NICENESS)
    return work()
