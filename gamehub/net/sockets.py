"""Socket options for a connection that carries short messages and long silences."""

import fcntl
import socket
import struct
import sys
import termios
from array import array
from contextlib import suppress

# What is in the kernel cannot be shed or overtaken, and Linux would let it grow to megabytes.
# This much in flight carries 2.5 Mbit/s over a round trip of 200 ms.
KERNEL_BUFFER_BYTES = 64 * 1024

# A peer that has vanished is found in about two minutes. One that is only thinking answers the
# probes without knowing it. Not every system has every option.
_TCP_OPTIONS = [
    (vars(socket)[name], value)
    for name, value in {
        "TCP_NODELAY": 1,
        "TCP_KEEPIDLE": 60,
        "TCP_KEEPINTVL": 15,
        "TCP_KEEPCNT": 4,
        "TCP_USER_TIMEOUT": 120_000,
        "TCP_NOTSENT_LOWAT": 16 * 1024,
    }.items()
    if name in vars(socket)
]
_MIN_RTT = struct.Struct("148xI")  # tcpi_min_rtt, in struct tcp_info
_NO_SAMPLE = 2**32 - 1


def tune(sock: socket.socket) -> None:
    with suppress(OSError):  # A Unix socket, or a peer that has already gone.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        # Linux doubles these. The second is its usual size, which can now no longer grow.
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES // 2)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, KERNEL_BUFFER_BYTES)
        for option, value in _TCP_OPTIONS:
            sock.setsockopt(socket.IPPROTO_TCP, option, value)


def min_round_trip(sock: socket.socket) -> float:
    """The least that Linux has seen, in seconds. 0 on other systems, and on a Unix socket."""
    if sys.platform == "linux":
        with suppress(OSError, struct.error):
            info = sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _MIN_RTT.size)
            (microseconds,) = _MIN_RTT.unpack(info)
            return 0 if microseconds == _NO_SAMPLE else float(microseconds / 1e6)
    return 0


def unacknowledged_bytes(sock: socket.socket | None) -> int:
    """What the kernel holds for the peer. Zero where the system does not say."""
    count = array("i", [0])
    if sock is not None and sock.fileno() >= 0:
        with suppress(OSError):
            fcntl.ioctl(sock, termios.TIOCOUTQ, count)
    return count[0]


def has_unread(sock: socket.socket) -> bool:
    try:
        return bool(sock.recv(1, socket.MSG_PEEK))
    except OSError:
        return False
