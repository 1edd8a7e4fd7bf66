"""How much anyone may ask of the hub: the config's ``[limits]``, and the means to count it."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict
from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused

Count = Annotated[int, Meta(ge=1)]
Seconds = Annotated[float, Meta(gt=0, le=365 * 24 * 3600)]

# Not `is_private`, which varies with Python's version and takes in every reserved range.
_PRIVATE_NETWORKS = (
    *map(ip_network, ("127.0.0.0/8", "::1")),
    *map(ip_network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")),
    ip_network("100.64.0.0/10"),  # Shared address space, which VPNs such as Tailscale use.
    *map(ip_network, ("169.254.0.0/16", "fe80::/10")),
)


class Rate(Struct, frozen=True, forbid_unknown_fields=True):
    burst: Count
    per_minute: Annotated[float, Meta(gt=0, le=1e9)]

    def at_least(self, other: "Rate") -> "Rate":
        """An operator who has raised a client's rate does not mean an address's to undercut it."""
        if self.burst >= other.burst and self.per_minute >= other.per_minute:
            return self
        return Rate(max(self.burst, other.burst), max(self.per_minute, other.per_minute))


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a connection comes from."""

    address: IPv4Address | IPv6Address | None
    """None on a Unix socket."""
    site: str
    """What per-address limits count by: the address, or for IPv6 its /64."""
    exempt: bool
    needs_tls: bool = False
    """Its client could encrypt this public link and has not, so no account may be used over it."""
    device_tokens: tuple[str, ...] = field(default=(), repr=False)
    """Those that its client has shown, genuine or not."""

    @property
    def public(self) -> bool:
        """Whether its link may cross the internet."""
        address = self.address
        return address is not None and not any(address in net for net in _PRIVATE_NETWORKS)

    def within(self, network: IPv4Network | IPv6Network) -> bool:
        return self.address is not None and self.address in network


class Limits(Struct, forbid_unknown_fields=True, dict=True):
    exempt: tuple[str, ...] = ()

    connections: Count = 20_000
    connections_per_address: Count = 256
    new_connections: Rate = Rate(burst=1024, per_minute=1200)
    messages: Rate = Rate(burst=600, per_minute=3000)
    messages_per_address: Rate = Rate(burst=10_000, per_minute=90_000)
    message_bytes: Annotated[int, Meta(ge=1024)] = 32 * 1024
    send_queue_bytes: Annotated[int, Meta(ge=1024)] = 2 * 1024 * 1024
    queued_bytes: Annotated[int, Meta(ge=1024)] = 128 * 1024 * 1024
    queued_bytes_per_address: Annotated[int, Meta(ge=1024)] = 40 * 1024 * 1024
    login_seconds: Seconds = 60
    xml_depth: Annotated[int, Meta(ge=4)] = 8
    xml_names: Annotated[int, Meta(ge=64)] = 256

    commands: Rate = Rate(burst=60, per_minute=120)
    commands_per_address: Rate = Rate(burst=4000, per_minute=3000)
    chat: Rate = Rate(burst=30, per_minute=120)
    chat_per_address: Rate = Rate(burst=1200, per_minute=1200)
    shouts: Rate = Rate(burst=5, per_minute=6)
    shouts_per_address: Rate = Rate(burst=60, per_minute=60)
    registrations: Rate = Rate(burst=300, per_minute=2)
    failed_logins: Rate = Rate(burst=5, per_minute=3)
    failed_logins_per_address: Rate = Rate(burst=300, per_minute=60)
    new_tables: Rate = Rate(burst=30, per_minute=30)
    new_tables_per_address: Rate = Rate(burst=600, per_minute=240)
    challenges: Rate = Rate(burst=10, per_minute=2)
    challenges_per_address: Rate = Rate(burst=60, per_minute=20)
    stored_kib: Rate = Rate(burst=20_000, per_minute=100)
    replayed_moves: Rate = Rate(burst=50_000, per_minute=30_000)
    opinions: Rate = Rate(burst=20, per_minute=20)
    opinions_per_address: Rate = Rate(burst=100, per_minute=60)
    tables_per_player: Count = 3
    correspondence_games: Annotated[int, Meta(ge=0)] = 50
    bots_per_player: Annotated[int, Meta(ge=0)] = 5
    events: Annotated[int, Meta(ge=0)] = 500
    events_per_account: Annotated[int, Meta(ge=0)] = 3
    players_per_event: Annotated[int, Meta(ge=2, le=9999)] = 2000

    grace_seconds: Seconds = 120
    resume_seconds: Seconds = 900

    def __post_init__(self) -> None:
        try:
            self._exempt_networks = [ip_network(text, strict=False) for text in self.exempt]
        except ValueError as error:
            raise ValueError(f"exempt: {error}") from None

    def adopt(self, other: "Limits") -> None:
        """Change in place, so that all who hold these limits see a reload."""
        for name, value in asdict(other).items():
            setattr(self, name, value)
        self.__post_init__()

    def origin(self, host: str | None) -> Origin:
        if host is None:
            return Origin(None, "local", exempt=False)
        address = ip_address(host)
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        site = address if address.version == 4 else IPv6Network((int(address), 64), strict=False)
        return Origin(address, str(site), any(address in net for net in self._exempt_networks))


