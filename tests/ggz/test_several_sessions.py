"""One account on a GGZ door and elsewhere, and games that go on without it."""

import pytest

from gamehub.lobby import DAY, Reason
from tests.support.games import FOOLS_MATE, account
from tests.support.ggz import Ggz6Client, Ggz10Client, ggz_table, pass_time, play_chess
from tests.support.web import WebClient


@pytest.fixture
def ada(hub, ggz):
    return account(hub, "ada", ggz)


@pytest.fixture
def tab(hub, ada):
    """Ada's browser."""
    return WebClient.enter(hub, "ada", "pw")


def joins(client):
    """The names in the table joins that it has been sent since it was last asked."""
    return [e[0][0].text for e in client.take() if (e.tag, e.get("ACTION")) == ("UPDATE", "join")]


@pytest.mark.parametrize("private", ["", "private"])
@pytest.mark.parametrize("when", ["before", "after"])
def test_a_client_joins_the_game_that_its_player_has_in_a_browser(
    hub, ada, tab, bea, when, private
):
    if when == "before":
        ada.go("Chess")
    tab.command(f"/new chess {private}")
    tab.command("/invite bea")
    bea.join(1, "Chess")
    tab.move("f2f3")
    if when == "after":
        ada.go("Chess")
    assert ada.tables()[1].seats == [("reserved", "ada"), ("player", "bea")]
    assert bea.tables()[1].seats == [("player", "ada"), ("player", "bea")]
    ada.take()
    ada.join(1, "Chess")
    assert joins(ada) == ["ada"], "or its game program would not learn its seat"
    bea.game.move("e7e5")
    ada.game.move("g2g4")
    bea.game.move("d8h4")
    assert ada.game.await_end() == 10
    assert (ada.game.moves, len(tab.labels())) == (FOOLS_MATE, 4)


def test_a_client_that_never_lists_tables_is_offered_its_seat_too(ada, tab, bea):
    tab.command("/new chess")
    ada.go("Chess", lists=[])
    bea.join(1, "Chess")
    assert ada.tables()[1].seats == [("reserved", "ada"), ("player", "bea")]


def test_one_account_plays_from_both_ggz_doors(hub, ggz, ada, bea):
    white, black = ggz_table(ada, bea)
    twin = (Ggz6Client if ggz is Ggz10Client else Ggz10Client).enter(hub, "ada", "pw", room="Chess")
    assert twin.lists.can_join(1)
    twin.join(1, "Chess")
    play_chess(white, black, FOOLS_MATE[:2])
    play_chess(twin.game, black, FOOLS_MATE[2:])
    assert white.await_end() == twin.game.await_end() == 10
    assert white.moves == twin.game.moves == FOOLS_MATE


def test_leaving_a_game_that_is_open_elsewhere_forfeits_nothing(hub, ggz, ada, tab, bea):
    play_chess(*ggz_table(ada, bea), FOOLS_MATE[:2])
    assert ada.leave() == ggz.OK
    assert (ada.at_table, ada.lists.can_join(1)) == (False, True)
    tab.move("g2g4")
    assert bea.game.await_move() == "g2g4"


def test_a_finished_game_is_shown_to_its_end(ada, tab, bea):
    tab.command("/new chess")
    bea.join(1, "Chess")
    tab.command("/resign")
    ada.join(1, "Chess")
    assert ada.game.await_end() == 11


def test_a_join_is_spelled_as_at_login_after_another_login_respells_the_player(hub, ada):
    WebClient.enter(hub, "ADA", "pw")
    ada.launch("Chess")
    assert joins(ada)[-1] == "ada"
    assert ada.players() == {"ADA"}


def test_a_player_who_watches_twice_is_one_spectator(hub):
    ada, bea = account(hub, "ada", Ggz10Client), Ggz10Client.enter(hub, "bea")
    bea.launch("TicTacToe")
    WebClient.enter(hub, "ada", "pw").watch(1)
    ada.go("TicTacToe")
    ada.take()
    ada.join(1, "TicTacToe", spectator=True)
    assert joins(ada) == ["ada"]
    ada.leave()
    assert bea.tables()[1].spectators == {0: "ada"}


