import csv
import errno
import json
import stat
import sys
from datetime import UTC, datetime, timedelta
from io import StringIO
from pathlib import Path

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
    header, fault = capsys.readouterr().err.splitlines()
    assert header.startswith("Line 1 ")
    assert fault.startswith("line 4: The name llse looks like Ilse")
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
        "NAME   ROLE    ONLINE  FULL_NAME  ENGINE",
        "Elise  member  yes     Élise Roy  no",
        "Ilse   member  yes     =Ilse Ö    no",
        "wei    member  no      王伟         no",
    ]


def test_an_engine_is_listed_imported_and_exported_as_one(real_hub, admin, tmp_path):
    def engines():
        return [row["name"] for row in json.loads(admin("accounts", "--json")) if row["engine"]]

    ada, fairy = (WebClient.register(real_hub, name) for name in ("ada", "fairy"))
    fools_mate(ada, fairy)
    admin("mark-engine", "fairy")
    [game] = map(json.loads, admin("export-games", "--format", "jsonl").splitlines())
    assert [player["engine"] for player in game["players"]] == [False, True]
    tags = chess.pgn.read_headers(StringIO(admin("export-games")))
    assert (tags.get("WhiteType"), tags.get("BlackType")) == (None, "program")

    listed = admin("accounts", "--csv").replace("ada", "bea").replace("fairy", "crafty")
    (club := tmp_path / "club.csv").write_text(listed.replace(",no", ",perhaps"), "utf-8")
    with pytest.raises(StartupError, match="line 2"):
        admin("import-accounts", club)
    club.write_text(listed, "utf-8")
    admin("import-accounts", club)
    assert engines() == ["crafty", "fairy"]
    admin("unmark-engine", "fairy")
    assert engines() == ["crafty"]


@pytest.fixture
def club(tmp_path):
    (tmp_path / "club.csv").write_text("jose,José Müller\n", "utf-8")
    return tmp_path / "club.csv"


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_the_file_of_passwords_is_private_and_never_replaced(real_hub, admin, club, tmp_path):
    output = tmp_path / "passwords.csv"
    assert admin("import-accounts", club, "--output", output) == ""
    assert stat.S_IMODE(output.stat().st_mode) == 0o600
    for again in ("jose\n", "wei\n"):
        club.write_text(again)
        with pytest.raises(StartupError):
            admin("import-accounts", club, "--output", output)
    [jose] = csv.DictReader(StringIO(output.read_text("utf-8-sig")))
    WebClient.enter(real_hub, "jose", jose["password"])
    assert len(json.loads(admin("accounts", "--json"))) == 1


def test_an_import_whose_file_cannot_be_written_can_be_run_again(admin, club, monkeypatch):
    command = "import-accounts", club, "--output", club.with_name("passwords.csv")
    with monkeypatch.context() as patch:
        patch.setattr("gamehub.service.admin.importing.sync_directory", full_disk)
        with pytest.raises(StartupError, match="No space"):
            admin(*command)
    admin(*command)
    assert "jose" in admin("accounts")


def test_an_import_that_cannot_print_makes_no_account(admin, club, monkeypatch):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        with pytest.raises(StartupError, match="No space"):
            admin("import-accounts", club)
    assert admin("accounts", "--json") == "[]\n"
    assert "jose" in admin("import-accounts", club)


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
def test_an_export_yields_even_while_it_skips(hub, monkeypatch):
    monkeypatch.setattr("gamehub.lobby.play.bulk_export.MAX_GAMES_PER_CHUNK", 1)
    session = ask(hub, ExportGames("pgn", None, 1e12, None))
    assert replies(session) == []
    hub.advance(1)
    assert replies(session)[-1]["type"] == "Done"


@pytest.mark.usefixtures("three_games")
def test_a_damaged_game_fails_an_export_but_costs_no_other(hub):
    hub.store._db.execute("UPDATE finished_games SET record = '{' WHERE id = 2")
    session = ask(hub, ExportGames("pgn", None, None, None))
    hub.advance(1)
    part, last = replies(session)
    assert (part["text"].count("[Event "), last["type"]) == (2, "Failed")


def test_an_import_that_nobody_waits_for_makes_no_account(hub):
    session = ask(hub, ImportAccounts([Member("ada", "", "pw", 1)], False))
    session.connectionLost()
    hub.advance(1)
    assert hub.lobby.accounts.find("ada") is None
