"""A client's end of TLS, without I/O: `gamehub play` runs on asyncio, and the bridge on Twisted."""

import ssl
from collections.abc import Callable
from contextlib import suppress

from OpenSSL import SSL
from OpenSSL.crypto import X509

from gamehub.client import trust
from gamehub.client.address import Address
from gamehub.net.tls import SERVER_HELLO

CHUNK_BYTES = 1 << 16
_NOT_AN_OLD_HUB = b"\x15", b"\x16", b"HTTP"
"""How a TLS alert, a handshake and a proxy's error page begin."""
_OPENING_BYTES = max(map(len, _NOT_AN_OLD_HUB))


class TlsClient:
    """Make it before connecting: the hub waits only a moment, and loading authorities is slow."""

    def __init__(self, address: Address) -> None:
        self.trusted = False
        """The handshake is done, and the hub's certificate is accepted."""
        self.news: str | None = None
        self._address = address
        self._chain_is_valid = True
        self._opening = b""
        self._skipped: bytes | None = b""
        self._connection = SSL.Connection(_context(address))
        self._connection.set_verify(SSL.VERIFY_PEER, self._note_verdict)
        self._connection.set_connect_state()
        if not trust.is_ip_address(address.host):
            self._connection.set_tlsext_host_name(address.host.encode())

    @property
    def hub_may_lack_tls(self) -> bool:
        """It has answered only in clear. Silence is no sign of that, since an outage is silent."""
        in_clear = self._skipped is not None and len(self._opening) == _OPENING_BYTES
        if not in_clear or self._opening.startswith(_NOT_AN_OLD_HUB):
            return False
        return not trust.expects_tls(self._address)

    def start(self, write: Callable[[bytes], None]) -> None:
        self._write = write
        self._shake_hands()
        self._flush()

    def receive(self, data: bytes) -> bytes:
        """Raises `EOFError` if TLS has failed, and `ClientError` if the hub is not trusted."""
        if data := self._skip_greeting(data):
            self._connection.bio_write(data)
        try:
            if not self.trusted:
                self._shake_hands()
            plain = _drain(self._connection.recv) if self.trusted else b""
        except SSL.Error:
            raise EOFError from None
        if self._connection.get_shutdown() & SSL.RECEIVED_SHUTDOWN:
            self.close()  # The hub hangs up once it has our answer.
        self._flush()
        return plain

    def send(self, data: bytes) -> None:
        assert self.trusted
        with suppress(SSL.Error):  # It has ended, as the reading side will find.
            self._connection.sendall(data)
        self._flush()

    def close(self) -> None:
        with suppress(SSL.Error):
            self._connection.shutdown()
        self._flush()

    def _skip_greeting(self, data: bytes) -> bytes:
        """Through a tunnel our hello comes late, and the hub may have greeted us in clear."""
        if self._skipped is None:
            return data
        self._opening = (self._opening + data)[:_OPENING_BYTES]
        skipped, found, rest = (self._skipped + data).partition(SERVER_HELLO)
        self._skipped = None if found else skipped[-len(SERVER_HELLO) :]
        return found + rest

    def _shake_hands(self) -> None:
        with suppress(SSL.WantReadError):
            self._connection.do_handshake()
            certificate = self._connection.get_peer_certificate(as_cryptography=True)
            assert certificate is not None
            self.news = trust.check(self._address, certificate, self._chain_is_valid)
            self.trusted = True

    def _note_verdict(self, _: SSL.Connection, __: X509, error: int, depth: int, ok: int) -> bool:
        """The handshake goes on regardless, since it proves that the hub holds the key."""
        self._chain_is_valid &= bool(ok)
        return True

    def _flush(self) -> None:
        if data := _drain(self._connection.bio_read):
            self._write(data)


def _drain(read: Callable[[int], bytes]) -> bytes:
    data = bytearray()
    with suppress(SSL.WantReadError, SSL.ZeroReturnError):
        while True:
            data += read(CHUNK_BYTES)
    return bytes(data)


def _context(address: Address) -> SSL.Context:
    context = SSL.Context(SSL.TLS_CLIENT_METHOD)
    context.set_min_proto_version(SSL.TLS1_2_VERSION)
    store = context.get_cert_store()
    assert store is not None
    for authority in address.authorities:
        store.add_cert(X509.from_cryptography(authority))
    if not address.authorities:
        context.set_default_verify_paths()
        # pyOpenSSL brings its own OpenSSL, which may not know where this system keeps them.
        paths = ssl.get_default_verify_paths()
        with suppress(SSL.Error):
            context.load_verify_locations(paths.cafile, paths.capath)
    return context
