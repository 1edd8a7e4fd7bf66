from random import Random

from gamehub.games.chess import ChessPosition
from gamehub.lobby import MOVES_PER_TICK
from tests.games.helpers import random_game
from tests.support.web import WebClient


def take_back(asker, other):
    for player in (asker, other):
        player.ask("say", text="/takeback")


def test_everyone_is_sent_the_game_afresh(hub, ada, bob):
    number = ada.open("chess")
    bob.join(number)
    eve = WebClient.enter(hub, "eve")
    eve.watch(number)
    ada.move("e2e4")
    bob.move("e7e5")
    bob.ask("say", text="/takeback")
    ada.info("takeback_asked")
    assert ada.table["takeback"] == [1]
    eve.take()
    ada.ask("say", text="/takeback")
    assert [message["type"] for message in eve.take()][:3] == ["table", "game", "choices"]
    assert (eve.table["turn"], "takeback" in eve.table) == (1, False)
    assert (ada.labels(), ada.choices) == (["e4"], {})
    bob.move("c7c5")
    assert ada.labels() == bob.labels() == eve.labels() == ["e4", "c5"]


def test_a_rated_game_has_none_but_a_casual_one_does(hub):
    ada, bob = WebClient.register(hub, "ada"), WebClient.register(hub, "bob")
    bob.join(ada.open("chess"))
    ada.move("e2e4")
    assert ada.refused("say", text="/takeback") == "not_allowed"
    ada.ask("say", text="/resign")
    bob.join(ada.open("chess", casual=True))
    ada.move("e2e4")
    take_back(ada, bob)
    assert (ada.labels(), ada.table["table"]["casual"], ada.table["rated"]) == ([], True, False)


def test_a_spectator_who_was_gone_for_it_sees_the_new_line(hub, ada, bob):
    number = ada.open("chess")
    bob.join(number)
    ada.move("e2e4")
    eve = WebClient.enter(hub, "eve")
    eve.watch(number)
    eve.drop()
    take_back(ada, bob)
    ada.move("d2d4")
    assert eve.come_back(hub).labels() == ["d4"]


def test_a_long_game_goes_on_after_one(ada, bob):
    moves = list(random_game(ChessPosition(), Random(5)))[: 2 * MOVES_PER_TICK]
    bob.join(ada.open("chess"))
    for ply, move in enumerate(moves):
        (ada, bob)[ply % 2].move(move)
    labels = ada.labels()
    take_back(bob, ada)
    assert ada.labels() == labels[:-1]
    bob.move(moves[-1])
    assert ada.labels() == bob.labels() == labels
