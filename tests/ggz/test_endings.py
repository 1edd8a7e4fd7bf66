"""Countdowns, dropouts and lag, as a GGZ client meets them."""

import pytest

from gamehub.doors.ggz.session.heartbeat import FIRST_PING_SECONDS
from gamehub.games.martian import MartianChess
from gamehub.lobby.play.countdowns import FIRST_MOVE_SECONDS
from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE
from tests.support.ggz import ggz_table, pass_time, play_chess
from tests.support.mchess import squares_of

WHITE_WINS_BY_RESIGNATION = 8


@pytest.mark.parametrize("lag", [0, 0.2])
def test_each_move_is_credited_with_the_time_that_a_pong_took(hub, ggz, lag):
    ada = ggz.enter(hub, "ada")
    hub.advance(FIRST_PING_SECONDS + lag)
    ada.pump()
    bea = ggz.enter(hub, "bea")
    hub.advance(FIRST_PING_SECONDS)
    bea.pump()
    white, black = ggz_table(ada, bea, seconds=60)
    for ply, move in enumerate(EVERY_SPECIAL_MOVE[:6]):
        hub.advance(1)
        play_chess(white, black, [move], ply)
    (table,) = hub.lobby.tables
    assert table.match.clocks.banked == pytest.approx([58 + 2 * lag, 58])


def test_a_missing_first_move_is_counted_down_in_chat_and_ends_the_game(hub, ada, bea):
    white, black = ggz_table(ada, bea, seconds=60)
    bea.expect_info(f"{FIRST_MOVE_SECONDS} s")
    play_chess(white, black, ["e2e4"])
    bea.expect_info(f"{FIRST_MOVE_SECONDS} s")
    pass_time(hub, FIRST_MOVE_SECONDS, ada, bea)
    assert white.await_end() == black.await_end() == WHITE_WINS_BY_RESIGNATION


def test_a_bot_takes_a_martian_seat_under_its_own_name(hub, ggz):
    ada, *others = clients = [ggz.enter(hub, name) for name in ("ada", "bea", "cy", "dee")]
    number = ada.launch("Martian Chess", ["open"] * 4)
    for other in others:
        other.join(number, "Martian Chess")
    position = MartianChess().start(4, {})
    for client in clients:
        client.game.move(move := position.legal_moves()[0])
        position.play(move)
    ada.game.send("MOVE", squares_of(position.legal_moves()[0])[0])
    program = others[0].game
    held = program.take()[-1][1]
    ada.command("resign")
    assert program.take() == [("PTDN", held), ("PLYR", "0 0 medium-bot"), ("TURN", "medium-bot")]
    program.expect(lambda frame: frame == ("TURN", "bea"))
    ada.until(lambda: not ada.at_table)


def test_a_rematch_is_awaited_at_the_finished_table(hub, ada, bea):
    white, black = ggz_table(ada, bea)
    play_chess(white, black, FOOLS_MATE)
    ada.command("rematch")
    ada.expect_info("stay here")
    assert [each.table_number for each in hub.lobby.tables.find(1).viewers] == [1, 1]
    bea.leave()
    bea.join(2, "Chess")
    ada.expect_info("A place is held")
    ada.leave()
    ada.join(2, "Chess")
    assert len(hub.lobby.tables.find(2).players()) == 2
