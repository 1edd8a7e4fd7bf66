"""What players are told of results, and what the listings and files say."""

import csv
import io

import chess.pgn
import pytest

from gamehub.lobby import Info, Reason, Result, Topic, Verdict
from gamehub.tournaments.records import Status
from gamehub.tournaments.wording import count_points, describe_podium, describe_seconds
from tests.support.lobby import OPENING, guest, play
from tests.support.tournaments import Club

ONE_ROUND = "swiss chess 5+3 rounds=1"


def told(person, topic):
    return [info.text for info in person.take(Info) if info.topic is topic]


def test_a_correction_names_its_maker_and_both_results(hub):
    club = Club(hub, 2, ONE_ROUND).order("start")
    club.play_round()
    club["ada"].topics()
    club.order("result 1.1 0-1")
    [text] = told(club["ada"], Topic.SCORED)
    assert all(fact in text for fact in ("org", "1-0", "0-1"))


@pytest.mark.parametrize(("outcome", "changes"), [("0-1", True), ("+-", False)])
def test_everyone_hears_of_a_correction_that_changes_the_podium(hub, outcome, changes):
    club = Club(hub, 4, ONE_ROUND).order("start")
    bystander, _ = club.players_of(club.event.boards["1.2"])
    club.play_round()
    bystander.topics()
    club.order(f"result 1.1 {outcome}")
    podium = describe_podium(club.event)
    assert [podium in text for text in told(bystander, Topic.EVENT)] == [True] * changes


def test_a_forfeit_that_is_corrected_after_the_end_leaves_nobody_absent(hub):
    club = Club(hub, 2, ONE_ROUND).order("start")
    hub.advance(121)
    assert club.event.count(Status.ABSENT) == 1
    club.order("result 1.1 1-0")
    hub.crash()
    assert club.event.count(Status.ABSENT) == 0
    assert hub.context.tournaments.directory.past()[0].winners == ["ada"]


def test_the_pgn_agrees_with_the_standings(hub):
    club = Club(hub, 8, ONE_ROUND).order("start")
    for label in ("1.1", "1.2"):
        club.finish(club.event.boards[label])
    club.order("result 1.2 0-1").order("offline 1.3").order("result 1.3 1/2").order("result 1.4 -+")
    text = io.StringIO(club.export("pgn"))
    games = iter(lambda: chess.pgn.read_game(text), None)
    assert [(g.headers["Result"], g.headers["Termination"], g.end().ply()) for g in games] == [
        ("1-0", "normal", 2),
        ("0-1", "adjudication", 2),
        ("1/2-1/2", "adjudication", 0),
        ("0-1", "abandoned", 0),
    ]


def test_the_number_may_be_left_out_just_after_the_end(hub):
    club = Club(hub, 2, ONE_ROUND).order("start")
    club.play_round()
    for person in (club.org, club["bob"]):
        assert person.answer("/tournament standings") == ["ada 1", "bob 0"]


def test_a_newcomer_counts_as_1500(hub):
    club = Club(hub, 1, "arena chess 5+3")
    club.add(guest(hub, "zed"))
    club.order("start").order("end").play_round()
    rows = list(csv.DictReader(io.StringIO(club.export("csv"))))
    assert [(r["rating"], r["performance"]) for r in rows] == [("1500", "2000"), ("1500", "1000")]


def test_an_engine_is_marked_after_its_points(hub):
    club = Club(hub, 2, ONE_ROUND)
    hub.lobby.members.set_engine(club["bob"].player.account, True)
    assert club.org.answer(club.line("standings")) == ["ada 0", "bob 0 [engine]"]
    club.order("start").play_round()
    assert club.org.answer(club.line("standings")) == ["ada 1", "bob 0 [engine]"]


def test_the_trf_has_plain_dashes_and_quotes(hub):
    club = Club(hub, 2, ONE_ROUND).order("title Kings \u2013 Queens\u2019 night")
    assert club.export("trf").startswith("012 Kings - Queens' night\r\n")


def test_a_shared_place_is_given_once(hub):
    club = Club(hub, 4, ONE_ROUND).order("start")
    club.play_round()
    assert describe_podium(club.event).count(count_points(1)) == 1


def test_amounts_have_their_units_and_time_is_not_rounded_up():
    assert list(map(count_points, (0.5, 1, 2))) == ["half a point", "1 point", "2 points"]
    assert describe_seconds(170) == describe_seconds(120)


def test_a_ruling_or_a_forfeit_is_not_described_as_counting_for_nobody():
    ruled = Result(Verdict.VOID, Reason.ADJUDICATED)
    forfeited = Result(Verdict.WON, Reason.NO_FIRST_MOVE, (1,), at_fault=0)
    for result in (ruled, forfeited):
        assert not any(word in result.describe("ab") for word in ("nobody", "aborted", "_"))


@pytest.mark.parametrize(("given", "written"), [("1/2", "1/2-1/2"), ("1-0", "1-0"), ("--", "*")])
def test_the_pgn_has_the_result_that_a_stopped_game_was_given(hub, given, written):
    club = Club(hub, 2, ONE_ROUND).order("start")
    [board] = club.event.undecided()
    play(*club.players_of(board), OPENING)
    hub.lobby.end_table(board.table.number)
    hub.settle()
    club.order(f"result 1.1 {given}")
    game = chess.pgn.read_game(io.StringIO(club.export("pgn")))
    assert (game.headers["Result"], game.end().ply()) == (written, 2)
