import json
import socket
import stat

import pytest
from twisted.internet.defer import Deferred

from gamehub.lobby import Penalty
from gamehub.lobby.moderation.powers import SESSIONS_PER_TICK
from gamehub.service.admin.messages import Show
from gamehub.service.admin.orders import ROWS_PER_TICK, OrderHandler
from gamehub.service.errors import StartupError
from tests.support.games import account, chess_table, play_lines
from tests.support.mchess import MchessClient
from tests.support.process import ProcessHub
from tests.support.relay import NamedClient


@pytest.fixture
def admin(gamehub, real_hub):
    return lambda *words, **how: gamehub("admin", "--config", real_hub.config, *words, **how)


def test_looking_at_the_hub_and_stepping_in(real_hub, admin):
    assert (admin("who"), admin("tables", "--json")) == ("None.\n", "[]\n")
    ada, bea = chess_table(real_hub)
    play_lines(ada, bea, ["e2e4"])
    cy = MchessClient.enter(real_hub, "cy")
    assert admin("who").splitlines() == [
        "NAME  DOOR    ADDRESS    ROLE   ROOM   TABLE",
        "ada   relay   127.0.0.1  guest  Lobby  1",
        "bea   relay   127.0.0.1  guest  Lobby  1",
        "cy    mchess  127.0.0.1  guest  Lobby  -",
    ]
    [table] = json.loads(admin("tables", "--json"))
    assert (table["game"], table["moves"], table["seats"]) == ("chess", 1, ["ada", "bea"])
    status = json.loads(admin("--json", "status"))
    assert (status["players"], status["connections"]["relay"], status["moves"]) == (3, 2, 1)
    assert "waiting 0, playing 1, finished 0" in admin("status")

    admin("announce", "Pizza", "is here")
    for person in (ada, cy):
        person.expect_chat("hub", "Pizza is here")
    admin("end-table", 1)
    bea.line("ended")
    admin("kick", "cy", "--reason", "Bedtime")
    cy.expect_error("Bedtime")
    cy.expect_closed()

    for words, complaint in {
        ("kick", "cy"): "Nobody of that name",
        ("end-table", 1): "no such table",
        ("ban", "127.0.0.1"): "--force",
        ("ban", "ada", "--for", "soon"): "time is unclear",
        ("unban", "ada"): "no such ban",
        ("grant-moderator", "ada"): "not registered",
    }.items():
        with pytest.raises(StartupError, match=complaint):
            admin(*words)
    assert "Pizza" not in real_hub.log.read_text()


def test_bans_and_mutes_outlast_a_kill_and_so_does_the_socket(real_hub, admin):
    ada = NamedClient.enter(real_hub, "ada")
    assert "covers: 1" in admin("ban", "ada", "--for", "7d", "--reason", "Spam")
    ada.expect_error("Spam")
    admin("mute", "bea")
    admin("ban", "127.0.0.0/8", "--force")
    real_hub.kill()
    with pytest.raises(StartupError, match="no hub is running"):
        admin("bans")
    real_hub.start()

    bans = {ban["target"]: ban for ban in json.loads(admin("bans", "--json"))}
    assert bans.keys() == {"ada", "bea", "127.0.0.0/8", "127.0.0.1"}
    assert bans["127.0.0.1"]["penalty"] == "ban new guests"
    assert bans["ada"]["until"].endswith("Z")
    MchessClient(real_hub.connect("mchess")).expect_error("banned")
    admin("unban", "127.0.0.0/8")
    assert "new guests" in MchessClient(real_hub.connect("mchess")).ask("NAME", "cy", "BARF")
    admin("unban", "127.0.0.1")
    assert "banned" in MchessClient.enter(real_hub, "cy").ask("NAME", "ada", "BARF")
    bea = MchessClient.enter(real_hub, "bea")
    bea.say("hello")
    bea.expect_error("muted")
    admin("unmute", "bea")
    bea.say("hello")
    bea.expect_chat("bea", "hello")


def test_the_operator_reads_reports_and_looks_up_one_who_has_gone(real_hub, admin):
    ada, zed = NamedClient.enter(real_hub, "ada"), NamedClient.enter(real_hub, "zed")
    zed.say("you stink")
    ada.expect_chat("zed", "you stink")
    ada.command("/report zed rude")
    ada.expect_info("zed")
    admin("kick", "zed")
    assert "relay from 127.0.0.1" in admin("whois", "zed")
    assert "zed for 2 hours: Rude" in admin("mute", "zed", "--for", "2 Hours", "--reason", "Rude")
    assert "muted zed for 2 hours: Rude" in real_hub.log.read_text()
    real_hub.kill()
    real_hub.start()

    [row] = json.loads(admin("reports", "--json"))
    assert (row["reporter"], row["name"], row["addresses"]) == ("ada", "zed", ["127.0.0.1"])
    assert "[room] zed: you stink" in admin("report", row["number"])
    admin("close-report", row["number"])
    assert admin("reports") == "None.\n"


