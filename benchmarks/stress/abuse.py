"""Clients that behave badly. Each scenario is a coroutine that runs until it is cancelled."""

import asyncio
import itertools
import random
import socket
import struct
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from tests.support.mchess import frame
from tests.support.web import HANDSHAKE, request_frame

Ports = dict[str, int]
DOORS = ("mchess", "ggz6", "ggz10", "relay", "web", "ics")
GGZ = ("ggz6", "ggz10")
EXEMPT = "127.0.1.1"
# The hub is on 127.0.0.1. Coming from many loopback addresses gets past the per-address limits.
ADDRESSES = [f"127.0.2.{number}" for number in range(1, 101)]
RESET_ON_CLOSE = struct.pack("ii", 1, 0)
LAUGHS = (
    "<!DOCTYPE SESSION [<!ENTITY e0 'ha'>"
    + "".join(f"<!ENTITY e{n} '{f'&e{n - 1};' * 10}'>" for n in range(1, 12))
    + "]><SESSION><LOGIN TYPE='guest'><NAME>&e11;</NAME></LOGIN>"
).encode()


def login(door: str, name: str) -> bytes:
    if door in GGZ:
        return f"<SESSION><LOGIN TYPE='guest'><NAME>{name}</NAME></LOGIN><ENTER ROOM='0'/>".encode()
    return {
        "mchess": frame("NAME", name),
        "relay": f"hello {name}\n".encode(),
        "ics": f"{name}\n\nstyle 12\n".encode(),
        "web": HANDSHAKE + request_frame("hello", name=name),
    }[door]


def say(door: str, text: str) -> bytes:
    if door in GGZ:
        to = "TYPE='private' TO='hub'" if text.startswith("/") else "TYPE='normal'"
        return f"<CHAT {to}>{text}</CHAT><LIST TYPE='player'/>".encode()
    return {
        "mchess": frame("TALK", text),
        "relay": f"say {text}\n".encode(),
        "ics": f"tell 1 {text}\nwho\n".encode(),
        "web": request_frame("say", text=text),
    }[door]


@contextmanager
def _socket(address: str) -> Iterator[socket.socket]:
    with socket.socket() as sock, suppress(OSError):
        sock.setblocking(False)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
        sock.bind((address, 0))
        yield sock


async def _discard(sock: socket.socket) -> None:
    with suppress(OSError):
        while await asyncio.get_running_loop().sock_recv(sock, 1 << 16):
            await asyncio.sleep(0)


async def visit(
    port: int,
    chunks: Iterable[bytes],
    pause: float = 0,
    address: str | None = None,
    then: Callable[[socket.socket], Awaitable[object]] | None = None,
) -> None:
    with _socket(address or random.choice(ADDRESSES)) as sock:
        await asyncio.get_running_loop().sock_connect(sock, ("127.0.0.1", port))
        await converse(sock, chunks, pause, then)


async def converse(
    sock: socket.socket,
    chunks: Iterable[bytes],
    pause: float = 0,
    then: Callable[[socket.socket], Awaitable[object]] | None = None,
) -> None:
    """Send the chunks while reading the answers, and then stay until the hub hangs up."""
    reading = asyncio.ensure_future((then or _discard)(sock))
    try:
        for chunk in chunks:
            await asyncio.get_running_loop().sock_sendall(sock, chunk)
            await asyncio.sleep(pause)
        await reading
    finally:
        reading.cancel()
        await asyncio.wait([reading])


async def again_and_again(
    count: int, doors: Iterable[str], once: Callable[[str], Awaitable[None]], rest: float = 0
) -> None:
    async def repeat(door: str) -> None:
        while True:
            await once(door)
            await asyncio.sleep(rest)

    await asyncio.gather(*(repeat(door) for door in doors for _ in range(count)))


def any_name() -> str:
    return f"x{random.getrandbits(40):x}"


async def nothing(ports: Ports) -> None:
    await asyncio.Event().wait()


