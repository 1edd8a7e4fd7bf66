"""Premoves' targets, castling onto the rook, and typed moves."""

import random

import pytest

from gamehub.games.chess import Chess, ChessPosition
from gamehub.games.martian import MartianChess


@pytest.mark.parametrize(
    ("game", "seats"), [(Chess(), 2), (MartianChess(), 2), (MartianChess(), 4)]
)
def test_every_legal_move_can_be_premoved(game, seats):
    chance, position = random.Random(1), game.start(seats, {})
    reach = [game.reach(seats, seat) for seat in range(seats)]
    while position.outcome is None:
        cells, legal = position.board().cells, position.legal_moves()
        for origin, target in map(position.path, legal):
            assert target in reach[position.turn][cells[origin]][origin]
        position.play(chance.choice(legal))


@pytest.mark.parametrize("castling", Chess.compound_moves, ids=lambda each: each.move)
def test_a_compound_move_changes_what_it_says(castling):
    side = "w" if castling.piece.isupper() else "b"
    position = ChessPosition(f"r3k2r/8/8/8/8/8/8/R3K2R {side} KQkq - 0 1")
    cells = list(position.board().cells)
    assert [cells[cell].lower() for cell in castling.path] == ["k", "r"]
    for cell, piece in castling.changes:
        cells[cell] = piece
    position.play(position.check(castling.move))
    assert position.board().cells == cells


def test_a_seat_is_offered_only_its_own_pieces(ada):
    white, black = ada.ask("pointing", game="chess", seats=2)["reach"]
    assert (set(white), set(black)) == (set("PNBRQK"), set("pnbrqk"))
    assert white["P"]["12"] == [19, 20, 21, 28]
    assert {0, 2, 6, 7} < set(white["K"]["4"])


def test_a_game_without_pieces_to_move_has_no_gestures(ada):
    assert ada.ask("pointing", game="reversi", seats=2) == {"reach": [{}, {}], "compound_moves": []}


@pytest.mark.parametrize("seats", [-1, 3, 10**9])
def test_gestures_are_for_a_number_of_seats_that_the_game_has(ada, seats):
    assert ada.refused("pointing", game="martian", seats=seats) == "bad_request"


@pytest.mark.parametrize("text", ["g1f3", "G1F3", "Nf3", " nf3 ", "Nf3+"])
def test_a_move_is_typed_in_its_notation_or_as_its_label(playing, text):
    ada, _ = playing
    ada.await_turn()
    assert ada.ask("parse", text=text) == "g1f3"
    assert ada.labels() == ["e4", "e5"]


def test_case_tells_a_bishop_from_a_pawn(ada, bob):
    bob.join(ada.open("chess"))
    for player, move in zip([ada, bob] * 2, ["b2b4", "a7a5", "e2e3", "c7c6"], strict=True):
        player.move(move)
    ada.await_turn()
    assert [ada.ask("parse", text=text) for text in ("b5", "Bb5")] == ["b4b5", "f1b5"]


@pytest.mark.parametrize("text", ["", "+", "Nf6", "e2e5", "é" * 200])
def test_what_is_no_move_is_refused(playing, text):
    ada, bob = playing
    ada.await_turn()
    assert ada.refused("parse", text=text) == "illegal_move"
    assert bob.refused("parse", text=text) == "not_your_turn"
