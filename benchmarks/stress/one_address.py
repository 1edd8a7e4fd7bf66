"""The worst that one address can do within its limits. Each runs until it is killed."""

import asyncio
import itertools
import random
import time
from collections.abc import Awaitable, Callable, Iterable

from benchmarks.stress.abuse import (
    DOORS,
    again_and_again,
    any_name,
    converse,
    login,
    say,
    visit,
)
from benchmarks.stress.links import RemoteHub
from tests.support.ggz import Ggz6Client
from tests.support.web import WebClient, request_frame

ADDRESS = "127.0.3.1"
CONNECTIONS = 250
CHESS_ROOM = 1
LONG_LINE = "x" * 480


def _crowd(
    hub: RemoteHub,
    doors: Iterable[str],
    script: Callable[[str], Iterable[bytes]],
    then: Callable[[object], Awaitable[object]] | None = None,
    count: int = CONNECTIONS,
) -> None:
    """Each connection sends its script, and comes back when it has ended."""

    def once(door: str) -> Awaitable[None]:
        return visit(hub.ports[door], script(door), address=ADDRESS, then=then)

    doors = list(doors)
    asyncio.run(again_and_again(count // len(doors), doors, once, rest=0.05))


def _guest_then(door: str, repeated: bytes) -> Iterable[bytes]:
    return itertools.chain([login(door, any_name())], itertools.repeat(repeated))


def chat_flood(hub: RemoteHub) -> None:
    """In the room where the witnesses play, and to the one on a slow link."""

    def script(door: str) -> list[bytes]:
        texts = [LONG_LINE] * 20 + [f"/msg black {LONG_LINE}"] * 9 + [f"/shout {LONG_LINE}"]
        lines = b"".join(say(door, text) for text in texts)
        return [login(door, any_name()) + request_frame("enter", room=CHESS_ROOM) + lines]

    async def stay_briefly(sock: object) -> None:
        await asyncio.sleep(2)

    _crowd(hub, ["web"], script, stay_briefly, count=50)


def empty_games(hub: RemoteHub) -> None:
    def script(door: str) -> list[bytes]:
        game = request_frame("open", game="chess", seats=["me", "easy"]) + say(door, "/leave")
        return [login(door, any_name()) + game * 30]

    _crowd(hub, ["web"], script, lambda _: asyncio.sleep(1), count=50)


def non_readers(hub: RemoteHub) -> None:
    """They ask for the largest answers that they can."""
    ask = {"ggz10": b"<LIST TYPE='player'/>", "web": b"GET / HTTP/1.1\r\nHost: hub\r\n\r\n"}

    def script(door: str) -> Iterable[bytes]:
        requests = ask[door] * 50
        return itertools.repeat(requests) if door == "web" else _guest_then(door, requests)

    _crowd(hub, ["ggz10"] * 4 + ["web"], script, lambda _: asyncio.Event().wait())


def repeated_logins(hub: RemoteHub) -> None:
    WebClient.hello(hub, ADDRESS, name="abuser", password="secret", register=True).drop()
    _crowd(hub, ["web"], lambda door: _guest_then(door, say(door, "/login abuser secret")))


def bot_games(hub: RemoteHub) -> None:
    players = [WebClient.enter(hub, any_name(), host=ADDRESS) for _ in range(CONNECTIONS)]
    for player in players:
        player.open("chess", ["me", "hard"])
    while True:
        time.sleep(0.1)
        for player in players:
            player.take()
            if player.choices:
                player.send("move", move=random.choice(list(player.choices)))
                player.choices = {}


def seat_updates(hub: RemoteHub) -> None:
    def script(host: Ggz6Client) -> Iterable[bytes]:
        seat = f"<TABLE ID='{host.launch('Chess')}'><SEAT NUM='1' TYPE='open'/></TABLE>"
        update = f"<UPDATE TYPE='table'>{seat}</UPDATE>"
        assert host.ask(update, "update") == host.OK
        return itertools.repeat(update.encode() * 50)

    async def flood(host: Ggz6Client, chunks: Iterable[bytes]) -> None:
        host.link.socket.setblocking(False)
        await converse(host.link.socket, chunks)

    async def together() -> None:
        hosts = [Ggz6Client.enter(hub, any_name(), host=ADDRESS) for _ in range(CONNECTIONS)]
        await asyncio.gather(*[flood(host, script(host)) for host in hosts])

    asyncio.run(together())


def lists(hub: RemoteHub) -> None:
    _crowd(hub, ["ggz10"], lambda door: _guest_then(door, b"<LIST TYPE='player'/>" * 50))


def silence(hub: RemoteHub) -> None:
    """They take every place that the address has, and one that is closed comes back in time."""
    doors = [door for door in DOORS if door != "relay"]  # Silence there asks for a game.

    def once(door: str) -> Awaitable[None]:
        return visit(hub.ports[door], [], address=ADDRESS)

    asyncio.run(again_and_again(256 // len(doors), doors, once, rest=0.5))
