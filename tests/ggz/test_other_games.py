import random

import pytest

from gamehub.games.reversi import CELLS, ReversiPosition
from tests.support.games import account
from tests.support.ggz import Ggz6Client, Ggz10Client, ggz_table

BOTH = ("PLAYERS", ((3, "ada"), (3, "bea")))


def take_turns(programs, places):
    for ply, place in enumerate(places):
        programs[ply % 2].move(place)


def resumed(hub, ggz, room, places):
    """Both programs, after these moves and a restart."""
    programs = ggz_table(account(hub, "ada", ggz), account(hub, "bea", ggz), room)
    if room == "ConnectX":
        programs[0].send(2, "bbb", 4, 5, 3)
    take_turns(programs, places)
    hub.restart()
    clients = [ggz.enter(hub, name, "pw") for name in ("ada", "bea")]
    for client in clients:
        client.join(1, room)
    return [client.game for client in clients]


class TestTicTacToe:
    @pytest.fixture
    def ggz(self):
        return Ggz10Client

    def test_a_whole_game_with_mistakes_and_a_spectator(self, hub, ada, bea):
        ada.launch("TicTacToe")
        ada.game.move(0)
        bea.join(1, "TicTacToe")
        x, o = ada.game, bea.game
        assert x.take()[2:] == [("RSP_MOVE", -1), BOTH, ("REQ_MOVE",)]
        o.move(0)
        x.move(0)
        o.move(0)
        o.move(9)
        assert o.take() == [
            *(("SEAT", 1), BOTH, ("RSP_MOVE", -2), ("MOVE", 0, 0), ("REQ_MOVE",)),
            *(("RSP_MOVE", -4), ("REQ_MOVE",), ("RSP_MOVE", -3), ("REQ_MOVE",)),
        ]
        cyd = Ggz10Client.enter(hub, "cyd")
        cyd.join(1, "TicTacToe", spectator=True)
        take_turns((o, x), [4, 1, 8, 2])
        assert cyd.game.take() == [
            *(BOTH, ("SYNC", 1, 0, *[-1] * 8)),
            *(("MOVE", 1, 4), ("MOVE", 0, 1), ("MOVE", 1, 8), ("MOVE", 0, 2), ("GAMEOVER", 0)),
        ]
        assert x.take()[-2:] == [("RSP_MOVE", 0), ("GAMEOVER", 0)]
        assert hub.lobby.tables.find(1).match.moves[::2] == ["a3", "b3", "c3"]

    def test_a_draw(self, ada, bea):
        programs = ggz_table(ada, bea, "TicTacToe")
        programs[0].send(99, "i", 1)
        take_turns(programs, [0, 1, 2, 4, 3, 5, 7, 6, 8])
        assert programs[1].message("GAMEOVER") == (2,)

    def test_seat_0_is_never_sent_a_sync_out_of_turn(self, hub, ggz):
        x, o = resumed(hub, ggz, "TicTacToe", [0, 4, 1])
        assert x.take()[2:] == [("MOVE", 0, 0), ("MOVE", 1, 4), ("MOVE", 0, 1)]
        assert o.take()[2:] == [("SYNC", 1, 0, 0, -1, -1, 1, -1, -1, -1, -1), ("REQ_MOVE",)]


class TestBareTicTacToe:
    def test_a_whole_game_against_a_program_that_reads_packets(self, hub):
        ada, bea = Ggz10Client.enter(hub, "ada"), Ggz6Client.enter(hub, "bea")
        x, o = ggz_table(ada, bea, "TicTacToe")
        take_turns((x, o), [0, 4, 1])
        o.move(0)
        take_turns((o, x), [8, 2])
        turn = ("REQ_MOVE",)
        assert o.take() == [
            *(("SEAT", 1), BOTH, ("MOVE", 0), turn, ("RSP_MOVE", 0), ("MOVE", 1), turn),
            *(("RSP_MOVE", -4), turn, ("RSP_MOVE", 0), ("MOVE", 2), ("GAMEOVER", 0)),
        ]

    def test_resuming(self, hub):
        x, _ = resumed(hub, Ggz6Client, "TicTacToe", [0])
        assert x.take()[2:] == [("SYNC", 1, 0, *[-1] * 8)]

    def test_a_move_of_the_players_other_session_is_not_shown_as_the_opponents(self, hub):
        old, bea = account(hub, "ada", Ggz6Client), Ggz6Client.enter(hub, "bea")
        x, _ = ggz_table(old, bea, "TicTacToe")
        new = Ggz10Client.enter(hub, "ada", "pw")
        new.join(1, "TicTacToe")
        x.take()
        new.game.move(0)
        assert x.take() == [("SYNC", 1, 0, *[-1] * 8)]


