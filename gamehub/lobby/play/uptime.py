"""The time by which games are played: the seconds for which the hub has run, in all its life."""

from collections.abc import Callable, Hashable

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from zope.interface import Interface

from gamehub.lobby.storage import GroupCommit

LIVE_SECONDS = 2
SLOW_SECONDS = 300


class IUptimeStore(Interface):
    def uptime() -> float:
        """The latest that was stored, by itself or with a move."""

    def save_uptime(seconds: float) -> None:
        """Queued."""


class Uptime:
    """It is stored now and then, so that a crash gives a player back little of their turn."""

    def __init__(self, clock: IReactorTime, store: IUptimeStore, commit: GroupCommit) -> None:
        self._clock = clock
        self._store = store
        self._commit = commit
        self._offset = 0.0
        self._users: dict[float, set[Hashable]] = {LIVE_SECONDS: set(), SLOW_SECONDS: set()}
        self._timer: IDelayedCall | None = None

    def start(self) -> None:
        self._offset = self._store.uptime() - self._clock.seconds()

    def stop(self) -> None:
        self._cancel()
        self._save()

    def seconds(self) -> float:
        return self._clock.seconds() + self._offset

    def call_later(
        self, seconds: float, action: Callable[..., None], *args: object
    ) -> IDelayedCall:
        return self._clock.callLater(seconds, action, *args)

    def save_every(self, period: float, user: Hashable) -> None:
        """Until `release`. The period is `LIVE_SECONDS` or `SLOW_SECONDS`."""
        users = self._users[period]
        users.add(user)
        if len(users) == 1:
            self._cancel()
            self._schedule()

    def release(self, user: Hashable) -> None:
        for users in self._users.values():
            users.discard(user)
        if not any(self._users.values()):
            self._cancel()

    def _schedule(self) -> None:
        period = min(period for period, users in self._users.items() if users)
        self._timer = self._clock.callLater(period, self._tick)

    def _tick(self) -> None:
        self._save()
        self._schedule()

    def _save(self) -> None:
        self._store.save_uptime(self.seconds())
        self._commit.written()

    def _cancel(self) -> None:
        if self._timer is not None and self._timer.active():
            self._timer.cancel()
        self._timer = None
