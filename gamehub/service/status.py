"""The hub's state in figures, for `gamehub admin status` and the metrics."""

from collections import deque

from msgspec import Struct
from twisted.application.service import Service

from gamehub.doors.interface import DoorContext
from gamehub.net.network import Drop
from gamehub.service.listeners import describe
from gamehub.version import VERSION

PROBE_SECONDS = 0.25
REMEMBERED_SECONDS = 60


class Status(Struct):
    version: str
    uptime_seconds: int
    storage_works: bool
    players: int
    capacity: int
    connections: dict[str, int]
    tables: dict[str, int]
    moves: int
    lag_seconds: float
    """The latest that a timer has fired in the last minute."""
    drops: dict[str, int]
    listening: list[str]


class StatusService(Service):
    def __init__(self, context: DoorContext) -> None:
        self._context = context
        self._clock = context.lobby.clock
        self._started = self._clock.seconds()
        self._lags = deque([0.0], maxlen=int(REMEMBERED_SECONDS / PROBE_SECONDS))

    def startService(self) -> None:
        super().startService()  # type: ignore[no-untyped-call]
        self._probe = self._clock.callLater(PROBE_SECONDS, self._measure)

    def stopService(self) -> None:
        super().stopService()  # type: ignore[no-untyped-call]
        self._probe.cancel()

    @property
    def healthy(self) -> bool:
        return not self._context.lobby.commit.failing

    def status(self) -> Status:
        lobby, network = self._context.lobby, self._context.network
        return Status(
            version=VERSION,
            uptime_seconds=int(self._clock.seconds() - self._started),
            storage_works=self.healthy,
            players=len(lobby.players.online),
            capacity=network.capacity,
            connections={at.door: network.open_by_door[at.door] for at in self._context.listening},
            tables={state.value: count for state, count in lobby.tables.count_by_state().items()},
            moves=lobby.matches.moves_made,
            lag_seconds=round(max(self._lags), 4),
            drops={why.value: network.drops[why] for why in Drop},
            listening=list(map(describe, self._context.listening)),
        )

    def _measure(self) -> None:
        self._lags.append(self._clock.seconds() - self._probe.getTime())
        self._probe = self._clock.callLater(PROBE_SECONDS, self._measure)
