"""Challenges, invitations and rematches."""

import pytest

from gamehub.lobby import (
    DAY,
    OPEN,
    Cause,
    ChallengeEnded,
    ChallengeKind,
    Invited,
    Penalty,
    Reason,
    RosterChanged,
    TakenBack,
    TimeControl,
    Topic,
)
from tests.support.games import FOOLS_MATE
from tests.support.lobby import OLD_CLIENT, TERMINAL, guest, log_in, play, register, start


def received(member):
    return [each.sender for _, each in member.lobby.pending_challenges.received(member.player)]


def sent(member):
    return [each.recipient for _, each in member.lobby.pending_challenges.sent(member.player)]


def asked_at(member):
    ((table, _),) = member.lobby.pending_challenges.sent(member.player)
    return table


def endings(member):
    return [event.news.topic for event in member.take(ChallengeEnded)]


@pytest.fixture(params=ChallengeKind)
def kind(request, ada, bea):
    """Ada has asked Bea in this way, and waits for the answer."""
    if request.param is ChallengeKind.CHALLENGE:
        ada.say("/challenge bea chess")
    elif request.param is ChallengeKind.INVITATION:
        ada.say("/new chess")
        ada.say("/invite bea")
    else:
        start(ada, bea, moves=FOOLS_MATE)
        ada.say("/rematch")
    return request.param


def test_it_is_listed_for_both_and_holds_the_seat(kind, ada, bea, cy):
    assert (sent(ada), received(bea)) == (["bea"], ["ada"])
    assert [event.challenge.kind for event in bea.take(Invited)] == [kind]
    assert cy.refused(f"/join {asked_at(ada).number}") is Cause.TABLE_FULL
    cy.say("/play chess")
    assert cy.table is not asked_at(ada)


@pytest.mark.parametrize("line", ["/accept", "/accept ADA", "/accept {}", "/join {}"])
def test_it_is_accepted_once(kind, ada, bea, line):
    bea.say(line.format(asked_at(ada).number))
    assert bea.table is ada.table
    assert bea.table.in_play
    assert (sent(ada), received(bea), endings(ada)) == ([], [], [])
    assert bea.refused("/accept") is Cause.BAD_REQUEST


@pytest.mark.parametrize(
    ("by_sender", "line", "topic"),
    [
        (False, "/decline", Topic.CHALLENGE_DECLINED),
        (False, None, Topic.CHALLENGE_LAPSED),
        (True, "/withdraw", Topic.CHALLENGE_WITHDRAWN),
        (True, "/withdraw bea", Topic.CHALLENGE_WITHDRAWN),
    ],
)
def test_the_other_side_is_told_and_the_seat_let_go(kind, ada, bea, by_sender, line, topic):
    table, (actor, other) = asked_at(ada), (ada, bea) if by_sender else (bea, ada)
    actor.say(line) if line else actor.quit()
    assert (endings(other), sent(ada), received(bea)) == ([topic], [], [])
    if kind is ChallengeKind.INVITATION:
        assert (ada.table, table.seats[1]) == (table, OPEN)
    else:
        assert (ada.at, table.closed) == (1 if kind is ChallengeKind.REMATCH else None, True)


@pytest.mark.parametrize("line", ["/leave", None])
def test_it_lapses_when_its_sender_leaves(kind, ada, bea, line):
    ada.say(line) if line else ada.quit()
    assert (endings(bea), received(bea)) == ([Topic.CHALLENGE_LAPSED], [])
    assert bea.refused("/accept") is Cause.BAD_REQUEST


def test_it_outlasts_a_reload_but_not_the_grace(kind, hub, ada, bea):
    bea.drop()
    bea = bea.reload()
    assert len(bea.take(Invited)) == 1
    bea.drop()
    hub.advance(hub.lobby.limits.grace_seconds)
    assert (endings(ada), sent(ada)) == ([Topic.CHALLENGE_LAPSED], [])


