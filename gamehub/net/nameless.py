"""The connections that can be closed to make room, longest idle first."""

from collections import OrderedDict
from typing import Protocol

from gamehub.lobby import Origin

# A hub that is full of nameless players must not be searched through for each newcomer.
MAX_SEARCH = 256


class Evictable(Protocol):
    origin: Origin

    @property
    def busy(self) -> bool:
        """It is in a game, or the hub is working on its request."""

    def evict(self) -> None:
        """Give up its place at once."""


class Nameless:
    def __init__(self) -> None:
        self._everywhere: OrderedDict[Evictable, None] = OrderedDict()
        self._by_site: dict[str, OrderedDict[Evictable, None]] = {}

    def add(self, connection: Evictable) -> None:
        self._everywhere[connection] = None
        self._by_site.setdefault(connection.origin.site, OrderedDict())[connection] = None

    def remove(self, connection: Evictable) -> None:
        site = connection.origin.site
        del self._everywhere[connection], self._by_site[site][connection]
        if not self._by_site[site]:
            del self._by_site[site]

    def touch(self, connection: Evictable) -> None:
        self._everywhere.move_to_end(connection)
        self._by_site[connection.origin.site].move_to_end(connection)

    def longest_idle(self, site: str | None = None) -> Evictable | None:
        queue = self._everywhere if site is None else self._by_site.get(site, OrderedDict())
        for _ in range(min(len(queue), MAX_SEARCH)):
            if not (connection := next(iter(queue))).busy:
                return connection
            self.touch(connection)
        return None
