"""Those who come late, leave early, or do not come at all; and what an organiser can do."""

import pytest

from gamehub.lobby import Cause, Reason, Reserved, Topic
from gamehub.tournaments.pairing import Bye, Outcome
from gamehub.tournaments.records import Stage, Status
from gamehub.tournaments.rounds import ABSENTEE_SECONDS
from tests.support.lobby import OPENING, TERMINAL, guest, log_in, play, refusal, register, start
from tests.support.tournaments import Club

SHORT = "swiss chess 5+3 rounds=3 wait=10 pause=1"


def test_a_no_show_forfeits_and_is_not_paired_until_they_are_back(hub):
    club = Club(hub, 6, "swiss chess 5+3 rounds=4 wait=10 pause=1")
    club["ada"].quit()
    board = club.order("start").board_of("ada")
    hub.advance(10)
    assert not board.outcome.played
    assert (club.points()["ada"], sum(club.points().values())) == (0, 1)
    club.play_round()
    assert club.board_of("ada") is None
    ada = club.people["ada"] = log_in(hub, "ada")
    assert Topic.NO_SHOW in ada.topics()
    ada.say("/tournament back")
    club.play_round()
    assert ada.table is club.board_of("ada").table


def test_one_who_logs_in_within_the_wait_is_seated(hub):
    club = Club(hub, 2, "swiss chess 5+3 wait=10")
    club["ada"].quit()
    club.order("start")
    hub.advance(9)
    ada = log_in(hub, "ada")
    hub.advance(5)
    assert ada.table.in_play


def test_one_who_is_seated_but_never_moves_is_a_no_show_and_no_rating_changes(hub):
    club = Club(hub, 4, SHORT).order("start")
    idle, other = club.event.undecided()
    club.finish(other)
    hub.advance(60)
    assert idle.outcome is Outcome.BLACK_WINS_BY_FORFEIT
    assert (idle.white.status, idle.black.status) == (Status.ABSENT, Status.ACTIVE)
    assert club[idle.black.name].result().winners == (1,)
    assert not hub.lobby.archive.standings(club[idle.black.name].player.account)


def test_when_nobody_comes_it_waits_a_while_and_then_ends(hub):
    club = Club(hub, 4, SHORT)
    for person in club.people.values():
        person.quit()
    club.order("start")
    hub.advance(12)
    for name in ("ada", "bob"):
        log_in(hub, name).say("/tournament back")
    assert len(club.event.undecided()) == 1
    hub.advance(62 + ABSENTEE_SECONDS)
    assert (club.event.stage, len(club.event.rounds)) == (Stage.FINISHED, 2)


@pytest.mark.parametrize("in_time", [True, False])
def test_a_board_waits_for_one_who_is_still_in_another_game(hub, in_time):
    club, zed = Club(hub, 4, SHORT), guest(hub, "zed")
    casual = start(club["ada"], zed)
    board = club.order("start").board_of("ada")
    assert club["ada"].at == casual
    hub.advance(5 if in_time else 10)
    zed.say("/resign")
    if in_time:
        assert club["ada"].table is board.table
        assert board.table.in_play
    else:
        assert not board.outcome.played
        assert club.entry("ada").status is Status.ACTIVE


def test_one_who_only_waits_or_watches_elsewhere_is_brought_to_the_board(hub):
    club = Club(hub, 2, "swiss chess 5+3")
    club["ada"].say("/new chess")
    club["bob"].say(f"/watch {club['ada'].at}")
    club.order("start")
    [table] = hub.lobby.tables
    assert table.in_play
    assert club["ada"].table is club["bob"].table is table


def test_a_player_in_two_tournaments_plays_one_board_and_then_the_other(hub):
    club = Club(hub, 2, "swiss chess 5+3")
    club.org.say("/tournament new swiss chess 5+3")
    for person in club.people.values():
        person.say("/tournament join 2")
    club.order("start").org.say("/tournament start 2")
    club.play_round()
    club.number = 2
    club.play_round()
    assert club.event.stage is Stage.FINISHED


def test_a_late_entrant_is_paired_from_the_next_round(hub):
    club = Club(hub, 3, "swiss chess 5+3 rounds=2").order("start")
    club.add(guest(hub, "zed"))
    club.play_round()
    assert club.board_of("zed") is not None
    assert club.refused("join", guest(hub, "yan")) is Cause.IN_PLAY


