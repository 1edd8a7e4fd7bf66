"""A tournament's seats, against the other ways to a table."""

import pytest

from gamehub.lobby import Cause, Reserved
from tests.support.lobby import guest, log_in
from tests.support.tournaments import Club


@pytest.mark.parametrize("line", ["/play chess 5+3", "/challenge zed chess 5+3"])
def test_a_seek_or_a_challenge_gives_way_to_the_board(hub, line):
    club, zed = Club(hub, 2, "swiss chess 5+3"), guest(hub, "zed")
    club["ada"].say(line)
    board = club.order("start").board_of("ada")
    assert list(hub.lobby.tables) == [board.table]
    assert board.table.in_play
    assert zed.refused("/accept") is Cause.BAD_REQUEST


def test_a_rematch_that_is_not_answered_gives_way_to_the_next_round(hub):
    club = Club(hub, 2, "round-robin chess 5+3 cycles=2 pause=5").order("start")
    club.finish(club.board_of("ada"))
    club["ada"].say("/rematch")
    hub.advance(5)
    assert club["ada"].table is club["bob"].table is club.board_of("ada").table
    assert club["ada"].table.in_play
    assert club["bob"].refused("/accept") is Cause.BAD_REQUEST


def test_nothing_takes_a_waiting_player_from_the_board_or_gives_away_the_other_seat(hub):
    club, zed = Club(hub, 2, "swiss chess 5+3"), guest(hub, "zed")
    club["bob"].quit()
    ada, table = club["ada"], club.order("start").board_of("ada").table
    zed.say("/challenge ada chess 5+3")
    assert ada.refused("/accept") is ada.refused("/challenge zed chess") is Cause.AT_TABLE
    zed.say("/play chess 5+3")
    assert zed.table is not table
    bob = log_in(hub, "bob", games={"martian"})
    ada.say("/invite bob")
    bob.say("/decline")
    assert isinstance(table.seats[1], Reserved)
    log_in(hub, "bob")
    assert table.in_play


def test_one_who_resigns_a_game_that_goes_on_without_them_is_seated(hub):
    club = Club(hub, 2, "swiss chess 5+3")
    ada, others = club["ada"], [guest(hub, name) for name in ("zed", "yan", "xia")]
    ada.say("/new martian seats=4")
    for other in others:
        other.say(f"/join {ada.table.token}")
    match = ada.table.match
    while not match.begun:
        [ada, *others][match.turn].move(match.position.legal_moves()[0])
    board = club.order("start").board_of("ada")
    ada.say("/resign")
    assert (match.result, board.table.in_play) == (None, True)
