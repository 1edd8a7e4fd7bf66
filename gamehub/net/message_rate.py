"""How long a connection must wait for what it, and its address, have asked of the hub."""

from collections.abc import Mapping

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby import Limits, Origin, Rate, Throttle, TokenBucket

# Costs are settled in batches of this size, so that most messages need no look at the clock.
BATCH_COST = 8
SHARE_BURST = 48
MAX_SHARES = 256


class Meter:
    """One connection's account."""

    __slots__ = ("batch", "own", "rationed", "share", "unsettled")

    def __init__(self) -> None:
        self.unsettled = 0.0
        self.batch = 0.0
        """Settle when `unsettled` has reached this."""
        self.rationed = False
        """It is waiting for its share of its address's rate."""
        self.own = TokenBucket()
        self.share = TokenBucket()


class MessageRates:
    """While an address is over its rate, each of its connections is held to an equal share.

    So one that asks little never waits for the others' debt.
    """

    def __init__(
        self, clock: IReactorTime, limits: Limits, open_by_site: Mapping[str, int]
    ) -> None:
        self._clock = clock
        self._limits = limits
        self._open_by_site = open_by_site
        self._addresses = Throttle(clock, "")

    def settle(self, meter: Meter, origin: Origin, answers: float) -> float:
        """Returns the seconds to wait. The cost of `answers` counts only against the address."""
        cost, meter.unsettled = meter.unsettled, 0.0
        if origin.exempt:
            meter.batch = BATCH_COST
            return 0.0
        now, own = self._clock.seconds(), self._limits.messages
        delay = meter.own.spend(own, now, cost)
        shared = self._limits.messages_per_address.at_least(own)
        sharers = min(MAX_SHARES, max(1, self._open_by_site[origin.site]))
        share = Rate(SHARE_BURST, shared.per_minute / sharers)
        share_delay = meter.share.spend(share, now, cost + answers)
        if not self._addresses.overdraw(origin.site, shared, cost + answers):
            meter.share.full_at -= share_delay
            share_delay = 0.0
        meter.rationed = share_delay > 0
        meter.batch = 0 if delay or share_delay else min(BATCH_COST, own.burst // 8)
        return max(delay, share_delay)
