import gc
import sys
import weakref

import pytest

from gamehub.service.garbage import Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def blocks(monkeypatch):
    count = [2_000_000]
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: count[0])
    gc.disable()
    yield count
    gc.enable()


def test_young_cycles_go_at_once_and_old_ones_when_memory_has_grown(blocks):
    collector, survivor = Collector(), Knot()
    young, old = weakref.ref(Knot()), weakref.ref(survivor)
    collector.young()
    assert young() is None
    del survivor
    sizes = [(2_800_000, False), (600_000, False), (1_000_000, False), (1_200_000, True)]
    for blocks[0], collected in sizes:
        collector.old()
        assert (old() is None) is collected
