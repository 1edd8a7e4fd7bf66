"""What all connections share, and who is let in."""

import resource
from collections import Counter
from collections.abc import Callable
from enum import StrEnum

from gamehub.lobby import Cause, Lobby, Origin, Rate, Refused, Throttle
from gamehub.net.handshakes import HandshakeQueue
from gamehub.net.message_rate import MessageRates
from gamehub.net.nameless import Evictable, Nameless
from gamehub.net.outbox import Outbox
from gamehub.net.queue_budget import QueueBudget

SPARE_DESCRIPTORS = 128
HANDSHAKE_SECONDS = 10
"""For a PROXY header, and again for a TLS handshake."""
POLITE_REFUSALS = Rate(burst=16, per_minute=60)


class Drop(StrEnum):
    """Why the hub, and not the peer, ended a connection."""

    HUB_FULL = "hub_full"
    ADDRESS_LIMIT = "address_limit"
    BANNED = "banned"
    BAD_INPUT = "bad_input"
    SLOW_READER = "slow_reader"
    EVICTED = "evicted"
    TIMED_OUT = "timed_out"
    INTERNAL_ERROR = "internal_error"


class Network:
    def __init__(self, lobby: Lobby) -> None:
        self.clock = lobby.clock
        self.limits = lobby.limits
        self.events = lobby.events
        self.commit = lobby.commit
        self.outbox = Outbox(lobby.commit.at_end_of_tick, lobby.limits)
        self.queues = QueueBudget(lobby.clock, lobby.limits, self.outbox)
        self.handshakes = HandshakeQueue(lobby.clock)
        self.nameless = Nameless()
        self.sessions = lobby.sessions
        self.tables = lobby.tables
        self.open_by_door: Counter[str] = Counter()
        self.drops: Counter[Drop] = Counter()
        self.hang_ups: set[Callable[[], None]] = set()
        """One for each open connection."""
        self._sanctions = lobby.sanctions
        self._open_by_site: Counter[str] = Counter()
        self.message_rates = MessageRates(lobby.clock, lobby.limits, self._open_by_site)
        self._connect_rate = Throttle(lobby.clock, "Your address is connecting too often.")
        self._refusal_rate = Throttle(lobby.clock, "")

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
        self._check_hub_has_room()

    def leave(self, door: str, hang_up: Callable[[], None]) -> None:
        self.open_by_door[door] -= 1
        self.hang_ups.discard(hang_up)

    def admit(self, origin: Origin) -> None:
        """Count a connection against its address, until `release`. So does a held place.

        Nobody is evicted for the sake of one that is then refused.
        """
        try:
            self._sanctions.check_not_banned(origin)
            evicted = self._check_address_has_room(origin)
            self._connect_rate.take(origin.site, self.limits.new_connections, origin)
        except Refused as refusal:
            self.drops[Drop.BANNED if refusal.cause is Cause.BANNED else Drop.ADDRESS_LIMIT] += 1
            raise
        if (evicted := evicted or self._check_hub_has_room()) is not None:
            evicted.evict()
        self._open_by_site[origin.site] += 1

    def release(self, origin: Origin) -> None:
        self._open_by_site[origin.site] -= 1
        if not self._open_by_site[origin.site]:
            del self._open_by_site[origin.site]

    def refund(self, origin: Origin) -> None:
        """For a connection that is about to be admitted a second time."""
        self._connect_rate.give_back(origin.site, self.limits.new_connections)

    def may_linger(self, origin: Origin) -> bool:
        """Whether one that is refused may hold a descriptor for a handshake, to be told why."""
        return not self._refusal_rate.overdraw(origin.site, POLITE_REFUSALS, 1)

    def refund_lingering(self, origin: Origin) -> None:
        """For a connection that is about to be refused a second time."""
        self._refusal_rate.give_back(origin.site, POLITE_REFUSALS)

    def _check_hub_has_room(self) -> Evictable | None:
        """Returns the connection that must go to make it, if one must."""
        if self.open_by_door.total() <= self.capacity:
            return None
        if (idlest := self.nameless.longest_idle()) is None:
            self.drops[Drop.HUB_FULL] += 1
            raise Refused(Cause.HUB_FULL, "The hub is full. Try again later.")
        return idlest

    def _check_address_has_room(self, origin: Origin) -> Evictable | None:
        limit = self.limits.connections_per_address
        places = self._open_by_site[origin.site] + self.sessions.held_places(origin)
        if places < limit or origin.exempt:
            return None
        if (idlest := self.nameless.longest_idle(origin.site)) is None:
            raise Refused(Cause.HUB_FULL, f"Your address already has {limit} connections.")
        return idlest
