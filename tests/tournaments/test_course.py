"""Each system from its creation to its podium."""

from functools import partial
from itertools import combinations

import pytest
from twisted.internet.defer import execute
from twisted.plugin import getPlugins

from gamehub.games.interface import IGame
from gamehub.lobby import DAY, Cause, Topic
from gamehub.tournaments.notices import (
    BoardChanged,
    Paired,
    StandingsChanged,
    TournamentChanged,
)
from gamehub.tournaments.pairing import (
    Bye,
    NoLegalPairing,
    Outcome,
    PairingFailed,
    SwissRules,
    pair_swiss,
)
from gamehub.tournaments.records import Stage
from gamehub.tournaments.rounds import RETRY_SECONDS
from gamehub.tournaments.tournament import Awaiting
from tests.support.lobby import guest, log_in, register, start
from tests.support.tournaments import NAMES, Club
from tests.web.browser.plugin_game import CoinToss, LastCell


def test_a_swiss_of_nine_runs_to_its_podium_with_no_typing_between_rounds(hub):
    club = Club(hub, 9, "swiss chess 5+3 rounds=4").order("start")
    for _ in range(4):
        assert len(club.event.undecided()) == 4
        club.play_round()
    assert all(Topic.EVENT_OVER in each.topics() for each in (club.org, *club.people.values()))
    event, points = club.event, club.points()
    assert event.stage is Stage.FINISHED
    assert sum(points.values()) == 4 * 5
    assert list(points.values()) == sorted(points.values(), reverse=True)
    assert len({frozenset(board.entries) for board in event.boards.values()}) == 16
    assert len({entry for each in event.rounds for entry in each.byes}) == 4
    assert event.podium()[0].entrant.name == next(iter(points))
    assert not any(each.player.retained for each in club.people.values())


@pytest.mark.parametrize(("size", "words", "meetings"), [(5, "", 1), (4, "cycles=2", 2)])
def test_in_a_round_robin_everyone_meets_everyone(hub, size, words, meetings):
    club = Club(hub, size, f"round-robin chess 5+3 pause=1 {words}").order("start")
    while not club.event.over:
        club.play_round()
    met = [sorted(entry.name for entry in board.entries) for board in club.event.boards.values()]
    assert sorted(met) == sorted(meetings * [list(pair) for pair in combinations(NAMES[:size], 2)])


def test_an_arena_pairs_whoever_is_free_and_counts_the_games_in_play_at_its_end(hub):
    club = Club(hub, 4, "arena chess 5+3 minutes=1 pause=5").order("start")
    for board in club.event.undecided():
        club.finish(board)
    hub.advance(4)
    assert not club.event.playing
    hub.advance(3)
    first, second = club.event.undecided()
    hub.advance(54)
    club.finish(first)
    assert (club.event.stage, club.event.countdown) == (Stage.RUNNING, None)
    club.finish(second)
    assert (club.event.stage, len(club.event.boards)) == (Stage.FINISHED, 4)
    assert sum(club.points().values()) == 8


def test_an_arena_passes_over_those_who_are_offline_or_in_another_game(hub):
    club = Club(hub, 4, "arena chess 5+3")
    club["ada"].quit()
    start(club["bob"], guest(hub, "zed"))
    club.order("start")
    assert {entry.name for entry in club.event.playing} == {"cyd", "dee"}


def test_a_pause_stops_an_arena_s_time(hub):
    club = Club(hub, 2, "arena chess 5+3 minutes=1 pause=0").order("start").order("pause")
    club.play_round()
    hub.advance(100)
    assert (club.event.stage, club.event.playing) == (Stage.RUNNING, {})
    club.order("resume")
    assert club.event.countdown.timer.left == pytest.approx(60, abs=1)
    assert len(club.event.undecided()) == 1


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_bots_fill_a_field_at_any_game(hub, system):
    club = Club(hub, 0, f"{system} tictactoe 1+0 pause=1")
    club.order("bot easy 3").order("bot").order("start")
    hub.advance(10)
    assert club.event.stage is Stage.FINISHED
    assert set(club.points()) == {"easy-bot", "easy-bot2", "easy-bot3", "medium-bot"}
    assert all(board.outcome.played for board in club.event.boards.values())
    assert not len(hub.lobby.tables)


@pytest.mark.parametrize(("words", "rated"), [("", True), ("casual", False)])
def test_games_are_rated_unless_it_is_casual(hub, words, rated):
    club = Club(hub, 2, f"swiss chess 5+3 {words}").order("start")
    club.play_round()
    assert bool(hub.lobby.archive.standings(club["ada"].player.account)) == rated


