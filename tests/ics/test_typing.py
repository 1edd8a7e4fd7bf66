"""What a person at netcat types, and reads."""

import pytest

from gamehub.doors.ics.session.commands import TERMS_HELP
from gamehub.doors.ics.session.listings import WHO_KEY
from tests.support.games import FOOLS_MATE
from tests.support.ics import IcsClient


@pytest.fixture
def ada(hub):
    return IcsClient.enter(hub, "ada", setup=())


@pytest.mark.parametrize("line", ["hi bea", "hello everyone"])
def test_a_greeting_is_no_command_and_is_pointed_to_say(ada, bea, line):
    assert ada.refused(line) == "bad_request"
    assert "say TEXT" in ada.errors[-1]


def test_a_move_may_have_a_space_and_board_shows_it(ada, bea, start):
    start()
    ada.send("e2 e4")
    assert bea.board.san == "e4"
    assert ada.answer("board") == ada.answer("refresh")
    assert not ada.causes


@pytest.mark.parametrize("word", ["bot", "/bot"])
def test_help_knows_the_hubs_commands(ada, word):
    assert ada.answer(f"help {word}") == ada.answer("/help bot")
    assert not ada.causes


@pytest.mark.parametrize("word", ["seek", "match", ""])
def test_help_explains_terms(ada, word):
    assert set(TERMS_HELP) <= set(ada.answer(f"help {word}"))


def test_only_a_person_gets_the_key_to_who(ada, bea):
    answers = ada.answer("who"), ada.answer("who v"), bea.answer("who")
    assert [f":{WHO_KEY}" in answer for answer in answers] == [True, False, False]


def test_after_mate_it_is_nobodys_move(ada, bea, start):
    start(" ".join(FOOLS_MATE[:3]))
    bea.move(FOOLS_MATE[3])
    (fourth_rank,) = (line for line in ada.take() if line.startswith("  4  "))
    assert "move" not in fourth_rank