class TokenBucket:
    """Kept as one number: the time at which it will be full again."""

    __slots__ = ("full_at",)

    def __init__(self) -> None:
        self.full_at = 0.0

    def spend(self, rate: Rate, now: float, cost: float) -> float:
        """Returns how long the bucket will be in debt. A negative cost is a refund."""
        interval = 60 / rate.per_minute
        self.full_at = max(now, self.full_at) + cost * interval
        return max(0.0, self.full_at - now - rate.burst * interval)


class Throttle:
    """Token buckets by key."""

    def __init__(self, clock: IReactorTime, excess: str) -> None:
        self._clock = clock
        self._excess = excess
        self._buckets: dict[Hashable, TokenBucket] = {}
        self._sweep_at = 64

    def take(self, key: Hashable, rate: Rate, origin: Origin, cost: float = 1) -> None:
        """A bucket that is not empty pays any cost, and may be left in debt."""
        if origin.exempt:
            return
        now = self._clock.seconds()
        if (bucket := self._buckets.get(key)) is None:
            self._sweep(now)
            bucket = self._buckets[key] = TokenBucket()
        if (wait := bucket.spend(rate, now, 1)) > 1e-3:
            bucket.spend(rate, now, -1)
            text = f"{self._excess} Try again in {max(1, wait):.0f} s."
            raise Refused(Cause.TOO_FAST, text, retry_after=wait)
        if cost != 1:
            bucket.spend(rate, now, cost - 1)

    def charge(self, key: Hashable, rate: Rate, cost: float) -> None:
        """For what has been used already."""
        now = self._clock.seconds()
        self._sweep(now)
        self._buckets.setdefault(key, TokenBucket()).spend(rate, now, cost)

    def overdraw(self, key: Hashable, rate: Rate, cost: float) -> bool:
        """Charge, and say whether the bucket is empty. Debt beyond a second's worth is forgiven."""
        self.charge(key, rate, cost)
        bucket = self._buckets[key]
        debt = bucket.spend(rate, self._clock.seconds(), 0)
        bucket.full_at -= max(0.0, debt - 1)
        return debt > 0

    def give_back(self, key: Hashable, rate: Rate) -> None:
        if (bucket := self._buckets.get(key)) is not None:
            bucket.spend(rate, self._clock.seconds(), -1)

    def _sweep(self, now: float) -> None:
        if len(self._buckets) >= self._sweep_at:
            self._buckets = {k: each for k, each in self._buckets.items() if each.full_at > now}
            self._sweep_at = 64 + 2 * len(self._buckets)


class Allowance:
    """Counted by player and by address, since a guest can become a new player at will."""

    def __init__(self, clock: IReactorTime, excess: str) -> None:
        self._players = Throttle(clock, excess)
        self._addresses = Throttle(clock, f"{excess} Everyone at your address shares this limit.")

    def take(self, player: str, origin: Origin, own: Rate, shared: Rate | None) -> None:
        self._players.take(player, own, origin)
        if shared is None:
            return
        try:
            self._addresses.take(origin.site, shared.at_least(own), origin)
        except Refused:
            self._players.give_back(player, own)
            raise
