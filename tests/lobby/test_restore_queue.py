"""After a start with many correspondence games, nobody can tell which have yet to come back."""

import gc
import weakref

import pytest
from twisted.internet.defer import Deferred

from gamehub.games.chess import ChessPosition
from gamehub.lobby import DAY, Cause, Reason, StoreError, Topic, Verdict
from gamehub.lobby.tables import restoring
from gamehub.lobby.tables.restore_queue import RestoreQueue
from gamehub.service.status import StatusService
from tests.lobby.test_setting_aside import errors, fail
from tests.store.samples import query
from tests.support.lobby import OPENING, guest, refusal, register, start

HOUR = 3600


@pytest.fixture(autouse=True)
def _all_queued(monkeypatch):
    monkeypatch.setattr(restoring, "MAX_AT_START", 0)


@pytest.fixture
def _slowly(monkeypatch):
    """The queue gets to none by itself."""
    monkeypatch.setattr(RestoreQueue, "start", lambda self: None)


def numbers(hub):
    return [table.number for table in hub.lobby.tables]


def test_the_nearest_deadline_is_first_and_a_live_game_does_not_wait(hub, ada, bea):
    start(ada, bea, "2d")
    hub.advance(DAY + HOUR)
    for terms in ("3d", "1d", "5+0"):
        start(ada, bea, terms)
    hub.restart()
    assert numbers(hub) == [4]
    assert StatusService(hub.context).status().tables["playing"] == 4
    hub.settle()
    assert numbers(hub) == [4, 1, 3, 2]


@pytest.mark.parametrize("way", ["restart", "crash"])
def test_a_game_that_nobody_looks_at_is_lost_on_time(hub, ada, bea, way):
    start(ada, bea, "1d")
    hub.advance(HOUR)
    getattr(hub, way)(downtime=DAY)
    hub.advance(DAY - HOUR - 1)
    assert numbers(hub) == [1]
    hub.advance(62 if way == "crash" else 2)
    result = hub.store.finished_game(1).result
    assert (result.reason, result.winners) == (Reason.TIME, (1,))


def test_a_restart_writes_nothing_for_a_running_clock(hub, ada, bea):
    start(ada, bea, "1d")
    rows = query(hub.store.path, "SELECT * FROM live_moves")
    for _ in range(2):
        hub.restart()
        hub.advance(HOUR)
    assert query(hub.store.path, "SELECT * FROM live_moves") == rows
    assert hub.lobby.tables.find(1).match.clocks.left(0) == pytest.approx(DAY - 2 * HOUR)


def test_a_stop_leaves_the_rest_in_the_store(hub, ada, bea):
    start(ada, bea, "1d")
    hub.restart()
    hub.stop()
    assert numbers(hub) == []
    hub.start()
    hub.settle()
    assert hub.lobby.tables.find(1).match.moves == OPENING


def test_a_bot_makes_the_move_that_it_owed(hub, ada):
    ada.say("/new chess 1d")
    ada.say("/bot")
    ada.move("e2e4")
    hub.restart()
    hub.advance(1)
    assert len(hub.lobby.tables.find(1).match.moves) == 2


