"""The time by which games are played: the seconds for which the hub has run, in all its life.

It stands still while the hub is down, and while the process is stopped or starved. That shows as a
probe that fires late, and is allowed for at the first look at the time, whatever comes first.
"""

from collections import defaultdict
from collections.abc import Callable
from math import inf

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger
from zope.interface import Interface

from gamehub.lobby.storage import GroupCommit

PROBE_SECONDS = 0.1
SLOW_PROBE_SECONDS = 60
"""While only correspondence games are timed."""
SAVE_SECONDS = 2
MAX_LATENESS = 0.1
MIN_LOGGED_STALL = 1
LOOKAHEAD_MINUTES = 2
"""A slow timer is given to the reactor only this long before it is due. Each of the reactor's
timers makes all the others dearer, and every tick sets one."""


class IUptimeStore(Interface):
    def uptime() -> float:
        """The latest that was stored, by itself or with a move."""

    def save_uptime(seconds: float) -> None:
        """Queued."""


class Uptime:
    """It is stored now and then, so that a crash gives a player back little of their turn."""

    _log = Logger()

    def __init__(self, clock: IReactorTime, store: IUptimeStore, commit: GroupCommit) -> None:
        self._clock = clock
        self._store = store
        self._commit = commit
        self._offset = 0.0
        self._timers = {PROBE_SECONDS: 0, SLOW_PROBE_SECONDS: 0}
        """How many there are, by the period of the probe that they need."""
        self._distant: defaultdict[int, dict[Timer, None]] = defaultdict(dict)
        """Those that the reactor does not have yet, by the minute in which they are due."""
        self._horizon = 0
        """The last minute whose timers the reactor has been given."""
        self._probe: IDelayedCall | None = None
        self._period = inf
        self._probe_due = inf
        self._last_seen = 0.0
        self._saved = 0.0

    def start(self) -> None:
        self._saved = self._store.uptime()
        self._offset = self._saved - self._clock.seconds()
        self._horizon = _minute(self._saved)

    def stop(self) -> None:
        self._save()
        self._schedule_probe(inf)

    def seconds(self) -> float:
        now = self._clock.seconds()
        if now > self._probe_due + MAX_LATENESS:
            self._skip_stall(now)
        self._last_seen = now
        return now + self._offset

    def call_later(
        self, seconds: float, action: Callable[..., None], *args: object, slow: bool = False
    ) -> "Timer":
        """For a `slow` one, a stall of a minute does not matter."""
        period = SLOW_PROBE_SECONDS if slow else PROBE_SECONDS
        timer = Timer(self, period, seconds, action, args)
        if period < self._period:
            self._schedule_probe(period)
        return timer

    def _skip_stall(self, now: float) -> None:
        stall = now - max(self._last_seen, self._probe_due - PROBE_SECONDS)
        self._offset -= stall
        self._probe_due = now
        if stall >= MIN_LOGGED_STALL:
            self._log.warn("The hub did not run for {stall:.1f} s. No clock counts it", stall=stall)

    def _on_probe(self) -> None:
        now = self.seconds()
        if now - self._saved >= SAVE_SECONDS:
            self._save()
        while self._horizon < _minute(now) + LOOKAHEAD_MINUTES:
            self._horizon += 1
            for timer in self._distant.pop(self._horizon, ()):
                timer._schedule()
        self._schedule_probe(min((p for p, count in self._timers.items() if count), default=inf))

    def _schedule_probe(self, period: float) -> None:
        if self._probe is not None and self._probe.active():
            self._probe.cancel()
        self._period, self._probe_due = period, self._clock.seconds() + period
        self._probe = None if period == inf else self._clock.callLater(period, self._on_probe)

    def _save(self) -> None:
        self._saved = self.seconds()
        self._store.save_uptime(self._saved)
        self._commit.written()


class Timer:
    """Fires after so many seconds of uptime."""

    __slots__ = ("_action", "_args", "_call", "_period", "_uptime", "_wakes", "due")

    def __init__(
        self,
        uptime: Uptime,
        period: float,
        seconds: float,
        action: Callable[..., None],
        args: tuple[object, ...],
    ) -> None:
        self._uptime = uptime
        self._period = period
        self._action: Callable[..., None] | None = action
        self._args = args
        self._call: IDelayedCall | None = None
        self.due = uptime.seconds() + seconds
        self._wakes = inf
        """The uptime at which it next looks whether it is due."""
        uptime._timers[period] += 1
        self._schedule()

    @property
    def left(self) -> float:
        return max(0.0, self.due - self._uptime.seconds())

    def reset(self, seconds: float) -> None:
        """Before it has fired. Putting it off costs the reactor nothing."""
        self.due = self._uptime.seconds() + seconds
        if self.due < self._wakes:
            self._unschedule()
            self._schedule()

    def cancel(self) -> None:
        """Harmless once it has fired."""
        if self._action is not None:
            self._action, self._args = None, ()
            self._uptime._timers[self._period] -= 1
            self._unschedule()

    def _schedule(self) -> None:
        self._wakes, left = self.due, self.left
        if self._period == SLOW_PROBE_SECONDS and left > (LOOKAHEAD_MINUTES + 1) * 60:
            self._call = None
            self._uptime._distant[_minute(self._wakes)][self] = None
        else:
            self._call = self._uptime._clock.callLater(left, self._fire)

    def _unschedule(self) -> None:
        call, self._call = self._call, None
        if call is None:
            del self._uptime._distant[_minute(self._wakes)][self]
        elif call.active():
            call.cancel()

    def _fire(self) -> None:
        if self.left > 1e-6:
            self._schedule()
        elif (action := self._action) is not None:
            args = self._args
            self.cancel()
            action(*args)


def _minute(uptime: float) -> int:
    return int(uptime // 60)
