"""The bridge, put together."""

from contextlib import suppress
from functools import partial
from typing import Any

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.error import CannotListenError, ConnectingCancelledError, ReactorNotRunning
from twisted.internet.stdio import StandardIO
from twisted.python.failure import Failure

from gamehub.client.address import Address, ClientError
from gamehub.client.bridge.board import Board
from gamehub.client.bridge.console import Console, terminal_restored
from gamehub.client.bridge.core import Bridge
from gamehub.client.bridge.dialling import dial
from gamehub.client.bridge.uplink import Uplink
from gamehub.net.factories import ConnectionFactory

LOOPBACK = "127.0.0.1"
# Not chess-tui's own 2308, which a hub on this machine may hold, or need after a restart.
USUAL_PORT = 2309


def run(address: Address, name: str | None, port: int | None) -> None:
    from twisted.internet import reactor

    _run(reactor, address, name, port)


def _run(reactor: Any, address: Address, name: str | None, port: int | None) -> None:
    failures: list[Failure] = []

    def stop(_: object) -> None:
        with suppress(ReactorNotRunning):
            reactor.stop()

    def start() -> None:
        work = Deferred.fromCoroutine(_serve(reactor, address, name, port))
        reactor.addSystemEventTrigger("before", "shutdown", work.cancel)
        work.addErrback(failures.append).addCallback(stop)

    reactor.callWhenRunning(start)
    with terminal_restored():
        reactor.run()
    for failure in failures:
        failure.trap(CancelledError, ConnectingCancelledError)  # Ctrl-C. Any other is raised.


async def _serve(reactor: Any, address: Address, name: str | None, port: int | None) -> None:
    def inform(text: str) -> None:
        console.show(f"* {text}")

    console = Console()
    bridge = Bridge(inform)
    uplink = Uplink(
        reactor, address, partial(dial, reactor, address, inform), name, bridge, console
    )
    listening = _listen(reactor, port, ConnectionFactory(lambda: Board(reactor, bridge)))
    StandardIO(console, reactor=reactor)

    async def pass_on_typing() -> None:
        with suppress(ClientError):
            while (line := await console.read_line()) is not None:
                await uplink.typed(line)

    def introduce() -> None:
        where = f"{LOOPBACK}:{listening.getHost().port}"
        console.show(f"* In chess-tui, pick Play Game, Multiplayer, Join, and type {where}")
        console.show("* You get the next opponent; /bot gives you a bot. To meet a friend, first")
        console.show("* type /new chess private. Here you can also chat, or type /help or /quit.")
        Deferred.fromCoroutine(pass_on_typing())

    await uplink.run(introduce)


def _listen(reactor: Any, port: int | None, factory: ConnectionFactory) -> Any:
    if port is None:
        with suppress(CannotListenError):
            return reactor.listenTCP(USUAL_PORT, factory, interface=LOOPBACK)
    try:
        return reactor.listenTCP(port or 0, factory, interface=LOOPBACK)
    except CannotListenError as error:
        raise ClientError(f"Cannot listen on port {port}: {error.socketError.strerror}.") from None
