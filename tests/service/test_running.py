"""Signals, logs, metrics and systemd, with a real process."""

import json
import os
import re
import signal
import socket
import urllib.request
from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from gamehub.service.errors import StartupError
from gamehub.service.metrics import MAX_CONNECTIONS, metrics_factory
from gamehub.service.status import PROBE_SECONDS, StatusService
from gamehub.service.systemd import Systemd
from tests.support.games import account, chess_table, play_lines
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient
from tests.support.waiting import eventually


def test_sighup_reloads_and_a_bad_file_changes_nothing(make_real_hub, gamehub):
    hub = make_real_hub(top='motd = "Old news"')
    ada = NamedClient.enter(hub, "ada")

    def reload(awaited):
        hub.write_config()
        hub.process.send_signal(signal.SIGHUP)
        eventually(lambda: awaited in hub.log.read_text())
        return MchessClient(hub.connect("mchess")).frame("DUDE")

    (hub.folder / "motd.txt").write_text("Fresh news")
    hub.top = 'motd_file = "motd.txt"\nname = "other"'
    hub.tables = (
        "[limits]\nchat = {burst = 1, per_minute = 0.1}\n"
        '[access]\nregistration = false\n[log]\nlevel = "warn"'
    )
    assert "Fresh news" in reload("These need a restart: name")
    hub.top = 'motd = "Bad news"\nmtod = 1'
    assert "Fresh news" in reload("mtod: no such key; did you mean motd?")
    with pytest.raises(StartupError, match="mtod: no such key"):
        gamehub("admin", "reload", "--data-dir", hub.folder / "data")

    ada.say("one")
    ada.say("two")
    ada.expect_error("too fast")
    ada.command("/register ada pw")
    ada.expect_error("made by its operator")
    gamehub("admin", "kick", "ada", "--data-dir", hub.folder / "data")
    assert "kicked" not in hub.log.read_text()


def test_sigterm_tells_the_players_and_saves_their_game(make_real_hub, gamehub):
    hub = make_real_hub(tables='[log]\nformat = "json"')
    ada, bea = account(hub, "ada"), account(hub, "bea")
    chess_table(hub, white=ada, black=bea)
    play_lines(ada, bea, ["e2e4", "e7e5"])
    hub.stop()
    assert hub.process.returncode == -signal.SIGTERM
    bea.expect_error("The hub is stopping")
    entries = [json.loads(line) for line in hub.log.read_text().splitlines()]
    assert entries[-1]["message"] == "The hub has stopped"
    assert {entry["source"] for entry in entries} == {"gamehub"}
    hub.start()
    [table] = json.loads(gamehub("admin", "tables", "--json", "--config", hub.config))
    assert table["moves"] == 2


def test_metrics_and_health_have_their_own_listener(make_real_hub):
    hub = make_real_hub(tables='[metrics]\nlisten = "tcp:0:interface=127.0.0.1"')
    where = eventually(lambda: re.search(r"metrics listens on (\S+)\n", hub.log.read_text()))[1]
    play_lines(*chess_table(hub), ["e2e4"])
    scanner = NamedClient(hub.connect("relay"))
    scanner.send("GET / HTTP/1.1")
    scanner.expect_closed()

    def get(path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://{where}{path}") as response:
            return response.read().decode()

    figures = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(get("/metrics"))
        for sample in family.samples
    }
    assert figures["gamehub_connections", "relay"] == 2
    assert figures["gamehub_tables", "playing"] == 1
    assert figures["gamehub_drops_total", "bad_input"] == 1
    assert figures["gamehub_moves_total",] == 1
    assert ("gamehub_reactor_lag_seconds",) in figures
    assert get("/health") == "ok\n"


def test_health_fails_with_the_disk(hub):
    factory = metrics_factory(hub.clock, StatusService(hub.context))

    def health():
        protocol, transport = factory.buildProtocol(None), StringTransport()
        protocol.makeConnection(transport)
        protocol.dataReceived(b"GET /health HTTP/1.1\r\nHost: hub\r\n\r\n")
        return int(transport.value().split()[1])

    ada, _ = chess_table(hub)
    hub.store.broken = True
    ada.move("e2e4")
    assert health() == 503
    hub.store.broken = False
    hub.advance(1)
    assert {health() for _ in range(MAX_CONNECTIONS - 1)} == {200}
    assert factory.buildProtocol(None) is None


def test_lag_is_the_worst_of_the_last_minute(hub):
    service = StatusService(hub.context)
    service.startService()
    hub.clock.advance(PROBE_SECONDS + 2)
    hub.advance(59)
    assert service.status().lag_seconds == 2
    hub.advance(2)
    assert service.status().lag_seconds == 0


def test_systemd_hears_of_the_start_the_pulse_and_the_stop(make_real_hub, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("sd") / "notify")
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as manager:
        manager.bind(path)
        manager.settimeout(20)
        hub = make_real_hub(env=os.environ | {"NOTIFY_SOCKET": path, "WATCHDOG_USEC": "600000"})
        assert [manager.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        hub.process.terminate()
        while (state := manager.recv(100)) == b"WATCHDOG=1":
            pass
        assert state == b"STOPPING=1"
        hub.process.wait()


def test_an_abstract_address_and_another_processs_watchdog():
    name, clock = f"gamehub-test-{os.getpid()}", Clock()
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as manager:
        manager.bind(f"\0{name}")
        manager.settimeout(20)
        environment = {"NOTIFY_SOCKET": f"@{name}", "WATCHDOG_USEC": "1", "WATCHDOG_PID": "0"}
        systemd = Systemd(clock, environment)
        systemd.ready()
        systemd.stopping()
        assert [manager.recv(100), manager.recv(100)] == [b"READY=1", b"STOPPING=1"]
