"""What all connections share, and who is let in."""

import resource
from collections import Counter
from collections.abc import Callable
from enum import StrEnum

from gamehub.lobby import Cause, Lobby, Origin, Refused, Throttle
from gamehub.net.outbox import Outbox

SPARE_DESCRIPTORS = 128
HANDSHAKE_SECONDS = 10
"""For a PROXY header, and again for a TLS handshake."""


class Drop(StrEnum):
    """Why the hub, and not the peer, ended a connection."""

    HUB_FULL = "hub_full"
    ADDRESS_LIMIT = "address_limit"
    BANNED = "banned"
    BAD_INPUT = "bad_input"
    SLOW_READER = "slow_reader"
    TIMED_OUT = "timed_out"
    INTERNAL_ERROR = "internal_error"


class Network:
    def __init__(self, lobby: Lobby) -> None:
        self.clock = lobby.clock
        self.limits = lobby.limits
        self.events = lobby.events
        self.commit = lobby.commit
        self.outbox = Outbox(lobby.commit.at_end_of_tick, lobby.limits)
        self.open_by_door: Counter[str] = Counter()
        self.drops: Counter[Drop] = Counter()
        self.hang_ups: set[Callable[[], None]] = set()
        """One for each open connection."""
        self._sessions = lobby.sessions
        self._sanctions = lobby.sanctions
        self._open_by_site: Counter[str] = Counter()
        self._connect_rate = Throttle(lobby.clock, "Your address is connecting too often.")

    @property
    def capacity(self) -> int:
        """With no descriptors to spare, the hub could not open its own files or start a bot."""
        descriptors, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        if descriptors == resource.RLIM_INFINITY:
            return self.limits.connections
        return min(self.limits.connections, max(descriptors - SPARE_DESCRIPTORS, descriptors // 2))

    @property
    def overloaded(self) -> bool:
        """So many are being told that the hub is full that the spare descriptors are at risk."""
        return self.open_by_door.total() >= self.capacity + SPARE_DESCRIPTORS // 2

    def enter(self, door: str, hang_up: Callable[[], None]) -> None:
        """Count a socket until `leave`, even if it is refused: it still holds a descriptor."""
        self.open_by_door[door] += 1
        self.hang_ups.add(hang_up)
        if self.open_by_door.total() > self.capacity:
            self.drops[Drop.HUB_FULL] += 1
            raise Refused(Cause.HUB_FULL, "The hub is full. Try again later.")

    def leave(self, door: str, hang_up: Callable[[], None]) -> None:
        self.open_by_door[door] -= 1
        self.hang_ups.discard(hang_up)

    def admit(self, origin: Origin) -> None:
        """Count a connection against its address, until `release`. So does a held place."""
        limit = self.limits.connections_per_address
        try:
            self._sanctions.check_not_banned(origin)
            held = self._sessions.held_places(origin)
            if self._open_by_site[origin.site] + held >= limit and not origin.exempt:
                raise Refused(Cause.HUB_FULL, f"Your address already has {limit} connections.")
            self._connect_rate.take(origin.site, self.limits.new_connections, origin)
        except Refused as refusal:
            self.drops[Drop.BANNED if refusal.cause is Cause.BANNED else Drop.ADDRESS_LIMIT] += 1
            raise
        self._open_by_site[origin.site] += 1

    def release(self, origin: Origin) -> None:
        self._open_by_site[origin.site] -= 1
        if not self._open_by_site[origin.site]:
            del self._open_by_site[origin.site]
