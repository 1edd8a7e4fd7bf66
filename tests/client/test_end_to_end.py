"""Real sockets, a real hub and real certificates."""

import asyncio
import datetime
import os
import pty
import re
import select
import socket
import subprocess
import termios
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from gamehub.client.address import ClientError, Security, parse_address
from gamehub.client.play.link import Link
from tests.support.games import account
from tests.support.process import BIN, PATIENCE_SECONDS, ProcessHub, SocketLink
from tests.support.relay import ChessTui, NamedClient

PEM = serialization.Encoding.PEM


def make_certificates(folder):
    """A club's CA, and a certificate from it for localhost."""
    ca_key, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    club, host = (x509.Name.from_rfc4514_string(f"CN={name}") for name in ("club", "localhost"))
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    ca = (
        x509.CertificateBuilder(club, club, ca_key.public_key(), 1, now - day, now + day)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(x509.KeyUsage(*[False] * 5, True, *[False] * 3), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(ca_key.public_key()), False)
    )
    leaf = (
        x509.CertificateBuilder(club, host, key.public_key(), 2, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
        .add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(ca_key.public_key()), False
        )
    )
    (folder / "ca.pem").write_bytes(ca.sign(ca_key, hashes.SHA256()).public_bytes(PEM))
    (folder / "hub.pem").write_bytes(
        key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        + leaf.sign(ca_key, hashes.SHA256()).public_bytes(PEM)
    )


class TlsHub(ProcessHub):
    """mchess and relay_page are behind TLS. The plain relay is for the opponent."""

    def write_config(self):
        super().write_config()
        secure = rf'\1 = "ssl:\2:privateKey={self.folder}/hub.pem"'
        plain = self.config.read_text()
        self.config.write_text(re.sub(r'(mchess|relay_page) = "tcp:(.*)"', secure, plain))


@pytest.fixture(scope="module")
def tls_hub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hub")
    make_certificates(folder)
    hub = TlsHub(folder)
    hub.ca = str(folder / "ca.pem")
    yield hub
    hub.finish()


@pytest.fixture
def closed_port():
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def refusals(hub, door, closed_port):
    """A host, whether to trust the club, and the complaint."""
    port = hub.ports[door]
    return [
        (f"localhost:{port}", False, "certificate is not trusted.*--ca"),
        (f"127.0.0.1:{port}", True, "certificate is not .*for '?127.0.0.1"),
        (f"localhost:{hub.ports['ggz10']}", True, "does not answer as a hub's .* with TLS"),
        (f"127.0.0.1:{closed_port}", False, "connection refused"),
    ]


class BridgeProcess:
    """On a terminal of its own."""

    def __init__(self, *arguments):
        self.keyboard, self.terminal = pty.openpty()
        ends = dict.fromkeys(("stdin", "stdout", "stderr"), self.terminal)
        command = [BIN / "gamehub", "bridge", "--listen", "0", *arguments]
        self.process = subprocess.Popen(command, **ends)
        self.output = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self.terminal)

    def expect(self, pattern):
        while not (found := re.search(pattern, self.output)):
            assert select.select([self.keyboard], [], [], PATIENCE_SECONDS)[0], self.output
            self.output += os.read(self.keyboard, 4096).decode()
        return found

    def type(self, line):
        os.write(self.keyboard, f"{line}\n".encode())


def test_the_bridge_plays_to_mate_over_tls_and_across_a_crash(tls_hub):
    ada, bea = account(tls_hub, "ada"), account(tls_hub, "bea")
    ada.command("/password pw sesame")
    ada.expect_info("changed")
    address = f"localhost:{tls_hub.ports['relay_page']}"
    with BridgeProcess(address, "--name", "ada", "--ca", tls_hub.ca) as bridge:
        bridge.expect("Password for ada: ")
        bridge.type("sesame")
        port = int(bridge.expect(r"type 127\.0\.0\.1:(\d+)\s")[1])
        board = ChessTui(SimpleNamespace(connect=lambda _: SocketLink(port)))
        board.move("f2f3")
        bea.command("/play chess")
        bea.line("f2f3")
        bea.move("e7e5")
        assert board.await_move() == "e7e5"
        tls_hub.kill()
        board.move("g2g4")
        tls_hub.start()
        bea = NamedClient.enter(tls_hub, "bea", "pw")
        bea.expect(lambda line: line.endswith("g2g4"))
        bea.move("d8h4")
        assert board.await_move() == "d8h4"
        board.await_end()
        board.drop()
        bridge.expect("bea wins by checkmate")
        bridge.type("well played")
        bea.expect_chat("ada", "well played")
        bridge.type("/login ada")
        bridge.expect("\nPassword: ")
        bridge.process.terminate()
        assert bridge.process.wait(PATIENCE_SECONDS) == 0
        assert "sesame" not in bridge.output
        assert termios.tcgetattr(bridge.terminal)[3] & termios.ECHO
        assert os.get_blocking(bridge.terminal)


def test_the_bridge_says_in_one_line_why_it_cannot_connect(tls_hub, closed_port):
    with ExitStack() as stack:
        for host, trusts, complaint in refusals(tls_hub, "relay_page", closed_port):
            options = ["--ca", tls_hub.ca] if trusts else ["--tls"]
            bridge = stack.enter_context(BridgeProcess(host, *options))
            assert bridge.process.wait(PATIENCE_SECONDS) == 1
            bridge.expect("\n")
            assert re.fullmatch(rf"Cannot connect to {host}: .*{complaint}.*\n", bridge.output)


def test_play_verifies_certificates(tls_hub, closed_port):
    async def greeting(host, trusts):
        address = parse_address(host, 0, Security.AUTHORITY, tls_hub.ca if trusts else None)
        link = await Link.open(address)
        link.close()
        return (await anext(link.frames())).keyword

    assert asyncio.run(greeting(f"localhost:{tls_hub.ports['mchess']}", True)) == b"DUDE"
    for host, trusts, complaint in refusals(tls_hub, "mchess", closed_port):
        with pytest.raises(ClientError, match=f"^Cannot connect to {host}: .*{complaint}"):
            asyncio.run(greeting(host, trusts))
