"""The bridge's own terminal: lines out, and lines in, some of them unseen."""

import os
import sys
import termios
from collections.abc import Iterator
from contextlib import contextmanager

from twisted.internet.defer import DeferredQueue
from twisted.internet.interfaces import IHalfCloseableProtocol, ITransport
from twisted.internet.protocol import Protocol
from zope.interface import implementer

from gamehub.client.address import ClientError
from gamehub.lobby import one_line

STDIN, STDOUT = 0, 1
LOCAL_MODES = 3


@contextmanager
def terminal_restored() -> Iterator[None]:
    """The shell shares these descriptors, and expects them back blocking and echoing."""
    try:
        yield
    finally:
        _echo(on=True)
        for descriptor in (STDIN, STDOUT):
            os.set_blocking(descriptor, True)


def _echo(on: bool) -> None:
    if os.isatty(STDIN):
        modes = termios.tcgetattr(STDIN)
        if bool(modes[LOCAL_MODES] & termios.ECHO) != on:
            modes[LOCAL_MODES] ^= termios.ECHO
            termios.tcsetattr(STDIN, termios.TCSANOW, modes)


@implementer(IHalfCloseableProtocol)
class Console(Protocol):
    """The end of input is not the end of the bridge: the board needs no typing."""

    transport: ITransport

    def __init__(self) -> None:
        self._pending = b""
        self._lines: DeferredQueue[str | None] = DeferredQueue()
        self._passwords: DeferredQueue[str | None] = DeferredQueue()
        self._at_end = False

    def show(self, text: str) -> None:
        self._write(f"{one_line(text)}\n")

    async def read_line(self) -> str | None:
        """None at the end of input."""
        return await self._lines.get()

    async def ask_password(self, prompt: str) -> str:
        _echo(on=False)
        self._write(prompt)
        if self._lines.pending:  # Piped in ahead of the prompt.
            password = await self._lines.get()
        else:
            password = None if self._at_end else await self._passwords.get()
        _echo(on=True)
        self._write("\n")
        if password is None:
            raise ClientError("There is no input to read a password from.")
        return one_line(password)

    def dataReceived(self, data: bytes) -> None:
        *lines, self._pending = (self._pending + data).split(b"\n")
        for line in lines:
            self._deliver(line.decode(sys.stdin.encoding, "replace"))

    def readConnectionLost(self) -> None:
        self._at_end = True
        self._deliver(None)

    def writeConnectionLost(self) -> None:
        """Nobody reads the chat any more, but the game goes on."""

    def _deliver(self, line: str | None) -> None:
        """A prompt comes first, so that a password is never taken for chat."""
        (self._passwords if self._passwords.waiting else self._lines).put(line)

    def _write(self, text: str) -> None:
        self.transport.write(text.encode(sys.stdout.encoding, "replace"))
