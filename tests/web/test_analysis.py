"""Trying other moves in a finished game, and asking the bot."""

import pytest
from twisted.internet.defer import succeed

from gamehub.doors.web.protocol.requests import MAX_TRIED_MOVES
from gamehub.lobby import Room
from gamehub.service import assembly
from tests.web.test_hidden_information import CARDS, Cards
from tests.web.test_records import fools_mate, members

BY_POST = {"seconds": 86_400, "increment": 0, "correspondence": True}


@pytest.fixture
def game(ada, bob):
    return fools_mate(ada, bob)


def test_any_position_can_be_left_by_any_legal_move(ada, game):
    opening = ada.ask("analyse", id=game, ply=0)
    assert (opening["step"], opening["turn"], len(opening["choices"])) == (None, 0, 20)
    for moves, label in [(["e2e4"], "e4"), (["e2e4", "f8c5"], "Bc5"), (["d2d4"], "d4")]:
        found = ada.ask("analyse", id=game, ply=2, moves=moves)
        assert (found["step"]["label"], found["turn"]) == (label, len(moves) % 2)
    mate = ada.ask("analyse", id=game, ply=4)
    assert (mate["turn"], mate["choices"], mate["outcome"]["winners"]) == (None, {}, [1])


@pytest.mark.parametrize("kind", ["analyse", "opinion"])
def test_a_position_that_cannot_be_reached_is_refused(ada, game, kind):
    assert ada.refused(kind, id=game, ply=5) == "bad_request"
    assert (
        ada.refused(kind, id=game, ply=0, moves=["e2e4"] * (MAX_TRIED_MOVES + 1)) == "bad_request"
    )
    assert ada.refused(kind, id=game, ply=0, moves=["e2e4", "e2e4"]) == "illegal_move"
    assert ada.refused(kind, id=game, ply=4, moves=["a2a3"]) == "illegal_move"
    assert ada.ask("analyse", id=game, ply=0, moves=["e2e4"])["turn"] == 1


@pytest.mark.parametrize("kind", ["analyse", "opinion"])
def test_neither_a_private_game_nor_one_in_play_can_be_reached(hub, kind):
    ada, bob, eve = members(hub)
    private = fools_mate(ada, bob, private=True)
    bob.join(ada.open("chess"))
    ada.move("e2e4")
    assert eve.refused(kind, id=private, ply=0) == "no_table"
    assert eve.refused(kind, id=ada.table["game_id"], ply=0) == "no_table"


def test_a_game_with_chance_or_hidden_information_is_not_analysed(make_hub, monkeypatch):
    rooms = [Room(0, "Lobby", ""), Room(1, "Cards", "", Cards())]
    monkeypatch.setattr(assembly, "build_rooms", lambda _: rooms)
    ada, bob, _ = members(make_hub())
    bob.join(ada.open("cards"))
    for player, card in zip((ada, bob), CARDS, strict=True):
        player.move(card)
    ada.ask("say", text="/resign")
    ada.await_result()
    game = ada.table["game_id"]
    assert not ada.ask("replay", id=game)["analysable"]
    assert ada.refused("analyse", id=game, ply=0) == "not_allowed"


def test_only_the_moves_beyond_the_last_position_count_against_the_limit(make_hub):
    hub = make_hub(limits={"replayed_moves": {"burst": 5, "per_minute": 1}})
    ada, bob, _ = members(hub)
    game = fools_mate(ada, bob)
    for ply in range(5):
        ada.ask("analyse", id=game, ply=ply)
    ada.ask("analyse", id=game, ply=3)
    assert ada.refused("analyse", id=game, ply=2) == "too_fast"


def test_the_bot_is_asked_about_the_position_that_was_reached(hub, ada, game):
    advice = ada.ask("opinion", id=game, ply=2, moves=["e2e4"])
    assert hub.bots.turns[-1].moves == ("f2f3", "e7e5", "e2e4")
    step = ada.ask("analyse", id=game, ply=2, moves=["e2e4", advice["move"]])["step"]
    assert (advice["label"], advice["path"]) == (step["label"], step["path"])
    assert ada.refused("opinion", id=game, ply=4) == "not_in_play"
    hub.bots.advise = lambda _: succeed(None)
    assert ada.refused("opinion", id=game, ply=0) == "hub_full"


def test_opinions_are_limited(make_hub):
    hub = make_hub(limits={"opinions": {"burst": 1, "per_minute": 1}})
    ada, bob, _ = members(hub)
    game = fools_mate(ada, bob)
    ada.ask("opinion", id=game, ply=0)
    assert ada.refused("opinion", id=game, ply=1) == "too_fast"


def test_no_tab_of_a_player_in_a_live_game_gets_an_opinion(hub, ada, bob, game):
    bob.join(ada.open("chess"))
    assert ada.new_tab(hub).refused("opinion", id=game, ply=3) == "in_play"
    ada.ask("say", text="/abort")
    ada.await_result()
    assert ada.ask("opinion", id=game, ply=3)


def test_a_game_against_a_bot_is_no_bar(ada, game):
    ada.open("chess", seats=["me", "easy"])
    assert ada.ask("opinion", id=game, ply=3)


def test_a_correspondence_game_bars_only_the_positions_near_it(hub):
    ada, bob, _ = members(hub)
    game = fools_mate(ada, bob)
    bob.join(ada.open("chess", clock=BY_POST))
    for player, move in [(ada, "g1f3"), (bob, "g8f6"), (ada, "b1c3")]:
        player.move(move)
    for moves in ["g1f3 g8f6 b1c3", "g1f3 g8f6 b1c3 d7d5", "b1c3 g8f6 g1f3"]:
        assert bob.refused("opinion", id=game, ply=0, moves=moves.split()) == "in_play"
    assert bob.ask("opinion", id=game, ply=3)