def test_accepting_gives_up_a_table_where_one_waits_alone(kind, ada, bea, cy):
    bea.say("/challenge cy reversi")
    own = bea.table
    bea.say("/accept")
    assert (own.closed, bea.table.in_play, endings(cy)) == (True, True, [Topic.CHALLENGE_LAPSED])


def test_accepting_is_refused_while_others_wait_at_one_s_table(ada, bea, cy):
    bea.say("/new martian 4")
    cy.say("/join 1")
    ada.say("/challenge bea chess")
    assert (bea.refused("/accept"), received(bea), bea.at) == (Cause.AT_TABLE, ["ada"], 1)


def test_a_challenge_has_its_terms_and_a_drawn_side(hub, ada, bea):
    hub.sides.pick = 1
    ada.say("/challenge bea chess 5+3 casual")
    bea.say("/accept")
    terms = bea.table.terms
    assert (terms.time_control, terms.casual) == (TimeControl(300, 3), True)
    assert bea.table.match.names == ["bea", "ada"]


def test_asking_again_changes_nothing_and_other_terms_replace_it(hub, ada, bea):
    for _ in range(2):
        ada.say("/challenge bea chess 3d")
    assert len(bea.take(Invited)) == 1
    ada.say("/challenge bea chess 1d")
    assert (endings(bea), received(bea)) == ([Topic.CHALLENGE_REPLACED], ["ada"])
    assert [table.number for table in hub.lobby.tables] == [2]


@pytest.mark.parametrize(
    ("reply", "starts"), [("5+3", True), ("5+3 seat=2", True), ("5+3 seat=1", False), ("", False)]
)
def test_crossed_challenges_are_one_game_if_they_fit(hub, ada, bea, reply, starts):
    ada.say("/challenge bea chess 5+3 seat=1")
    bea.say(f"/challenge ada chess {reply}")
    assert ada.table.in_play is starts
    if not starts:
        ada.say("/accept")
    assert (ada.table.in_play, len(hub.lobby.tables)) == (True, 1)
    assert received(ada) == received(bea) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/challenge ada chess", Cause.BAD_REQUEST),
        ("/challenge nobody chess", Cause.NO_PLAYER),
        ("/challenge bea chess", Cause.NO_PLAYER),
        ("/challenge cy chess 3d", Cause.NOT_ALLOWED),
        ("/challenge cy chess seats=4", Cause.BAD_REQUEST),
        ("/challenge old chess", Cause.CANNOT_FOLLOW),
        ("/withdraw", Cause.BAD_REQUEST),
        ("/accept cy 1", Cause.BAD_REQUEST),
    ],
)
def test_a_refusal_keeps_the_table_that_one_waits_at(hub, ada, bea, cy, line, cause):
    guest(hub, "old", capabilities=OLD_CLIENT, games=["martian"])
    bea.quit()
    ada.say("/play chess")
    assert (ada.refused(line), ada.at, len(hub.lobby.tables)) == (cause, 1, 1)


def test_an_answer_is_to_the_latest_question_unless_it_names_one(ada, bea, cy, dee):
    start(ada, bea, "casual")
    cy.say("/challenge bea reversi")
    ada.say("/draw")
    dee.say("/challenge bea reversi")
    bea.say("/decline")
    assert (received(bea), len(bea.table.match.draw_offers)) == (["cy"], 1)
    bea.say("/decline")
    assert (received(bea), len(bea.table.match.draw_offers)) == (["cy"], 0)
    ada.say("/takeback")
    bea.say("/decline cy")
    bea.say("/accept")
    assert (received(bea), len(bea.take(TakenBack))) == ([], 1)


def test_a_draw_that_follows_a_takeback_is_what_is_accepted(cy, dee):
    start(cy, dee)
    cy.say("/takeback")
    cy.say("/draw")
    dee.say("/accept")
    assert dee.result().reason == Reason.AGREEMENT


