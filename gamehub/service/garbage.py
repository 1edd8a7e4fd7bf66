"""Garbage collection on the hub's own terms.

Python's collector counts allocations less frees, which on a steady hub is nearly nothing. So young
objects pile up unseen, and a rare collection then stops every game for tens of milliseconds.

A full collection stops a large hub for seconds. Departed clients and tables leave no cycles, so it
is only a safety net, for memory that nothing accounts for.
"""

import gc
import sys
from collections.abc import Callable

from twisted.application.internet import TimerService
from twisted.application.service import MultiService

YOUNG_SECONDS = 0.1
OLD_SECONDS = 5
GROWTH = 1.5
MIN_GROWTH_BLOCKS = 500_000
"""Some tens of MiB. Less garbage than that is not worth stopping every game for."""
BLOCKS_EACH = 500
"""For a connection or a table. Each takes about 100, and the rest is for moves and held seats."""


def promote_all() -> None:
    """Make every object old at no cost, so that no young collection has to go through them."""
    gc.freeze()
    gc.unfreeze()  # Or a cycle among them would never be freed.


class Collector(MultiService):
    def __init__(self, load: Callable[[], int]) -> None:
        """`load` counts the connections and the tables."""
        super().__init__()  # type: ignore[no-untyped-call]
        self._load = load
        self._blocks = self._blocks_when_empty = sys.getallocatedblocks()
        for seconds, collect in ((YOUNG_SECONDS, self.young), (OLD_SECONDS, self.old)):
            TimerService(seconds, collect).setServiceParent(self)

    def startService(self) -> None:
        gc.disable()
        promote_all()
        super().startService()  # type: ignore[no-untyped-call]

    def young(self) -> None:
        gc.collect(1)

    def old(self) -> None:
        """Collect everything if memory has grown by half, and the load does not explain that."""
        blocks = sys.getallocatedblocks()
        self._blocks_when_empty = min(blocks, self._blocks_when_empty)
        if blocks > max(self._blocks * GROWTH, self._blocks + MIN_GROWTH_BLOCKS):
            if blocks > self._blocks_when_empty + BLOCKS_EACH * self._load() + MIN_GROWTH_BLOCKS:
                gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(blocks, self._blocks)
