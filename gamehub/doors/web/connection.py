"""One connection from a browser, which speaks HTTP and may go on to become a WebSocket."""

from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall
from websockets.frames import Frame, Opcode

from gamehub.doors.web.handler import RequestHandler
from gamehub.doors.web.hello import open_session
from gamehub.doors.web.http import messages as http
from gamehub.doors.web.http.codec import HttpCodec
from gamehub.doors.web.http.forwarding import Forwarding
from gamehub.doors.web.http.routing import Router
from gamehub.doors.web.protocol import messages
from gamehub.doors.web.protocol.frames import CLOSE, PING, WebSocketReader, encode, encode_pong
from gamehub.doors.web.protocol.requests import Hello, Link, Preview, Request, decode
from gamehub.doors.web.receipts import Receipts
from gamehub.doors.web.session import CAPABILITIES, WebSession
from gamehub.lobby import Cause, Origin, Refused, Session
from gamehub.net.connection import Connection
from gamehub.net.internals import is_encrypted
from gamehub.net.network import Drop, Network

FIRST_REQUEST_SECONDS = 10
# A page is fetched over six connections, all of which count against its address until they close.
KEEP_ALIVE_SECONDS = 3
PING_SECONDS = 60
DRAIN_POLL_SECONDS = 0.1
STALL_SECONDS = 10
WORKING_SECONDS = 1

_DONE = messages.Done()
_DONE_FRAME = encode(_DONE)
_WORKING_FRAME = encode(messages.Working())
_COME_BACK_AFTER = (Cause.STOPPING, Cause.TIMED_OUT)


