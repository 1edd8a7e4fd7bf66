"""Listening behind a proxy. Nothing above this layer exists until the real peer is known."""

from twisted.internet.interfaces import IAddress, IProtocolFactory, ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.logger import Logger
from twisted.protocols.policies import WrappingFactory
from twisted.python.failure import Failure

from gamehub.lobby import Refused
from gamehub.net.internals import TransparentWrapper, abort
from gamehub.net.network import HANDSHAKE_SECONDS, Drop, Network
from gamehub.net.proxy_header import BadHeader, Header, parse_header


class Proxied(TransparentWrapper):
    _log = Logger()
    factory: "ProxiedFactory"
    transport: ITransport

    def __init__(self, factory: "ProxiedFactory") -> None:
        super().__init__(factory, Protocol())
        self._network = factory.network
        self._pending: bytearray | None = bytearray()
        self._source: IAddress | None = None

    def makeConnection(self, transport: ITransport) -> None:
        Protocol.makeConnection(self, transport)
        self._deadline = self._network.clock.callLater(
            HANDSHAKE_SECONDS, self._drop, Drop.TIMED_OUT
        )
        try:
            self._network.enter(self.factory.door, self._drop)
        except Refused:
            self._drop()

    def getPeer(self) -> IAddress:
        return self._source or self.transport.getPeer()

    def dataReceived(self, data: bytes) -> None:
        if self._pending is None:
            self.wrappedProtocol.dataReceived(data)
            return
        self._pending += data
        try:
            header = parse_header(self._pending)
        except BadHeader as error:
            self._log.warn(
                "{door} expects a PROXY header, but {fault}",
                door=self.factory.door,
                fault=str(error),
            )
            self._drop(Drop.BAD_INPUT)
            return
        if header is not None:
            self._connect(header, bytes(self._pending[header.length :]))

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._pending is None:
            super().connectionLost(reason)  # type: ignore[no-untyped-call]
        else:
            self._stop_waiting()

    def _connect(self, header: Header, rest: bytes) -> None:
        self._source = header.source
        protocol = self.factory.wrappedFactory.buildProtocol(self.getPeer())
        if protocol is None:
            self._drop()
            return
        self._stop_waiting()
        self.wrappedProtocol = protocol
        super().makeConnection(self.transport)  # type: ignore[no-untyped-call]
        if rest:
            protocol.dataReceived(rest)

    def _stop_waiting(self) -> None:
        self._pending = None
        self._network.leave(self.factory.door, self._drop)
        if self._deadline.active():
            self._deadline.cancel()

    def _drop(self, why: Drop | None = None) -> None:
        if why is not None:
            self._network.drops[why] += 1
        abort(self.transport)


class ProxiedFactory(WrappingFactory[Proxied]):
    noisy = False

    def __init__(self, network: Network, door: str, wrapped: IProtocolFactory) -> None:
        super().__init__(wrapped)  # type: ignore[no-untyped-call]
        self.network = network
        self.door = door

    def buildProtocol(self, addr: IAddress | None) -> Proxied:
        return Proxied(self)
