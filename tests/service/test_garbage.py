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


def test_growth_that_players_and_tables_explain_is_not_collected(blocks):
    collector, survivor = Collector(connections=range(15_000), tables=range(2_500)), Knot()
    old = weakref.ref(survivor)
    collector.young()
    del survivor
    for blocks[0], collected in [(3_500_000, False), (5_000_000, False), (5_500_000, True)]:
        collector.old()
        assert (old() is None) is collected


@pytest.mark.usefixtures("blocks")
def test_what_survives_while_games_are_restored_is_left_out_of_full_collections():
    restoring = ["a game"]
    collector, game = Collector(restoring), Knot()
    try:
        collector.young()
        restoring.clear()
        later = Knot()
        collector.young()
        examined = set(map(id, gc.get_objects()))
    finally:
        gc.unfreeze()
    assert (id(game) in examined, id(later) in examined) == (False, True)