def test_an_answer_sent_twice_draws_no_game_that_is_out_of_sight(ada, bea, cy):
    number = start(ada, bea, "3d")
    ada.say("/draw")
    cy.say("/challenge bea reversi")
    bea.say("/accept")
    assert bea.refused("/accept") is Cause.BAD_REQUEST
    bea.say(f"/accept {number}")
    assert ada.result().reason == Reason.AGREEMENT


def test_one_who_ignores_the_sender_sees_nothing_of_it(ada, bea):
    bea.say("/ignore ada")
    ada.say("/challenge bea chess")
    assert (sent(ada), received(bea), bea.take(Invited)) == (["bea"], [], [])
    assert bea.refused("/accept") is Cause.BAD_REQUEST
    ada.say("/withdraw")
    assert endings(bea) == []


def test_a_muted_player_can_accept_but_not_challenge(hub, ada, cy):
    hub.lobby.moderation.impose(None, Penalty.MUTE, "cy")
    assert cy.refused("/challenge ada chess") is Cause.MUTED
    ada.say("/challenge cy chess")
    cy.say("/accept")
    assert cy.table.in_play


def test_only_challenges_that_are_not_accepted_count_as_spam(make_hub):
    hub = make_hub(limits={"challenges": {"burst": 2, "per_minute": 1}})
    ada, bea, _ = (guest(hub, name) for name in ("ada", "bea", "cy"))
    for answers in [["/accept", "/abort"]] * 3 + [["/decline"]] * 2:
        ada.say("/challenge bea chess")
        for line in answers:
            bea.say(line)
    assert ada.refused("/challenge bea chess") is Cause.TOO_FAST
    ada.say("/challenge cy chess")
    assert sent(ada) == ["cy"]


def test_new_guests_share_an_allowance(make_hub):
    rate = {"burst": 2, "per_minute": 1}
    hub = make_hub(limits={"challenges": rate, "challenges_per_address": rate})
    register(hub, "ada")
    for name in "cy", "dee":
        guest(hub, name).say("/challenge ada chess")
    assert guest(hub, "eve").refused("/challenge ada chess") is Cause.TOO_FAST


def test_with_no_seat_to_hold_an_invitation_is_to_watch(ada, bea, cy):
    start(ada, bea, "private")
    ada.say("/invite cy")
    cy.say("/accept")
    assert (list(ada.table.spectators), sent(ada)) == ([cy.player], [])


def test_it_follows_both_names(cy, dee):
    cy.say("/challenge dee chess")
    cy.say("/name cyril")
    dee.say("/register deirdre pw")
    assert (sent(cy), received(dee)) == (["deirdre"], ["cyril"])
    assert [seat.name for seat in cy.table.seats] == ["cyril", "deirdre"]


def test_a_rematch_of_four_goes_on_without_one_who_declines(hub, ada, bea, cy, dee):
    for member in ada, bea, cy, dee:
        member.say("/play martian seats=4")
    ada.say("/abort")
    ada.say("/rematch")
    bea.say("/accept")
    cy.say("/decline")
    assert [each.at for each in (ada, bea, cy, dee)] == [1, 1, 1, 1]
    dee.say("/accept")
    assert [each.at for each in (ada, bea, cy, dee)] == [2, 2, 1, 2]
    ada.say("/bot")
    assert ada.table.in_play


@pytest.mark.parametrize("terms", ["5+3", "3d", "private"])
def test_both_stay_at_the_finished_table_until_the_rematch_starts(hub, ada, bea, terms):
    start(ada, bea, terms, FOOLS_MATE)
    ada.say("/rematch")
    ada.drop()
    ada = ada.reload()
    hub.advance(2 * hub.lobby.limits.grace_seconds)
    ada.say("gg")
    bea.say("wp")
    assert ada.heard == bea.heard == [("ada", "gg"), ("bea", "wp")]
    assert (ada.at, bea.at) == (1, 1)
    ada.events, bea.events = [], []
    bea.say("/accept")
    assert ada.take(RosterChanged) == bea.take(RosterChanged) == []
    assert (ada.at, bea.at, ada.table.in_play) == (2, 2, True)


