"""Boards, offers and results."""

import re

import chess
import pytest

from gamehub.doors.ics.wire.boards import Diagram
from tests.support.games import EVERY_SPECIAL_MOVE, account
from tests.support.ics import IcsClient
from tests.support.web import WebClient

REPEATING = "e3 Nf6 Nc3 Ng8 Nb1 Nf6 Nc3 Ng8"


def test_a_game_begins_with_the_four_lines_that_pychess_needs_together(ada, bea):
    ada.send("seek 5 3 black")
    bea.link.receive()
    bea.send("play 1")
    assert (
        b"\r\nCreating: bea (++++) ada (++++) unrated blitz 5 3"
        b"\r\n{Game 1 (bea vs. ada) Creating unrated blitz match.}\r\n"
        b"\r\n<12> rnbqkbnr pppppppp -------- -------- -------- -------- PPPPPPPP RNBQKBNR"
        b" W -1 1 1 1 1 0 1 bea ada 1 5 3 39 39 300 300 1 none (0:00) none 0 0 0\r\n"
    ) in bea.link.receive()


def test_every_board_of_a_game_against_a_browser_is_right(hub, ada):
    bea, board = WebClient.enter(hub, "bea"), chess.Board()
    ada.send("seek 5 3 w")
    bea.join(1)
    for ply, move in enumerate(EVERY_SPECIAL_MOVE):
        san = board.san_and_push(chess.Move.from_uci(move))
        bea.move(move) if ply % 2 else ada.move(san)
        shown = ada.board
        assert shown.board.fen(en_passant="fen") == board.fen(en_passant="fen")
        assert (shown.san, shown.relation) == (san, 1 if ply % 2 else -1)
    assert {"P/e5-d6", "o-o-o", "o-o", "P/e7-f8=N"} < {each.verbose for each in ada.boards}
    ada.line("{Game 1 (ada vs. bea) bea checkmated} 1-0")


def test_clocks_are_in_seconds_or_milliseconds(hub, start, ada, bea):
    start("e4 e5")
    bea.send("iset ms 1")
    hub.advance(61.25)
    ada.move("d4")
    assert (ada.board.left, ada.board.took, ada.board.flipped) == ([242, 300], "(1:01)", False)
    assert (bea.board.left, bea.board.took) == ([241_750, 300_000], "(1:01.250)")
    assert bea.board.flipped


def test_a_person_gets_a_drawing_from_their_own_side(start, bea):
    start("e4")
    rows = [line.split() for line in bea.answer("style 1")]
    assert rows[-1] == list("hgfedcba")
    assert [row[:9] for row in rows if row[0] == "4"] == [list("4...P....")]


def test_a_board_is_framed_once_for_all_who_get_the_same(hub, start, ada, monkeypatch):
    start("e4 e5")
    watchers = [IcsClient.enter(hub, name, setup=["style 12", "obs 1"]) for name in "cdefg"]
    framed, real = [], Diagram.lines
    monkeypatch.setattr(Diagram, "lines", lambda *args: framed.append(args) or real(*args))
    ada.move("d4")
    assert [(each.board.san, each.board.relation) for each in watchers] == [("d4", 0)] * 5
    assert (len(framed), len({diagram for diagram, *_ in framed})) == (3, 1)


def test_a_refused_move_gets_the_words_at_which_xboard_takes_it_back(start, ada, bea):
    start("e4")
    assert ada.answer("d4") == ["It is not your move."]
    (line,) = bea.answer("e7e4")
    assert line.startswith("Illegal move (e7e4).")


def test_scid_names_its_promotion_first(start, ada):
    start("e4 d5 ed5 c6 dc6 a6 cb7 a5")
    ada.send("promote n\nb7a8")
    assert ada.board.san == "bxa8=N"


@pytest.mark.parametrize(
    ("moves", "line", "wait", "ending"),
    [
        ("e4 e5", "resign", 0, "ada resigns} 0-1"),
        ("e4 e5", "/leave", 0, "ada forfeits by disconnection} 0-1"),
        ("e4 e5", "flag", 301, "ada forfeits on time} 0-1"),
        ("e4", "abort", 0, "Game aborted on move 1} *"),
        (REPEATING, "Nb1", 0, "Game drawn by repetition} 1/2-1/2"),
    ],
)
def test_both_players_and_a_watcher_are_told_the_result(
    hub, start, ada, bea, moves, line, wait, ending
):
    start(moves)
    cy = IcsClient.enter(hub, "cy", setup=["observe bea"])
    ada.send(line)
    hub.advance(wait)
    for client in ada, bea, cy:
        client.line(f"{{Game 1 (ada vs. bea) {ending}")
    cy.line("Removing game 1 from observation list.")


