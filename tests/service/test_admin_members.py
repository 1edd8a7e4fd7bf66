import csv
import json
from datetime import UTC, datetime, timedelta
from io import StringIO

import chess.pgn
import msgspec
import pytest
from twisted.internet.testing import StringTransport

from gamehub.service.admin.messages import ExportGames, ImportAccounts, Member
from gamehub.service.admin.orders import OrderHandler
from gamehub.service.admin.server import _Session
from gamehub.service.errors import StartupError
from tests.support.lobby import register, start
from tests.support.web import WebClient
from tests.web.test_records import fools_mate

AWKWARD = '=José "}{" <b>\\ Müller'


@pytest.fixture
def admin(gamehub, real_hub):
    return lambda *words, **how: gamehub("admin", "--config", real_hub.config, *words, **how)


def test_importing_listing_renaming_and_deleting(real_hub, admin, tmp_path, capsys):
    club = tmp_path / "club.csv"
    club.write_text(
        "name;full name;password\nIlse;=Ilse Ö;\nLise;;her own words\nllse;;\n", "utf-8"
    )
    with pytest.raises(StartupError):
        admin("import-accounts", club)
    assert capsys.readouterr().err.startswith("line 4: The name llse looks like Ilse")
    assert admin("accounts", "--json") == "[]\n"

    printed = admin("import-accounts", club, "--force", "--csv").removeprefix("\ufeff")
    ilse, lise, _ = csv.DictReader(StringIO(printed))
    assert (ilse["full_name"], lise["password"]) == ("'=Ilse Ö", "")
    WebClient.enter(real_hub, "Ilse", ilse["password"])
    admin("rename-account", "lise", "Elise")
    WebClient.enter(real_hub, "Elise", "her own words")
    admin("delete-account", "llse", "--erase")
    admin("set-full-name", "Elise", "Élise", "Roy")
    admin("add-account", "wei", "--full-name", "王伟", "--generate")
    assert admin("accounts").splitlines() == [
        "NAME   ROLE    ONLINE  FULL_NAME",
        "Elise  member  yes     Élise Roy",
        "Ilse   member  yes     =Ilse Ö",
        "wei    member  no      王伟",
    ]


def test_exporting_all_games_a_players_and_a_periods(real_hub, admin):
    ada, bob, eve = (WebClient.register(real_hub, name) for name in ("ada", "bob", "eve"))
    admin("set-full-name", "ada", AWKWARD)
    first, second = fools_mate(ada, bob, private=True), fools_mate(bob, eve)

    pgn = StringIO(admin("export-games"))
    games = list(iter(lambda: chess.pgn.read_game(pgn), None))
    assert [game.headers["White"] for game in games] == [AWKWARD, "bob"]
    assert games[0].headers["WhiteAccount"] == "ada"
    assert all(game.end().board().is_checkmate() for game in games)

    def exported(*options):
        lines = admin("export-games", "--format", "jsonl", *options).splitlines()
        return [json.loads(line) for line in lines]

    [game] = exported("--player", "ada")
    assert (game["id"], game["moves"][-1], game["result"]["winners"]) == (first, "d8h4", [1])
    assert game["players"][0]["full_name"] == AWKWARD
    assert ada.invitation not in json.dumps(game)
    day = datetime.fromisoformat(game["ended"]).astimezone(UTC).date()
    assert exported("--since", day, "--until", day)[0]["id"] == first
    assert [game["id"] for game in exported("--since", day)] == [first, second]
    assert exported("--until", day - timedelta(1)) == exported("--since", day + timedelta(2)) == []
    with pytest.raises(StartupError, match="pgn, jsonl"):
        admin("export-games", "--format", "doc")


def ask(hub, order):
    session = _Session(OrderHandler(hub.lobby, None, None), None)
    session.makeConnection(StringTransport())
    session.dataReceived(msgspec.json.encode(order) + b"\n")
    return session


def replies(session):
    return [json.loads(line) for line in session.transport.value().splitlines()]


@pytest.fixture
def three_games(hub):
    ada, bea = register(hub, "ada"), register(hub, "bea")
    for _ in range(3):
        start(ada, bea)
        ada.say("/resign")


@pytest.mark.usefixtures("three_games")
@pytest.mark.parametrize("limit", ["CHUNK_CHARACTERS", "MAX_GAMES_PER_CHUNK"])
@pytest.mark.parametrize("player", [None, "ada"])
def test_an_export_waits_for_its_reader(hub, monkeypatch, limit, player):
    monkeypatch.setattr(f"gamehub.lobby.play.bulk_export.{limit}", 1)
    session = ask(hub, ExportGames("jsonl", player, None, None))
    session.transport.producer.pauseProducing()
    hub.advance(1)
    assert len(replies(session)) == 1
    session.transport.producer.resumeProducing()
    hub.advance(1)
    *parts, last = replies(session)
    assert [json.loads(part["text"])["id"] for part in parts if part["text"]] == [1, 2, 3]
    assert last["type"] == "Done"


@pytest.mark.usefixtures("three_games")
def test_a_damaged_game_fails_an_export_but_costs_no_other(hub):
    hub.store._db.execute("UPDATE finished_games SET record = '{' WHERE id = 2")
    session = ask(hub, ExportGames("pgn", None, None, None))
    hub.advance(1)
    part, last = replies(session)
    assert (part["text"].count("[Event "), last["type"]) == (2, "Failed")


def test_an_import_that_nobody_waits_for_makes_no_account(hub):
    session = ask(hub, ImportAccounts([Member("ada", "", None, 1)], False))
    session.connectionLost()
    hub.advance(1)
    assert hub.lobby.accounts.find("ada") is None
