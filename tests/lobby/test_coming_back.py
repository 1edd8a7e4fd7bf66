"""A player outlives a dropped link, a reload and a restart."""

import pytest

from gamehub.lobby import (
    Cause,
    Invited,
    Moved,
    Presence,
    Reason,
    Seated,
    TokenIssued,
    Topic,
    Unseated,
    Verdict,
)
from gamehub.lobby.identity.sessions import MAX_SESSIONS
from gamehub.lobby.tables.attendance import RELOAD_SECONDS
from tests.support.games import FOOLS_MATE, martian_table
from tests.support.lobby import (
    OLD_CLIENT,
    OPENING,
    TERMINAL,
    guest,
    log_in,
    play,
    refusal,
    register,
    start,
)
from tests.support.mchess import MchessClient

GRACE, RESUME = 120, 900


def left(member):
    return [member.table.match.clocks.left(seat) for seat in (0, 1)]


def presence(hub, number=1):
    return [seat.presence for seat in hub.lobby.tables.find(number).seats]


@pytest.fixture(params=[guest, register], ids=["guests", "accounts"])
def pair(request, hub):
    return request.param(hub, "ada"), request.param(hub, "bea")


def test_any_session_can_move_and_each_sees_every_move(hub, pair):
    ada, bea = pair
    early = ada.again()
    start(ada, bea)
    sessions = [ada, early, ada.again(capabilities=TERMINAL)]
    for session, moves in zip(sessions, ["g1f3 b8c6", "f1c4 f8c5", "d2d3 d7d6"], strict=True):
        play(session, bea, moves.split())
    assert [len(session.take(Moved)) for session in sessions] == [8, 8, 6]
    assert not any(session.dismissed for session in sessions)


def test_a_seat_is_not_away_while_any_session_could_show_it(hub, pair):
    ada, bea = pair
    start(ada, bea)
    tab = ada.again()
    tab.say("/go")
    ada.say("/go")
    hub.advance(10 * GRACE)
    ada.drop()
    hub.advance(10 * GRACE)
    assert (bea.result(), Topic.AWAY in bea.topics()) == (None, False)
    tab.move("g1f3")


def test_a_session_that_cannot_show_the_game_does_not_keep_the_seat(hub, ada, bea):
    start(ada, bea)
    ada.drop()
    other = ada.again(capabilities=OLD_CLIENT, games=["martian"])
    assert (other.at, other.topics()) == (None, [Topic.GAMES_WAITING])
    hub.advance(GRACE)
    assert other.result().winners == (1,)


def test_a_second_tab_leaves_a_waiting_private_table_and_its_link_alone(hub, pair):
    ada, bea = pair
    ada.say("/new chess private")
    link, tab = ada.table.token, ada.again()
    tab.say(f"/join {link}")
    tab.drop()
    hub.advance(10 * GRACE)
    bea.say(f"/join {link}")
    ada.move("e2e4")


def test_a_second_login_on_a_native_door_replaces_the_first(hub, bea):
    old = register(hub, "ada", capabilities=TERMINAL)
    start(old, bea)
    new = old.again()
    assert (old.dismissed, old.take(Unseated)) == (Cause.REPLACED, [])
    hub.advance(GRACE)
    new.move("g1f3")


def test_tabs_are_limited_and_the_oldest_goes(cy):
    tabs = [cy.again() for _ in range(MAX_SESSIONS)]
    assert (cy.dismissed, [tab for tab in tabs if tab.dismissed]) == (Cause.REPLACED, [])


def test_a_seat_is_held_for_the_grace_and_then_forfeited(hub, pair):
    ada, bea = pair
    start(ada, bea)
    bea.drop()
    assert Topic.AWAY in ada.topics()
    ada.move("g1f3")
    hub.advance(GRACE - 1)
    bea = bea.again()
    hub.advance(GRACE)
    bea.move("b8c6")
    bea.drop()
    hub.advance(GRACE)
    assert ada.result().reason == Reason.FORFEIT


@pytest.mark.parametrize("away", [1, GRACE, 100 * GRACE])
def test_a_game_that_ended_meanwhile_is_shown_once(hub, pair, away):
    ada, bea = pair
    start(ada, bea)
    bea.drop()
    ada.say("/resign")
    hub.advance(away)
    assert bea.again().result().winners == (1,)
    assert bea.again().result() is None


def test_a_game_that_both_have_dropped_is_unfinished(hub, pair):
    start(*pair)
    for member in pair:
        member.drop()
    hub.advance(GRACE)
    assert hub.store.finished_game(1).result.verdict is Verdict.UNFINISHED
    assert (len(hub.lobby.tables), list(hub.lobby.players)) == (0, [])


def test_one_who_is_overdue_forfeits_when_the_other_comes_back(hub, ada, bea):
    start(ada, bea)
    bea.drop()
    hub.advance(GRACE - 1)
    ada.drop()
    hub.advance(2)
    assert ada.again().result().winners == (0,)


