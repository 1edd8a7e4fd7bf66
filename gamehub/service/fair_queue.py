"""A queue that no address can fill at the others' expense."""

from collections import OrderedDict
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class FairQueue(Generic[T]):
    """Round robin among sites, and first in, first out within each.

    The site in front is served until it has been charged one quantum, and then goes to the back.
    """

    def __init__(self) -> None:
        self._queues: OrderedDict[str, OrderedDict[T, None]] = OrderedDict()
        self._charged: dict[str, float] = {}
        self._sites: dict[T, str] = {}

    def __len__(self) -> int:
        return len(self._sites)

    def __iter__(self) -> Iterator[T]:
        return iter(self._sites)

    def count(self, site: str) -> int:
        return len(self._queues.get(site, ()))

    def count_other_sites(self, site: str) -> int:
        return len(self._queues) - (site in self._queues)

    def add(self, site: str, item: T) -> None:
        self._queues.setdefault(site, OrderedDict())[item] = None
        self._sites[item] = site

    def discard(self, item: T) -> None:
        if (site := self._sites.pop(item, None)) is not None:
            del self._queues[site][item]
            if not self._queues[site]:
                del self._queues[site]
                self._charged.pop(site, None)

    def pop(self) -> T:
        """The next to be served. The caller then charges its site."""
        item = next(iter(next(iter(self._queues.values()))))
        self.discard(item)
        return item

    def charge(self, site: str, quanta: float = 1) -> None:
        if site in self._queues:
            charged = self._charged.pop(site, 0) + quanta
            if charged < 1:
                self._charged[site] = charged
            else:
                self._queues.move_to_end(site)

    def shed(self) -> T:
        """Remove the newest item of the site that has most. Of equals, the first in line loses."""
        longest = max(self._queues.values(), key=len)
        item = next(reversed(longest))
        self.discard(item)
        return item
