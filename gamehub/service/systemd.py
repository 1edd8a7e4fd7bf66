"""Telling systemd how the hub is. Without systemd, it does nothing."""

import os
import socket
import sys
import syslog
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TextIO

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

from gamehub.service.errors import StartupError


def is_journal(stream: TextIO) -> bool:
    """The variable is inherited by processes whose output goes elsewhere: see systemd.exec(5)."""
    if not (journal := os.environ.get("JOURNAL_STREAM")):
        return False
    status = os.fstat(stream.fileno())
    return journal == f"{status.st_dev}:{status.st_ino}"


@contextmanager
def reporting_failure() -> Iterator[None]:
    """The unit restarts a hub that could not start, unless its status is `EX_CONFIG`."""
    try:
        yield
    except StartupError as error:
        if not os.environ.get("NOTIFY_SOCKET"):
            raise
        priority = f"<{syslog.LOG_ERR}>" if is_journal(sys.stderr) else ""
        print(f"{priority}{error}", file=sys.stderr)
        raise SystemExit(os.EX_CONFIG if error.permanent else 1) from None


class Systemd:
    """Speaks sd_notify(3)."""

    def __init__(self, clock: IReactorTime, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self._socket: socket.socket | None = None
        self._watchdog = LoopingCall(self._send, "WATCHDOG=1")
        self._watchdog.clock = clock

    def ready(self) -> None:
        """The reactor feeds the watchdog from now on, so a stuck hub is restarted."""
        if not self._environment.get("NOTIFY_SOCKET"):
            return
        # Kept open, so that the watchdog is fed even when no descriptor is left.
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._send("READY=1")
        ours = str(os.getpid())
        microseconds = int(self._environment.get("WATCHDOG_USEC", 0))
        if microseconds and self._environment.get("WATCHDOG_PID", ours) == ours:
            self._watchdog.start(microseconds / 1e6 / 3)

    def stopping(self) -> None:
        if self._watchdog.running:
            self._watchdog.stop()
        if self._socket is not None:
            self._send("STOPPING=1")
            self._socket.close()

    def _send(self, state: str) -> None:
        assert self._socket is not None
        address = self._environment["NOTIFY_SOCKET"]
        if address.startswith("@"):
            address = f"\0{address[1:]}"
        with suppress(OSError):  # The players do not need systemd to be listening.
            self._socket.sendto(state.encode(), address)