class TestReversi:
    def test_a_whole_game_in_which_a_program_can_count_the_turns(self, ada, bea):
        programs = ggz_table(ada, bea, "Reversi")
        assert programs[1].take() == [("SEAT", 1), BOTH, ("START",)]
        chooser, position, expected = random.Random(4), ReversiPosition(), []
        while position.outcome is None:
            seat, move = position.turn, chooser.choice(position.legal_moves())
            programs[seat].move(CELLS[move])
            position.play(move)
            expected.append(("MOVE", CELLS[move]))
            if position.turn == seat and position.outcome is None:
                expected.append(("MOVE", -3))
        assert ("MOVE", -3) in expected
        expected.append(("GAMEOVER", (-1, 1)[position.outcome.winners[0]]))
        assert programs[1].take() == programs[0].take()[4:] == expected
        programs[0].send(8)
        bea.expect_info("To accept, leave your table, and join table 2")
        assert bea.tables()[2].seats == [("reserved", "bea"), ("reserved", "ada")]

    def test_the_board_goes_only_to_a_program_that_asks_for_it(self, ada, bea):
        black, white = ggz_table(ada, bea, "Reversi")
        black.take(), white.take(), ada.take(), ada.infos.clear()
        black.move(-5)
        ada.pump()
        assert (black.take(), len(ada.infos)) == ([], 1)
        black.send(7)
        discs = [{27: 1, 36: 1, 28: -1, 35: -1}.get(square, 0) for square in range(64)]
        assert (black.take(), white.take()) == ([("SYNC", -1, *discs)], [])

    def test_resuming_replays_the_moves_and_the_passes(self, hub, ggz):
        clients = account(hub, "ada", ggz), account(hub, "bea", ggz)
        programs = ggz_table(*clients, "Reversi")
        chooser, position, seat = random.Random(4), ReversiPosition(), None
        while position.turn != seat:
            seat, move = position.turn, chooser.choice(position.legal_moves())
            programs[seat].move(CELLS[move])
            position.play(move)
        _, _, *seen = programs[1].take()
        assert seen[-1] == ("MOVE", -3)
        hub.restart()
        bea = ggz.enter(hub, "bea", "pw")
        bea.join(1, "Reversi")
        assert bea.game.take()[2:] == seen


class TestConnectX:
    def test_a_whole_game_on_a_chosen_board(self, ada, bea):
        ada.launch("ConnectX")
        red = ada.game
        ask = ("REQ_OPTIONS", 4, 20, 4, 15, 3, 6)
        assert red.take()[-1] == ask
        red.send(2, "bbb", 99, 5, 3)
        red.send(2, "bbb", 4, 5, 3)
        assert red.take() == [ask]
        bea.join(1, "ConnectX")
        yellow = bea.game
        assert yellow.take() == [("SEAT", 1), BOTH, ("OPTIONS", 4, 5, 3)]
        take_turns((red, yellow), [0, 0, 0, 0])
        red.take()
        red.move(0)
        red.move(5)
        assert red.take() == [
            ("RSP_MOVE", -4, 0),
            ("REQ_MOVE",),
            ("RSP_MOVE", -3, 5),
            ("REQ_MOVE",),
        ]
        take_turns((red, yellow), [1, 4, 2])
        assert yellow.take()[-3:] == [("RSP_MOVE", 0, 4), ("MOVE", 2), ("GAMEOVER", 0)]

    def test_resuming(self, hub, ggz):
        red, _ = resumed(hub, ggz, "ConnectX", [1, 1])
        moves = ("RSP_MOVE", 0, 1), ("MOVE", 1)
        assert red.take()[2:] == [("OPTIONS", 4, 5, 3), *moves, ("REQ_MOVE",)]
        red.send(1)
        assert red.take() == [("SYNC", 4, 5, 3, 0, (*[1] * 4, 3, 2, *[1] * 14))]


@pytest.mark.parametrize(
    "room",
    ["Chess", "Martian Chess", "TicTacToe", "Reversi", "ConnectX", "Chinese Checkers", "Dots"],
)
def test_random_bytes_harm_nobody(make_hub, room):
    hub, chooser = make_hub(limits={"exempt": ["127.0.0.1"]}), random.Random(room)
    ada = Ggz10Client.enter(hub, "ada")
    for _ in range(40):
        ada.launch(room, ["open", chooser.choice(["open", "bot"])], seconds=None)
        ada.channel.send(bytes(chooser.choices([*[0] * 30, *range(14), 255], k=60)))
        ada.leave(force=True)
        ada.take()
    assert (hub.roster(), len(hub.lobby.tables)) == ({"ada"}, 0)