def test_stepping_away_adjourns_the_board_and_going_back_continues_it(start, ada):
    start("e4 e5")
    assert "{Game 1 (ada vs. bea) Game adjourned} *" in ada.answer("/go")
    assert "{Game 1 (ada vs. bea) Continuing unrated blitz match.}" in ada.answer("/go 1")


def test_flag_without_a_clock_is_a_claim(hub, start, bea):
    start("e4 e5", "untimed")
    bea.send("flag")
    hub.advance(hub.lobby.limits.grace_seconds)
    bea.match(r"\{Game 1 .*\} 0-1")


def test_a_draw_is_declined_by_word_or_by_moving_and_then_agreed(start, ada, bea):
    start("e4 e5")
    for move, answer in (("d4", "decline\nd6"), ("Nf3", "Nc6")):
        ada.send(f"draw\n{move}")
        bea.line("ada offers you a draw.")
        assert "ada declines the draw request." not in bea.answer(answer)
        ada.line("bea declines the draw request.")
    ada.send("draw")
    bea.send("accept")
    ada.line("{Game 1 (ada vs. bea) Game drawn by mutual agreement} 1/2-1/2")


def test_each_offer_has_its_own_number_which_is_not_used_again(start, ada, bea):
    start("e4 e5 d4")
    bea.send("iset pendinfo 1")
    ada.send("draw\ntakeback")
    bea.line("<pf> 1 w=ada t=draw p=#")
    bea.line("<pf> 2 w=ada t=takeback p=1")
    assert "<pr> 1" in bea.answer("decline 1")
    assert bea.refused("accept 1") == "bad_request"
    assert "<pr> 2" in bea.answer("accept t takeback")
    assert ada.board.san == bea.board.san == "e5"
    ada.move("c4")
    assert [line.split()[1] for line in ada.answer("moves") if line.startswith("  2.")] == ["c4"]


def test_a_latecomer_gets_the_moves_under_a_header_that_xboard_can_read(hub, start):
    start("e4 e5 Nf3")
    cy = account(hub, "cy", IcsClient)
    assert cy.answer("ob 1")[:2] == [
        "You are now observing game 1.",
        "Game 1: ada (++++) bea (++++) unrated blitz 5 3",
    ]
    lines = cy.answer("moves 1")
    assert lines[1].startswith("ada (UNR) vs. bea (UNR) --- ")
    assert [line.split()[1::2] for line in lines[5:-1]] == [["e4", "e5"], ["Nf3"]]
    assert cy.answer("unobserve")[0] == "Removing game 1 from observation list."
    assert cy.refused("moves") == "not_in_play"


def test_a_rematch_swaps_colours_and_has_the_new_ratings(hub):
    ada, bea = (account(hub, name, IcsClient) for name in ("ada", "bea"))
    ada.send("match bea 1 0 white")
    bea.line("Challenge: ada (----) [white] bea (----) rated lightning 1 0.")
    bea.send("accept ada")
    ada.move("e4")
    bea.send("e5\nresign\nrematch")
    ada.send("accept")
    ratings = ada.match(r"Creating: bea \((\d+)\) ada \((\d+)\) rated lightning 1 0").groups()
    assert int(ratings[0]) < int(ratings[1])
    assert ["Standard", ratings[1], "1", "0", "0"] in map(str.split, bea.answer("finger ada"))


@pytest.mark.parametrize("name", ["login", "password", "Challenge"])
def test_a_name_makes_no_prompt_of_its_finger_notes(hub, ada, name):
    account(hub, name)
    assert f"{name}:" not in "".join(ada.answer(f"finger {name}"))


def test_no_name_starts_a_second_move_list(hub, bea):
    white = IcsClient.enter(hub, "BestMove")
    white.send("seek 5 0 white")
    bea.send("play 1")
    assert "".join(bea.answer("moves")).count("Move  ") == 1


def test_a_rating_follows_a_game_that_ended_while_its_player_was_away(hub):
    ada, bea, cy = (account(hub, name, IcsClient) for name in ("ada", "bea", "cy"))
    for rival in (cy, bea):
        ada.send(f"match {rival.name} 3d white")
        rival.send("accept")
    ada.send("/go 2")
    bea.send("/go 2")
    ada.move("e4")
    bea.move("e5")
    ada.send("quit")
    bea.send("resign")
    ada = IcsClient.enter(hub, "ada", "pw")
    assert re.search(r"\d{4}.ada", "".join(ada.answer("who")))


def test_a_bot_is_an_opponent(ada):
    ada.send("seek 5 0 black\n/bot easy")
    ada.until(lambda: ada.board.relation == 1)
    assert ada.board.handles == ["easybot", "ada"]
