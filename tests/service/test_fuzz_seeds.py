"""The fuzzer's seeds must go on reaching the code that they were written to reach."""

from contextlib import closing

import pytest

from benchmarks.fuzz.catalogue import PARSERS
from benchmarks.fuzz.script import Harness, conversation
from benchmarks.fuzz.targets import HTTP, MCHESS, PROXY
from gamehub.lobby.rooms.chat import Chat


@pytest.mark.parametrize("name", PARSERS)
def test_the_seeds_play_cleanly_and_get_as_far_as_a_game(name):
    for target in PARSERS[name]:
        with closing(Harness(target)) as harness:
            moves = sum(harness.play(seed) for seed in target.seeds)
        assert moves or target in (HTTP, PROXY)


def test_a_logged_failure_is_a_finding(monkeypatch):
    monkeypatch.setattr(Chat, "say", lambda *_: 1 / 0)
    with closing(Harness(MCHESS)) as harness, pytest.raises(ZeroDivisionError):
        harness.play(conversation("0TALKhi"))