def test_a_round_robin_takes_no_late_entry_and_forfeits_a_leaver_s_games(hub):
    club = Club(hub, 4, "round-robin chess 5+3 pause=1").order("start")
    assert club.refused("join", guest(hub, "zed")) is Cause.IN_PLAY
    for _ in range(2):
        club["ada"].say(club.line("leave"))
    assert club.board_of("ada").table.in_play
    for _ in range(3):
        club.play_round()
    own = [b for b in club.event.boards.values() if club.entry("ada") in b.entries]
    assert [board.outcome.played for board in own] == [True, False, False]
    assert club.event.stage is Stage.FINISHED


def test_joining_twice_is_joining_once_and_leaving_before_the_start_leaves_no_trace(hub):
    club = Club(hub, 2)
    club.add(club["ada"])
    club["bob"].say("/tournament leave")
    hub.crash()
    assert [entry.name for entry in club.event.field()] == ["ada"]


def test_a_half_point_bye(hub):
    club = Club(hub, 5, "swiss chess 5+3 rounds=4")
    ada = club["ada"]
    for number in (1, 1, 2):
        ada.say(club.line(f"bye {number}"))
    assert club.refused("bye 3", ada) is Cause.NOT_ALLOWED
    assert club.refused("bye 4", club["bob"]) is Cause.NOT_ALLOWED
    club.order("start")
    assert club.event.rounds[0].byes == {club.entry("ada").id: Bye.HALF}
    assert club.points()["ada"] == 0.5
    ada.say("/tournament unbye")
    club.play_round()
    assert club.event.rounds[1].byes.get(club.entry("ada").id) is not Bye.HALF


def test_by_invitation(hub):
    club, zed = Club(hub, 0, "swiss chess 5+3 private"), register(hub, "zed")
    assert club.refused("join", zed) is Cause.TABLE_LOCKED
    zed.quit()
    club.order("invite zed")
    zed = log_in(hub, "zed")
    assert Topic.EVENT_INVITED in zed.topics()
    assert not club.event.field()
    club.add(zed)
    assert list(club.points()) == ["zed"]


def test_nobody_else_can_take_a_seat_and_nobody_can_change_the_table(hub):
    club, zed = Club(hub, 2, "swiss chess 5+3"), register(hub, "zed")
    club["bob"].quit()
    hub.lobby.accounts.set_moderator("zed", True)
    ada, table = club["ada"], club.order("start").board_of("ada").table
    zed.say(f"/watch {table.number}")
    for line in ("/lock", "/bot", "/start"):
        assert ada.refused(line) in (Cause.NOT_ALLOWED, Cause.TABLE_FULL)
    for person in (ada, zed):
        assert refusal(hub.lobby.hosting.boot, person.session, table, "ada") is Cause.NOT_ALLOWED
        assert refusal(hub.lobby.seating.reseat, person.session, 1) is Cause.TABLE_FULL
    assert ada.refused("/play chess") is Cause.AT_TABLE
    ada.say("/leave")
    assert all(isinstance(seat, Reserved) for seat in table.seats)
    assert zed.refused(f"/join {table.token}") is Cause.TABLE_FULL
    ada.say(f"/join {table.number}")
    log_in(hub, "bob")
    assert table.in_play
    assert zed.table is table


@pytest.mark.parametrize("way_out", ["/resign", "/leave"])
def test_a_pairing_cannot_be_aborted_but_only_lost(hub, way_out):
    club = Club(hub, 2, "swiss chess 5+3").order("start")
    [board] = club.event.undecided()
    white, _ = club.players_of(board)
    assert white.refused("/abort") is white.refused("/draw") is Cause.NOT_ALLOWED
    white.say(way_out)
    assert board.outcome is Outcome.BLACK_WINS_BY_FORFEIT


def test_a_guest_cannot_hand_their_seat_to_an_account(hub):
    register(hub, "zed").quit()
    club = Club(hub, 1, "swiss chess 5+3")
    visitor = club.add(guest(hub, "yan", capabilities=TERMINAL))
    club["ada"].quit()
    table = club.order("start").board_of("yan").table
    visitor.say("/login zed pw")
    assert all(isinstance(seat, Reserved) for seat in table.seats)


@pytest.mark.parametrize(
    "action",
    [
        *("start", "pause", "resume", "end", "cancel", "rounds 2", "title x", "bot"),
        *("invite bob", "remove bob", "result 1.1 1-0", "offline 1.1"),
    ],
)
def test_only_its_organiser_and_moderators_direct_it(hub, action):
    club = Club(hub)
    if action != "start":
        club["ada"].quit()
        club.order("start")
    assert club.refused(action, club["cyd"]) is Cause.NOT_ALLOWED
    hub.lobby.accounts.set_moderator("cyd", True)
    club["cyd"].say(club.line(action))
    assert Topic.DONE in club["cyd"].topics()


