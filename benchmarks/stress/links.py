"""Ways to a hub that another process has started."""

import socket
import time
from dataclasses import dataclass
from pathlib import Path

from tests.support.process import SocketLink

SLOW_BYTES_PER_SECOND = 2_000_000 // 8
SLOW_BUFFER_BYTES = 16 * 1024
PACKET_BYTES = 1400


@dataclass
class RemoteHub:
    """Enough of a `ProcessHub` for the test clients."""

    ports: dict[str, int]
    folder: Path

    def connect(self, door: str, host: str = "127.0.0.1") -> SocketLink:
        return SocketLink(self.ports[door], host)


class SlowLink(SocketLink):
    """Reads at 2 Mbit/s. Its receive buffer stands for the queue at a slow link's router."""

    def __init__(self, port: int) -> None:
        self.meanwhile, self.closed = [], False
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SLOW_BUFFER_BYTES)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, PACKET_BYTES)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.connect(("127.0.0.1", port))
        self._free_at = 0.0

    def receive(self) -> bytes:
        now = time.monotonic()
        self._free_at = max(self._free_at, now - SLOW_BUFFER_BYTES / SLOW_BYTES_PER_SECOND)
        if (allowed := int((now - self._free_at) * SLOW_BYTES_PER_SECOND)) < PACKET_BYTES:
            time.sleep(0.001)
            return b""
        try:
            data = self.socket.recv(allowed, socket.MSG_DONTWAIT)
        except BlockingIOError:
            return b""
        self._free_at += len(data) / SLOW_BYTES_PER_SECOND
        self.closed = not data
        return data
