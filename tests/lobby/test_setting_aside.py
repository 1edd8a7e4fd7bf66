"""One game that cannot be played stops nothing else, and is not lost."""

import pytest
from twisted.logger import LogLevel, eventAsText

from gamehub.doors.web.http import rulebooks
from gamehub.games.chess import Chess, ChessPosition
from gamehub.games.interface import IllegalMove, Option
from gamehub.lobby import DAY, Cause, Topic, Verdict
from tests.store.samples import query
from tests.support.lobby import OPENING, guest, start


def errors(logged):
    found = [event for event in logged if event["log_level"] >= LogLevel.error]
    logged.clear()
    return found


def fail(error):
    def raiser(*_):
        raise error

    return raiser


FAULTS = {
    "an option was added": lambda hub, patch: patch.setattr(Chess, "start", lambda s, n, o: o["n"]),
    "it raises": lambda hub, patch: patch.setattr(ChessPosition, "play", fail(RuntimeError())),
    "a rule changed": lambda hub, patch: patch.setattr(ChessPosition, "check", fail(IllegalMove())),
    "it has no room": lambda hub, patch: patch.setitem(
        hub.settings, "rooms", [{"name": "Lobby"}, {"name": "Noughts", "game": "tictactoe"}]
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("terms", ["5+0", "1d"])
def test_it_is_named_in_the_log_and_comes_back_whole(hub, logged, ada, bea, cy, dee, fault, terms):
    start(cy, dee, game="tictactoe", moves=["a1"])
    start(ada, bea, terms)
    hub.advance(10)
    left = ada.table.match.clocks.left(0)
    with pytest.MonkeyPatch.context() as patch:
        FAULTS[fault](hub, patch)
        hub.restart()
        # The same fault may also keep the game's diagrams from being drawn.
        about_games = [e for e in errors(logged) if e["log_namespace"] != rulebooks.__name__]
        assert [(e["id"], e["table"]) for e in about_games] == [(2, 2)]
        assert [table.number for table in hub.lobby.tables] == [1]
        ada = ada.again()
        assert len(hub.lobby.restoring.set_aside_for(ada.player)) == 1
        ada.say("/new tictactoe")
        assert ada.at == 3
        hub.advance(2 * DAY)
    hub.restart()
    match = hub.lobby.tables.find(2).match
    assert (match.moves, match.clocks.left(0)) == (OPENING, pytest.approx(left))


def test_a_damaged_record_is_set_aside(hub, logged, ada, bea, cy, dee):
    start(ada, bea)
    start(cy, dee)
    hub.stop()
    query(hub.store.path, "UPDATE live_games SET record = '{}' WHERE id = 1")
    hub.start()
    assert ["Game 1" in eventAsText(event) for event in errors(logged)] == [True]
    assert [table.number for table in hub.lobby.tables] == [2]


def test_a_game_that_raises_in_play_is_set_aside_with_its_move(hub, logged, ada, bea):
    start(ada, bea, "5+0")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ChessPosition, "play", fail(RuntimeError()))
        ada.move("g1f3")
    assert (len(errors(logged)), Topic.SET_ASIDE in bea.topics()) == (1, True)
    hub.advance(1000)
    assert (bea.at, bea.result()) == (None, None)
    hub.restart()
    match = hub.lobby.tables.find(1).match
    assert (match.moves[-1], match.clocks.left(1)) == ("g1f3", 300)


def test_a_finished_game_that_cannot_be_replayed_is_refused(hub, logged, cy, dee, monkeypatch):
    start(cy, dee)
    cy.say("/resign")
    monkeypatch.setattr("chess.Board.push", fail(RuntimeError()))
    assert guest(hub, "eve").refused("/pgn 1") is Cause.INTERNAL_ERROR
    assert len(errors(logged)) == 1


def test_a_damaged_waiting_table_is_set_aside(hub, logged, ada):
    ada.say("/new chess 3d")
    ada.say("/new chess 1d")
    query(hub.store.path, "UPDATE waiting_tables SET record = '{}' WHERE number = 1")
    hub.restart()
    assert ["Table 1" in eventAsText(event) for event in errors(logged)] == [True]
    assert [table.number for table in hub.lobby.tables] == [2]


def test_a_mended_game_whose_number_was_taken_gets_another(hub, logged, ada, bea, cy, dee):
    start(ada, bea, "3d")
    [(record,)] = query(hub.store.path, "SELECT record FROM live_games")
    query(hub.store.path, "UPDATE live_games SET record = '{}'")
    hub.restart()
    assert start(cy.again(), dee.again()) == len(errors(logged)) == 1
    query(hub.store.path, "UPDATE live_games SET record = ? WHERE id = 1", record)
    hub.restart()
    assert {tuple(t.match.names) for t in hub.lobby.tables} == {("ada", "bea"), ("cy", "dee")}


def test_a_game_may_gain_an_option_and_lose_it_again(hub, ada, bea):
    start(ada, bea, "3d")
    usual = Chess.start
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Chess, "options", (Option("n", 2, 1, 3),))
        patch.setattr(
            Chess, "start", lambda s, seats, options: options["n"] and usual(s, seats, {})
        )
        hub.restart()
        ada.again().say("/new chess 1d")
    hub.restart()
    assert len(hub.lobby.tables) == 2


def test_a_game_that_cannot_start_closes_its_table(hub, logged, ada, bea, monkeypatch):
    ada.say("/new chess 3d")
    monkeypatch.setattr(Chess, "start", fail(RuntimeError()))
    bea.say(f"/join {ada.at}")
    assert (len(errors(logged)), Topic.SET_ASIDE in ada.topics()) == (1, True)
    assert not hub.lobby.tables


def test_it_binds_its_players_until_the_operator_ends_it(hub, logged, ada, bea, monkeypatch):
    number = start(ada, bea)
    monkeypatch.setattr(ChessPosition, "check", fail(RuntimeError()))
    ada.move("g1f3")
    assert len(errors(logged)) == 1
    assert ada.refused("/unregister pw") is Cause.IN_PLAY
    ada.run(lambda: hub.lobby.end_table(number))
    game = hub.lobby.archive.game(None, 1)
    assert (game.result.verdict, game.moves) == (Verdict.VOID, OPENING)
    ada.say("/unregister pw")
    assert ada.player.account is None
