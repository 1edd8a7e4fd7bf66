"""GGZ clients for both protocols. They keep lists as the real ones do, and fail where those break.

ada = Ggz10Client.enter(hub, "ada")        # logged in, and in the Lobby
number = ada.launch("Chess")               # enters the room; answers that there is no clock
bob.join(number, "Chess")
ada.game.await_start(); ada.game.move("e2e4"); assert bob.game.await_move() == "e2e4"
"""

from xml.etree.ElementTree import XMLPullParser
from xml.sax.saxutils import escape, quoteattr

from tests.support.client import Person
from tests.support.ggz_games import PROGRAMS, BareTicTacToe, Chess
from tests.support.ggz_lists import Lists


class GgzClient(Person):
    """`inbox` holds the hub's messages as ElementTree elements, and `raw` all of its bytes."""

    answers_pings = True
    programs = PROGRAMS

    def __init__(self, hub, host="127.0.0.1"):
        super().__init__(hub.connect(self.door, host))
        self.hub, self.host = hub, host
        self.name = None
        self.raw = b""
        self.lists = Lists()
        self.game = self.channel = None
        self.at_table = False
        self._entering = None
        self._parser = XMLPullParser(["start", "end"])
        self._depth = 0
        self.server = self.element("SERVER")
        self.send(f"<?xml version='1.0' encoding='{self.encoding}'?>\n<SESSION>\n")

    @classmethod
    def enter(cls, hub, name, password=None, host="127.0.0.1", room="Lobby"):
        client = cls(hub, host)
        assert client.log_in(name, password).get("CODE") == cls.OK
        client.list("room")
        client.list("game")
        client.go(room)
        return client

    def send(self, xml):
        self.link.send(xml.encode(self.encoding, "xmlcharrefreplace"))

    def element(self, tag, **attributes):
        wanted = {name: str(value) for name, value in attributes.items()}.items()
        return self.expect(lambda e: e.tag == tag and wanted <= e.attrib.items())

    def ask(self, xml, action):
        """Returns the code of the result."""
        self.send(xml)
        return self.element("RESULT", ACTION=action).get("CODE")

    def log_in(self, name, password=None, kind=None):
        self.name = self.lists.own_name = name
        kind = kind or ("normal" if password else "guest")
        secret = f"<PASSWORD>{escape(password)}</PASSWORD>\n" if password else ""
        self.send(f"<LOGIN TYPE='{kind}'>\n<NAME>{escape(name)}</NAME>\n{secret}</LOGIN>\n")
        return self.element("RESULT", ACTION="login")

    def log_out(self):
        self.send("</SESSION>\n")
        self.expect_closed()

    def drop(self):
        super().drop()
        if self.channel is not None:
            self.channel.close()

    def list(self, kind):
        self.send(f"<LIST TYPE='{kind}' FULL='true'/>\n")
        return self.element("RESULT", ACTION="list", CODE=self.OK).find("LIST")

    def go(self, room, lists=("table", "player")):
        self._entering = self.lists.rooms[room].get("ID")
        assert self.ask(f"<ENTER ROOM='{self._entering}'/>\n", "enter") == self.OK
        for kind in lists:
            self.list(kind)

    def players(self):
        self.pump()
        return set(self.lists.players)

    def tables(self):
        self.pump()
        return self.lists.tables

    def chat(self, kind, text="", to=None):
        """Does not wait for the result."""
        target = f" TO={quoteattr(to)}" if to else ""
        self.send(f"<CHAT TYPE='{kind}'{target}>{escape(text)}</CHAT>\n")

    def say(self, text):
        self.chat(self.table_chat if self.at_table else "normal", text)

    def shout(self, text):
        self.chat("announce", text)

    def command(self, line):
        self.chat("private", line.removeprefix("/"), to="hub")

    def launch(self, room, seats=("open", "open"), seconds=0, description=""):
        """A seat is a type, or a type and a name. At Chess, `seconds=None` chooses no clock yet."""
        assert self.try_launch(room, seats, description) == self.OK
        self.until(lambda: self.at_table)
        self._confirm_seat()
        if isinstance(self.game, Chess) and seconds is not None:
            self.game.choose_clock(seconds)
        return self.lists.own_table()

    def try_launch(self, room, seats=("open", "open"), description=""):
        self._start_program(room)
        xml = f"<LAUNCH>\n<TABLE GAME='{self.lists.rooms[room].get('GAME')}' SEATS='{len(seats)}'>"
        xml += f"<DESC>{escape(description)}</DESC>"
        for number, seat in enumerate(seats):
            kind, _, name = seat.partition(" ")
            xml += f"<SEAT NUM='{number}' TYPE='{kind}'>{name}</SEAT>\n"
        return self.ask(xml + "</TABLE>\n</LAUNCH>\n", "launch")

    def join(self, table, room, spectator=False):
        assert self.try_join(table, room, spectator) == self.OK
        self.until(lambda: self.at_table)

    def try_join(self, table, room, spectator=False):
        self._start_program(room)
        return self.ask(f"<JOIN TABLE='{table}' SPECTATOR='{str(spectator).lower()}'/>\n", "join")

    def leave(self, force=False):
        return self.ask(f"<LEAVE FORCE='{str(force).lower()}'/>\n", "leave")

    def parse(self, data):
        self.raw += data
        self._parser.feed(data)
        if hasattr(self._parser, "flush"):
            self._parser.flush()
        for event, element in self._parser.read_events():
            self._depth += 1 if event == "start" else -1
            if event == "end" and self._depth == 1:
                self._read(element)
                if element.tag != "DATA":
                    yield element

    def _read(self, element):
        action, ok = element.get("ACTION"), element.get("CODE") == self.OK
        if element.tag == "PING" and self.answers_pings and not self.link.closed:
            self.send("<PONG/>\n")
        elif element.tag == "RESULT" and action == "enter" and ok:
            assert self._entering is not None, "an unrequested enter crashes real clients"
            self.lists.enter(self._entering)
            self._entering = None
        elif element.tag == "CHAT":
            assert self.lists.room is not None, "chat in no room crashes real clients"
            assert element.get("TYPE") != "table" or self.at_table, "so does stray table chat"
            self._hear(element)
        self._after_refusal = element.tag == "RESULT" and not ok
        self.lists.read(element)

    def _hear(self, chat):
        if chat.get("FROM") != "[Server]":
            self.heard.append((chat.get("FROM"), chat.text or ""))
        elif chat.get("TYPE") == "announce":
            self.heard.append(("hub", chat.text))
        else:
            (self.errors if self._after_refusal else self.infos).append(chat.text)

    def _start_program(self, room):
        if self.lists.room != self.lists.rooms[room].get("ID"):
            self.go(room)
        if not self.at_table:
            self.game = self.programs[self.lists.engine_of(room)](self._open_game_link())

    def _confirm_seat(self):
        pass


