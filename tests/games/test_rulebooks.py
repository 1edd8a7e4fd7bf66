"""Diagrams and the guided game obey the rules, and show what their words say."""

import pytest
from zope.interface.verify import verifyObject

from docs import make_rules
from gamehub.games.examples import opening, play, shown_paths
from gamehub.games.grid import square_name
from gamehub.games.interface import IllegalMove, IRules, ITutorial, Outcome
from gamehub.games.martian import MartianChess

DIAGRAMS = {
    (game.key, diagram.caption): (game, diagram)
    for game in make_rules.GAMES
    for section in game.rules
    for diagram in section.diagrams
}


def position_of(key, caption):
    game, diagram = DIAGRAMS[key, caption]
    position = opening(game, diagram.seats, diagram.options)
    play(position, diagram.moves.split())
    return position, shown_paths(diagram, position)


@pytest.mark.parametrize("game", make_rules.GAMES, ids=lambda game: game.key)
def test_the_rules_can_be_sent_as_lines_on_any_door(game):
    assert verifyObject(IRules, game)
    for section in game.rules:
        for paragraph in section.paragraphs:
            assert paragraph.isascii()
            assert paragraph.isprintable()
            assert len(paragraph) < 300


@pytest.mark.parametrize(("key", "caption"), DIAGRAMS)
def test_a_diagram_is_reached_by_legal_moves_and_marks_some_if_it_means_to(key, caption):
    _, paths = position_of(key, caption)
    assert bool(paths) == (DIAGRAMS[key, caption][1].shows is not None)


@pytest.mark.parametrize(
    ("key", "piece", "letter"),
    [
        *(("chess", name, name[0]) for name in ("rook", "bishop", "queen", "king")),
        ("chess", "knight", "n"),
        *(("martian", name, name[0]) for name in ("pawn", "drone", "queen")),
    ],
)
def test_the_diagram_of_a_piece_shows_that_piece(key, piece, letter):
    position, paths = position_of(key, f"The {piece}.")
    assert {position.board().cells[path[0]].lower() for path in paths} == {letter}
    assert len(paths) >= 4


@pytest.mark.parametrize(
    ("key", "caption", "outcome"),
    [
        ("chess", "Checkmate: White has lost.", Outcome((1,), "checkmate")),
        ("chess", "Stalemate: Black cannot move.", Outcome((), "stalemate")),
        ("martian", "It takes 2, and ends the game ahead.", Outcome((0,), "points")),
        ("tictactoe", "X wins.", Outcome((0,), "three in a row")),
        ("tictactoe", "A draw.", Outcome((), "a full board")),
        ("connectx", "Red wins on a diagonal.", Outcome((0,), "four in a row")),
    ],
)
def test_the_diagram_of_an_ending_shows_that_ending(key, caption, outcome):
    assert position_of(key, caption)[0].outcome == outcome


def test_the_diagram_of_a_pass_shows_one():
    position, _ = position_of("reversi", "Black has no move, so White goes again.")
    assert position.remark().seat == 0


def test_the_diagram_of_no_undo_leaves_out_only_that_square():
    position, paths = position_of("martian", "This queen may not return to d5.")
    assert {"c4", "b7"} <= {square_name(path[1], 4) for path in paths}
    with pytest.raises(IllegalMove, match="undo"):
        position.check("b3d5")


def test_the_guided_game_is_a_whole_game_with_the_scores_that_it_tells_of():
    game = MartianChess()
    assert verifyObject(ITutorial, game)
    position, seen = opening(game), []
    for exercise in game.tutorial:
        play(position, exercise.lead_in.split())
        assert position.turn == 0
        label = position.describe(exercise.answer)
        play(position, [exercise.answer])
        seen.append((label, position.scores))
    assert seen == [
        ("Pb2-a3", (0, 0)),
        ("Dd3xd5", (1, 0)),
        ("Qd2xd5", (3, 0)),
        ("Qb3xb7", (5, 1)),
        ("Dc2-c3=Q", (9, 10)),
        ("Qc3xc6", (11, 10)),
    ]
    assert position.outcome == Outcome((0,), "points")


def test_the_docs_have_the_same_rules():
    assert make_rules.PAGE.read_text() == make_rules.page(), "run: make rules"
