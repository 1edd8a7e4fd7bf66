import io

import chess.pgn
import pytest
from twisted.internet.defer import ensureDeferred

from gamehub.lobby import Refused, StoreError
from tests.store.samples import establish, play
from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE, account, chess_table, play_lines
from tests.support.relay import NamedClient


@pytest.fixture
def members(hub):
    return account(hub, "ada"), account(hub, "bea")


def answer(client, command):
    client.pump()
    client.infos.clear()
    client.command(command)
    client.pump()
    assert not client.errors
    return list(client.infos)


def refusal(client, command):
    client.command(command)
    return client.expect_error("")


def private_game(white, black):
    white.command("/new chess private")
    white.command(f"/invite {black.name}")
    black.command("/join 1")
    play_lines(white, black, FOOLS_MATE)


def stored(hub, count, **kind):
    accounts = [hub.store.find_account(name) for name in ("ada", "bea")]
    for _ in range(count):
        play(hub.store, *accounts, **kind)
    hub.store.commit()


def test_a_game_between_accounts_shows_everywhere(hub, members):
    play_lines(*chess_table(hub, "", *members), FOOLS_MATE)
    ada, _ = members
    assert answer(ada, "/stats") == [
        "ada at chess: rating 1421 (provisional), won 0, lost 1, drawn 0"
    ]
    assert answer(ada, "/stats BEA") == [
        "bea at chess: rating 1579 (provisional), won 1, lost 0, drawn 0"
    ]
    assert answer(ada, "/top chess") == [
        "chess - bea: rating 1579 (provisional), won 1, lost 0, drawn 0",
        "chess - ada: rating 1421 (provisional), won 0, lost 1, drawn 0",
    ]
    assert answer(ada, "/history") == [
        "Game 1 (chess, 2027-01-15, rated): ada v bea. bea wins by checkmate."
    ]


def test_only_an_established_rating_has_a_place(hub, members):
    establish(hub.store, "cy", "di")
    stored(hub, 30)
    places = [line.partition(":")[0] for line in answer(members[0], "/top chess")]
    assert places == ["chess 1. cy", "chess 2. di", "chess - ada", "chess - bea"]
    assert "provisional" not in answer(members[0], "/stats cy")[0]


def test_thirty_quick_resignations_win_no_place(hub, members):
    for _ in range(30):
        play_lines(*chess_table(hub, "", *members), FOOLS_MATE[:2])
        members[1].command("/resign")
        for member in members:
            member.take()
        hub.advance(10)
    [farmed] = hub.store.standings(1)
    assert (farmed.wins, farmed.rating < 1700) == (30, True)
    assert answer(members[0], "/top chess")[0].startswith("chess - ada")


def test_a_forfeit_is_shown(hub, members):
    play_lines(*chess_table(hub, "", *members), FOOLS_MATE[:2])
    members[0].command("/leave")
    assert "lost 1 (1 by forfeit)" in answer(members[0], "/stats")[0]


def test_a_game_against_a_guest_is_kept_but_not_rated(hub):
    ada = account(hub, "ada")
    play_lines(*chess_table(hub, "", ada), FOOLS_MATE)
    assert answer(ada, "/stats") == ["ada has finished no rated game."]
    assert answer(ada, "/top")[0].startswith("Nobody has a rating")
    assert answer(ada, "/history")[0].startswith("Game 1 (chess, 2027-01-15): ada v bea.")


def test_top_alone_covers_every_game(hub, members):
    stored(hub, 1)
    stored(hub, 1, game="reversi")
    places = [line.partition(":")[0] for line in answer(members[0], "/top")]
    assert places == ["chess - ada", "chess - bea", "reversi - ada", "reversi - bea"]


def test_history_tells_how_to_turn_the_page(hub, members):
    stored(hub, 20)
    *first, hint = answer(members[0], "/history bea")
    second = answer(members[0], hint.removeprefix("For older games: "))
    assert [int(line.split()[1]) for line in first + second] == list(range(20, 0, -1))
    assert answer(members[0], "/history bea 1") == ["There are no games to list."]


def test_pgn_reads_back(hub):
    white, black = chess_table(hub)
    play_lines(white, black, EVERY_SPECIAL_MOVE)
    lines = answer(NamedClient.enter(hub, "cy"), "/pgn 1")
    assert answer(black, "/pgn") == lines
    game = chess.pgn.read_game(io.StringIO("\n".join(lines)))
    assert [move.uci() for move in game.mainline_moves()] == EVERY_SPECIAL_MOVE
    assert [game.headers[key] for key in ("White", "Black", "Result")] == ["ada", "bea", "1-0"]


def test_a_void_game_is_exported_without_a_result(hub):
    white, _ = chess_table(hub)
    white.command("/resign")
    work = ensureDeferred(hub.lobby.archive.export(None, hub.lobby.limits.origin(None), 1))
    hub.settle()
    export = work.result
    assert (export.file_name, export.media_type) == ("chess-1.pgn", "application/x-chess-pgn")
    assert '[Result "*"]' in export.text


def test_a_private_game_is_for_its_own_players(hub, members):
    private_game(*members)
    hub.restart()
    bea, cy = NamedClient.enter(hub, "bea", "pw"), account(hub, "cy")
    assert "private" in answer(bea, "/history")[0]
    assert '[White "ada"]' in answer(bea, "/pgn 1")
    assert answer(cy, "/history bea") == ["There are no games to list."]
    assert refusal(cy, "/pgn 1") == refusal(cy, "/pgn 2")
    with pytest.raises(Refused):
        hub.lobby.archive.game(None, 1)


def test_a_guest_may_keep_the_private_game_just_played(hub):
    ada, bea = (NamedClient.enter(hub, name) for name in ("ada", "bea"))
    private_game(ada, bea)
    assert '[Black "bea"]' in answer(ada, "/pgn")
    bea.drop()
    assert "no such" in refusal(NamedClient.enter(hub, "bea"), "/pgn 1")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("/stats", "A guest has no record"),
        ("/history", "A guest has no record"),
        ("/stats nobody", "not registered"),
        ("/top poker", "Name one of the games"),
        ("/history ada -1", "by its number"),
        ("/pgn", "Give a game's number"),
        ("/pgn ²", "by its number"),
        ("/pgn " + "9" * 400, "no such finished game"),
        ("/pgn 1", "no file format for reversi"),
    ],
)
def test_a_bad_request_is_explained(hub, members, command, reason):
    stored(hub, 1, game="reversi")
    assert reason in refusal(NamedClient.enter(hub, "cy"), command)


@pytest.mark.parametrize(
    ("read", "command"),
    [
        ("standings", "/stats"),
        ("leaders", "/top"),
        ("history", "/history"),
        ("finished_game", "/pgn 1"),
    ],
)
def test_a_failing_read_is_a_refusal(hub, members, monkeypatch, read, command):
    def fail(*arguments):
        raise StoreError("disk I/O error")

    monkeypatch.setattr(hub.store, read, fail)
    assert "disk is full or failing" in refusal(members[0], command)
