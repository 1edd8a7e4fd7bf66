"""The terminal clients go from round to round."""

import asyncio

from gamehub.client.play.actions import REMATCH, offered
from gamehub.client.play.view import Stage
from tests.support.lobby import OPENING
from tests.support.relay import ChessTui
from tests.support.tournaments import Club


def play_and_win(club, board):
    rival = club["ada"]
    for move in OPENING:
        if board.board.turn == board.colour:
            board.move(move)
            board.until(lambda move=move: move in rival.table.match.moves)
        else:
            rival.move(move)
            assert board.await_move() == move
    rival.say("/resign")
    board.await_end()


def test_a_board_that_joins_early_waits_for_its_round_and_one_that_joins_late_gets_it(
    hub, make_bridge
):
    club, bridge = Club(hub, 1, "round-robin chess 5+3 cycles=3 pause=2"), make_bridge("zed")
    bridge.type("/tournament join 1")
    hub.clock.callLater(1, hub.context.commands.say_here, club.org.session, "/tournament start 1")
    play_and_win(club, ChessTui(bridge))
    play_and_win(club, ChessTui(bridge))
    bridge.advance(4)
    play_and_win(club, ChessTui(bridge))
    assert club.points() == {"zed": 3, "ada": 0}
    assert not any("/rematch" in line for line in bridge.shown)


def test_the_bridge_keeps_a_seat_that_its_board_leaves_before_the_game(hub, make_bridge):
    club, bridge = Club(hub, 1, "swiss chess 5+3"), make_bridge("zed")
    bridge.type("/tournament join 1")
    club["ada"].quit()
    table = club.order("start").board_of("zed").table
    ChessTui(bridge).drop()
    bridge.advance(1)
    assert [session.player.name for session in table.viewers] == ["zed"]


def test_a_guest_s_bridge_is_still_entered_after_a_crash_between_games(hub, make_bridge):
    club, bridge = Club(hub, 0, "swiss chess 5+3 in=1").order("bot"), make_bridge("zed")
    bridge.type("/tournament join 1")
    hub.crash(downtime=55)
    bridge.cut()
    bridge.advance(8)
    assert hub.context.tournaments.directory.find(club.number).boards["1.1"].table.in_play


def test_gamehub_play_is_brought_to_each_round(hub, open_screen):
    club = Club(hub, 1, "round-robin martian 5+3 cycles=2 pause=0")

    async def run():
        async with open_screen("zed") as screen:
            await screen.enter("/tournament join 1")
            await screen.until(lambda: len(club.event.field()) == 2)
            club.order("start")
            for _ in range(2):
                table = club.board_of("zed").table
                await screen.until(
                    lambda table=table: (
                        (screen.view.stage, screen.view.table) == (Stage.PLAYING, table.number)
                    )
                )
                club["ada"].say("/resign")
            await screen.until(lambda: screen.view.stage is Stage.OVER)
            assert REMATCH not in offered(screen.view)

    asyncio.run(run())
    assert club.points() == {"zed": 2, "ada": 0}
