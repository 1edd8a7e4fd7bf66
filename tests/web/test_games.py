import random

import pytest

from gamehub.games.chess import ChessPosition
from tests.support.games import FOOLS_MATE
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient
from tests.support.web import WebClient


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        ("chess", 2),
        ("martian", 2),
        ("martian", 4),
        ("reversi", 2),
        ("connectx", 2),
        ("tictactoe", 2),
    ],
)
def test_the_steps_add_up_to_the_referees_board(hub, ada, game, seats):
    number = ada.open(game, ["me"] + ["easy"] * (seats - 1))
    cells = ada.message("game")["board"]["cells"]
    chance = random.Random(3)
    while moves := ada.await_turn():
        ada.move(chance.choice(moves))
    for step in ada.steps:
        for cell, piece in step["changes"]:
            cells[cell] = piece
    match = hub.lobby.tables.find(number).match
    assert cells == list(match.position.board().cells)
    assert len(ada.steps) == len(match.moves)
    assert ada.steps[-1].get("scores", []) == list(match.position.scores)


def test_chess_against_a_relay_client_on_a_real_hub(real_hub):
    ada, bob = WebClient.enter(real_hub, "ada"), NamedClient.enter(real_hub, "bob")
    bob.command(f"/join {ada.open('chess')}")
    for white, black in zip(FOOLS_MATE[::2], FOOLS_MATE[1::2], strict=True):
        ada.move(white)
        bob.line(white)
        bob.move(black)
    assert ada.await_result() == {
        "verdict": "won",
        "winners": [1],
        "text": "bob wins by checkmate.",
    }
    assert [step["label"] for step in ada.steps] == ["f3", "e5", "g4", "Qh4#"]


def test_a_piece_that_an_mchess_player_holds_is_shown(hub, ada):
    max_ = MchessClient.enter(hub, "max")
    max_.ask("JOIN", f"{ada.open('martian', ['open', 'me'])} max", "JOIN")
    max_.send("MOVE", "1, 2")
    assert ada.message("lifted")["cell"] == 9
    assert ada.new_tab(hub).message("lifted")["cell"] == 9
    max_.send("ABRT")
    assert ada.message("lifted")["cell"] is None


def test_only_the_player_to_move_has_choices(hub, ada, bob):
    bob.join(ada.open("chess"))
    assert len(ada.await_turn()) == 20
    assert ada.choices["e2e4"] == [12, 28]
    assert bob.choices == {}
    assert bob.refused("move", move="e7e5") == "not_your_turn"
    assert ada.refused("move", move="e2e5") == "illegal_move"


def test_a_late_spectator_gets_the_game_so_far_and_each_move_once(hub, ada, bob):
    number = ada.open("chess")
    bob.join(number)
    ada.move("e2e4")
    eve = WebClient.enter(hub, "eve")
    eve.watch(number)
    bob.move("e7e5")
    eve.pump()
    ada.pump()
    assert [step["label"] for step in eve.steps] == ["e4", "e5"]
    assert (eve.choices, eve.invitation) == ({}, None)
    assert ada.table["watchers"] == 1


def test_clocks_run_from_each_seats_second_move(hub, ada, bob):
    bob.join(ada.open("chess", clock={"seconds": 60, "increment": 2}))
    ada.move("e2e4")
    assert ada.message("moved")["clocks"] == {"left": [60, 60], "running": None}
    bob.move("e7e5")
    assert ada.message("moved")["clocks"] == {"left": [60, 60], "running": 0}
    hub.advance(10)
    ada.move("g1f3")
    assert ada.message("moved")["clocks"] == {"left": [52, 60], "running": 1}
    hub.advance(60)
    assert ada.await_result()["winners"] == [0]
    assert ada.table["clocks"] == {"left": [52, 0], "running": None}


def test_a_draw_and_a_rematch(hub, ada, bob):
    first = ada.open("chess")
    bob.join(first)
    ada.move("e2e4")
    bob.move("e7e5")
    ada.command("/draw")
    bob.until(lambda: bob.table["draw_offers"] == [0])
    bob.command("/draw")
    assert ada.await_result()["verdict"] == "drawn"
    ada.command("/rematch")
    assert bob.message("invitation") == {
        "type": "invitation",
        "table": first + 1,
        "game": "chess",
        "by": "ada",
    }
    bob.ask("say", text="/rematch")
    assert len(bob.await_turn()) == 20
    assert bob.steps == []


def test_a_private_table_is_entered_by_its_token_alone(hub, ada, bob):
    number = ada.open("reversi", private=True)
    assert bob.refused("say", text=f"/join {number}") == "no_table"
    bob.join(ada.invitation)
    assert ada.await_turn()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seats": ["easy", "easy"]}, "bad_seat"),
        ({"seats": ["me", "me"]}, "bad_seat"),
        ({"seats": ["me"] + ["open"] * 2000}, "bad_request"),
        ({"seats": ["me", "bob"]}, "bad_request"),
        ({"game": "go"}, "bad_request"),
        ({"options": {"width": 99}}, "bad_request"),
        ({"clock": {"seconds": 0}}, "bad_request"),
    ],
)
def test_a_bad_table_is_refused(hub, ada, settings, cause):
    assert ada.refused("open", **{"game": "connectx", "seats": ["me", "open"]} | settings) == cause
    assert len(hub.lobby.tables) == 0


