"""Reaching a hub with Twisted, and saying why that failed."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from twisted.internet import error
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol
from twisted.internet.interfaces import ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from twisted.python.failure import Failure
from zope.interface import implementer

from gamehub.client.address import CONNECT_SECONDS, Address, ClientError, Security
from gamehub.client.tls import TlsClient
from gamehub.net.internals import abort


async def dial(
    reactor: Any, address: Address, show: Callable[[str], None], protocol: Protocol
) -> None:
    """The protocol is connected only to a hub that is trusted."""
    if address.security is Security.PLAIN:
        await _connect(reactor, address, protocol)
        return
    layer = _TlsLayer(address, protocol)
    await _connect(reactor, address, layer)
    timer = reactor.callLater(CONNECT_SECONDS, abort, layer)
    try:
        if news := await layer.trusted:
            show(news)
    finally:
        if timer.active():
            timer.cancel()


async def _connect(reactor: Any, address: Address, protocol: Protocol) -> None:
    try:
        endpoint = HostnameEndpoint(reactor, address.host, address.port, timeout=CONNECT_SECONDS)
        await connectProtocol(endpoint, protocol)
    except (error.DNSLookupError, ValueError):
        raise address.unreachable("no such host is known") from None
    except error.TimeoutError:
        raise address.unreachable("it does not answer") from None
    except error.ConnectError as failed:
        why = os.strerror(failed.osError) if failed.osError else str(failed)
        raise address.unreachable(why.lower()) from None


@implementer(ITransport)
class _TlsLayer(ProtocolWrapper):
    transport: ITransport

    def __init__(self, address: Address, protocol: Protocol) -> None:
        super().__init__(WrappingFactory(None), protocol)
        self.trusted: Deferred[str | None] = Deferred()
        """Fires with any news for the player."""
        self._passing_on = False
        self._tls = TlsClient(address)
        self._address = address
        self._refusal: ClientError | None = None

    def makeConnection(self, transport: ITransport) -> None:
        Protocol.makeConnection(self, transport)
        self._tls.start(transport.write)

    def dataReceived(self, data: bytes) -> None:
        try:
            data = self._tls.receive(data)
        except (EOFError, ClientError) as failure:
            if isinstance(failure, ClientError):
                self._refusal = failure
            abort(self)
            return
        if self._tls.trusted and not self.trusted.called:
            self._passing_on = True
            self.wrappedProtocol.makeConnection(self)
            self.trusted.callback(self._tls.news)
        if data and self._passing_on:
            self.wrappedProtocol.dataReceived(data)

    def write(self, data: bytes) -> None:
        self._tls.send(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def loseConnection(self) -> None:
        self._tls.close()
        self.transport.loseConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._passing_on:
            self.wrappedProtocol.connectionLost(reason)
        elif not self.trusted.called:
            self.trusted.errback(
                self._refusal or self._address.not_a("relay", self._tls.hub_may_lack_tls)
            )
