"""The least that a client of each protocol must do."""

import json
import re
import struct

from benchmarks.speed.loop import Link, Loop, Script, Wait
from benchmarks.speed.servers import Server
from gamehub.games.chinese.star import HOLES
from gamehub.games.grid import parse_square
from gamehub.streams.ggz.chinese import WIRE_HOLES
from gamehub.streams.martian.frames import encode as frame
from tests.support.web import HANDSHAKE, masked_frame


class Peer:
    """A client of one door. What it must wait for is a script."""

    door: str
    started: bytes
    """What shows that its game has begun."""
    games: tuple[str, ...] = ()
    ping = pong = b""
    takes_tls = True
    clock = ""
    """Such as 5+3, for the tables that it opens or joins."""

    def __init__(self, loop: Loop, server: Server, name: str) -> None:
        self.loop, self.name, self.port = loop, name, server.ports[self.door]
        self.tls = server.tls and self.takes_tls
        self.game = ""
        self.table = 0

    def connect(self) -> None:
        self.link = self.board = Link(self.loop, self.port, self.ping, self.pong, self.tls)

    def close(self) -> None:
        self.link.close()
        self.board.close()

    def enter(self, room: int = 0) -> Script:
        raise NotImplementedError

    def say(self, text: str) -> None:
        raise NotImplementedError

    def command(self, line: str) -> None:
        self.say(line)

    def ask(self, line: str, answer: bytes) -> Script:
        self.link.unread = b""
        self.command(line)
        return (yield self.link.expect(answer))

    def register(self) -> Script:
        yield from self.ask(f"/register {self.name} secret", b"registered to you")

    def open(self, game: str) -> Script:
        self.game = game
        self.table = int((yield from self.ask(f"/new {game} {self.clock}", rb"table (\d+) \("))[1])

    def join(self, host: "Peer") -> Script:
        self.game, self.table = host.game, host.table
        yield from self.ask(f"/join {host.table}", self.started)

    def watch(self, host: "Peer") -> Script:
        yield from self.ask(f"/watch {host.table}", self.started)

    def leave(self) -> Script:
        raise NotImplementedError

    def await_start(self) -> Script:
        self.link.unread = b""
        yield self.link.expect(self.started)

    def move(self, move: str) -> None:
        raise NotImplementedError

    def shown(self, move: str) -> Wait:
        """The opponent's move."""
        raise NotImplementedError

    def relayed(self, move: str) -> Wait:
        """A move, as a spectator or a player's other session sees it."""
        return self.shown(move)


class Irc(Peer):
    door = "irc"

    def enter(self, room: int = 0) -> Script:
        self.connect()
        self.link.send(f"NICK {self.name}\r\nUSER u 0 * :u\r\n".encode())
        yield self.link.expect(b" 001 ")
        self.link.send(b"JOIN #room\r\n")
        yield self.link.expect(b" 366 ")

    def say(self, text: str) -> None:
        self.link.send(f"PRIVMSG #room :{text}\r\n".encode())


class Mchess(Peer):
    door = "mchess"
    games = ("martian",)
    started = b"TURN"

    def enter(self, room: int = 0) -> Script:
        self.connect()
        self.link.send(frame(b"NAME", self.name))
        yield self.link.expect(b"OKAY")

    def say(self, text: str) -> None:
        self.link.send(frame(b"TALK", text))

    def leave(self) -> Script:
        yield from self.ask("/leave", b"GAME|BARF")

    def move(self, move: str) -> None:
        self.link.send(martian_move(move))

    def shown(self, move: str) -> Wait:
        return self.link.expect(re.escape(frame(b"TURN", self.name)))


class LinePeer(Peer):
    games = ("chess",)

    def say(self, text: str) -> None:
        self.command(f"say {text}")

    def command(self, line: str) -> None:
        self.link.send(f"{line}\n".encode())

    move = command


class Relay(LinePeer):
    door = "relay"
    started = rb"\ns\n"

    def enter(self, room: int = 0, password: str = "") -> Script:
        self.connect()
        self.command(f"hello {self.name} {password}")
        yield self.link.expect(b"welcome")

    def leave(self) -> Script:
        yield from self.ask("/leave", b"ended|error")

    def shown(self, move: str) -> Wait:
        return self.link.expect(f"{move}\n".encode())


class Ics(LinePeer):
    door = "ics"
    started = b"<12>"

    def enter(self, room: int = 0, password: str = "") -> Script:
        self.connect()
        yield from self.ask(f"{self.name}\n{password}\nstyle 12", b"Style 12 set")

    def leave(self) -> Script:
        yield from self.ask("/leave", rb"\{Game |Sorry")

    def shown(self, move: str) -> Wait:
        """In a board, 1 after the two handles means that the reader is to move."""
        return self.link.expect(rb"[A-Za-z]{2} 1 \d")

    def relayed(self, move: str) -> Wait:
        return self.link.expect(self.started)