def test_a_player_named_like_a_level_is_not_a_bot(hub):
    easy = WebClient.enter(hub, "easy")
    assert easy.refused("open", game="chess", seats=["easy", "easy"]) == "bad_seat"
    assert len(hub.lobby.tables) == 0
    easy.open("chess", ["easy", "me"])
    assert [seat["kind"] for seat in easy.table["table"]["seats"]] == ["bot", "taken"]
    assert easy.await_turn()


def test_a_plain_table_has_none_of_the_optional_fields(ada):
    ada.open("chess", clock={"seconds": 60})
    row = ada.table["table"]
    assert row["clock"] == {"seconds": 60, "increment": 0}
    assert row["seats"] == [{"kind": "taken", "name": "ada"}, {"kind": "open", "name": ""}]
    assert "casual" not in row
    assert "takeback" not in ada.table


def test_an_answer_follows_what_its_request_causes(ada):
    ada.take()
    ada.send("open", game="chess", seats=["me", "easy"])
    kinds = [message["type"] for message in ada.take()]
    assert {"arrived", "table", "game", "choices"} <= set(kinds[: kinds.index("done")])


def test_a_player_whose_seat_changes_is_told(ada, bob):
    ada.open("martian", ["open", "open", "open", "me"])
    bob.join(ada.invitation)
    ada.ask("say", text="/start")
    bob.move(bob.await_turn()[0])
    assert ada.await_turn()
    assert (bob.seat, ada.seat) == (0, 1)


def test_playing_anyone_takes_no_seat_with_a_clock(hub, ada, bob):
    timed = ada.open("chess", clock={"seconds": 60})
    bob.ask("play", game="chess")
    eve = WebClient.enter(hub, "eve")
    eve.ask("play", game="chess")
    assert eve.table["table"]["number"] == bob.table["table"]["number"] != timed


def test_the_seats_are_final_before_the_board_is_sent(ada, bob):
    bob.join(ada.open("martian", ["me", "open", "open", "open"]))
    ada.take()
    ada.command("/start")
    messages = ada.take()
    board = next(n for n, message in enumerate(messages) if message["type"] == "game")
    assert len(messages[board - 1]["table"]["seats"]) == 2


def test_a_move_is_described_once_however_many_watch(hub, ada, bob, monkeypatch):
    number = ada.open("chess")
    bob.join(number)
    crowd = [WebClient.enter(hub, f"fan{n}") for n in range(20)]
    for fan in crowd:
        fan.watch(number)
    described = []
    monkeypatch.setattr(ChessPosition, "describe", lambda _, move: described.append(move) or move)
    ada.move("e2e4")
    assert {fan.message("moved")["step"]["label"] for fan in crowd} == {"e2e4"}
    assert described == ["e2e4"]


def test_seats_have_ratings_and_a_rated_game_ends_with_their_changes(hub):
    def ratings():
        return [seat["rating"] for seat in ada.table["table"]["seats"]]

    ada, bob = WebClient.register(hub, "ada"), WebClient.register(hub, "bob")
    bob.join(ada.open("chess"))
    ada.move("e2e4")
    bob.move("e7e5")
    assert ratings() == [{"rating": 1500, "provisional": True}] * 2
    bob.command("/resign")
    ada.await_result()
    bob.command("/leave")
    ada.until(lambda: ada.table["table"]["seats"][1]["kind"] == "open")
    stored = [ada.ask("history", name=name)["standings"][0]["rating"] for name in ("ada", "bob")]
    assert stored[0] > 1500 > stored[1]
    assert ratings() == [{"rating": n, "provisional": True, "change": n - 1500} for n in stored]
    ada.open("chess")
    assert ada.table["table"]["seats"][0]["rating"] == {"rating": stored[0], "provisional": True}


@pytest.mark.parametrize(
    ("rival", "casual", "rated"), [("cy", False, True), ("cy", True, False), ("bob", False, False)]
)
def test_a_challenge_says_whether_it_is_rated(hub, bob, rival, casual, rated):
    ada, _ = WebClient.register(hub, "ada"), WebClient.register(hub, "cy")
    ada.ask("challenge", name=rival, game="chess", casual=casual)
    table = ada.message("challenges")["sent"][0]["table"]
    assert (table.get("rated", False), table["unanswered"]) == (rated, True)


def test_a_tab_in_the_lobby_follows_the_turn_and_the_clock_of_its_live_game(hub, ada, bob):
    def turn(tab):
        tab.pump()
        (game,) = tab.games
        return game["your_move"], game["clocks"]

    bob.join(ada.open("chess", clock={"seconds": 60, "increment": 0}))
    ada.move("e2e4")
    bob.move("e7e5")
    tab = ada.new_tab(hub)
    hub.advance(5)
    tab.go(None)
    assert turn(tab) == (True, {"left": [55, 60], "running": 0})
    ada.move("g1f3")
    assert turn(tab) == (False, {"left": [55, 60], "running": 1})
    bob.move("b8c6")
    assert turn(tab) == (True, {"left": [55, 60], "running": 0})
