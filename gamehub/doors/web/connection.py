"""One connection from a browser, which speaks HTTP and may go on to become a WebSocket."""

from twisted.internet.defer import Deferred
from wsproto.frame_protocol import Frame, Opcode

from gamehub.doors.web import messages
from gamehub.doors.web.desk import Desk
from gamehub.doors.web.http import messages as http
from gamehub.doors.web.http.codec import HttpCodec
from gamehub.doors.web.http.routing import Router
from gamehub.doors.web.requests import Hello, Request, decode
from gamehub.doors.web.visit import TRAITS, Visit
from gamehub.doors.web.websocket import CLOSE, PING, WebSocketReader, encode, encode_pong
from gamehub.lobby.errors import Cause, Refused
from gamehub.net.connection import Connection
from gamehub.net.network import Drop, Network

FIRST_REQUEST_SECONDS = 10
# A page is fetched over six connections, all of which count against its address until they close.
KEEP_ALIVE_SECONDS = 3
PING_SECONDS = 60

_DONE = encode(messages.Done())
_SILENT = Refused(Cause.NOT_ALLOWED, "Your browser stopped answering.")


class WebConnection(Connection[http.Request | str | Frame]):
    def __init__(self, network: Network, router: Router, desk: Desk) -> None:
        super().__init__(network, TRAITS.door, HttpCodec())
        self._router = router
        self._desk = desk
        self._visit: Visit | None = None
        self._silent = False

    def opened(self) -> None:
        self.set_deadline(FIRST_REQUEST_SECONDS, self._time_out)

    def closed(self) -> None:
        if self._visit is not None:
            self._visit.lost(self)
            self._visit = None

    def handle(self, message: http.Request | str | Frame) -> None:
        self._silent = False
        if isinstance(message, str):
            self._serve(decode(message))
        elif isinstance(message, http.Request):
            self._serve_http(message)
        elif message.opcode is Opcode.PING:
            self.wire.send(encode_pong(message))
        elif message.opcode is Opcode.CLOSE:
            self.wire.send(CLOSE)
            self.close()

    def refuse(self, refusal: Refused) -> None:
        if isinstance(self.reader, HttpCodec):
            self.expel(refusal, Drop.BAD_INPUT)
        else:
            self.wire.send(encode(messages.Refusal(refusal.cause.name.lower(), refusal.message)))

    def farewell(self, refusal: Refused) -> None:
        if isinstance(self.reader, HttpCodec):
            response = http.Response.from_refusal(refusal, {"Connection": "close"})
            self.wire.send(self.reader.encode(response, self.network.clock.seconds()))
        else:
            come_back = refusal is _SILENT or self._desk.lobby.sessions.stopping
            self.wire.send(encode(messages.Bye(refusal.message, come_back)) + CLOSE)

    def login_due(self) -> None:
        if self._has_logged_in():
            self._ping()
        else:
            super().login_due()

    def _has_logged_in(self) -> bool:
        """On a hub without guests, a hello with no name leaves that to a command."""
        return self._visit is not None and self._visit.begun and self._visit.player.admitted

    def _serve_http(self, request: http.Request) -> None:
        response = self._router.dispatch(request, self.origin)
        if isinstance(response, Deferred):
            self.clear_deadline()
            self.wait_for(response.addCallback(self._respond))
        else:
            self._respond(response)

    def _respond(self, response: http.Response) -> None:
        codec = self.reader
        assert isinstance(codec, HttpCodec)
        self.wire.send(codec.encode(response, self.network.clock.seconds()))
        if codec.upgraded:
            self._upgrade(codec.trailing_data)
        elif codec.must_close:
            self.close()
        else:
            self.set_deadline(KEEP_ALIVE_SECONDS, self.close)

    def _upgrade(self, early: bytes) -> None:
        self.reader = WebSocketReader(self.network.limits.message_bytes)
        self.reader.feed(early)
        self.wire.send(encode(self._desk.greeting()))
        self.expect_login()

    def _serve(self, request: Request) -> None:
        if self._visit is not None and self._visit.begun:
            result = self._desk.serve(self._visit, request)
        elif isinstance(request, Hello):
            result = self._greet(request)
        else:
            raise Refused(Cause.NOT_LOGGED_IN, "Start with hello.")
        if isinstance(result, Deferred):
            self.wait_for(result.addCallback(self._answer))
        else:
            self._answer(result)

    def _answer(self, result: object) -> None:
        self.wire.send(_DONE if result is None else encode(messages.Done(result)))

    def _greet(self, hello: Hello) -> object:
        self._visit = visit = self._desk.visit_for(self, hello)
        work = None if visit.begun else self._desk.begin(visit, hello)
        if work is not None:
            return work.addCallback(lambda _: self._listen())
        self._listen()
        return None

    def _listen(self) -> None:
        if self._has_logged_in():
            self.set_deadline(PING_SECONDS, self._ping)

    def _ping(self) -> None:
        """A browser answers by itself, however long its player thinks."""
        if self._silent:
            self.expel(_SILENT, Drop.TIMED_OUT)
        else:
            self._silent = True
            self.wire.send(PING)
            self._listen()

    def _time_out(self) -> None:
        self.network.drops[Drop.TIMED_OUT] += 1
        self.close()
