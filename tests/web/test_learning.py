"""Rules, objections, remarks and highlights on the browser's wire."""

import json

import pytest
from zope.interface import implementer

from gamehub.doors.web.http.rulebooks import rulebook_routes
from gamehub.doors.web.protocol import rulebook
from gamehub.games.interface import Diagram, IRules, Section
from gamehub.games.tictactoe import TicTacToe
from tests.games.helpers import GAMES
from tests.support.web import HttpClient, WebClient
from tests.web.test_declarations import field_names, interface


def pair(hub, game):
    ada, bob = WebClient.enter(hub, "ada"), WebClient.enter(hub, "bob")
    ada.open(game, ["me", "open"])
    bob.join(ada.table["table"]["number"])
    return ada, bob


def take_turns(players, moves):
    for ply, move in enumerate(moves.split()):
        players[ply % 2].move(move)
    for player in players:
        player.pump()


def fetch(hub, key):
    return json.load(HttpClient(hub).request(f"/rules/{key}.json"))


@pytest.mark.parametrize("name", ["Rulebook", "RulesSection", "Figure", "Tutorial", "Task"])
def test_the_page_declares_the_file(name):
    assert set(interface(name)) == field_names(getattr(rulebook, name))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_the_rules_are_a_file_that_needs_no_login(hub, game):
    sections = fetch(hub, game.key)["sections"]
    assert [(tuple(s["paragraphs"]), len(s["figures"])) for s in sections] == [
        (section.paragraphs, len(section.diagrams)) for section in game.rules
    ]


def test_the_guided_game_has_a_choice_or_an_objection_for_every_second_click(hub):
    for task in fetch(hub, "martian")["tutorial"]["tasks"]:
        legal = {f"{origin},{target}" for origin, target in task["choices"].values()}
        origin = task["choices"][task["answer"]][0]
        for path in (f"{origin},{cell}" for cell in range(32)):
            assert (path in legal) != (path in task["objections"])


def test_a_bad_diagram_costs_only_that_games_file(logged):
    @implementer(IRules)
    class Careless(TicTacToe):
        key = "careless"
        rules = (Section("Oops", (), (Diagram("Twice.", "a1 a1"),)),)

    assert list(rulebook_routes([Careless(), TicTacToe()])) == ["/rules/tictactoe.json"]
    (failure,) = [event for event in logged if "log_failure" in event]
    logged.remove(failure)


def test_why_explains_a_path_and_never_plays_it(hub):
    ada, bob = pair(hub, "chess")
    assert "a2" in ada.ask("why", path=[0, 32])
    assert ada.ask("why", path=[12, 28]) is None
    assert not ada.steps
    assert bob.refused("why", path=[0]) == "not_your_turn"


@pytest.mark.parametrize("path", [[], [64], [0, 64], [-1], [0] * 17])
def test_why_refuses_what_is_no_path(hub, path):
    ada, _ = pair(hub, "chess")
    assert ada.refused("why", path=path) == "bad_request"


def test_why_is_limited_and_costs_no_command(hub):
    ada, _ = pair(hub, "reversi")
    for _ in range(hub.lobby.limits.commands.burst):
        ada.ask("why", path=[0])
    assert ada.refused("why", path=[0]) == "too_fast"
    ada.ask("say", text="/games")


def test_only_the_winning_step_has_highlights(hub):
    ada, bob = pair(hub, "tictactoe")
    take_turns((ada, bob), "b2 b3 a1 a3 c3")
    assert [step.get("highlights") for step in bob.steps] == [None] * 4 + [[0, 4, 8]]


def test_a_pass_is_in_its_step_and_so_survives_a_reload(hub):
    ada, bob = pair(hub, "reversi")
    take_turns((ada, bob), "c4 c3 e6 b4 a4 a5 c2 a3")
    again = ada.come_back(hub)
    again.message("game")
    remark = again.steps[-1]["remark"]
    assert (remark["code"], remark["seat"]) == ("pass", 0)


def test_a_board_on_which_nobody_can_win_is_refused(hub):
    options = {"width": 5, "height": 5, "line": 6}
    ada = WebClient.enter(hub, "ada")
    cause = ada.refused("open", game="connectx", seats=["me", "easy"], options=options)
    assert cause == "bad_request"