class WebConnection(Connection[http.Request | str | Frame]):
    _peer: Origin

    def __init__(
        self, network: Network, forwarding: Forwarding, router: Router, handler: RequestHandler
    ) -> None:
        super().__init__(network, CAPABILITIES.door, HttpCodec())
        self._forwarding = forwarding
        self._router = router
        self._handler = handler
        self._client: WebSession | None = None
        self._receipts: Receipts | None = None
        self._silent = False
        self._pinged_at: float | None = None

    def identify(self, peer: Origin) -> Origin:
        self._peer = peer
        return self._forwarding.before_request(peer)

    def opened(self) -> None:
        self.set_deadline(FIRST_REQUEST_SECONDS, self._time_out)

    def closed(self) -> None:
        if self._client is not None:
            if self._receipts is not None:
                self._receipts.detach(self._client.session)
                self._receipts = None
            self._client.lost()
            self._client = None

    def handle(self, message: http.Request | str | Frame) -> None:
        self._silent = False
        if isinstance(message, str):
            self._serve(decode(message))
        elif isinstance(message, http.Request):
            self._serve_http(message)
        elif message.opcode is Opcode.PING:
            self.wire.send(encode_pong(message))
        elif message.opcode is Opcode.PONG and self._pinged_at is not None:
            self.note_pong(self._pinged_at)
            self._pinged_at = None
        elif message.opcode is Opcode.CLOSE:
            self.wire.send(CLOSE)
            self.close()

    def refuse(self, refusal: Refused) -> None:
        if isinstance(self.reader, HttpCodec):
            self.expel(refusal, Drop.BAD_INPUT)
        else:
            answer = messages.Refusal(refusal.cause, refusal.message)
            if self._receipts is not None:
                self._receipts.add(answer)
            self.send_after_events(encode(answer))

    def farewell(self, refusal: Refused) -> None:
        if isinstance(self.reader, HttpCodec):
            response = http.Response.from_refusal(refusal, {"Connection": "close"})
            self.wire.send(self.reader.encode(response, self.network.clock.seconds()))
        else:
            bye = messages.Bye(refusal.cause, refusal.message, refusal.cause in _COME_BACK_AFTER)
            self.wire.send(encode(bye) + CLOSE)

    def ping(self) -> None:
        self._pinged_at = self.network.clock.seconds()
        self.wire.send(PING)

    def _serve_http(self, request: http.Request) -> None:
        origin = self._forwarding.origin(request, self._peer, is_encrypted(self.transport))
        if self._forwarding.trusts(self._peer):
            self._admit_forwarded(request, origin)
        else:
            self.origin = origin
            self._check_ban()
        if self.closing:
            return
        response = self._router.dispatch(request, self.origin)
        if isinstance(response, Deferred):
            self.clear_deadline()
            self.wait_for(response.addCallback(self._respond))
        else:
            self._respond(response)

    def _check_ban(self) -> None:
        """It may be newer than the connection, which a browser keeps for its next request."""
        try:
            self._handler.web.lobby.sanctions.check_not_banned(self._peer)
        except Refused as refusal:
            self.expel(refusal, Drop.BANNED)

    def _admit_forwarded(self, request: http.Request, origin: Origin) -> None:
        """A proxy may send many players' requests over one connection, or open one for each file.

        So only a WebSocket counts as a new connection of the player's.
        """
        self.readmit(origin)
        if not self.closing and request.header("Upgrade").lower() != "websocket":
            self.network.refund(origin)

    def _respond(self, response: http.Response) -> None:
        codec = self.reader
        assert isinstance(codec, HttpCodec)
        self.wire.send(codec.encode(response, self.network.clock.seconds()))
        if codec.upgraded:
            self._upgrade(codec.trailing_data)
        elif not codec.must_close:
            self.set_deadline(KEEP_ALIVE_SECONDS, self._close_when_sent)
        else:
            self.network.commit.at_end_of_tick(self._close_when_sent)

    def _close_when_sent(self) -> None:
        """Closing gives a slow link only a moment to take the rest of a download."""
        backlog = self.wire.backlog
        if backlog is not None and backlog.behind and backlog.stalled_seconds < STALL_SECONDS:
            self.set_deadline(DRAIN_POLL_SECONDS, self._close_when_sent)
        else:
            self.close()

    def _upgrade(self, early: bytes) -> None:
        self.reader = WebSocketReader(self.network.limits.message_bytes)
        self.reader.feed(early)
        proxied = self._forwarding.trusts(self._peer)
        self.wire.send(encode(self._handler.greeting(self.origin.needs_tls, proxied)))
        self.clear_deadline()
        self.expect_login()

    def _serve(self, request: Request) -> None:
        if self._client is not None:
            result = self._handler.serve(self._client, request)
        elif isinstance(request, Hello):
            self._greet(request)
            return
        elif isinstance(request, Link):
            result = self._handler.describe_link(request)
        elif isinstance(request, Preview):
            result = self._handler.tournaments.preview(request.number)
        else:
            raise Refused(Cause.NOT_LOGGED_IN, "Start with hello.")
        if isinstance(result, Deferred):
            self._work_on(result.addCallback(self._answer))
        else:
            self._answer(result)

    def _work_on(self, work: Deferred[Any]) -> None:
        """No `Ping` is read meanwhile, so the page is told that the link is still good."""
        reminder = LoopingCall(self.wire.send, _WORKING_FRAME)
        reminder.clock = self.network.clock
        reminder.start(WORKING_SECONDS, now=False)

        def stop(outcome: object) -> object:
            reminder.stop()
            return outcome

        self.wait_for(work.addBoth(stop))

    def _answer(self, result: object) -> None:
        if self._receipts is not None:
            self._receipts.add(_DONE if result is None else None)
        self.send_after_events(_DONE_FRAME if result is None else encode(messages.Done(result)))

    def _greet(self, hello: Hello) -> None:
        resume = hello.resume
        claimed = None if resume is None else self._handler.receipts.claim(resume)
        client = WebSession(self._handler.web, self, hello.devices)
        visit = hello.visit if claimed is None else claimed.next_visit.get(hello.visit, hello.visit)
        session = open_session(self._handler.web.lobby, client, hello, visit)
        if isinstance(session, Deferred):
            self._work_on(session.addCallback(self._begin, client, hello, claimed))
        else:
            self._begin(session, client, hello, claimed)

    def _begin(
        self, session: Session, client: WebSession, hello: Hello, claimed: Receipts | None
    ) -> None:
        client.session, self._client = session, client
        self._listen()
        if hello.resume is None:
            self._answer(None)
        else:
            registry = self._handler.receipts
            receipts, resumed = registry.attach(session, hello.resume, claimed, self._retire)
            if hello.visit is not None:
                receipts.next_visit = {hello.visit: session.key}
            self._answer(resumed)
            self._receipts = receipts

    def _retire(self) -> None:
        """Its tab has a new connection, which must see the effect of all that this one asked."""
        self.close()
        self.network.commit.flush()
        self.closed()
        self.network.commit.flush()

    def _listen(self) -> None:
        self.set_deadline(PING_SECONDS, self._keep_alive)

    def _keep_alive(self) -> None:
        """A browser answers by itself, however long its player thinks."""
        if self._silent:
            self.expel(Refused(Cause.TIMED_OUT, "Your browser stopped answering."), Drop.TIMED_OUT)
        else:
            self._silent = True
            self.ping()
            self._listen()

    def _time_out(self) -> None:
        self.network.drops[Drop.TIMED_OUT] += 1
        self.close()
