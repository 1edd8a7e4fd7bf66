"""One game that cannot be played stops nothing else, and is not lost."""

import sqlite3
from contextlib import closing

import pytest
from twisted.logger import LogLevel, eventAsText

from gamehub.games.chess import Chess, ChessPosition
from gamehub.games.interface import IllegalMove
from gamehub.lobby import DAY, Cause, Topic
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
        assert [(e["id"], e["table"]) for e in errors(logged)] == [(2, 2)]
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
    with closing(sqlite3.connect(hub.store.path, isolation_level=None)) as db:
        db.execute("UPDATE live_games SET record = '{}' WHERE id = 1")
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