def test_it_starts_at_its_time_with_as_many_rounds_as_the_field_allows(hub):
    club = Club(hub, 3, "swiss chess 5+3 rounds=7 in=1")
    assert club.event.countdown.awaiting is Awaiting.START
    hub.restart(downtime=30)
    hub.advance(25)
    assert club.event.stage is Stage.OPEN
    hub.advance(10)
    assert (club.event.stage, club.event.record.total_rounds) == (Stage.RUNNING, 3)


def test_a_restart_does_not_put_a_round_off_and_its_organiser_can_bring_it_forward(hub):
    club = Club(hub, 2, f"round-robin chess 5+3 cycles=2 pause={7 * DAY}").order("start")
    assert club.refused("next") is Cause.IN_PLAY
    club.finish(*club.event.undecided())
    hub.crash(downtime=DAY)
    club.org = log_in(hub, "org")
    assert club.event.countdown.timer.left == pytest.approx(6 * DAY, abs=1)
    assert len(club.order("next").event.rounds) == 2


def test_without_a_field_at_its_time_it_waits_for_its_organiser(hub):
    club = Club(hub, 1, "swiss chess 5+3 in=1")
    hub.advance(62)
    assert (club.event.stage, club.event.settings.starts_at) == (Stage.OPEN, None)
    assert Topic.WARNING in club.org.topics()


@pytest.mark.parametrize(
    ("time", "seconds"),
    [("09:00", 3600), ("07:00", 23 * 3600), ("10:00+01:00", 3600), ("2027-01-16T08:00", DAY)],
)
def test_a_start_can_be_given_as_a_time(hub, time, seconds):
    club = Club(hub, 0, f"swiss chess 5+3 at={time}")
    assert club.event.countdown.timer.left == pytest.approx(seconds, abs=1)


@pytest.mark.parametrize(
    "settings",
    [
        "knockout chess 5+3",
        "swiss go 5+3",
        "swiss chess 5",
        "swiss chess 3d",
        "swiss chess",
        "swiss chess 5+3 rounds=0",
        "swiss chess 5+3 rounds=999",
        "swiss chess 5+3 minutes=5",
        "swiss chess 5+3 cycles=2",
        "swiss chess 5+3 wait=1",
        "swiss chess 5+3 colour=2",
        "swiss chess 5+3 at=soon",
        "swiss chess 5+3 at=2001-01-01T10:00",
        "swiss chess 5+3 in=999999",
        "swiss connectx 5+3 width=999",
        "arena chess 5+3 rounds=3",
        "arena chess 5+3 minutes=0",
    ],
)
def test_bad_settings_are_refused(hub, settings):
    assert register(hub, "org").refused(f"/tournament new {settings}") is Cause.BAD_REQUEST
    assert not len(hub.context.tournaments.directory)


@pytest.mark.parametrize(
    ("size", "settings"),
    [
        (1, "arena chess 1+0"),
        (4, "swiss chess 1+0 rounds=4"),
        (4, "round-robin chess 1+0 rounds=4"),
    ],
)
def test_a_field_that_cannot_play_it_is_refused(hub, size, settings):
    club = Club(hub, size, settings)
    assert club.refused("start") is Cause.BAD_FIELD
    if size > 1:
        assert club.order("rounds 3").order("start").event.record.total_rounds == 3
        assert club.refused("start") is Cause.IN_PLAY


def test_the_limits(make_hub):
    hub = make_hub(limits={"events_per_account": 1, "events": 2, "players_per_event": 3})
    club, new = Club(hub, 2), "/tournament new swiss chess 5+3"
    assert guest(hub, "zed").refused(new) is Cause.NOT_LOGGED_IN
    assert club.org.refused(new) is Cause.NOT_ALLOWED
    club["ada"].say(new)
    assert club["bob"].refused(new) is Cause.HUB_FULL
    assert club.refused("bot 2") is Cause.EVENT_FULL
    assert club.refused("bot 17") is Cause.NOT_ALLOWED
    assert club.order("bot").refused("join") is Cause.EVENT_FULL
    club.order("cancel").org.say(new)
    assert club.refused("show") is Cause.NO_EVENT


def test_a_number_is_never_used_again(hub):
    Club(hub, 0).order("cancel")
    hub.crash()
    register(hub, "ada").say("/tournament new swiss chess 5+3")
    assert [each.number for each in hub.context.tournaments.directory] == [2]


def test_a_forgotten_tournament_expires(hub):
    club = Club(hub, 2)
    hub.restart(downtime=31 * DAY)
    hub.lobby.expire()
    hub.settle()
    assert not len(hub.context.tournaments.directory)
    assert hub.store.tournament(club.number) is None
    assert not list(hub.lobby.players)


def test_a_failed_pairing_is_tried_again_and_an_impossible_one_ends_it(hub):
    club = Club(hub)
    hub.pairer.hold()
    club.order("start")
    hub.pairer.release(PairingFailed("it crashed"))
    hub.advance(RETRY_SECONDS)
    hub.pairer.hold()
    club.play_round()
    hub.pairer.release(NoLegalPairing())
    assert (club.event.stage, len(club.event.rounds)) == (Stage.FINISHED, 1)


