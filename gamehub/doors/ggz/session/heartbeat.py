"""Pings, which measure a client's lag and find out whether it is still there."""

from bisect import bisect
from collections.abc import Callable
from typing import Any

from gamehub.doors.ggz.wire.markup import PING
from gamehub.lobby import Cause, Refused
from gamehub.net.connection import Connection
from gamehub.net.network import Drop

FIRST_PING_SECONDS = 5
PING_SECONDS = 30
SILENCE_SECONDS = 120
LAG_STEPS = (0, 0.5, 1, 2, 5)
"""The seconds from which a round trip counts as lag 1, 2 and so on."""


class Heartbeat:
    """One ping is outstanding at a time. Any message at all is a sign of life."""

    __slots__ = ("_connection", "_on_lag", "_pinged_at", "silent_for")

    def __init__(self, connection: Connection[Any], on_lag: Callable[[int], None]) -> None:
        self._connection = connection
        self._on_lag = on_lag
        self._pinged_at: float | None = None
        self.silent_for = 0
        connection.set_deadline(FIRST_PING_SECONDS, self._beat)

    def pong(self) -> None:
        self._measure()
        if self._pinged_at is not None:
            self._connection.note_pong(self._pinged_at)
        self._pinged_at = None

    def _beat(self) -> None:
        connection = self._connection
        if self.silent_for >= SILENCE_SECONDS:
            reason = f"Your client has not answered a ping for {SILENCE_SECONDS} s."
            connection.expel(Refused(Cause.TIMED_OUT, reason), Drop.TIMED_OUT)
            return
        self._measure()
        if self._pinged_at is None:
            self._pinged_at = connection.network.clock.seconds()
            connection.wire.send(PING)
        self.silent_for += PING_SECONDS
        connection.set_deadline(PING_SECONDS, self._beat)

    def _measure(self) -> None:
        if self._pinged_at is not None:
            waited = self._connection.network.clock.seconds() - self._pinged_at
            self._on_lag(bisect(LAG_STEPS, waited))