class Web(Peer):
    door = "web"
    games = ("chess", "martian", "tictactoe", "reversi", "connectx")
    games += ("chinese", "dots", "hearts", "spades")
    started = b'"type":"game"'
    refused = b'"cause":"illegal_move"'
    secret = None
    ping, pong = b"\x89\x00", b"\x8a\x80\0\0\0\0"

    def enter(self, room: int = 0) -> Script:
        self.connect()
        self.link.send(HANDSHAKE)
        yield self.link.expect(b'"type":"hub"')
        self._send(type="hello", name=self.name, secret=self.secret)
        self.secret = json.loads((yield self.link.expect(b'"secret":(".*?"|null)'))[1])
        yield self.link.expect(b'"type":"done"')

    def follow(self, session: "Web") -> Script:
        """Become another session of the same player, at their table."""
        self.secret = session.secret
        yield from self.enter()
        yield from self.ask(f"/go {session.table}", b'"type":"done"')

    def say(self, text: str) -> None:
        self._send(type="say", text=text)

    def open(self, game: str) -> Script:
        self.game = game
        arrived = yield from self.ask(f"/new {game} {self.clock}", rb'"arrived","table":(\d+)')
        self.table = int(arrived[1])

    def leave(self) -> Script:
        yield from self.ask("/leave", b'"type":"left"')

    def move(self, move: str) -> None:
        self._send(type="move", move=move)

    def shown(self, move: str) -> Wait:
        return self.link.expect(b'"type":"choices"')

    def relayed(self, move: str) -> Wait:
        return self.link.expect(b'"type":"moved"')

    def request(self, **message: object) -> Script:
        self.link.unread = b""
        self._send(**message)
        yield self.link.expect(b'"type":"done"')

    def _send(self, **message: object) -> None:
        self.link.send(masked_frame(json.dumps(message).encode()))


