"""The factories that doors listen with."""

from collections.abc import Callable

from twisted.internet.interfaces import IAddress, IProtocolFactory
from twisted.internet.protocol import Factory, Protocol

from gamehub.net.connection import Connection


class ConnectionFactory(Factory):
    noisy = False

    def __init__(self, build: Callable[[], Protocol], takes_tls: bool = False) -> None:
        self._build = build
        self.takes_tls = takes_tls
        """Whether its plain ports take TLS too. What it builds must then be a `Connection`."""

    def buildProtocol(self, addr: IAddress | None) -> Protocol:
        return self._build()


class OptionalTlsFactory(Factory):
    noisy = False

    def __init__(self, plain: ConnectionFactory, tls: IProtocolFactory) -> None:
        self._plain = plain
        self._tls = tls

    def buildProtocol(self, addr: IAddress | None) -> Protocol:
        connection = self._plain.buildProtocol(addr)
        assert isinstance(connection, Connection)
        connection.offer_tls(self._tls)
        return connection