def test_accounts_on_a_private_hub(make_real_hub, gamehub):
    hub = make_real_hub(tables="[access]\nguests = false\nregistration = false")

    def admin(*words, **how):
        return gamehub("admin", *words, "--data-dir", hub.folder / "data", **how)

    assert admin("add-account", "ada", stdin="first-secret\r\n") == "Made the account ada.\n"
    ada = NamedClient.enter(hub, "ada", "first-secret")
    admin("grant-moderator", "ada")
    ada.command("/whois ada")
    ada.expect_info("127.0.0.1")
    admin("revoke-moderator", "ada")
    ada.command("/whois ada")
    ada.expect_error("Only a moderator")

    with pytest.raises(StartupError, match="A password is"):
        admin("reset-password", "ada", stdin="")
    password = json.loads(admin("reset-password", "ada", "--generate", "--json"))["password"]
    ada.expect_error("password was changed")
    stranger = NamedClient(hub.connect("relay"))
    stranger.send("hello ada first-secret")
    stranger.expect_error("wrong name or password")
    NamedClient.enter(hub, "ada", password)
    assert not any(secret in hub.log.read_text() for secret in (password, "first-secret"))


def test_a_backup_restores_accounts_and_games_in_play(real_hub, admin, tmp_path):
    ada, bea = account(real_hub, "ada"), account(real_hub, "bea")
    chess_table(real_hub, white=ada, black=bea)
    play_lines(ada, bea, ["e2e4", "e7e5"])
    backup, data = tmp_path / "backup.sqlite", real_hub.folder / "data"
    admin("backup", backup)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert not list(data.glob(".backup-*"))
    with pytest.raises(StartupError, match="already exists"):
        admin("backup", backup)
    with pytest.raises(StartupError, match="cannot write"):
        admin("backup", tmp_path / "nowhere" / "backup.sqlite")
    play_lines(ada, bea, ["g1f3"], first=2)
    with pytest.raises(StartupError, match="stop the hub"):
        admin("restore", backup)

    real_hub.kill()
    admin("restore", backup)
    real_hub.start()
    NamedClient.enter(real_hub, "ada", "pw")
    [table] = json.loads(admin("tables", "--json"))
    assert (table["state"], table["moves"], table["seats"]) == ("playing", 2, ["ada", "bea"])


def test_the_socket_is_private_however_deep_the_directory(gamehub, tmp_path):
    folder = tmp_path / ("deep" * 40)
    folder.mkdir()
    hub, path = ProcessHub(folder, umask=0), folder / "data" / "admin.sock"
    try:
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        assert "uptime" in gamehub("admin", "status", "--config", hub.config)
    finally:
        hub.finish()
    assert not path.exists()


def test_nonsense_and_hanging_up_harm_nothing(real_hub, admin, monkeypatch):
    monkeypatch.chdir(real_hub.folder / "data")
    for line in (b'{"type":"Backup"}\n', b'{"type":"Show","what":"who"}\n', b"\xff\n"):
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect("admin.sock")
            connection.sendall(line)
            if line == b"\xff\n":
                assert b"does not know" in connection.recv(1000)
    assert "uptime" in admin("status")


def test_a_long_list_is_made_over_many_ticks(make_hub):
    hub = make_hub(limits={"exempt": ["127.0.0.1"]})
    for _ in range(ROWS_PER_TICK + 1):
        hub.connect("mchess")
    parts = []
    Deferred.fromCoroutine(OrderHandler(hub.lobby, None, None).carry_out(Show("who"), parts.append))
    assert sum(len(part.rows) for part in parts) == ROWS_PER_TICK
    hub.settle()
    assert sum(len(part.rows) for part in parts) == ROWS_PER_TICK + 1


def test_a_crowd_is_banned_over_many_ticks(hub):
    links = [hub.connect("mchess", "192.0.2.1") for _ in range(SESSIONS_PER_TICK + 2)]
    assert len(hub.roster()) == len(links)
    hub.lobby.moderation.impose(None, Penalty.BAN, "192.0.2.0/24")
    assert len(hub.roster()) == 2
    links[-1].close()
    assert not hub.roster()
    assert all(link.closed for link in links)


def test_a_ban_on_a_name_strikes_its_look_alikes_online(hub):
    for name in ("mallory", "ma11ory", "ada"):
        NamedClient.enter(hub, name)
    for target, left in ("mallory", {"ada"}), ("a.d.a", set()):
        hub.lobby.moderation.impose(None, Penalty.BAN, target)
        assert hub.roster() == left
