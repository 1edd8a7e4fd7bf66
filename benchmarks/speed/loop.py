"""A load generator light enough to hold 15,000 sockets and still time single moves.

A client's behaviour is a script: a generator that yields what it waits for, and is sent the match.
"""

import heapq
import itertools
import re
import select
import socket
import ssl
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from gamehub.net.connection import FIRST_BYTE_SECONDS

MARK = b"~#~"
"""Every chat line holds one, so deliveries can be counted without parsing."""
KEPT_BYTES = 512
PATIENCE_SECONDS = 60

Wait = tuple["Link", re.Pattern[bytes]] | float
"""Bytes on a link, or a time on the `time.perf_counter` clock."""
Script = Generator[Wait, Any, Any]

_compile = lru_cache(maxsize=None)(re.compile)

# The servers are the benchmark's own, on loopback, with certificates that they have just made.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_TLS.check_hostname, _TLS.verify_mode = False, ssl.CERT_NONE


def _connect(port: int) -> socket.socket:
    plain = socket.socket()
    plain.connect(("127.0.0.1", port))
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return plain


def _connect_with_hello(port: int) -> ssl.SSLSocket:
    """If the generator stalls before its hello, a door may greet it in plain text. It redials."""
    while True:
        deadline = time.perf_counter() + FIRST_BYTE_SECONDS
        plain = _connect(port)
        plain.setblocking(False)
        secure = _TLS.wrap_socket(plain, do_handshake_on_connect=False)
        with suppress(ssl.SSLError):
            secure.do_handshake()
        if time.perf_counter() < deadline:
            return secure
        secure.close()


class Link:
    def __init__(
        self, loop: "Loop", port: int, ping: bytes = b"", pong: bytes = b"", tls: bool = False
    ) -> None:
        self.loop = loop
        self.socket = _connect_with_hello(port) if tls else _connect(port)
        self._held: list[bytes] | None = [] if tls and not self.socket.version() else None
        """What is to be sent once the handshake is done."""
        self.ping, self.pong = ping, pong
        self.may_close = False
        self.unread = self._tail = b""
        self.waiter: tuple[re.Pattern[bytes], Script] | None = None
        self.poller = loop.background
        self.poller.register(self.socket, select.EPOLLIN)
        loop.links[self.socket.fileno()] = self

    def send(self, data: bytes) -> None:
        if self._held is None:
            self.socket.sendall(data)
        else:
            self._held.append(data)

    def expect(self, pattern: bytes) -> Wait:
        return self, _compile(pattern, re.DOTALL)

    def read_first(self) -> None:
        """A timed link must not wait while the generator reads a shout on all the others."""
        self.poller.unregister(self.socket)
        self.poller = self.loop.foreground
        self.poller.register(self.socket, select.EPOLLIN)

    def close(self) -> None:
        if self.loop.links.pop(self.socket.fileno(), None) is not None:
            self.poller.unregister(self.socket)  # Closing is not enough if a child has a copy.
            self.socket.close()

    def receive(self) -> None:
        if self._held is not None:
            self._shake_hands()
            return
        try:
            data = self.socket.recv(1 << 16)
        except ssl.SSLWantReadError:  # A session ticket, or part of a record.
            return
        if not data:
            if self.may_close:
                self.close()
                return
            raise ConnectionError(f"the server hung up after {self.unread[-300:]!r}")
        self.loop.marks += (self._tail + data).count(MARK)
        self._tail = data[1 - len(MARK) :]
        if self.ping and self.ping in data:
            self.send(self.pong)
        if self.waiter is None:
            self.unread = (self.unread + data)[-KEPT_BYTES:]
        else:
            self.unread += data
            if found := self.take(self.waiter[0]):
                script, self.waiter = self.waiter[1], None
                self.loop.step(script, found)

    def take(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        found = pattern.search(self.unread)
        self.unread = self.unread[found.end() :] if found else self.unread[-KEPT_BYTES:]
        return found

    def _shake_hands(self) -> None:
        try:
            self.socket.do_handshake()
        except ssl.SSLWantReadError:
            return
        held, self._held = self._held, None
        for data in held:
            self.send(data)


class Loop:
    def __init__(self) -> None:
        self.foreground, self.background = select.epoll(), select.epoll()
        self.foreground.register(self.background, select.EPOLLIN)
        self.links: dict[int, Link] = {}
        self.marks = 0
        self._scripts: set[Script] = set()
        self._sleepers: list[tuple[float, int, Script]] = []
        self._order = itertools.count()

    def start(self, script: Script) -> None:
        self._scripts.add(script)
        self.step(script, None)

    def run(self, *scripts: Script) -> None:
        """All at once."""
        for script in scripts:
            self.start(script)
        waiting = list(scripts)

        def all_done() -> bool:
            while waiting and waiting[-1] not in self._scripts:
                waiting.pop()
            return not waiting

        self.until(all_done)

    def run_in_turn(self, scripts: Iterable[Script]) -> None:
        for script in scripts:
            self.start(script)
            self.until(lambda script=script: script not in self._scripts)

    def until(self, done: Callable[[], object], patience: float = PATIENCE_SECONDS) -> None:
        deadline = time.perf_counter() + patience
        while not done():
            if time.perf_counter() > deadline:
                stuck = [(k.waiter[0], k.unread) for k in self.links.values() if k.waiter]
                raise TimeoutError(f"no answer; waiting for {stuck[:2]}")
            self._tick()

    def idle(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > end, 2 * seconds + PATIENCE_SECONDS)

    def close(self) -> None:
        for link in list(self.links.values()):
            link.close()
        self.foreground.close()
        self.background.close()

    def step(self, script: Script, value: object) -> None:
        try:
            while not isinstance(wait := script.send(value), float):
                link, pattern = wait
                if (value := link.take(pattern)) is None:
                    link.waiter = pattern, script
                    return
            heapq.heappush(self._sleepers, (wait, next(self._order), script))
        except StopIteration:
            self._scripts.remove(script)

    def _tick(self) -> None:
        now = time.perf_counter()
        while self._sleepers and self._sleepers[0][0] <= now:
            self.step(heapq.heappop(self._sleepers)[2], None)
        timeout = min(0.05, max(0.0, self._sleepers[0][0] - now)) if self._sleepers else 0.05
        for descriptor, _ in self.foreground.poll(timeout):
            if descriptor == self.background.fileno():
                for other, _ in self.background.poll(0, 32):
                    if other in self.links:
                        self.links[other].receive()
            elif descriptor in self.links:
                self.links[descriptor].receive()
