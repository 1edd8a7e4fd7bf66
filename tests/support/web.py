"""A client of the web door that speaks its WebSocket protocol, as the page's scripts do."""

import json
from http.client import HTTPResponse
from io import BytesIO
from types import SimpleNamespace

from wsproto import ConnectionType, WSConnection, events
from wsproto.connection import ConnectionState

from tests.support.client import Client, Person

HEARTBEAT_SECONDS = 30
HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: hub.test\r\nOrigin: http://hub.test\r\nUpgrade: websocket\r\n"
    b"Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    b"Sec-WebSocket-Version: 13\r\n\r\n"
)


def masked_frame(body, opcode=1):
    """A client's frame, of less than 64 KiB. Its mask is zero, so it costs nothing to make."""
    size = bytes([0x80 | len(body)]) if len(body) < 126 else b"\xfe" + len(body).to_bytes(2)
    return bytes([0x80 | opcode]) + size + bytes(4) + body


def request_frame(kind, **fields):
    return masked_frame(json.dumps({"type": kind, **fields}).encode())


class HttpClient(Client):
    """Sends any bytes. For a memory hub, where a response arrives whole."""

    def __init__(self, hub, host="127.0.0.1"):
        super().__init__(hub.connect("web", host))

    def parse(self, data):
        yield data

    def request(self, path, method="GET", **headers):
        fields = {"Host": "hub.test"} | {k.replace("_", "-"): v for k, v in headers.items()}
        lines = [f"{method} {path} HTTP/1.1", *map(": ".join, fields.items()), "", ""]
        self.link.send("\r\n".join(lines).encode("latin-1"))
        return self.response(method)

    def response(self, method="GET"):
        data = BytesIO(self.expect(bool))
        response = HTTPResponse(SimpleNamespace(makefile=lambda _: data), method=method)
        response.begin()
        return response