def test_a_pause_holds_the_next_round_and_the_wait_for_players(hub):
    club = Club(hub, 4, SHORT)
    club["ada"].quit()
    board = club.order("start").order("pause").board_of("ada")
    hub.advance(20)
    assert board.outcome is None
    club.people["ada"] = log_in(hub, "ada")
    club.play_round()
    assert len(club.event.rounds) == 1
    club.order("resume")
    hub.advance(1)
    assert len(club.event.rounds) == 2


def test_a_game_on_a_real_board(hub):
    club = Club(hub, 2, "swiss chess 5+3 wait=10")
    club["ada"].quit()
    club.order("start").order("offline 1.1")
    hub.advance(20)
    hub.crash()
    club.org = log_in(hub, "org")
    assert not len(hub.lobby.tables)
    assert club.refused("result 1.1 2-0") is Cause.BAD_REQUEST
    assert club.refused("result 1.2 1-0") is Cause.NO_TABLE
    assert club.order("result 1.1 draw").points() == {"ada": 0.5, "bob": 0.5}


def test_a_result_for_a_casual_game_in_play_calls_it_off(hub):
    club = Club(hub, 2, "swiss chess 5+3 casual").order("start")
    [board] = club.event.undecided()
    play(*club.players_of(board), OPENING)
    club.order("result 1.1 0-1")
    assert club["ada"].result().reason == Reason.ADJUDICATED
    assert board.outcome is Outcome.BLACK_WINS


def test_correcting_a_forfeit_brings_its_players_back(hub):
    club = Club(hub, 4, "swiss chess 5+3 rounds=3 wait=10")
    club["ada"].quit()
    board = club.order("start").board_of("ada")
    hub.advance(10)
    club.order(f"result {board.label} 1/2")
    assert club.entry("ada").status is Status.ACTIVE


def test_a_client_password_cannot_set_a_result(hub):
    club = Club(hub)
    club.org.session.restricted = True
    board = club.order("start").board_of("ada")
    assert club.refused(f"result {board.label} 1/2") is Cause.NOT_ALLOWED
    assert board.record.outcome is None


@pytest.mark.parametrize(("system", "label"), [("swiss", "1.1"), ("arena", "1")])
def test_the_last_result_can_be_corrected_after_the_end(hub, system, label):
    club = Club(hub, 2, f"{system} chess 5+3").order("start").order("end")
    [board] = club.event.undecided()
    club.play_round()
    hub.restart()
    club.org = log_in(hub, "org")
    club.order(f"result {label} 0-1")
    assert next(iter(club.points())) == board.black.name
    assert hub.context.tournaments.directory.past()[0].winners == [board.black.name]


@pytest.mark.parametrize("started", [True, False])
def test_a_removed_player_forfeits_and_stays_out_until_invited(hub, started):
    club = Club(hub)
    if started:
        board = club.order("start").board_of("ada")
    club.order("remove ada")
    if started:
        assert (board.outcome.played, club.points()["ada"]) == (False, 0)
        assert not club["ada"].table.in_play
    assert club.refused("join", club["ada"]) is Cause.NOT_ALLOWED
    assert club.refused("say hello", club["ada"]) is Cause.NOT_ALLOWED
    club.order("invite ada").add(club["ada"])
    assert club.entry("ada").active


def test_cancelling_calls_off_the_games_and_leaves_no_podium(hub):
    club = Club(hub).order("start").order("cancel")
    assert not any(table.in_play for table in hub.lobby.tables)
    assert (club.event.stage, club.event.podium()) == (Stage.CANCELLED, [])
    assert not hub.context.tournaments.directory.past()
    assert club.refused("join", club["ada"]) is Cause.NOT_IN_PLAY


@pytest.mark.parametrize("seated", [True, False])
def test_a_table_that_the_operator_ends_awaits_the_organiser(hub, seated):
    club = Club(hub, 2, "swiss chess 5+3 wait=10")
    if not seated:
        club["ada"].quit()
    board = club.order("start").board_of("ada")
    hub.lobby.end_table(board.table.number)
    hub.advance(20)
    assert (board.record.offline, board.outcome) == (True, None)
    assert club.order("result 1.1 1-0").event.stage is Stage.FINISHED