class Tunnel:
    """A game program's link, through the DATA elements of a protocol 6 client."""

    def __init__(self, client):
        self.client = client
        self.unread = b""
        self.wait, self.meanwhile = client.link.wait, client.link.meanwhile

    def send(self, data):
        numbers = "".join(f"{byte - 256 * (byte > 127)} " for byte in data)
        self.client.send(f"<DATA SIZE='{len(data)}'><![CDATA[{numbers}]]></DATA>")

    def receive(self):
        self.client.pump()
        data, self.unread = self.unread, b""
        return data


class Ggz6Client(GgzClient):
    door, encoding, OK, table_chat = "ggz6", "ISO-8859-1", "0", "normal"
    programs = PROGRAMS | {"TicTacToe": BareTicTacToe}

    def _open_game_link(self):
        return Tunnel(self)

    def _confirm_seat(self):
        self.element("RESULT", ACTION="join", CODE=self.OK)

    def _read(self, element):
        if element.tag == "DATA":
            assert self.at_table
            *numbers, last = element.text.split(" ")
            assert (len(numbers), last) == (int(element.get("SIZE")), "")
            assert len(numbers) <= 4096
            self.game.link.unread += b"".join(int(n).to_bytes(signed=True) for n in numbers)
        elif element.tag == "RESULT" and int(element.get("CODE")) == 0:
            self.at_table = {"join": True, "leave": False}.get(element.get("ACTION"), self.at_table)
        super()._read(element)


class Ggz10Client(GgzClient):
    door, encoding, OK, table_chat = "ggz10", "UTF-8", "ok", "table"

    def open_channel(self, name=None, host=None, ending="\n"):
        """Returns the link once the hub has ended its XML or hung up."""
        link = self.hub.connect(self.door, host or self.host)
        waits = link.wait()

        def read_to(end):
            data = b""
            while not (data := data + link.receive()).endswith(end) and not link.closed:
                assert next(waits, "gave up") is None or link.closed, data

        read_to(b"</SERVER>\n")
        claim = f"<SESSION>\n<CHANNEL ID='{name or self.name}' />\n</SESSION>{ending}"
        link.send(f"<?xml version='1.0' encoding='UTF-8'?>\n{claim}".encode())
        read_to(b"</SESSION>\n")
        return link

    def _open_game_link(self):
        self.channel = self.open_channel()
        return self.channel

    def _read(self, element):
        if element.tag in ("JOIN", "LEAVE"):
            assert self.lists.room is not None
            self.at_table = element.tag == "JOIN"
        elif element.tag in ("INFO", "RANKINGS"):
            assert self.at_table, "this crashes a client that runs no game"
        super()._read(element)


def ggz_table(host, guest, room="Chess", **launch):
    """Two GGZ clients sit at a new table. Returns their game programs."""
    guest.join(host.launch(room, **launch), room)
    return host.game, guest.game


def play_chess(white, black, moves, first=0):
    """For any boards that have `move` and `await_move`."""
    for ply, move in enumerate(moves, first):
        mover, other = (black, white) if ply % 2 else (white, black)
        mover.move(move)
        assert other.await_move() == move


def pass_time(hub, seconds, *clients):
    """Advance a memory hub's clock while these clients answer its pings."""
    for _ in range(int(seconds // 10)):
        hub.advance(10)
        for client in clients:
            client.pump()
    hub.advance(seconds % 10)
