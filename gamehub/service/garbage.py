"""Garbage collection on the hub's own terms.

Python's collector counts allocations less frees, which on a steady hub is nearly nothing. So young
objects pile up unseen, and a rare collection then stops every game for tens of milliseconds.
"""

import gc
import sys
from collections.abc import Sized

from twisted.application.internet import TimerService
from twisted.application.service import MultiService

YOUNG_SECONDS = 0.1
OLD_SECONDS = 5
GROWTH = 1.5
MIN_GROWTH_BLOCKS = 500_000
"""Some tens of MiB. Less garbage than that is not worth stopping every game for."""
BLOCKS_PER_CONNECTION = 100
BLOCKS_PER_TABLE = 250
"""A little more than each takes."""


class Collector(MultiService):
    def __init__(self, restoring: Sized = (), connections: Sized = (), tables: Sized = ()) -> None:
        """`restoring` holds the stored games that have yet to come back."""
        super().__init__()  # type: ignore[no-untyped-call]
        self._restoring = restoring
        self._connections = connections
        self._tables = tables
        self._blocks = self._blocks_when_empty = sys.getallocatedblocks()
        for seconds, collect in ((YOUNG_SECONDS, self.young), (OLD_SECONDS, self.old)):
            TimerService(seconds, collect).setServiceParent(self)

    def startService(self) -> None:
        gc.freeze()  # Modules and classes last for ever, and need not slow a full collection.
        gc.disable()
        super().startService()  # type: ignore[no-untyped-call]

    def young(self) -> None:
        gc.collect(1)
        if self._restoring:  # So many would slow every full collection, and they leave no cycles.
            gc.freeze()

    def old(self) -> None:
        """A full collection stops a large hub for long, so it waits until memory has grown."""
        blocks = sys.getallocatedblocks()
        self._blocks_when_empty = min(blocks, self._blocks_when_empty)
        if blocks > max(self._blocks * GROWTH, self._blocks + MIN_GROWTH_BLOCKS):
            if blocks > self._blocks_explained() + MIN_GROWTH_BLOCKS:
                gc.collect()
            self._blocks = sys.getallocatedblocks()
        else:
            self._blocks = min(blocks, self._blocks)

    def _blocks_explained(self) -> int:
        """A hub that is filling up grows too, and has no garbage to find."""
        in_use = BLOCKS_PER_CONNECTION * len(self._connections)
        return self._blocks_when_empty + in_use + BLOCKS_PER_TABLE * len(self._tables)
