"""Pings, which measure a client's lag.

Silence is no sign of a dead peer, since clients stop reading while they show an error box. TCP
keepalive finds those.
"""

from bisect import bisect
from typing import Any

from gamehub.doors.ggz.lists.rooms import RoomLists
from gamehub.doors.ggz.wire.markup import PING
from gamehub.lobby import Session
from gamehub.net.connection import Connection

FIRST_PING_SECONDS = 5
PING_SECONDS = 30
LAG_STEPS = (0, 0.5, 1, 2, 5)
"""The seconds from which a round trip counts as lag 1, 2 and so on."""


class Heartbeat:
    """One ping is outstanding at a time."""

    __slots__ = ("_connection", "_lists", "_pinged_at", "_session")

    def __init__(self, connection: Connection[Any], lists: RoomLists, session: Session) -> None:
        self._connection = connection
        self._lists = lists
        self._session = session
        self._pinged_at: float | None = None
        connection.set_deadline(FIRST_PING_SECONDS, self._beat)

    def pong(self) -> None:
        self._measure()
        if self._pinged_at is not None:
            self._connection.note_pong(self._pinged_at)
        self._pinged_at = None

    def _beat(self) -> None:
        connection = self._connection
        self._measure()
        if self._pinged_at is None:
            self._pinged_at = connection.network.clock.seconds()
            connection.wire.send(PING)
        connection.set_deadline(PING_SECONDS, self._beat)

    def _measure(self) -> None:
        if self._pinged_at is not None:
            waited = self._connection.network.clock.seconds() - self._pinged_at
            self._lists.set_lag(self._session, bisect(LAG_STEPS, waited))
