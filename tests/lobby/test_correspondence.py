import pytest

from gamehub.lobby import DAY, Cause, Invited, Reason, Topic, Verdict
from tests.support.lobby import OLD_CLIENT, TERMINAL, guest, log_in, register, start


def numbers(member):
    return [table.number for table in member.hub.lobby.tables.games_of(member.player)]


def test_it_is_for_accounts(ada, cy):
    ada.say("/new chess 3d")
    assert {cy.refused(line) for line in ("/new chess 3d", "/join 1")} == {Cause.NOT_LOGGED_IN}


@pytest.mark.parametrize("terms", ["0d", "15d"])
def test_it_has_from_one_to_fourteen_days(ada, terms):
    assert ada.refused(f"/new chess {terms}") is Cause.BAD_REQUEST


def test_it_goes_on_while_its_players_are_offline_and_across_restarts(hub, ada, bea):
    start(ada, bea, "3d")
    ada.log_out()
    bea.drop()
    hub.advance(2 * DAY)
    hub.restart(downtime=5 * DAY)
    ada = log_in(hub, "ada", capabilities=TERMINAL)
    assert (ada.at, ada.topics()) == (None, [Topic.GAMES_WAITING])
    ada.say("/go 1")
    assert ada.table.match.clocks.left(0) == pytest.approx(DAY, abs=1)
    ada.move("g1f3")
    ada.quit()
    hub.advance(3 * DAY - 1)
    assert hub.store.finished_game(1) is None
    hub.advance(1)
    result = log_in(hub, "bea").result()
    assert (result.reason, result.winners) == (Reason.TIME, (0,))
    assert [standing.wins for standing in hub.store.standings(1)] == [1]


def test_each_move_has_the_whole_time(hub, ada, bea):
    start(ada, bea, "1d")
    for mover, move in [(ada, "g1f3"), (bea, "b8c6"), (ada, "f1c4")]:
        hub.advance(DAY - 1)
        mover.move(move)
    assert ada.result() is None


def test_one_that_nobody_begins_is_void(hub, ada, bea):
    start(ada, bea, "1d", moves=[])
    hub.advance(DAY)
    assert bea.result().verdict is Verdict.VOID


def test_it_goes_on_beside_a_live_game(hub, ada, bea, cy):
    slow = start(ada, bea, "3d")
    live = start(ada, cy, "5+0")
    assert (ada.at, ada.refused("/new chess")) == (live, Cause.AT_TABLE)
    ada.move("d2d4", table=slow)
    ada.move("g1f3")
    ada.say(f"/go {slow}")
    hub.advance(200)
    cy.move("b8c6")
    assert Topic.YOUR_MOVE in ada.topics()
    assert (ada.table.match.moves[-1], cy.table.match.moves[2]) == ("d2d4", "g1f3")


def test_games_that_await_ones_move_come_first_by_the_time_left(hub, ada, bea):
    start(ada, bea, "3d", moves=["e2e4"])
    ada.say("/new chess 3d")
    start(ada, bea, "5d")
    start(ada, bea, "2d")
    assert numbers(ada) == [4, 3, 1, 2]
    assert [line.split()[1] for line in ada.answer("/games")] == ["4", "3", "1", "2"]


def test_leaving_it_only_steps_away_and_resigning_ends_it(ada, bea):
    start(ada, bea, "3d")
    ada.say("/leave")
    assert (ada.at, numbers(ada), bea.result()) == (None, [1], None)
    ada.say("/resign 1")
    assert ada.result().winners == bea.result().winners == (1,)


def test_a_player_has_only_so_many(make_hub):
    hub = make_hub(limits={"correspondence_games": 2})
    ada, bea = register(hub, "ada"), register(hub, "bea")
    for member in (ada, ada, bea):
        member.say("/new chess 3d")
    assert {ada.refused(line) for line in ("/new chess 3d", "/join 3")} == {Cause.NOT_ALLOWED}
    ada.say("/leave")
    ada.say("/join 3")


def test_a_waiting_table_its_link_and_its_invitation_outlast_a_restart(hub, ada, bea):
    bea.quit()
    ada.say("/new chess 3d private seat=2")
    link = ada.table.token
    ada.say("/invite bea")
    ada.quit()
    for _ in range(2):
        hub.advance(DAY)
        hub.restart()
    assert guest(hub, "cy").refused("/watch 1") is Cause.NO_TABLE
    bea = log_in(hub, "bea")
    assert [invited.challenge.sender for invited in bea.take(Invited)] == ["ada"]
    bea.say(f"/join {link}")
    bea.move("e2e4")
    hub.restart()
    assert [table.match.names for table in hub.lobby.tables] == [["bea", "ada"]]


def test_a_table_that_was_left_does_not_come_back(hub, ada):
    ada.say("/new chess 3d")
    ada.say("/leave")
    hub.restart()
    assert len(hub.lobby.tables) == 0


def test_table_chat_reaches_a_player_who_is_elsewhere(hub, ada, bea):
    start(ada, bea, "3d")
    bea.quit()
    ada.say("good luck")
    assert log_in(hub, "bea").heard == [("ada", "(table 1) good luck")]
    assert ada.heard == [("ada", "good luck")]


def test_a_rematch_can_be_offered_to_someone_offline(hub, ada, bea):
    start(ada, bea, "3d")
    bea.quit()
    ada.say("/resign")
    ada.say("/rematch")
    hub.advance(DAY)
    hub.restart()
    bea = log_in(hub, "bea")
    bea.say("/rematch")
    assert (bea.at, bea.table.match.names) == (2, ["bea", "ada"])


def test_a_draw_offer_reaches_an_opponent_who_is_elsewhere_or_offline(hub, ada, bea):
    number = start(ada, bea, "3d")
    bea.say("/go")
    ada.say("/draw")
    assert Topic.DRAW_OFFERED in bea.topics()
    hub.restart()
    bea = log_in(hub, "bea")
    assert bea.answer("/games")[0].endswith("3d left - ada offers a draw")
    bea.say(f"/go {number}")
    assert Topic.DRAW_OFFERED in bea.topics()


def test_a_private_games_token_outlasts_a_restart(hub, ada, bea):
    number = start(ada, bea, "3d private")
    token = ada.table.token
    hub.restart()
    watcher = guest(hub, "cy")
    watcher.say(f"/watch {token}")
    assert watcher.at == number


def test_table_chat_that_cannot_be_kept_is_reported(hub, ada, bea):
    start(ada, bea, "3d")
    bea.quit()
    for line in range(20):
        ada.say(f"line {line}")
    assert ada.answer("too many") == ["bea is offline, and no more can be kept."]


def test_table_chat_comes_once_after_a_reload(ada, bea):
    start(ada, bea, "3d")
    bea.drop()
    ada.say("hello")
    assert len(bea.reload().heard) == 1


def test_a_full_table_starts_when_the_session_that_was_not_ready_goes(hub, ada):
    ada.say("/new chess 3d")
    bea = register(hub, "bea", capabilities=OLD_CLIENT, needs_ready=True)
    bea.say(f"/join {ada.at}")
    bea.drop()
    assert ada.table.in_play


def test_waiting_tables_do_not_hide_live_ones(hub, ada, cy, dee):
    for _ in range(50):
        hub.advance(3)
        ada.say("/new chess 3d")
    cy.say("/new chess 5+3")
    assert "5+3" in dee.answer("/tables")[0]
