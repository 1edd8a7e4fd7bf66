"""One connection to a hub's relay door."""

from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from gamehub.client.address import Address, ClientError
from gamehub.client.devices import device_tokens
from gamehub.client.retry import FINAL_CAUSES, Dismissed, entry_refused
from gamehub.doors.relay.lines import encode, pop_line
from gamehub.lobby import Cause, Refused
from gamehub.net.internals import abort, socket_of
from gamehub.net.sockets import tune

MAX_LINE_BYTES = 1 << 20

LineHandler = Callable[[str, str, str], None]
"""Takes a line's kind, its text, and the code that came before it, if any."""


class PasswordNeeded(ClientError):
    pass


class HubProtocol(Protocol):
    """Lines are passed on from the hub's welcome."""

    transport: ITransport

    def __init__(self, address: Address, hello: str, on_line: LineHandler) -> None:
        self.welcomed: Deferred[str] = Deferred()
        """Fires with the player's name."""
        self.lost: Deferred[Dismissed | None] = Deferred()
        """Fires with the reason not to connect again, if there is one."""
        self._address = address
        self._hello = hello
        self._on_line = on_line
        self._pending = bytearray()
        self._code = ""
        self._bye = False
        self._dismissed: Dismissed | None = None
        self._passing_on = False

    def send(self, line: str) -> None:
        self.transport.write(encode(line))

    def connectionMade(self) -> None:
        if (sock := socket_of(self.transport)) is not None:
            tune(sock)
        tokens = device_tokens(self._address)
        preamble = encode("codes") + (b"" if tokens is None else encode("device", *tokens))
        # At once, or the hub takes this for a silent client.
        self.transport.write(preamble + encode("board chess-tui") + encode(self._hello))

    def dataReceived(self, data: bytes) -> None:
        self._pending += data
        try:
            while (line := pop_line(self._pending, MAX_LINE_BYTES)) is not None:
                self._handle(*line.split())
        except Refused:
            abort(self.transport)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if not self.welcomed.called:
            self.welcomed.errback(self._address.not_a("relay"))
        self.lost.callback(self._dismissed)

    def _handle(self, kind: str, rest: str) -> None:
        code, bye = self._code, self._bye
        self._code, self._bye = "", kind == "bye"
        if kind in ("code", "bye"):
            self._code = rest
        elif not self.welcomed.called:
            self._handle_greeting(kind, rest, code)
        elif bye and code in FINAL_CAUSES:
            self._dismissed = Dismissed(rest)
        elif self._passing_on:
            self._on_line(kind, rest, code)

    def _handle_greeting(self, kind: str, rest: str, code: str) -> None:
        if kind == "welcome":
            self._passing_on = True
            self._on_line(kind, rest, code)
            self.welcomed.callback(rest)
        elif kind == "error" and code in (Cause.NAME_REGISTERED, Cause.WRONG_PASSWORD):
            self.welcomed.errback(PasswordNeeded(f"The hub says: {rest}"))
        elif kind == "error":
            self.welcomed.errback(entry_refused(rest, code))
