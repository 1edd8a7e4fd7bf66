"""The listening ports."""

import os
import re
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from OpenSSL import SSL, crypto
from twisted.internet.address import IPv4Address, IPv6Address, UNIXAddress
from twisted.internet.defer import Deferred, DeferredList, succeed
from twisted.internet.endpoints import serverFromString
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IListeningPort, IProtocolFactory
from twisted.python.failure import Failure

from gamehub.doors.interface import Listening
from gamehub.net.factories import ConnectionFactory, OptionalTlsFactory
from gamehub.net.gate import Gate
from gamehub.net.internals import endpoint_arguments
from gamehub.net.network import Network
from gamehub.net.proxy import ProxiedFactory
from gamehub.net.tls_layer import TlsLayerFactory
from gamehub.service.certificates import Certificates
from gamehub.service.errors import StartupError
from gamehub.service.pem import PemFiles

PROXIED = "haproxy:"
_TWISTED_BACKLOG = 50


def describe(listening: Listening) -> str:
    match address := listening.address:
        case IPv6Address():
            where = f"[{address.host}]:{address.port}"
        case IPv4Address():
            where = f"{address.host}:{address.port}"
        case UNIXAddress():
            where = os.fsdecode(address.name or "")
        case _:
            where = str(address)
    return f"{listening.door} listens on {where}{' with TLS' if listening.tls else ''}"


def check_endpoint(key: str, endpoint: str) -> None:
    """Whatever can be checked without binding. Only the service is given systemd's sockets."""
    with _explaining(f"{key}: cannot use", endpoint):
        port = re.match(r"(?:tcp6?|ssl):(-?[0-9]+)", endpoint.removeprefix(PROXIED))
        if port and not 0 <= int(port[1]) <= 0xFFFF:
            raise ValueError("a port is a number up to 65535")
        if _kind(endpoint) != "systemd":
            serverFromString(None, endpoint.removeprefix(PROXIED))


def endpoint_files(endpoint: str) -> PemFiles | None:
    """Those that an ``ssl:`` endpoint names, with Twisted's defaults."""
    if _kind(endpoint) != "ssl":
        return None
    positional, named = endpoint_arguments(endpoint.removeprefix(PROXIED))
    named.update(zip(("privateKey", "certKey"), positional[2:], strict=False))
    key = named.get("privateKey", "server.pem")
    chain = filter(None, (named.get("certKey", key), named.get("extraCertChain")))
    return PemFiles(Path(key).absolute(), tuple(Path(name).absolute() for name in chain))


class Listeners:
    def __init__(self, reactor: Any, network: Network, certificates: Certificates) -> None:
        self._certificates = certificates
        self._reactor = reactor
        self._network = network
        self._ports: list[IListeningPort] = []

    def listen(
        self, name: str, endpoint: str, factory: IProtocolFactory, gated: bool = True
    ) -> Listening:
        """Bind now. Nothing is accepted until the reactor runs."""

        def wrap(inner: IProtocolFactory) -> IProtocolFactory:
            if endpoint.startswith(PROXIED):
                inner = ProxiedFactory(self._network, name, inner)
            return Gate(self._network, inner) if gated else inner

        results: list[IListeningPort | Failure] = []
        with _explaining(f"{name} cannot listen on", endpoint):
            server = serverFromString(
                _WrappingReactor(self._reactor, wrap), endpoint.removeprefix(PROXIED)
            )
            server.listen(self._with_tls(endpoint, factory)).addBoth(results.append)
            (port,) = results
            if isinstance(port, Failure):
                port.raiseException()
            self._ports.append(port)
            return Listening(name, port.getHost(), tls=_kind(endpoint) in ("ssl", "tls"))

    def close(self) -> Deferred[Any]:
        """Never fails: a Unix socket that was bound before the fork may be beyond removing."""
        closings = [port.stopListening() or succeed(None) for port in self._ports]
        return DeferredList(closings, consumeErrors=True)

    def _with_tls(self, endpoint: str, factory: IProtocolFactory) -> IProtocolFactory:
        if (files := endpoint_files(endpoint)) is not None:
            return TlsLayerFactory(self._certificates.of_endpoint(files), factory)
        if _kind(endpoint) == "tls":
            return factory
        if isinstance(factory, ConnectionFactory) and factory.takes_tls:
            tls = TlsLayerFactory(self._certificates.default, factory)
            return OptionalTlsFactory(factory, tls)
        return factory