class WebClient(Person):
    """Messages are dicts. It keeps its proofs, and the latest `table`, `seat`, `choices`, `games`
    and list of `steps`.

    `send` does not wait. `ask` waits for the answer, and so do `open`, `join`, `watch`, `go` and
    `move`.
    """

    def __init__(self, link, **headers):
        super().__init__(link)
        self.device = None
        self.name = self.visit = self.session = self.token = self.table = self.invitation = None
        self.secret = self.room = self.seat = self.last_chat = None
        self.choices, self.steps, self.games = {}, [], []
        self._socket = WSConnection(ConnectionType.CLIENT)
        self._text = ""
        self._asked = 0
        self._answers = []
        extra = [(name.replace("_", "-"), value) for name, value in headers.items()]
        self.send_event(events.Request(host="hub.test", target="/ws", extra_headers=extra))
        self.hub = self.message("hub")
        if hasattr(link, "hub"):
            self._beat(link.hub.clock)

    @classmethod
    def enter(cls, hub, name, password=None, host="127.0.0.1"):
        client = cls(hub.connect("web", host))
        client.ask("hello", name=name, password=password)
        return client

    @classmethod
    def register(cls, hub, name, password="secret"):
        return cls.hello(hub, name=name, password=password, register=True)

    @classmethod
    def hello(cls, hub, host="127.0.0.1", **fields):
        client = cls(hub.connect("web", host))
        client.ask("hello", **fields)
        return client

    @classmethod
    def turned_away(cls, hub, **fields):
        """The cause for which this hello is refused."""
        return cls(hub.connect("web")).refused("hello", **fields)

    def proofs(self):
        """What all the tabs of its browser share."""
        return {"name": self.name, "session": self.session, "secret": self.secret}

    def new_tab(self, hub, host="127.0.0.1"):
        return self.hello(hub, host, **self.proofs())

    def come_back(self, hub, host="127.0.0.1", **fields):
        """As after a reload; or, if this one is still open, as a copy of its tab."""
        return self.hello(hub, host, **self.proofs(), visit=self.visit, **fields)

    def parse(self, data):
        self._socket.receive_data(data)
        for event in self._socket.events():
            assert not isinstance(event, events.RejectConnection), data
            if isinstance(event, events.Ping):
                self.send_event(event.response())
            elif isinstance(event, events.TextMessage):
                self._text += event.data
                if event.message_finished:
                    message, self._text = json.loads(self._text), ""
                    self._note(message)
                    yield message

    def send_event(self, event):
        self.link.send(self._socket.send(event))

    def send(self, kind, **fields):
        self.send_text(json.dumps({"type": kind, **fields}))

    def send_text(self, text):
        self._asked += 1
        self.send_event(events.TextMessage(text))

    def answer(self):
        """To the last request."""
        self.until(lambda: len(self._answers) >= self._asked)
        return self._answers[self._asked - 1]

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        answer = self.answer()
        assert answer["type"] == "done", answer
        return answer.get("result")

    def refused(self, kind, **fields):
        """Send a request that must be refused, and return the cause."""
        self.send(kind, **fields)
        answer = self.answer()
        assert answer["type"] == "refusal", answer
        return answer["cause"]

    def message(self, kind):
        return self.expect(lambda message: message["type"] == kind)

    def unread(self, kind):
        self.pump()
        return [message for message in self.inbox if message["type"] == kind]

    def labels(self):
        self.pump()
        return [step["label"] for step in self.steps]

    def info(self, topic):
        return self.expect(lambda message: message["type"] == "info" and message["topic"] == topic)

    def say(self, text):
        self.send("say", text=text)

    command = say

    def shout(self, text):
        self.send("say", text=text, scope="shout")

    def open(self, game, seats=("me", "open"), **settings):
        """Returns the table's number."""
        self.ask("open", game=game, seats=seats, **settings)
        return self.table["table"]["number"]

    def join(self, table):
        self.ask("say", text=f"/join {table}")

    def watch(self, table):
        self.ask("say", text=f"/watch {table}")

    def go(self, table):
        self.ask("go", table=table)

    def await_turn(self):
        """The legal moves; none if the game has ended."""
        self.until(lambda: self.choices or (self.table and self.table["result"]))
        return list(self.choices)

    def move(self, move):
        self.await_turn()
        self.ask("move", move=move)

    def await_result(self):
        return self.until(lambda: self.table and self.table["result"])

    def _note(self, message):
        match message:
            case {"type": "done"}:
                self._answers.append(message)
            case {"type": "refusal", "text": text}:
                self._answers.append(message)
                self.errors.append(text)
            case {"type": "bye", "text": text}:
                self.errors.append(text)
            case {"type": "info", "text": text}:
                self.infos.append(text)
            case {"type": "chat", "speaker": speaker, "text": text}:
                self.heard.append((speaker, f"/me {text}" if message["action"] else text))
                self.last_chat = message["id"]
            case {"type": "welcome", "name": name, "visit": visit, "session": session}:
                self.name, self.visit, self.session = name, visit, session
                self.secret, self.room = message["secret"], message["room"]
                self.device = message["device"]
            case {"type": "games", "games": games}:
                self.games = games
            case {"type": "token", "token": token}:
                self.token = token
            case {"type": "arrived", "invitation": invitation, "seat": seat}:
                self.invitation, self.seat = invitation, seat
            case {"type": "left"}:
                self.table, self.seat, self.choices, self.steps = None, None, {}, []
            case {"type": "table", "result": result}:
                self.table = message
                self.choices = {} if result else self.choices
            case {"type": "game", "steps": steps}:
                self.steps = list(steps)
            case {"type": "moved", "step": step}:
                self.steps.append(step)
                self.choices = {}
            case {"type": "choices", "moves": moves}:
                self.choices = moves

    def _beat(self, clock):
        """A browser answers pings by itself. On a fake clock, unasked pongs stand in for that."""
        if not self.link.closed and self._socket.state is ConnectionState.OPEN:
            self.heartbeat = clock.callLater(HEARTBEAT_SECONDS, self._beat, clock)
            self.send_event(events.Pong())