def test_a_rematch_stands_while_its_sender_looks_at_the_lobby(ada, bea):
    start(ada, bea, moves=FOOLS_MATE)
    ada.say("/rematch")
    ada.say("/go")
    bea.say("/accept")
    assert (ada.at, ada.table.in_play) == (2, True)


@pytest.mark.parametrize("line", ["/accept", "/rematch"])
def test_a_rematch_is_accepted_though_another_tab_watches_its_table(ada, bea, line):
    start(ada, bea, moves=FOOLS_MATE)
    ada.say("/rematch")
    bea.again().say("/watch 2")
    bea.say(line)
    assert (ada.at, bea.at, ada.table.in_play) == (2, 2, True)


def test_an_unanswered_challenge_is_listed_only_for_the_two(hub, ada, bea, cy):
    ada.say("/challenge bea chess")
    viewers = None, cy.player, ada.player, bea.player
    listed = [list(hub.lobby.tables.listing(each, list(hub.lobby.rooms))) for each in viewers]
    assert listed == [[], [], [ada.table], [ada.table]]


@pytest.mark.parametrize("fault", ["restart", "crash"])
def test_by_correspondence_it_waits_through_absence_and_a_restart(hub, ada, bea, fault):
    bea.quit()
    ada.say("/challenge bea chess 3d")
    ada.quit()
    getattr(hub, fault)()
    bea = log_in(hub, "bea")
    assert [event.challenge.kind for event in bea.take(Invited)] == [ChallengeKind.CHALLENGE]
    bea.say("/decline")
    hub.restart()
    ada = log_in(hub, "ada")
    assert ([speaker for speaker, _ in ada.heard], len(hub.lobby.tables)) == (["hub"], 0)


def test_accepting_by_correspondence_does_not_interrupt_a_live_game(hub, ada, bea, cy):
    live = start(bea, cy)
    ada.say("/challenge bea chess 3d")
    bea.say("/accept")
    assert (bea.at, ada.table.in_play) == (live, True)


def test_deleting_an_account_ends_the_challenges_to_it(ada, bea):
    ada.say("/challenge bea chess 3d")
    bea.say("/unregister pw")
    assert (endings(ada), ada.table) == ([Topic.CHALLENGE_LAPSED], None)


def test_deleting_an_account_ends_its_own_challenges(kind, ada, bea):
    ada.say("/unregister pw")
    assert (endings(bea), received(bea)) == ([Topic.CHALLENGE_LAPSED], [])


def test_a_correspondence_table_expires_however_often_the_hub_restarts(hub, ada, bea):
    ada.say("/challenge bea chess 3d")
    hub.restart(downtime=29 * DAY)
    ada, bea = log_in(hub, "ada"), log_in(hub, "bea")
    ada.run(hub.lobby.expire)
    assert received(bea) == ["ada"]
    hub.advance(DAY)
    ada.run(hub.lobby.expire)
    assert (received(bea), list(hub.store.waiting_tables())) == ([], [])
    assert Topic.TABLE_EXPIRED in ada.topics()


@pytest.mark.parametrize("terms", ["", "private"])
def test_spectators_follow_a_rematch_unless_they_have_gone(hub, ada, bea, cy, dee, terms):
    start(ada, bea, terms, moves=[])
    eve = guest(hub, "eve", capabilities=TERMINAL)
    for member in cy, dee, eve:
        member.say(f"/watch {ada.table.token}")
    play(ada, bea, FOOLS_MATE)
    dee.say("/leave")
    ada.say("/rematch")
    assert cy.at == 1
    bea.say("/accept")
    assert (cy.at, eve.at, dee.at) == (2, 2, None)
