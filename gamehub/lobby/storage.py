"""The end of each reactor tick: first the store commits, and only then is anything sent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger
from zope.interface import Interface

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus

RETRY_SECONDS = 1.0
BUSY_SECONDS = 0.001
# A store that is busy this many times in a row is treated as failing.
MAX_BUSY = 1000


class StoreError(Exception):
    """The disk is full or failing. The message says how."""


class StoreBusy(StoreError):
    """Nothing is wrong, but `commit` would have had to wait."""


@contextmanager
def needs_storage() -> Iterator[None]:
    """Refuse the request if the store fails."""
    try:
        yield
    except StoreError as error:
        raise Refused(Cause.STORAGE, "The hub's disk is full or failing. Try later.") from error


class IWriteQueue(Interface):
    """Queued writes wait for `commit`. The store's other writes are done when they return.

    Any method that reaches the disk may raise `StoreError`; queueing a write never does.
    """

    def commit(wait: bool = True) -> None:
        """Store every queued write, or none. After a failure they stay queued.

        Now and then the store is busy for a moment. Without `wait`, that raises `StoreBusy`.
        """


class Waiter(Protocol):
    def on_stored(self) -> None:
        """What it queued is on the disk. This is an operation of its own."""

    def on_stalled(self) -> None:
        """The commit failed, and will be tried again. May be called many times."""


class GroupCommit:
    _log = Logger()

    def __init__(self, store: IWriteQueue, clock: IReactorTime, events: EventBus) -> None:
        self.failing = False
        self.writes = 0
        self.call_soon: Callable[[Callable[[], None]], object] = partial(clock.callLater, 0)
        """Calls back once this tick's input has been handled."""
        self._store = store
        self._clock = clock
        self._events = events
        self._waiters: list[Waiter] = []
        self._at_end: list[Callable[[], None]] = []
        self._scheduled = False
        self._dirty = False
        self._retry: IDelayedCall | None = None
        events.on_pending = self._schedule

    def written(self, waiter: Waiter | None = None) -> None:
        """Have what was just queued in the store committed at the end of this tick."""
        self._dirty = True
        self.writes += 1
        if waiter is not None:
            self._waiters.append(waiter)
            if self.failing:
                waiter.on_stalled()
        self._schedule()

    def at_end_of_tick(self, callback: Callable[[], None]) -> None:
        self._at_end.append(callback)
        self._schedule()

    def flush(self) -> None:
        """Commit now, between two operations, so that the next sees the effect of the last."""
        self._commit(wait=True)

    def stop(self) -> None:
        if self._retry is not None:
            self._retry.cancel()
            self._retry = None

    def _schedule(self) -> None:
        if not self._scheduled:
            self._scheduled = True
            self.call_soon(self._end_tick)

    def _commit(self, wait: bool, patient: bool = False) -> None:
        events = self._events
        if events.pending:
            events.deliver()
        # A stored move may end its game, which is one more write.
        while self._dirty and self._retry is None:
            try:
                self._store.commit(wait)
            except Exception as error:  # After a bug too, the hub must go on without the store.
                if not (patient and isinstance(error, StoreBusy)):
                    self._stall(error)
                return
            if self.failing:
                self.failing = False
                self._log.warn("The store is working again")
            self._dirty = False
            waiters, self._waiters = self._waiters, []
            for waiter in waiters:
                try:
                    waiter.on_stored()
                except Exception:
                    self._log.failure("A game failed after a write was stored")
                events.deliver()

    def _end_tick(self, tries: int = 0) -> None:
        self._commit(wait=False, patient=tries < MAX_BUSY)
        if self._dirty and self._retry is None:  # The store is busy, so the tick goes on.
            self._clock.callLater(BUSY_SECONDS, self._end_tick, tries + 1)
            return
        self._scheduled = False
        callbacks, self._at_end = self._at_end, []
        for callback in callbacks:
            try:
                if self._dirty or self._events.pending:  # The one before may have closed a session.
                    self.flush()
                callback()
            except Exception:
                self._log.failure("Work at the end of a tick failed")

    def _stall(self, error: Exception) -> None:
        self._retry = self._clock.callLater(RETRY_SECONDS, self._try_again)
        if not self.failing:
            self.failing = True
            if isinstance(error, StoreError):
                self._log.critical("Games are held until the store works: {why}", why=str(error))
            else:
                self._log.failure("Games are held, since a commit failed unexpectedly")
            for waiter in self._waiters:
                try:
                    waiter.on_stalled()
                except Exception:
                    self._log.failure("A game failed as it was held")
            self._events.deliver()

    def _try_again(self) -> None:
        self._retry = None
        self._commit(wait=False)
