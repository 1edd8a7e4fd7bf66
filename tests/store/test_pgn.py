"""What the archive puts in a file, as python-chess reads it."""

import io
from dataclasses import replace

import chess.pgn
import pytest
from twisted.internet.defer import ensureDeferred
from zope.interface import implementer

from gamehub.games.interface import IExporter, Outcome
from gamehub.lobby import FinishedGame, Reason, Result, SeatRecord, TimeControl, Verdict
from gamehub.lobby.play import exports
from tests.store.samples import FIRST_WINS, MOVES, play, start
from tests.support.games import FOOLS_MATE, account, chess_table, play_lines


@pytest.fixture
def record(hub):
    return start(hub.store, *(hub.store.create_account(name, "hash") for name in ("ada", "bea")))


def read(hub, game_id):
    origin = hub.lobby.limits.origin(None)
    work = ensureDeferred(hub.lobby.archive.export(None, origin, game_id))
    hub.settle()
    game = chess.pgn.read_game(io.StringIO(work.result.text))
    assert not game.errors
    return game


def exported(hub, record, result=FIRST_WINS, seconds_left=(), **changes):
    hub.store.finish_game(
        FinishedGame(replace(record, **changes), MOVES, result, 2e9, seconds_left)
    )
    hub.store.commit()
    return read(hub, record.id)


def test_a_game_as_it_was_played(hub):
    white, black = chess_table(hub, "5+3", account(hub, "ada"), account(hub, "bea"))
    play_lines(white, black, FOOLS_MATE[:2])
    hub.advance(10)
    play_lines(white, black, FOOLS_MATE[2:], 2)
    game = read(hub, 1)
    tags = ("Event", "TimeControl", "Termination", "WhiteElo", "BlackElo")
    assert [game.headers[tag] for tag in tags] == ["Rated game", "300+3", "normal", "1500", "1500"]
    first, second, third, fourth = (node.clock() for node in game.mainline())
    assert (third - first, fourth - second) == (-7, 3)


@pytest.mark.parametrize(
    ("control", "tag"),
    [
        (None, "-"),
        (TimeControl(60), "60"),
        (TimeControl(300, 3), "300+3"),
        (TimeControl(259200, correspondence=True), "1/259200"),
    ],
)
def test_time_control(hub, record, control, tag):
    game = exported(hub, record, time_control=control)
    assert game.headers["TimeControl"] == tag
    assert [node.clock() for node in game.mainline()] == [None] * 4


def test_clock_times_are_kept_to_a_tenth(hub, record):
    left = [604800.0, 3599.97, 7.34, 0.0]
    game = exported(hub, record, seconds_left=left, time_control=TimeControl(604800))
    assert [node.clock() for node in game.mainline()] == [604800, 3600, 7.3, 0]


@pytest.mark.parametrize(
    ("result", "tag", "score"),
    [
        (FIRST_WINS, "normal", "1-0"),
        (Result(Verdict.WON, Reason.RESIGNATION, (1,), at_fault=0), "normal", "0-1"),
        (Result(Verdict.DRAWN, Reason.AGREEMENT), "normal", "1/2-1/2"),
        (Result(Verdict.WON, Reason.TIME, (1,), at_fault=0), "time forfeit", "0-1"),
        (Result(Verdict.DRAWN, Reason.TIME, at_fault=0), "time forfeit", "1/2-1/2"),
        (Result(Verdict.WON, Reason.FORFEIT, (1,), at_fault=0), "abandoned", "0-1"),
        (Result(Verdict.WON, Reason.ABANDONED, (1,), at_fault=0), "abandoned", "0-1"),
        (Result(Verdict.VOID, Reason.ABORTED, at_fault=0), "abandoned", "*"),
        (Result(Verdict.VOID, Reason.ILLEGAL_MOVE, at_fault=0), "rules infraction", "*"),
        (Result(Verdict.VOID, Reason.STOPPED), "adjudication", "*"),
        (Result(Verdict.UNFINISHED, Reason.NOT_RESUMED), "unterminated", "*"),
    ],
)
def test_termination(hub, record, result, tag, score):
    game = exported(hub, record, result)
    assert (game.headers["Termination"], game.headers["Result"]) == (tag, score)
    assert game.end().comments == [result.describe(record.names)]


def test_ratings_are_those_with_which_the_game_began(hub):
    ada, bea = (hub.store.create_account(name, "hash") for name in ("ada", "bea"))
    play(hub.store, ada, bea)
    hub.store.commit()
    record = start(hub.store, ada, bea)
    hub.store.commit()
    play(hub.store, ada, bea)
    hub.store.commit()
    hub.store.save_game(swapped := replace(record, seats=record.seats[::-1]))
    headers = exported(hub, swapped).headers
    assert (headers["White"], headers["WhiteElo"], headers["BlackElo"]) == ("bea", "1421", "1579")


def test_a_guest_has_no_rating_and_their_game_is_casual(hub, record):
    seats = record.seats[0], SeatRecord("guest-1")
    headers = exported(hub, record, seats=seats, rated=False).headers
    assert (headers["Event"], headers["WhiteElo"]) == ("Casual game", "1500")
    assert "BlackElo" not in headers


def test_a_plain_exporter_is_given_no_details(record):
    @implementer(IExporter)
    class Plain:
        def export(self, names, moves, outcome, site, started):
            yield
            return names, moves, outcome, site, started

    game = FinishedGame(record, MOVES, FIRST_WINS, 2e9)
    work = exports.export(
        Plain(), exports.AnnotatedGame(game, "Club", "", [None] * 2, ["Ada L", ""], [False, False])
    )
    next(work)
    with pytest.raises(StopIteration) as done:
        next(work)
    assert done.value.value == (["ada", "bea"], MOVES, Outcome((0,), "checkmate"), "Club", 1e9)
