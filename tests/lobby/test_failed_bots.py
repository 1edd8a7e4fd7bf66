"""The move that is made for a bot whose worker gave no answer."""

from random import Random

import pytest
from twisted.internet.task import deferLater

from tests.lobby.test_later_games import play_on, sit_down


@pytest.fixture
def failing(hub):
    hub.lobby.matches.random = Random(1)
    hub.bots.choose = lambda turn: deferLater(hub.clock, 0.01)


@pytest.mark.parametrize("terms", ["spades hands=2", "hearts target=1"])
def test_cards_are_bid_passed_and_played_by_the_rule_of_thumb(hub, failing, terms):
    match = play_on(hub, sit_down(hub, terms, 1), 200)
    position = match.game.start(4, match.record.options)
    for move in match.view(1).moves:
        if position.turn == 1:
            assert move.partition(";")[0] == match.game.strategy.usual_move(position)
        position.play(move)
    assert position.outcome


def test_any_other_game_goes_on_with_a_legal_move(hub, failing):
    assert play_on(hub, sit_down(hub, "tictactoe", 1), 10).position.outcome
