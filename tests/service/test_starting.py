"""Starting in the foreground, as a daemon and from systemd's sockets; and failing to."""

import os
import pwd
import re
import signal
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from gamehub.service import process
from gamehub.service.config import Config
from gamehub.store.files import claim
from tests.support.mchess import MchessClient
from tests.support.process import BIN, DOORS, TWISTD, SocketLink
from tests.support.waiting import eventually

FREE = "tcp:0:interface=127.0.0.1"
DAEMON = (BIN / "twistd", "gamehub")
# Does what systemd does for a socket unit, with the socket that is on standard input.
ACTIVATE = (
    "sh",
    "-c",
    'LISTEN_PID=$$ LISTEN_FDS=1 LISTEN_FDNAMES=mchess exec "$@" 3<&0 </dev/null',
    "sh",
)

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change user")


def configure(folder, mchess=FREE, data_dir="data"):
    closed = "".join(f"{door} = []\n" for door in DOORS if door != "mchess")
    text = f'data_dir = "{data_dir}"\n[listen]\n{closed}mchess = "{mchess}"\n'
    (folder / "gamehub.toml").write_text(text)


def run(folder, *command, **how):
    arguments = [*command, "--config", "gamehub.toml"]
    return subprocess.run(arguments, cwd=folder, capture_output=True, text=True, timeout=60, **how)


def complaint(folder, *command, **how):
    """The one line of a start that fails."""
    result = run(folder, *command, **how)
    assert (result.returncode, result.stdout) == (1, "")
    assert not (folder / "twistd.pid").exists()
    [line] = result.stderr.splitlines()
    return line


def stop_daemon(folder, log):
    pidfile = folder / "twistd.pid"
    os.kill(int(pidfile.read_text()), signal.SIGTERM)
    eventually(lambda: not pidfile.exists())
    return (folder / log).read_text()


def greeting(port):
    client = MchessClient(SocketLink(port))
    try:
        return client.frame("DUDE")
    finally:
        client.drop()


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server


@pytest.fixture
def open_folder():
    """One that any user can enter, unlike pytest's. A daemon that is left in it is killed."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)
        with suppress(FileNotFoundError, ProcessLookupError):
            os.kill(int(Path(name, "twistd.pid").read_text()), signal.SIGKILL)


def test_a_busy_port_is_one_line(tmp_path, listener):
    endpoint = f"tcp:{listener.getsockname()[1]}:interface=127.0.0.1"
    configure(tmp_path, endpoint)
    assert complaint(tmp_path, BIN / "gamehub", "serve") == (
        f"gamehub: mchess cannot listen on {endpoint}: Address already in use"
    )


def test_twist_is_refused_in_one_line(tmp_path):
    configure(tmp_path)
    assert "gamehub serve" in complaint(tmp_path, BIN / "twist", "gamehub")


def test_systemd_is_told_which_failures_a_restart_cannot_mend(tmp_path, listener):
    def status():
        environment = os.environ | {"NOTIFY_SOCKET": str(tmp_path / "notify")}
        result = run(tmp_path, BIN / "gamehub", "serve", env=environment)
        assert len(result.stderr.splitlines()) == 1
        return result.returncode

    for mistake in ("tcp", "systemd:domain=INET:name=absent"):
        configure(tmp_path, mistake)
        assert status() == os.EX_CONFIG
    configure(tmp_path, f"tcp:{listener.getsockname()[1]}:interface=127.0.0.1")
    assert status() == 1
    with claim(tmp_path / "data"):  # As a restore does.
        assert status() == 1
    (tmp_path / "data" / "gamehub.sqlite").write_text("damaged")
    assert status() == os.EX_CONFIG


def test_a_daemon_says_in_one_line_why_it_cannot_start(open_folder, real_hub):
    configure(open_folder, data_dir=real_hub.folder / "data")
    assert "Another hub is already using" in complaint(open_folder, *DAEMON)
    configure(open_folder, "tcp")
    assert "listen.mchess: cannot use tcp" in complaint(open_folder, *DAEMON)
    configure(open_folder)
    for option, cause in (("--logfile", "write the log"), ("--pidfile", "write the pidfile")):
        assert cause in complaint(open_folder, BIN / "twistd", f"{option}=/no/where", "gamehub")


@pytest.mark.parametrize("user", [None, pytest.param("nobody", marks=as_root)])
def test_a_daemon_has_a_pidfile_a_log_and_its_own_user(open_folder, user):
    configure(open_folder)
    options = ["--logfile=hub.log", *([f"--uid={user}"] if user else [])]
    result = run(open_folder, BIN / "twistd", *options, "gamehub")
    assert result.returncode == 0, result.stderr
    port = re.fullmatch(r"mchess listens on 127\.0\.0\.1:(\d+)\n", result.stdout)[1]
    assert greeting(int(port)).startswith("Welcome")
    owners = {path.stat().st_uid for path in [open_folder / "data", *open_folder.glob("data/*")]}
    assert owners == {pwd.getpwnam(user).pw_uid if user else os.geteuid()}

    log = stop_daemon(open_folder, "hub.log")
    assert f"mchess listens on 127.0.0.1:{port}\n" in log
    assert log.endswith("The hub has stopped\n")


def test_a_daemon_on_a_unix_socket_stops_in_good_order(open_folder):
    configure(open_folder, "haproxy:unix:hub.sock")
    assert run(open_folder, *DAEMON).stdout == "mchess listens on hub.sock\n"
    with socket.socket(socket.AF_UNIX) as proxy:
        proxy.connect(str(open_folder / "hub.sock"))
        proxy.sendall(b"PROXY UNKNOWN\r\n")
        assert proxy.recv(4) == b"DUDE"
    assert stop_daemon(open_folder, "twistd.log").endswith("The hub has stopped\n")


@as_root
def test_the_data_directory_is_tried_as_the_user_that_the_hub_will_be(open_folder):
    (open_folder / "data").mkdir(0o700)
    configure(open_folder)
    assert "Permission denied" in complaint(open_folder, BIN / "twistd", "--uid=nobody", "gamehub")


def test_the_default_data_directory_is_that_users(monkeypatch):
    other = next(user for user in pwd.getpwall() if user.pw_uid != os.geteuid())
    monkeypatch.setenv("HOME", "/home/starter")
    monkeypatch.setenv("XDG_DATA_HOME", "/home/starter/data")
    process.adopt_home(other.pw_uid)
    assert Path(Config().data_dir).is_relative_to(other.pw_dir)


def test_a_socket_from_systemd_is_served_whatever_family_is_claimed(tmp_path, listener):
    configure(tmp_path, "systemd:domain=INET6:name=mchess")
    command = [*ACTIVATE, *TWISTD, "--config", "gamehub.toml"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=listener, stdout=subprocess.PIPE) as hub:
        try:
            assert greeting(listener.getsockname()[1]).startswith("Welcome")
        finally:
            hub.terminate()
        assert b"mchess listens on 127.0.0.1:" in hub.stdout.read()


def test_a_socket_that_systemd_did_not_pass_is_named(tmp_path, listener):
    configure(tmp_path, "systemd:domain=INET:name=chess")
    assert complaint(tmp_path, *ACTIVATE, *TWISTD, stdin=listener).endswith(
        "name=chess: systemd passed no such socket; it passed mchess"
    )
