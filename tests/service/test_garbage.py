import gc
import random
import sys
import weakref

import pytest

from gamehub.service.garbage import BLOCKS_EACH, Collector
from tests.support.lobby import register, start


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
    collector, survivor = Collector(lambda: 0), Knot()
    young, old = weakref.ref(Knot()), weakref.ref(survivor)
    collector.young()
    assert young() is None
    del survivor
    sizes = [(2_800_000, False), (600_000, False), (1_000_000, False), (1_200_000, True)]
    for blocks[0], collected in sizes:
        collector.old()
        assert (old() is None) is collected


def test_growth_that_players_and_tables_explain_is_not_collected(blocks):
    collector, survivor = Collector(lambda: 3_000_000 // BLOCKS_EACH), Knot()
    old = weakref.ref(survivor)
    collector.young()
    del survivor
    for blocks[0], collected in [(3_500_000, False), (5_400_000, False), (8_200_000, True)]:
        collector.old()
        assert (old() is None) is collected


def test_what_was_there_at_the_start_is_old_and_can_still_be_collected(blocks):
    collector, survivor = Collector(lambda: 0), Knot()
    old = weakref.ref(survivor)
    collector.startService()
    collector.stopService()
    del survivor
    collector.young()
    assert old() is not None
    blocks[0] *= 2
    collector.old()
    assert old() is None


def test_a_long_correspondence_game_takes_less_than_is_allowed_for_it(hub):
    ada, bea, games = register(hub, "ada"), register(hub, "bea"), 5
    choice = random.Random(1).choice

    def play():
        start(ada, bea, "3d")
        match = ada.table.match
        while len(match.moves) < 120 and match.result is None:
            hub.advance(1)
            (ada, bea)[match.turn].move(choice(match.position.legal_moves()))

    def blocks():
        del ada.events[:], bea.events[:]
        gc.collect()
        return sys.getallocatedblocks()

    play()
    before = blocks()
    for _ in range(games):
        play()
    assert len(hub.lobby.tables) == 1 + games
    assert (blocks() - before) / games < BLOCKS_EACH
