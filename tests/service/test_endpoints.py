"""Every kind of endpoint, on every door, with real sockets."""

import json
import re
import socket
import ssl
import subprocess
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

from gamehub.net.network import HANDSHAKE_SECONDS
from tests.support.people import PEOPLE
from tests.support.process import DOORS, TWISTD, SocketLink
from tests.support.waiting import eventually

LOOPBACK = "0:interface=127.0.0.1"
HEADER = b"PROXY TCP4 192.0.2.7 192.0.2.1 4000 2308\r\n"


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


KINDS = {
    "ssl": f"ssl:{LOOPBACK}:privateKey={{pem}}",
    "tls": f"tls:{{folder}}:{LOOPBACK}",
    "haproxy": f"haproxy:tcp:{LOOPBACK}",
    "haproxy-ssl": f"haproxy:ssl:{LOOPBACK}:privateKey={{pem}}",
}
if has_ipv6():
    KINDS["ipv6"] = r"tcp6:0:interface=\:\:1"
    KINDS["ipv6-ssl"] = r"ssl:0:interface=\:\:1:privateKey={pem}"


class Link(SocketLink):
    def __init__(self, kind, port, context):
        self.meanwhile, self.closed = [], False
        self.socket = socket.create_connection(("::1" if "ipv6" in kind else "127.0.0.1", port), 20)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if "haproxy" in kind:
            for byte in HEADER:
                self.socket.send(bytes([byte]))
        if kind.endswith(("ssl", "tls")):
            self.socket = context.wrap_socket(self.socket, server_hostname="localhost")
        self.socket.setblocking(False)

    def receive(self):
        try:
            data = self.socket.recv(1 << 20)
        except (BlockingIOError, ssl.SSLWantReadError):
            return b""
        self.closed = not data
        return data


@pytest.fixture(scope="module")
def hub_with_everything(tmp_path_factory, certificate):
    folder = tmp_path_factory.mktemp("endpoints")
    config, log = folder / "gamehub.toml", folder / "log"
    pem = certificate.path
    endpoints = json.dumps([form.format(pem=pem, folder=pem.parent) for form in KINDS.values()])
    config.write_text(
        'data_dir = "data"\n[limits]\nconnections_per_address = 8\n[listen]\n'
        + "".join(f"{door} = {endpoints}\n" for door in DOORS)
    )
    with log.open("w") as file:
        process = subprocess.Popen([*TWISTD, "--config", config], stdout=file, stderr=file)
    try:
        eventually(lambda: log.read_text().count("listens on") == len(DOORS) * len(KINDS))
        ports = {
            (door, kind): int(port)
            for door in DOORS
            for kind, port in zip(
                KINDS, re.findall(rf" {door} listens on \S+:(\d+)", log.read_text()), strict=True
            )
        }
        yield SimpleNamespace(config=config, ports=ports)
    finally:
        process.terminate()
        process.wait()
    assert "Traceback" not in log.read_text()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", PEOPLE)
def test_a_player_chats_and_is_seen_at_their_own_address(
    hub_with_everything, certificate, gamehub, name, kind
):
    ports = hub_with_everything.ports
    way_in = SimpleNamespace(
        connect=lambda door, host=None: Link(kind, ports[door, kind], certificate.context)
    )
    nick = f"{name}{list(KINDS).index(kind)}"
    person = PEOPLE[name].enter(way_in, nick)
    with closing(person.link):
        person.shout("hello")
        person.expect_chat(nick, "hello")
        players = json.loads(
            gamehub("admin", "who", "--json", "--config", hub_with_everything.config)
        )
    address = "192.0.2.7" if "haproxy" in kind else "::1" if "ipv6" in kind else "127.0.0.1"
    assert [player["address"] for player in players if player["name"] == nick] == [address]


def test_unfinished_handshakes_count_against_their_address(hub_with_everything, certificate):
    port = hub_with_everything.ports["relay", "ssl"]

    def connect():
        return socket.create_connection(("127.0.0.1", port), 20, ("127.0.0.1", 0))

    stalled = [connect() for _ in range(8)]
    with certificate.context.wrap_socket(connect(), server_hostname="localhost") as ninth:
        ninth.sendall(b"hello ninth\n")
        assert b"error" not in ninth.recv(100)
        with suppress(ConnectionResetError):  # The first has made room, long before its deadline.
            stalled[0].settimeout(HANDSHAKE_SECONDS / 2)
            assert stalled[0].recv(100) == b""
    for connection in stalled:
        connection.close()