@pytest.mark.usefixtures("_slowly")
class TestOneThatIsAskedFor:
    @pytest.fixture(autouse=True)
    def token(self, hub, ada, bea, _slowly):
        start(ada, bea, "1d")
        token = ada.table.token
        start(register(hub, "eve"), bea, "1d")
        hub.restart()
        hub.advance(HOUR)
        return token

    def test_a_login_brings_back_that_players_games(self, hub, ada):
        ada = ada.again()
        assert (numbers(hub), Topic.GAMES_WAITING in ada.topics()) == ([1], True)
        match = hub.lobby.tables.find(1).match
        assert match.clocks.left(0) == pytest.approx(DAY - HOUR, abs=1)
        ada.move("g1f3", table=1)
        assert match.moves == [*OPENING, "g1f3"]

    def test_so_does_a_login_in_mid_session(self, hub):
        guest(hub, "cy").say("/login ada pw")
        assert numbers(hub) == [1]

    def test_by_number_or_token(self, hub, token):
        cy = guest(hub, "cy")
        for word, number in ((2, 2), (token, 1)):
            cy.say(f"/watch {word}")
            assert cy.at == number

    def test_by_a_link(self, hub, token):
        assert refusal(hub.lobby.tables.by_token, "") is Cause.NO_TABLE
        assert hub.lobby.tables.by_token(token).number == 1

    def test_its_number_is_not_given_out(self, hub):
        cy = guest(hub, "cy")
        cy.say("/new chess")
        assert cy.at == 3

    def test_the_operator_can_end_it(self, hub):
        hub.lobby.end_table(2)
        hub.settle()
        assert hub.store.finished_game(2).result.verdict is Verdict.VOID

    def test_it_binds_its_account(self, hub):
        members, cy = hub.lobby.members, guest(hub, "cy")
        account = members.get("ada")
        assert refusal(cy.run, lambda: members.delete(account)) is Cause.IN_PLAY
        cy.run(lambda: members.delete(account, force=True))
        assert hub.store.finished_game(1).result.verdict is Verdict.VOID

    def test_a_forced_deletion_leaves_no_table_or_player(self, hub):
        members = hub.lobby.members
        Deferred.fromCoroutine(members.delete(members.get("bea"), force=True))
        hub.settle()
        assert (hub.store.live_games(), numbers(hub), list(hub.lobby.players)) == ([], [], [])

    def test_it_follows_a_change_of_name(self, hub, bea):
        hub.lobby.members.rename(hub.lobby.members.get("ada"), "adele")
        bea.again()
        assert hub.lobby.tables.find(1).match.names == ["adele", "bea"]

    def test_one_that_cannot_be_replayed_loses_no_time(self, hub, logged, ada):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(ChessPosition, "play", fail(RuntimeError()))
            ada = ada.again()
        assert [event["table"] for event in errors(logged)] == [1]
        assert hub.lobby.restoring.set_aside_for(ada.player) == [(1, "chess")]
        hub.advance(2 * DAY)
        hub.restart()
        assert hub.lobby.tables.find(1).match.clocks.left(0) == pytest.approx(DAY, abs=1)


def test_one_that_cannot_be_replayed_is_logged_unasked(hub, logged, ada, bea, monkeypatch):
    start(ada, bea, "1d")
    hub.restart()
    monkeypatch.setattr(ChessPosition, "play", fail(RuntimeError()))
    hub.advance(2 * DAY)
    assert [event["table"] for event in errors(logged)] == [1]
    assert hub.store.finished_game(1) is None


def test_one_whose_players_cannot_be_read_is_set_aside(hub, logged, ada, bea):
    start(ada, bea, "1d")
    hub.restart()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(hub.store), "account", fail(StoreError("disk I/O error")))
        hub.advance(2 * DAY)
    assert [event["table"] for event in errors(logged)] == [1]
    assert hub.lobby.restoring.set_aside_for(ada.again().player) == [(1, "chess")]
    hub.restart()
    assert hub.lobby.tables.find(1).match.clocks.left(0) == pytest.approx(DAY, abs=1)


def test_live_games_are_listed_first_and_all_are_counted(hub, ada, bea, cy, dee):
    start(ada, bea, "3d")
    start(cy, dee)
    start(ada, bea, "3d")
    ada.say("/resign")
    bea.say("/new chess 1d")
    tables = hub.lobby.tables
    assert [table.number for table in tables.listing(None, list(hub.lobby.rooms))] == [4, 2, 1]
    assert list(tables.count_by_state().values()) == [1, 2, 1]
    ada.say("/go")
    assert list(tables.count_by_state().values()) == [1, 2, 0]


def test_a_restored_game_is_freed_without_the_collector(hub, ada, bea):
    """A cycle would keep it until a full collection."""
    start(ada, bea, "1d")
    hub.restart()
    hub.settle()
    match = weakref.ref(hub.lobby.tables.find(1).match)
    gc.disable()
    try:
        hub.advance(DAY + 1)
        assert match() is None
    finally:
        gc.enable()


def test_distant_deadlines_hold_no_reactor_timers(hub, ada, bea):
    def timers_after(games):
        for _ in range(games):
            start(ada, bea, "3d")
        hub.restart()
        hub.settle()
        return len(hub.clock.getDelayedCalls())

    few = timers_after(1)
    ada, bea = ada.again(), bea.again()
    assert timers_after(3) == few