async def never_reads(ports: Ports) -> None:
    """One on each door, while a player who is free of the rate limits whispers to them."""
    whispers = b"".join(f"/msg deaf-{door} {'x' * 480}\n".encode() for door in DOORS) * 20
    talk = itertools.chain([login("relay", "talker")], itertools.repeat(whispers))
    await asyncio.gather(
        visit(ports["relay"], talk, pause=0.01, address=EXEMPT),
        *(
            visit(ports[door], [login(door, f"deaf-{door}")], then=lambda _: nothing(ports))
            for door in DOORS
        ),
    )


async def byte_a_second(ports: Ports) -> None:
    def drip(door: str) -> Awaitable[None]:
        data = login(door, any_name()) + say(door, "x" * 80)
        return visit(ports[door], (bytes([byte]) for byte in data), pause=1)

    await again_and_again(120, DOORS, drip, rest=1)


def flood(door: str) -> Callable[[Ports], Awaitable[None]]:
    """Chat and the costlier commands, as fast as the hub will take them."""
    lines = b"".join(say(door, text) for text in ("spam", "/who", "/shout spam", "/help")) * 100

    def once(ports: Ports) -> Awaitable[None]:
        start = [login(door, any_name())]
        return visit(ports[door], itertools.chain(start, itertools.repeat(lines)))

    return lambda ports: again_and_again(20, [door], lambda _: once(ports))


def endless(starts: dict[str, bytes], filler: bytes = b"x") -> Callable[[Ports], Awaitable[None]]:
    def once(ports: Ports, door: str) -> Awaitable[None]:
        return visit(ports[door], itertools.chain([starts[door]], itertools.repeat(filler * 1024)))

    return lambda ports: again_and_again(5, starts, lambda door: once(ports, door))


async def entity_expansion(ports: Ports) -> None:
    await again_and_again(5, GGZ, lambda door: visit(ports[door], [LAUGHS]))


async def random_bytes(ports: Ports) -> None:
    def once(door: str) -> Awaitable[None]:
        start = login(door, any_name()) if random.random() < 0.5 else b""
        noise = (random.randbytes(4096) for _ in itertools.count())
        return visit(ports[door], itertools.chain([start], noise))

    await again_and_again(4, DOORS, once)


async def churn(ports: Ports) -> None:
    """Half of them log in first."""

    def once(door: str) -> Awaitable[None]:
        if random.random() < 0.5:
            return visit(ports[door], [], then=lambda _: asyncio.sleep(0))
        first_answer = lambda sock: asyncio.get_running_loop().sock_recv(sock, 1)  # noqa: E731
        return visit(ports[door], [login(door, any_name())], then=first_answer)

    await again_and_again(4, DOORS, once)


async def crowd(ports: Ports) -> None:
    """Over three times as many as the hub has descriptors."""
    await again_and_again(600, DOORS, lambda door: visit(ports[door], []), rest=1)


SCENARIOS: dict[str, Callable[[Ports], Awaitable[None]]] = {
    "nothing": nothing,
    "never-reads": never_reads,
    "byte-a-second": byte_a_second,
    **{f"flood-{door}": flood(door) for door in DOORS},
    "endless-element": endless(dict.fromkeys(GGZ, b"<SESSION><CHAT>")),
    "endless-attribute": endless(dict.fromkeys(GGZ, b"<SESSION><CHAT TYPE='")),
    "endless-nesting": endless(dict.fromkeys(GGZ, b"<SESSION>"), b"<A>"),
    "endless-line": endless({"relay": b"hello ", "ics": b"", "web": b"GET / HTTP/1.1\r\nHost: "}),
    "endless-option": endless({"ics": b""}, b"\xff\xfd\x06"),
    "endless-frame": endless({"web": HANDSHAKE + b"\x81\xff\0\0\1" + bytes(9)}),
    "entity-expansion": entity_expansion,
    "random-bytes": random_bytes,
    "churn": churn,
    "hub-full": crowd,
    "no-descriptors": crowd,
}
