"""One relay connection, which turns out to be silent or named."""

from twisted.internet.protocol import connectionDone
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamehub.doors.interface import DoorContext
from gamehub.doors.relay.bare import Message, OldChessTui, RelayReader
from gamehub.doors.relay.lines import Line, encode
from gamehub.doors.relay.named import NamedClient
from gamehub.doors.relay.silent import SilentClient
from gamehub.lobby import Cause, IAnnouncer, Refused
from gamehub.net.connection import Connection
from gamehub.net.internals import socket_of
from gamehub.net.network import Drop
from gamehub.net.sockets import has_unread

SILENCE_SECONDS = 0.1


class RelayConnection(Connection[Message]):
    _log = Logger()
    reader: RelayReader

    def __init__(
        self, context: DoorContext, door: str, follows_page: bool, announcer: IAnnouncer
    ) -> None:
        reader = RelayReader(self._promotes, context.network.limits.message_bytes)
        super().__init__(context.network, door, reader)
        self._context = context
        self._follows_page = follows_page
        self._announcer = announcer
        self._client: SilentClient | NamedClient | None = None

    @property
    def busy(self) -> bool:
        """Two boards may play on after the lobby has ended their game."""
        return (isinstance(self._client, SilentClient) and self._client.started) or super().busy

    def opened(self) -> None:
        self.set_deadline(SILENCE_SECONDS, self._end_silence)

    def closed(self) -> None:
        if self._client is not None:
            self._client.closed()
            self._client = None

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        del self.reader  # It refers back, even if `opened` and `closed` were never called.

    def handle(self, message: Message) -> None:
        client = self._client
        if not isinstance(message, Line):
            if isinstance(client, SilentClient):
                client.handle(message)
            else:
                self._turn_away()
        elif isinstance(client, NamedClient):
            client.handle(message)
        elif client is None or not client.has_played:
            self._take_lines().handle(message)

    def refuse(self, refusal: Refused) -> None:
        self._explain(refusal, final=False)

    def farewell(self, refusal: Refused) -> None:
        if isinstance(refusal, OldChessTui) and self._client is not None:
            self._log.warn(
                "Closed a chess-tui 1.x, which sends moves as digits; 2.0 or later works"
            )
        self._explain(refusal, final=True)

    def _explain(self, refusal: Refused, final: bool) -> None:
        if isinstance(self._client, NamedClient):
            self._client.send_code("bye" if final else "code", refusal.cause)
        if not isinstance(self._client, SilentClient):
            self.wire.send(encode("error", refusal.message))

    def _promotes(self, squares: str) -> bool | None:
        return isinstance(self._client, SilentClient) and self._client.promotes(squares)

    def _end_silence(self) -> None:
        if not self.reader and (sock := socket_of(self.transport)) and has_unread(sock):
            # It spoke in time, but a busy hub has yet to read it.
            self.set_deadline(SILENCE_SECONDS, self._end_silence)
        elif not self.reader and self._context.lobby.logins.access.guests:
            self._client = SilentClient(
                self._context.lobby, self, self._announcer, self._follows_page
            )
            self._client.sit()
        elif self.reader.may_be_hello():
            self.expect_login()
        else:
            self._turn_away()

    def _turn_away(self) -> None:
        refusal = Refused(Cause.BAD_REQUEST, "Wait for a colour, or start with: hello NAME")
        self.expel(refusal, Drop.BAD_INPUT)

    def _take_lines(self) -> NamedClient:
        if isinstance(self._client, SilentClient):
            self._client.withdraw()
            self.wire.send(b"\n")  # Ends what it was sent as a board.
        self.reader.reads_lines = True
        self.clear_deadline()
        self.expect_login()
        self._client = NamedClient(self._context, self, self._announcer)
        return self._client