class Ggz10(Peer):
    door = "ggz10"
    games = Web.games
    ping, pong = b"<PING/>", b"<PONG/>"
    takes_tls = False
    HEADER = "<?xml version='1.0' encoding='UTF-8'?>\n<SESSION>\n"

    def enter(self, room: int = 0) -> Script:
        self.connect()
        yield self.link.expect(b"</SERVER>")
        login = f"{self.HEADER}<LOGIN TYPE='guest'>\n<NAME>{self.name}</NAME>\n</LOGIN>\n"
        yield from self.request(login, "login")
        yield from self.go_to(room)

    def go_to(self, room: int) -> Script:
        self.room = room
        yield from self.request(f"<ENTER ROOM='{room}'/>\n", "enter")

    def request(self, xml: str, action: str) -> Script:
        self.link.unread = b""
        self.link.send(xml.encode())
        code = (yield self.link.expect(f"ACTION='{action}' CODE='(.*?)'".encode()))[1]
        if code not in (b"ok", b"0"):
            raise ValueError(f"{xml} got {code}")

    def list(self, kind: str) -> Script:
        self.link.send(f"<LIST TYPE='{kind}'/>\n".encode())
        yield self.link.expect(b"</LIST>")

    def say(self, text: str) -> None:
        kind = "table" if self.table and self.door == "ggz10" else "normal"
        self.link.send(f"<CHAT TYPE='{kind}'>{text}</CHAT>\n".encode())

    def command(self, line: str) -> None:
        self.link.send(f"<CHAT TYPE='private' TO='hub'>{line}</CHAT>\n".encode())

    def open(self, game: str) -> Script:
        """The room's game is taken to be the one whose id is one less."""
        self.game = game
        yield from self.open_channel()
        size = 4 if game in ("hearts", "spades") else 2
        seats = "".join(f"<SEAT NUM='{number}' TYPE='open'/>\n" for number in range(size))
        table = f"<TABLE GAME='{self.room - 1}' SEATS='{size}'>\n<DESC>x</DESC>\n{seats}</TABLE>\n"
        self.link.send(f"<LAUNCH>\n{table}</LAUNCH>\n".encode())
        joined = rf"<TABLE ID='(\d+)' SEATS='.'>\s*<SEAT NUM='0' TYPE='player'>{self.name}<"
        self.table = int((yield self.link.expect(joined.encode()))[1])
        if game == "chess":
            yield self.expect_bytes(b"\0\1\3")
            self.send_bytes(self._chess_clock())
        elif game == "connectx":
            self.send_bytes(struct.pack("!i3b", 2, 6, 7, 4))
        elif game == "dots":
            self.send_bytes(struct.pack("!i2b", 3, 6, 6))
        elif game in ("hearts", "spades"):
            self.send_bytes(struct.pack("!Hb3i", 15, 2, 2, 2, 1))

    def join(self, host: Peer, spectator: str = "false") -> Script:
        self.game, self.table = host.game, host.table
        yield from self.open_channel()
        yield from self.request(f"<JOIN TABLE='{host.table}' SPECTATOR='{spectator}'/>\n", "join")
        if self.game == "chess":
            yield self.expect_bytes(self._chess_clock())
            yield self.expect_bytes(b"\5")

    def watch(self, host: Peer) -> Script:
        yield from self.join(host, spectator="true")

    def leave(self) -> Script:
        self.board.may_close = self.board is not self.link
        yield from self.request("<LEAVE FORCE='true'/>\n", "leave")
        if self.board is not self.link:
            self.board.close()
        self.board, self.table = self.link, 0

    def _chess_clock(self) -> bytes:
        """GGZ's message has no room for an increment."""
        minutes = int(self.clock.partition("+")[0] or 0)
        return struct.pack("!bi", 4, minutes and 3 << 24 | minutes * 60)

    def open_channel(self) -> Script:
        self.board = Link(self.loop, self.port)
        yield self.board.expect(b"</SERVER>")
        self.board.send(f"{self.HEADER}<CHANNEL ID='{self.name}' />\n</SESSION>\n".encode())
        yield self.board.expect(b"</SESSION>\n")

    def send_bytes(self, data: bytes) -> None:
        self.board.send(data)

    def expect_bytes(self, data: bytes) -> Wait:
        return self.board.expect(re.escape(data))

    def move(self, move: str) -> None:
        match self.game:
            case "chess":
                data = struct.pack("!bi", 6, len(move) + 1) + move.upper().encode() + b"\0"
            case "martian":
                data = martian_move(move)
            case "tictactoe":
                cell = parse_square(move, 3, 3)
                data = struct.pack("!Hii", 10, 0, 6 - cell // 3 * 3 + cell % 3)
            case "reversi":
                data = struct.pack("!ii", 4, parse_square(move, 8, 8))
            case "chinese":
                data = bytes(4) + b"".join(WIRE_HOLES[HOLES[h]] for h in re.findall(r".\d+", move))
            case "dots":  # A line is named by its left dot, or its upper one.
                data = struct.pack("!i2b", move[0] == move[2], ord(move[0]) - 97, 6 - int(move[3]))
            case _:
                data = struct.pack("!ii", 0, int(move) - 1)
        self.send_bytes(data)

    def shown(self, move: str) -> Wait:
        match self.game:
            case "chess":
                # The hub sends a promotion without the NUL.
                return self.expect_bytes(f"{move.upper()}\0"[:5].encode())
            case "martian":
                return self.expect_bytes(frame(b"TURN", self.name))
            case "tictactoe":
                return self.expect_bytes(struct.pack("!Hi", 14, 2))
            case "reversi":
                return self.expect_bytes(struct.pack("!ii", 2, parse_square(move, 8, 8)))
            case "chinese" | "dots":
                return self.expect_bytes(struct.pack("!i", 10 if self.game == "chinese" else 5))
        return self.expect_bytes(struct.pack("!iii", 2, int(move) - 1, 4))


class Ggz6(Ggz10):
    door = "ggz6"
    games = ("chess", "martian", "reversi", "connectx", "dots", "hearts", "spades")
    HEADER = "<?xml version='1.0' encoding='ISO-8859-1'?>\n<SESSION>\n"

    def open_channel(self) -> Script:
        yield from ()

    def send_bytes(self, data: bytes) -> None:
        self.link.send(b"<DATA SIZE='%d'><![CDATA[%s]]></DATA>" % (len(data), _decimal(data)))

    def expect_bytes(self, data: bytes) -> Wait:
        boundary = rb"(?:\]\]></DATA><DATA SIZE='\d+'><!\[CDATA\[)?"
        return self.link.expect(boundary.join(b"%d " % byte for byte in data))


def _decimal(data: bytes) -> bytes:
    return b"".join(b"%d " % byte for byte in data)


def martian_move(move: str) -> bytes:
    """Picks the piece up and puts it down, in one write."""
    squares = (divmod(parse_square(name, 4, 8), 4) for name in (move[:2], move[2:]))
    return b"".join(frame(b"MOVE", f"{x}, {y}") for y, x in squares)


PEERS = (Mchess, Ggz6, Ggz10, Relay, Web, Ics)
ROOMS = {"chess": 1, "connectx": 2, "martian": 3, "reversi": 4, "tictactoe": 5}
ROOMS |= {"chinese": 6, "dots": 7, "hearts": 8, "spades": 9}
