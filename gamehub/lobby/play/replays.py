"""Going through a whole game again, a few moves a tick. At once, a long one would stall the hub."""

from collections.abc import Generator, Iterator, Sized
from typing import TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import Cooperator
from twisted.logger import Logger

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.limits import Limits, Origin, Throttle

MOVES_PER_TICK = 16

Product = TypeVar("Product")


class Replays:
    """A piece of work yields after each move. All that are under way share a tick's moves."""

    _log = Logger()

    def __init__(self, clock: IReactorTime, limits: Limits) -> None:
        self._limits = limits
        self._throttle = Throttle(clock, "Your address has asked for too many games.")
        self._cooperator = Cooperator(
            lambda: iter([False] * (MOVES_PER_TICK - 1) + [True]).__next__,
            lambda tick: clock.callLater(0, tick),
        )

    def request(
        self, origin: Origin, moves: Sized, work: Generator[None, None, Product]
    ) -> Deferred[Product]:
        """For work that could be asked for again and again."""
        self._throttle.take(origin.site, self._limits.replayed_moves, origin, len(moves))
        return self.run(work)

    def check(self, origin: Origin) -> None:
        """Before a batch of work, which is then paid for with `charge`."""
        self._throttle.take(origin.site, self._limits.replayed_moves, origin, cost=0)

    def charge(self, origin: Origin, moves: Sized) -> None:
        self._throttle.charge(origin.site, self._limits.replayed_moves, len(moves))

    def run(self, work: Generator[None, None, Product]) -> Deferred[Product]:
        """Cancelling it stops the work."""

        def steps() -> Iterator[None]:
            try:
                product = yield from work
            except Exception:  # The game's rules have changed since it was played.
                self._log.failure("A stored game cannot be replayed")
                done.errback(Refused(Cause.INTERNAL_ERROR, "This hub cannot replay that game."))
            else:
                done.callback(product)

        task = self._cooperator.cooperate(steps())
        done: Deferred[Product] = Deferred(lambda _: task.stop())
        return done
