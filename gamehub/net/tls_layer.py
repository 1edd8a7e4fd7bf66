"""The server's side of TLS: Twisted's protocol, with a thin layer between it and the socket."""

from collections.abc import Callable, Iterable
from typing import cast

from twisted.internet.interfaces import (
    IOpenSSLServerConnectionCreator,
    IProtocol,
    IProtocolFactory,
    IPushProducer,
    ITransport,
)
from twisted.internet.protocol import Protocol
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from zope.interface import implementer

from gamehub.net.internals import TlsFactory, is_plain_socket
from gamehub.net.send_queue import SocketQueue


@implementer(ITransport)
class RecordTransport(ProtocolWrapper):
    """Sends TLS records straight to the socket, as `Wire` does for a plain connection.

    While paused it also holds back what was already read, so that a handshake can be made to wait.
    """

    transport: ITransport

    def __init__(self, factory: "TlsLayerFactory", tls: IProtocol) -> None:
        super().__init__(factory, tls)
        self._queue: SocketQueue | None = None
        self._direct: Callable[[bytes], int] | None = None
        self._held: bytes | None = None

    def makeConnection(self, transport: ITransport) -> None:
        # The base class would declare each of the socket's interfaces, and TLS copies each singly.
        Protocol.makeConnection(self, transport)
        if is_plain_socket(transport):
            self._queue = SocketQueue(transport)
        self.factory.registerProtocol(self)
        self.wrappedProtocol.makeConnection(self)

    def write(self, data: bytes) -> None:
        if (direct := self._direct) is None and self._queue is not None:
            direct = self._direct = self._queue.direct_send()
        if direct is not None:
            try:
                if not (data := data[direct(data) :]):
                    return
            except OSError:  # The transport tries again, and deals with a lasting error.
                pass
            self._direct = None
        self.transport.write(data)

    def writeSequence(self, data: Iterable[bytes]) -> None:
        self.write(b"".join(data))

    def dataReceived(self, data: bytes) -> None:
        if self._held is None:
            self.wrappedProtocol.dataReceived(data)
        else:
            self._held += data

    def pauseProducing(self) -> None:
        self._held = self._held or b""
        cast(IPushProducer, self.transport).pauseProducing()

    def resumeProducing(self) -> None:
        held, self._held = self._held, None
        cast(IPushProducer, self.transport).resumeProducing()
        if held:
            self.dataReceived(held)


class TlsLayerFactory(WrappingFactory[RecordTransport]):
    noisy = False
    protocol = RecordTransport

    def __init__(
        self, certificate: IOpenSSLServerConnectionCreator, wrapped: IProtocolFactory
    ) -> None:
        super().__init__(TlsFactory(certificate, False, wrapped))  # type: ignore[no-untyped-call]