def test_a_second_login_on_one_door_takes_the_game_over(hub, ggz, ada, bea):
    play_chess(*ggz_table(ada, bea), FOOLS_MATE[:2])
    again = ggz.enter(hub, "ada", "pw", room="Chess")
    ada.expect_closed()
    assert again.lists.can_join(1)
    again.join(1, "Chess")
    play_chess(again.game, bea.game, FOOLS_MATE[2:])


class TestAMoveFromTheOtherSession:
    @pytest.fixture
    def ggz(self):
        return Ggz10Client

    def test_tictactoe_names_the_seat_and_the_cell(self, ada, tab, bea):
        x, o = ggz_table(ada, bea, "TicTacToe")
        x.take()
        tab.move("b2")
        o.move(0)
        x.move(8)
        assert x.take() == [("MOVE", 0, 4), ("MOVE", 1, 0), ("REQ_MOVE",), ("RSP_MOVE", 0)]

    def test_connectx_accepts_it_by_its_column(self, ada, tab, bea):
        red, _ = ggz_table(ada, bea, "ConnectX")
        red.send(2, "bbb", 6, 7, 4)
        red.take()
        tab.move("3")
        assert red.take() == [("RSP_MOVE", 0, 2)]

    def test_reversi_echoes_it(self, ada, tab, bea):
        black, white = ggz_table(ada, bea, "Reversi")
        black.take(), white.take()
        tab.move(tab.await_turn()[0])
        (move,) = black.take()
        assert [move] == white.take()


class TestCorrespondence:
    @pytest.fixture
    def bea(self, hub, ggz):
        return account(hub, "bea", ggz)

    @pytest.fixture(autouse=True)
    def table(self, tab):
        tab.command("/new chess 14d")
        tab.drop()

    def test_it_goes_on_between_visits_and_across_a_restart(self, hub, ggz, ada, bea):
        bea.join(1, "Chess")
        assert bea.tables()[1].seats == [("reserved", "ada"), ("player", "bea")]
        assert bea.leave() == ggz.OK
        ada.join(1, "Chess")
        assert ada.game.message("TIME") == (3 << 24 | 14 * DAY,)
        ada.game.move("f2f3")
        assert ada.leave(force=True) == ggz.OK
        hub.restart()
        bea = ggz.enter(hub, "bea", "pw", room="Chess")
        assert bea.tables()[1].seats == [("reserved", "ada"), ("reserved", "bea")]
        bea.join(1, "Chess")
        bea.game.move("e7e5")
        bea.log_out()
        assert hub.lobby.tables.find(1).in_play

    def test_the_clock_runs_from_the_start_and_is_reset_by_a_move(self, hub, ada, bea):
        bea.join(1, "Chess")
        pass_time(hub, 100, ada, bea)
        ada.join(1, "Chess")
        assert ada.game.take()[-1] == ("CLOCKS", 14 * DAY - 100, 14 * DAY)
        ada.game.move("f2f3")
        assert ada.game.take() == [("MOVE", "F2F3", 0), ("CLOCKS", 14 * DAY, 14 * DAY)]

    def test_a_broken_game_program_forfeits_nothing(self, hub, bea):
        bea.join(1, "Chess")
        bea.game.link.send(b"\x63")
        bea.until(lambda: not bea.at_table)
        assert hub.lobby.tables.find(1).in_play

    def test_it_is_resigned_by_command(self, hub, bea):
        bea.join(1, "Chess")
        match = hub.lobby.tables.find(1).match
        bea.leave()
        bea.command("resign 1")
        assert (match.result.reason, match.result.at_fault) == (Reason.RESIGNATION, 1)

    def test_a_waiting_table_is_kept_until_it_is_left_by_command(self, ada):
        ada.join(1, "Chess")
        ada.leave()
        assert ada.tables()[1].seats == [("reserved", "ada"), ("open", "")]
        ada.command("leave 1")
        assert ada.tables() == {}
