from types import SimpleNamespace

import pytest
from twisted.internet.task import Clock

from gamehub.games.interface import Level
from gamehub.games.tricks.rulebook import EXAMPLE_DEAL
from gamehub.lobby import BotTurn
from gamehub.service.bots import worker
from gamehub.service.bots.messages import Question

FORCED = {
    "hearts": (4, {"target": 100, "passing": 0}, [EXAMPLE_DEAL], "2c"),
    "tictactoe": (2, {}, ["b2", "a1", "a2", "c2", "b1", "b3", "c1", "a3"], "c3"),
}


@pytest.mark.parametrize(
    ("game", "level", "budget", "taken"),
    [
        ("hearts", Level.HARD, 0.25, 0.25),
        ("hearts", Level.HARD, 10, worker.MIN_HIDDEN_SECONDS),
        ("hearts", Level.MEDIUM, 1, 0),
        ("tictactoe", Level.HARD, 1, 0),
    ],
)
def test_a_hard_bots_haste_does_not_show_that_a_card_was_forced(
    monkeypatch, game, level, budget, taken
):
    clock = Clock()
    fake_time = SimpleNamespace(monotonic=clock.seconds, sleep=clock.advance)
    monkeypatch.setattr(worker, "time", fake_time)
    seats, options, moves, only = FORCED[game]
    turn = BotTurn(game, seats, options, moves, level, [only], None)
    assert (worker.Thinker().choose(Question(turn, budget, "")), clock.seconds()) == (only, taken)