class _WrappingReactor:
    """Stands for the reactor before an endpoint, so as to put a layer next to the socket.

    Proxies send their header ahead of the TLS handshake. Twisted looks for it inside.
    """

    def __init__(self, reactor: Any, wrap: Callable[[IProtocolFactory], IProtocolFactory]) -> None:
        self._reactor = reactor
        self._wrap = wrap

    def listenTCP(self, port: int, factory: IProtocolFactory, backlog: int, interface: str) -> Any:
        return self._reactor.listenTCP(
            port, self._wrap(factory), _listen_backlog(backlog), interface
        )

    def listenSSL(
        self, port: int, factory: IProtocolFactory, contextFactory: Any, **where: Any
    ) -> Any:
        # The factory has its TLS already. Twisted's would send one certificate, and never renew it.
        return self.listenTCP(port, factory, **where)

    def listenUNIX(self, path: str, factory: IProtocolFactory, backlog: int, **how: Any) -> Any:
        return self._reactor.listenUNIX(path, self._wrap(factory), _listen_backlog(backlog), **how)

    def adoptStreamPort(self, descriptor: int, _: int, factory: IProtocolFactory) -> Any:
        # Twisted takes the endpoint's word for the family, and then misreads every address.
        with socket.socket(fileno=os.dup(descriptor)) as inherited:
            if not inherited.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
                raise ValueError("its socket unit needs ListenStream= and Accept=no")
            return self._reactor.adoptStreamPort(descriptor, inherited.family, self._wrap(factory))


def _listen_backlog(backlog: int) -> int:
    """Twisted's default is too short for a burst of connections."""
    return socket.SOMAXCONN if backlog == _TWISTED_BACKLOG else backlog


def _kind(endpoint: str) -> str:
    return endpoint.removeprefix(PROXIED).partition(":")[0]


@contextmanager
def _explaining(start: str, endpoint: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each kind of endpoint fails in its own way.
        message = f"{start} {endpoint}: {_cause(_kind(endpoint), error)}"
        raise StartupError(message, permanent=not _is_transient(error)) from None


def _is_transient(error: Exception) -> bool:
    """A port may come free, and an interface may come up."""
    cause = error.socketError if isinstance(error, CannotListenError) else error
    return isinstance(cause, OSError) and not isinstance(cause, PermissionError)


def _cause(kind: str, error: object) -> str:
    match error:
        case CannotListenError():
            return _cause(kind, error.socketError)
        case OSError(filename=str()):
            return f"{error.filename}: {error.strerror}"
        case OSError(strerror=str(reason)):
            return reason
        case SSL.Error() | crypto.Error():
            return "it needs a private key and the matching certificate, in PEM form"
        case LookupError() if kind == "systemd":
            names = os.environ.get("LISTEN_FDNAMES", "").replace(":", ", ")
            return f"systemd passed no such socket; it passed {names or 'none'}"
        case TypeError() | AttributeError() if kind == "systemd":
            return "the form is systemd:domain=INET6:name=NAME"
        case TypeError() | IndexError():
            return "an argument is missing or unknown; the form is tcp:6243:interface=127.0.0.1"
        case ValueError() if str(error).startswith(("Unknown endpoint", "invalid literal")):
            return "that is not an endpoint such as tcp:6243 or tcp:6243:interface=127.0.0.1"
    return str(error)
