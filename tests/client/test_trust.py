"""Trust on first use, with a real hub."""

import asyncio
from dataclasses import replace

import pytest
from twisted.internet.protocol import Protocol
from twisted.internet.testing import StringTransport

from gamehub.client.address import Address, ClientError, Security
from gamehub.client.bridge.dialling import _TlsLayer
from gamehub.client.known_hubs import recall, remember
from gamehub.client.play.app import PlayApp
from gamehub.client.play.link import Link
from gamehub.client.trust import KeyChanged, check
from gamehub.net.tls import fingerprint
from gamehub.service.certificates import OWN_FILE
from tests.client.test_end_to_end import BridgeProcess
from tests.support.certbot import Certbot, issue
from tests.support.games import account
from tests.support.process import PATIENCE_SECONDS

HUB = Address("hub.test", 1)
FIRST, SECOND = (issue(HUB.host)[1] for _ in range(2))


def test_the_first_key_is_kept_and_another_is_refused_every_time():
    assert fingerprint(FIRST) in check(HUB, FIRST, chain_is_valid=False)
    assert check(HUB, FIRST, chain_is_valid=False) is None
    for _ in range(2):
        with pytest.raises(KeyChanged):
            check(HUB, SECOND, chain_is_valid=False)


def test_an_authority_vouches_for_a_new_key_and_then_there_is_no_first_use():
    check(HUB, FIRST, chain_is_valid=False)
    assert check(HUB, SECOND, chain_is_valid=True) is None
    with pytest.raises(KeyChanged):
        check(HUB, FIRST, chain_is_valid=False)


def test_a_valid_certificate_for_another_host_vouches_for_nothing():
    check(HUB, FIRST, chain_is_valid=True)
    with pytest.raises(KeyChanged):
        check(HUB, issue("other.test")[1], chain_is_valid=True)


def test_a_given_fingerprint_replaces_the_known_one_and_admits_no_other():
    check(HUB, FIRST, chain_is_valid=False)
    pinned = Address(HUB.host, HUB.port, fingerprint=fingerprint(SECOND))
    with pytest.raises(KeyChanged):
        check(pinned, FIRST, chain_is_valid=True)
    check(pinned, SECOND, chain_is_valid=False)
    assert recall(HUB) == fingerprint(SECOND)


def test_a_key_that_cannot_be_kept_is_not_trusted_blindly(known_hubs):
    known_hubs.parent.mkdir(parents=True)
    known_hubs.symlink_to("/no/such/file")
    with pytest.raises(ClientError, match="--fingerprint"):
        check(HUB, FIRST, chain_is_valid=False)
    assert check(HUB, FIRST, chain_is_valid=True) is None


def test_a_file_edited_by_hand_keeps_its_entries(known_hubs):
    known_hubs.parent.mkdir(parents=True)
    known_hubs.write_text("\ufeffother.test:1 one\r\n\nstray")
    remember(HUB, "two")
    assert (recall(Address("other.test", 1)), recall(HUB)) == ("one", "two")


def change_key(hub):
    hub.stop()
    (hub.folder / "data" / OWN_FILE).unlink()
    hub.start()


def test_the_bridge_stops_rather_than_log_in_again_to_another_key(real_hub):
    account(real_hub, "ada").link.close()
    with BridgeProcess(f"127.0.0.1:{real_hub.ports['relay']}", "--name", "ada") as bridge:
        bridge.expect("SHA256:")
        bridge.expect("Password for ada: ")
        bridge.type("pw")
        bridge.expect("You are on")
        change_key(real_hub)
        assert bridge.process.wait(PATIENCE_SECONDS) == 1
        found = bridge.expect(r"--fingerprint (\S+)\s")[1]
    assert found in real_hub.log.read_text()
    with BridgeProcess(f"127.0.0.1:{real_hub.ports['relay']}", "--fingerprint", found) as bridge:
        bridge.expect("You are on")
        bridge.type("/quit")
        assert bridge.process.wait(PATIENCE_SECONDS) == 0


def test_play_stops_when_the_key_changes(real_hub):
    async def play():
        address = Address("127.0.0.1", real_hub.ports["mchess"])
        link = await Link.open(address)
        assert recall(address) in link.news
        app = PlayApp(address, link, "ada")
        running = asyncio.ensure_future(app.run_async(headless=True))
        await asyncio.to_thread(change_key, real_hub)
        return await asyncio.wait_for(running, PATIENCE_SECONDS)

    assert isinstance(asyncio.run(play()), KeyChanged)


def test_the_systems_authorities_are_trusted(tmp_path, make_real_hub, monkeypatch):
    async def news(security):
        link = await Link.open(Address("localhost", hub.ports["mchess"], security))
        link.close()
        return link.news

    certbot = Certbot(tmp_path)
    hub = make_real_hub(tables=certbot.table)
    monkeypatch.setenv("SSL_CERT_FILE", str(certbot.root))
    assert [asyncio.run(news(security)) for security in Security] == [None] * len(Security)


def test_a_hub_without_tls_is_sent_nothing_in_clear():
    received = []

    async def old_hub(reader, writer):
        writer.write(b"DUDE\0\2hi")
        writer.write_eof()
        received.append(await reader.read(1))
        writer.close()

    async def connect():
        async with await asyncio.start_server(old_hub, "127.0.0.1", 0) as server:
            await Link.open(Address(*server.sockets[0].getsockname()))

    with pytest.raises(ClientError, match="--plain"):
        asyncio.run(connect())
    assert received == [b"\x16"]


def complaint_of_play(answer, prepare):
    async def answer_and_close(reader, writer):
        await reader.read(4096)
        writer.write(answer)
        writer.close()

    async def connect():
        async with await asyncio.start_server(answer_and_close, "127.0.0.1", 0) as server:
            await Link.open(prepare(Address(*server.sockets[0].getsockname())))

    with pytest.raises(ClientError) as caught:
        asyncio.run(connect())
    return str(caught.value)


def complaint_of_bridge(answer, prepare):
    layer, failures = _TlsLayer(prepare(HUB), Protocol()), []
    layer.trusted.addErrback(failures.append)
    layer.makeConnection(StringTransport())
    layer.dataReceived(answer)
    layer.connectionLost()
    return str(failures[0].value)


def new(address):
    return address


def visited(address):
    remember(address, fingerprint(FIRST))
    return address


@pytest.mark.parametrize("complaint", [complaint_of_play, complaint_of_bridge])
@pytest.mark.parametrize(
    ("answer", "prepare", "suggested"),
    [
        (b"", visited, False),
        (b"", new, False),
        (b"HTTP/1.1 502 Bad Gateway\r\n\r\n", new, False),
        (b"\x15\3\3\0\2\2\x50", new, False),
        (b"DUDE\0\2hi", visited, False),
        (b"DUDE\0\2hi", lambda address: replace(address, security=Security.AUTHORITY), False),
        (b"DUDE\0\2hi", lambda address: replace(address, fingerprint=fingerprint(FIRST)), False),
        (b"DUDE\0\2hi", new, True),
    ],
)
def test_plain_is_suggested_only_for_a_new_hub_that_answers_in_clear(
    complaint, answer, prepare, suggested
):
    assert ("--plain" in complaint(answer, prepare)) is suggested