def test_a_guest_whose_client_cannot_come_back_forfeits_at_once(hub, cy):
    old = guest(hub, "old", capabilities=OLD_CLIENT)
    start(cy, old)
    old.drop()
    assert cy.result().winners == (0,)


def test_a_reload_keeps_the_room_the_table_watched_and_invitations(hub, ada, bea, cy):
    start(ada, bea, "private")
    cy.say(f"/watch {ada.table.token}")
    hub.lobby.rooms.enter(cy.session, hub.lobby.rooms.get(2))
    cy.drop()
    host = guest(hub, "host")
    host.say("/new chess private")
    host.say("/invite cy")
    cy = cy.reload()
    senders = [invited.challenge.sender for invited in cy.take(Invited)]
    assert (cy.session.room_id, cy.at, senders) == (2, 1, ["host"])
    cy.say("/join 2")
    assert cy.again().take(Invited) == []


@pytest.mark.parametrize(("terms", "seconds"), [("", RELOAD_SECONDS), ("private", GRACE)])
def test_a_waiting_table_is_held_for_a_while(hub, cy, terms, seconds):
    cy.say(f"/new chess {terms}")
    cy.drop()
    hub.advance(seconds - 1)
    cy = cy.again()
    hub.advance(GRACE)
    assert cy.at == 1
    cy.drop()
    hub.advance(seconds)
    assert len(hub.lobby.tables) == 0


def test_nobody_is_paired_with_someone_who_is_away(cy, dee):
    cy.say("/play chess")
    cy.drop()
    dee.say("/play chess")
    assert dee.at == 2


@pytest.mark.parametrize("door", [TERMINAL, OLD_CLIENT])
def test_no_stranger_gets_the_name_of_a_guest_who_is_held(hub, cy, dee, door):
    start(cy, dee)
    cy.drop()
    assert refusal(guest, hub, "cy", "A" * 16) is Cause.NAME_IN_USE
    assert refusal(guest, hub, "CY", capabilities=door) is Cause.NAME_IN_USE
    assert guest(hub, "eve").refused("/name cy") is Cause.NAME_IN_USE


def test_a_terminal_guest_gives_their_name_and_then_their_token(hub, dee):
    cy = guest(hub, "cy", capabilities=TERMINAL)
    start(cy, dee)
    (issued,) = cy.take(TokenIssued)
    cy.drop()
    impostor, back = (guest(hub, "cy", capabilities=TERMINAL) for _ in range(2))
    dee.say("/msg cy psst")
    assert (impostor.topics(), impostor.refused("/join 1")) == (
        [Topic.NAME_HELD],
        Cause.NOT_LOGGED_IN,
    )
    assert impostor.refused("/resume guess") is Cause.NO_TABLE
    back.say(f"/resume {issued.token}")
    back.move("g1f3")
    assert (back.heard, impostor.heard) == ([("dee", "psst")], [])
    impostor.say("/name eve")
    assert hub.roster() == {"cy", "dee", "eve"}


def test_a_terminal_guest_with_no_game_frees_their_name_at_once(hub):
    guest(hub, "cy", capabilities=TERMINAL).drop()
    assert guest(hub, "cy", capabilities=TERMINAL).player.admitted


def test_a_token_displaces_a_connection_not_yet_known_to_be_dead(hub, dee):
    old = guest(hub, "cy", capabilities=TERMINAL)
    start(old, dee)
    new = guest(hub, None, capabilities=TERMINAL)
    new.say(f"/resume {old.player.secret}")
    assert (old.dismissed, hub.roster()) == (Cause.REPLACED, {"cy", "dee"})
    new.move("g1f3")


def test_a_restart_stops_the_clocks_until_both_are_back(hub, pair):
    ada, bea = pair
    start(ada, bea, "5+0")
    hub.advance(10)
    ada.move("g1f3")
    hub.restart(downtime=3600)
    ada = ada.again()
    assert Topic.PAUSED in ada.topics()
    hub.advance(RESUME - 1)
    bea = bea.again()
    hub.advance(5)
    assert left(ada) == pytest.approx([290, 295], abs=0.1)
    bea.move("b8c6")


def test_each_tab_is_told_once_that_a_game_is_paused(hub, pair):
    ada, bea = pair
    start(ada, bea)
    hub.restart()
    tabs = [ada.again() for _ in range(3)]
    assert [tab.topics().count(Topic.PAUSED) for tab in tabs] == [1, 1, 1]


def test_those_at_a_paused_game_are_told_again_when_fewer_are_awaited(hub, ada, bea, dee):
    ada.say("/new chinese seats=3")
    for other in (bea, dee):
        other.say(f"/join {ada.table.token}")
    hub.restart()
    ada = ada.again()
    bea.again().again()
    assert ada.topics().count(Topic.PAUSED) == 2


