from io import StringIO

import chess.pgn
import pytest

from gamehub.doors.web.queries import GAMES_PER_PAGE
from tests.support.games import FOOLS_MATE
from tests.support.web import HttpClient, WebClient


def members(hub):
    return [WebClient.register(hub, name) for name in ("ada", "bob", "eve")]


def fools_mate(white, black, **settings):
    white.open("chess", **settings)
    black.join(white.invitation)
    for player, move in zip([white, black] * 2, FOOLS_MATE, strict=True):
        player.move(move)
    white.await_result()
    return white.table["game_id"]


def download(hub, link):
    return HttpClient(hub).request(f"/{link}")


def test_a_rated_game_reaches_the_leaderboard_a_replay_and_a_file(hub):
    ada, bob, eve = members(hub)
    game = fools_mate(ada, bob)
    leaders = eve.ask("leaders", game="chess")
    assert [(row["name"], row["provisional"]) for row in leaders] == [("bob", True), ("ada", True)]
    recording = eve.ask("replay", id=game)
    assert recording["game"]["steps"] == ada.steps
    response = download(hub, recording["download"])
    assert response.getheader("Content-Disposition") == f'attachment; filename="chess-{game}.pgn"'
    assert chess.pgn.read_game(StringIO(response.read().decode())).end().board().is_checkmate()


def test_history_is_paged(hub):
    ada, bob, eve = members(hub)
    played = [fools_mate(ada, bob) for _ in range(GAMES_PER_PAGE + 1)]
    first = eve.ask("history", name="ADA")
    second = eve.ask("history", name="ada", before=first["older"])
    assert [game["id"] for game in first["games"] + second["games"]] == played[::-1]
    assert (first["standings"][0]["losses"], second["older"]) == (len(played), None)


def test_a_private_game_is_for_its_players_alone(hub):
    ada, bob, eve = members(hub)
    game, other = fools_mate(ada, bob, private=True), fools_mate(ada, bob, private=True)
    assert eve.refused("replay", id=game) == "no_table"
    assert eve.ask("history", name="ada")["games"] == []
    link = ada.ask("replay", id=game)["download"]
    assert download(hub, link).status == 200
    bobs = bob.ask("replay", id=game)["download"]
    as_bob = bobs.partition("&")[0] + "&" + link.partition("&")[2]
    forgeries = [f"games/{game}", as_bob, link.replace(f"/{game}", f"/{other}")]
    assert [download(hub, forged).status for forged in forgeries] == [404] * 3
    ada.send("quit")
    assert download(hub, link).status == 404


def test_a_private_replay_and_its_link_last_until_logout(hub, pair):
    ada, bob = pair
    game = fools_mate(ada, bob, private=True)
    link = ada.ask("replay", id=game)["download"]
    ada.drop()
    assert download(hub, link).status == 200
    for absence in (hub.settle, lambda: hub.advance(3600), hub.restart):
        absence()
        ada = ada.come_back(hub)
        assert download(hub, link).status == 200
        assert len(ada.ask("replay", id=game)["game"]["steps"]) == 4
        ada.drop()
    ada.come_back(hub).send("quit")
    assert download(hub, link).status == 404


def test_a_link_is_not_revived_by_another_login(hub):
    ada, bob, _ = members(hub)
    link = ada.ask("replay", id=fools_mate(ada, bob, private=True))["download"]
    WebClient.enter(hub, "ada", "secret")
    ada.send("quit")
    assert download(hub, link).status == 404


def test_a_guests_private_game_goes_with_neither_the_name_nor_a_spent_secret(hub, ada, bob):
    game = fools_mate(ada, bob, private=True)
    link = ada.ask("replay", id=game)["download"]
    ada.send("quit")
    assert ada.new_tab(hub).refused("replay", id=game) == "no_table"
    assert download(hub, link).status == 404
    bob.drop()
    hub.advance(3600)
    assert WebClient.enter(hub, "bob").refused("replay", id=game) == "no_table"


def test_a_hub_without_guests_has_no_public_downloads(make_hub):
    hub = make_hub(access={"guests": False})
    ada, bob, eve = members(hub)
    game = fools_mate(ada, bob)
    assert download(hub, f"games/{game}").status == 403
    assert download(hub, eve.ask("replay", id=game)["download"]).status == 200


@pytest.mark.parametrize("number", ["", "7", "-1", "1/2", "9" * 30, "%ff"])
def test_a_game_that_was_never_played_is_not_found(hub, number):
    assert download(hub, f"games/{number}").status == 404


def test_queries_and_downloads_have_the_rate_of_commands(make_hub):
    hub = make_hub(limits={"commands": {"burst": 1, "per_minute": 1}})
    ada = WebClient.enter(hub, "ada")
    ada.ask("leaders", game="chess")
    assert ada.refused("leaders", game="chess") == "too_fast"
    assert [download(hub, "games/1").status for _ in range(2)] == [404, 429]