def test_its_organiser_is_told_when_monrad_stands_in(hub):
    club = Club(hub).order("start")
    assert Topic.WARNING not in club.org.topics()
    hub.pairer.pair = partial(execute, pair_swiss, rules=SwissRules.MONRAD)
    club.play_round()
    assert Topic.WARNING in club.org.topics()
    hub.crash()
    assert club.event.record.monrad_rounds == (2,)


def test_a_large_field_is_recounted_between_ticks_and_placed_by_its_last_result(hub, monkeypatch):
    monkeypatch.setattr("gamehub.tournaments.context.SMALL_FIELD", 0)
    monkeypatch.setattr("gamehub.tournaments.tournament.at_once", None)
    club = Club(hub, 2, "swiss chess 5+3").order("start")
    event, recount = club.event, club.event.recount

    def corrected_meanwhile():
        event.recount, steps = recount, recount()
        yield next(steps)
        results = hub.context.tournaments.results
        results.set_result(club.org.session, event, event.boards["1.1"], Outcome.BLACK_WINS)
        yield from steps

    hub.advance(1)
    event.recount = corrected_meanwhile
    club.finish(event.boards["1.1"])
    assert (event.stage, event.podium()) == (Stage.FINISHED, [])
    hub.advance(1)
    assert [row.entrant.name for row in event.podium()] == ["bob"]
    assert hub.context.tournaments.directory.past()[0].winners == ["bob"]
    assert club["ada"].topics().count(Topic.EVENT_OVER) == 1


@pytest.mark.parametrize("system", ["swiss", "round-robin", "arena"])
@pytest.mark.parametrize("game", [CoinToss, LastCell])
def test_a_plugin_s_game(make_hub, monkeypatch, game, system):
    def plugins(interface):
        return [*getPlugins(interface), *([game()] if interface is IGame else [])]

    monkeypatch.setattr("gamehub.service.assembly.getPlugins", plugins)
    hub = make_hub()
    club = Club(hub, 3, f"{system} {game.key} 5+3 pause=1").order("bot").order("start")
    for second in range(60):
        if second == 20 and system == "arena":
            club.order("end")
        for match in [table.match for table in hub.lobby.tables if table.in_play]:
            if match.mover is not None:
                club[match.mover.name].move(match.position.legal_moves()[-1])
        hub.advance(1)
    assert club.event.podium()
    assert all(board.outcome.played for board in club.event.boards.values())
    assert hub.context.tournaments.files.extensions(club.event) == ["csv"]


def test_what_changes_while_a_round_is_being_paired(hub):
    club = Club(hub)
    hub.pairer.hold()
    club.order("start")
    club["ada"].say("/tournament leave")
    assert club.refused("bye 1", club["bob"]) is Cause.NOT_ALLOWED
    club.add(guest(hub, "zed"))
    hub.pairer.release()
    [board] = [each for each in club.event.boards.values() if club.entry("ada") in each.entries]
    assert not board.outcome.played
    assert club.board_of("zed") is None


def test_a_correction_during_a_pairing_has_it_made_again(hub):
    club = Club(hub).order("start")
    hub.pairer.hold()
    club.play_round()
    club.order("result 1.1 0-1")
    hub.pairer.release()
    top = club.event.boards["2.1"]
    assert [club.points()[entry.name] for entry in top.entries] == [1, 1]


@pytest.mark.parametrize("corrected", [False, True])
def test_a_large_field_is_paired_ahead_and_shown_on_time(hub, monkeypatch, corrected):
    monkeypatch.setattr("gamehub.tournaments.rounds.LARGE_FIELD", 2)
    club = Club(hub, 4, "swiss chess 5+3 rounds=3 pause=12").order("start")
    for board in club.event.undecided():
        club.finish(board)
    hub.advance(11)
    assert len(club.event.rounds) == 1
    if corrected:
        club.order("result 1.1 0-1")
    else:
        hub.pairer.hold()  # It must not be asked again.
    hub.advance(1.01)
    assert [club.points()[entry.name] for entry in club.event.boards["2.1"].entries] == [1, 1]


def test_doors_are_told_of_each_change(hub):
    club, notices = Club(hub, 3), []
    hub.lobby.events.subscribe(notices.append)
    club.order("start")
    [paired] = [each for each in notices if isinstance(each, Paired)]
    [board] = paired.boards
    assert board.table.in_play
    assert list(club.event.rounds[0].byes.values()) == [Bye.ALLOCATED]
    notices.clear()
    club.finish(board)
    assert {BoardChanged, StandingsChanged, TournamentChanged} <= set(map(type, notices))
    assert board.outcome is Outcome.WHITE_WINS
    assert club.event.countdown.awaiting is Awaiting.ROUND