def test_nobody_loses_a_restored_game_by_absence(hub, ada, bea):
    start(ada, bea)
    hub.restart()
    ada = ada.again()
    hub.advance(RESUME)
    assert (ada.result().verdict, hub.store.standings(1)) == (Verdict.UNFINISHED, [])


def test_a_paused_game_can_be_resigned(hub, ada, bea):
    start(ada, bea)
    hub.restart()
    ada = ada.again()
    ada.say("/resign")
    assert ada.result().winners == (1,)


def test_new_tables_and_guests_do_not_reuse_restored_numbers(hub, dee):
    first = guest(hub, None)
    start(first, dee)
    hub.restart()
    newcomer = guest(hub, None)
    newcomer.say("/play chess")
    assert (newcomer.player.name != first.player.name, newcomer.at) == (True, 2)


def test_an_mchess_guest_resumes_after_a_restart_and_the_bot_plays_on(hub):
    ada, bea, cy = martian_table(hub, ["ada", "bea", "cy"])
    tokens = [client.expect_info("/resume").split()[-1] for client in (ada, bea, cy)]
    for client, move in zip((ada, bea, cy), ("c3d4", "c6d5", "f6e5"), strict=True):
        client.move(move)
    hub.restart()
    for token in tokens:
        client = MchessClient(hub.connect("mchess"))
        client.command(f"/resume {token}")
        assert client.frame("JOIN").startswith("1 ")
    assert [client.frame("TURN"), client.frame("TURN")] == ["medium-bot", "ada"]
    assert hub.roster() == {"ada", "bea", "cy"}


def test_a_game_whose_last_move_was_stored_but_not_its_result_is_finished_at_start(hub, ada, bea):
    hub.store.finish_game = lambda game: None
    start(ada, bea, moves=FOOLS_MATE)
    hub.restart()
    assert (hub.store.finished_game(1).result.winners, len(hub.lobby.tables)) == ((1,), 0)


def test_a_lock_outlasts_a_restart(hub, ada, bea):
    start(ada, bea)
    ada.say("/lock")
    hub.restart()
    assert guest(hub, "cy").refused("/watch 1") is Cause.TABLE_LOCKED
    assert presence(hub) == [Presence.AWAY] * 2
    back = log_in(hub, "bea")
    assert ([event.seat for event in back.take(Seated)], back.table.match.moves) == ([1], OPENING)


def test_idle_guests_that_are_held_are_limited_by_address(make_hub):
    hub = make_hub(limits={"connections_per_address": 3})
    for number in range(10):
        guest(hub, f"g{number}").drop()
    assert [player.name for player in hub.lobby.players] == ["g7", "g8", "g9"]
    assert not hub.connect("web").closed


def stall(hub, member):
    member.session.last_input = hub.clock.seconds()
    hub.advance(1)


@pytest.mark.parametrize("gone_for", [None, 10, 3600])
def test_a_stalled_link_loses_an_account_no_whisper_and_no_result(hub, bea, gone_for):
    ada = register(hub, "ada", capabilities=TERMINAL)
    start(ada, bea)
    bea.say("/msg ada read")
    stall(hub, ada)
    bea.say("/msg ada unread")
    bea.say("/resign")
    if gone_for is not None:
        ada.drop()
        hub.advance(gone_for)
    back = ada.again()
    assert back.heard == [("bea", "unread")]
    assert back.result().winners == (0,)


def test_a_stalled_link_loses_a_guest_no_whisper_and_no_result(hub, cy, bea):
    start(cy, bea)
    cy.say("/go")
    heard = hub.lobby.events.last_serial
    stall(hub, cy)
    bea.say("/msg cy unread")
    bea.say("/resign")
    cy.drop()
    back = cy.reload(heard)
    assert back.heard == [("bea", "unread")]
    assert back.result().winners == (0,)


def test_logging_in_at_a_table_gives_no_second_seat(hub, ada, cy):
    ada.say("/new martian seats=4")
    table = ada.table
    cy.say(f"/join {table.number}")
    ada.drop()
    cy.say("/login ada pw")
    assert table.players() == [ada.player]
    assert cy.table is table


def test_a_spectator_comes_back_past_a_lock_only_while_they_are_held(hub, ada, bea, cy):
    ada.say("/new chess")
    for watcher in bea, cy:
        watcher.say(f"/watch {ada.at}")
        watcher.drop()
    ada.say("/lock")
    assert cy.reload().at == ada.at
    hub.advance(3600)
    assert bea.again().refused(f"/join {ada.at}") is Cause.TABLE_LOCKED


def test_a_name_that_was_held_can_be_taken_once_it_is_free(hub, ada):
    cy = guest(hub, "cy", capabilities=TERMINAL)
    start(ada, cy)
    cy.drop()
    other = guest(hub, "cy", capabilities=TERMINAL)
    hub.advance(300)
    other.say("/name cy")
    assert other.player.admitted
