"""GGZ game programs, on a channel or a tunnel. A message is a tuple: its name, then its fields."""

import io
import struct

from tests.support.client import Client
from tests.support.ggz_cards import Cards
from tests.support.mchess import MchessClient


class Program(Client):
    """`messages` maps an opcode to a name and its fields: b, i, s, or R for the roster."""

    opcode = "i"

    def __init__(self, link):
        super().__init__(link)
        self._pending = b""

    def message(self, name):
        return self.expect(lambda message: message[0] == name)[1:]

    def parse(self, data):
        self._pending += data
        while self._pending:
            source = io.BytesIO(self._pending)
            try:
                message = self.read(source)
            except struct.error:
                return
            self._pending = source.read()
            yield message

    def read(self, source):
        name, kinds = self.messages[self.field(source, self.opcode)]
        return name, *(self.field(source, kind) for kind in kinds)

    def field(self, source, kind):
        if kind == "R":
            return self.roster(source, 2)
        if kind == "s":
            length = self.field(source, "i")
            assert length <= 17, "the GTK programs leave a longer string unread"
            return struct.unpack(f"{length}s", source.read(length))[0].rstrip(b"\0").decode()
        return struct.unpack("!" + kind, source.read(struct.calcsize(kind)))[0]

    def roster(self, source, seats):
        types = (self.field(source, self.opcode) for _ in range(seats))
        return tuple((n, "" if n == 1 else self.field(source, "s")) for n in types)

    def send(self, opcode, kinds="", *values):
        self.link.send(struct.pack(f"!{self.opcode}{kinds}", opcode, *values))


class Chess(Program):
    opcode = "b"

    def __init__(self, link):
        super().__init__(link)
        self.started = False
        self.moves = []  # In UCI, as echoed.
        self._awaited = 0
        self.messages = {
            1: ("SEAT", "bb"),
            2: ("PLAYERS", "R"),
            3: ("REQ_TIME", ""),
            4: ("TIME", "i"),
            5: ("START", ""),
            7: ("MOVE", "s"),
            8: ("GAMEOVER", "b"),
            10: ("CLOCKS", "ii"),
            13: ("DRAW", ""),
        }

    def read(self, source):
        name, *fields = message = super().read(source)
        assert not (self.started and name in ("SEAT", "PLAYERS", "TIME")), "it would be ignored"
        if name == "TIME" and fields[0]:
            self.messages[7] = ("MOVE", "si")
        elif name == "START":
            self.started = True
        elif name == "MOVE" and fields[0]:
            assert self.started
            assert fields[0].isupper()
            assert source.getvalue()[1:5] == b"\0\0\0\5", "GGZBoard always reads five bytes"
            self.moves.append(fields[0].lower())
        return message

    def choose_clock(self, seconds=0, kind=3):
        self.message("REQ_TIME")
        self.send(4, "i", seconds and kind << 24 | seconds)
        return self.message("TIME")[0]

    def await_start(self):
        self.until(lambda: self.started)

    def request_move(self, text):
        self.send(6, f"i{len(text) + 1}s", len(text) + 1, text.encode())

    def move(self, uci):
        """Waits for the echo, and returns it. Earlier moves then count as seen."""
        self.pump()
        self._awaited = len(self.moves)
        self.request_move(uci.upper())
        return self.await_move()

    def await_move(self):
        """The next move that neither this nor `move` has returned."""
        self.until(lambda: len(self.moves) > self._awaited)
        self._awaited += 1
        return self.moves[self._awaited - 1]

    def offer_draw(self):
        self.send(13)

    def await_end(self):
        return self.message("GAMEOVER")[0]


class TicTacToe(Program):
    def __init__(self, link):
        super().__init__(link)
        self.messages = {
            0: ("SEAT", "i"),
            1: ("PLAYERS", "R"),
            2: ("MOVE", "ii"),
            3: ("GAMEOVER", "b"),
            4: ("REQ_MOVE", ""),
            5: ("RSP_MOVE", "b"),
            6: ("SYNC", "b" * 10),
        }

    def read(self, source):
        length = self.field(source, "h")
        message = super().read(source)
        assert source.tell() == length
        return message

    def send(self, opcode, kinds="", *values):
        body = struct.pack(f"!i{kinds}", opcode, *values)
        self.link.send(struct.pack("!h", len(body) + 2) + body)

    def move(self, cell):
        self.send(0, "i", cell)


class BareTicTacToe(TicTacToe):
    read, send = Program.read, Program.send

    def __init__(self, link):
        super().__init__(link)
        self.messages[2] = ("MOVE", "i")


class Reversi(Program):
    def __init__(self, link):
        super().__init__(link)
        self.messages = {
            0: ("SEAT", "i"),
            1: ("PLAYERS", "R"),
            2: ("MOVE", "i"),
            3: ("GAMEOVER", "i"),
            5: ("START", ""),
            6: ("SYNC", "b" * 65),
        }

    def move(self, square):
        self.send(4, "i", square)


class ConnectX(Program):
    def __init__(self, link):
        super().__init__(link)
        self.messages = {
            0: ("SEAT", "i"),
            1: ("PLAYERS", "R"),
            2: ("MOVE", "i"),
            3: ("GAMEOVER", "b"),
            4: ("REQ_MOVE", ""),
            5: ("RSP_MOVE", "bi"),
            6: ("SYNC", "bbbb"),
            7: ("OPTIONS", "bbb"),
            8: ("REQ_OPTIONS", "b" * 6),
        }

    def read(self, source):
        message = super().read(source)
        if message[0] == "SYNC":
            message += (tuple(self.field(source, "b") for _ in range(message[1] * message[2])),)
        return message

    def move(self, column):
        self.send(0, "i", column)


class ChineseCheckers(Program):
    """Keeps `marbles`, by row and column, as GTK does: its own move is drawn at once."""

    def __init__(self, link):
        super().__init__(link)
        self.marbles, self.seat = {}, None
        self.messages = {
            0: ("SEAT", "ii"),
            1: ("PLAYERS", "i"),
            2: ("MOVE", "ibbbb"),
            3: ("GAMEOVER", "b"),
            4: ("SYNC", ""),
            10: ("REQ_MOVE", ""),
            20: ("RSP_MOVE", "b"),
        }

    def read(self, source):
        match message := super().read(source):
            case "SEAT", _, seat:
                self.seat = seat
            case "PLAYERS", seats:
                return "PLAYERS", self.roster(source, seats)
            case "MOVE", seat, *ends:
                self.draw(seat, *ends)
            case ("SYNC",):
                cells = {divmod(n, 25): self.field(source, "b") for n in range(17 * 25)}
                assert sum(cell >= 0 for cell in cells.values()) == 121
                self.marbles = {hole: cell - 1 for hole, cell in cells.items() if cell > 0}
            case "RSP_MOVE", status:
                assert status >= -1, "GTK would stop reading"
        return message

    def move(self, *ends):
        self.pump()
        self.draw(self.seat, *ends)
        self.send(0, "bbbb", *ends)

    def draw(self, seat, *ends):
        self.marbles.pop(ends[:2], None)
        self.marbles[ends[2:]] = seat


class Dots(Program):
    """A SYNC ends with the vertical lines, the horizontal ones and the boxes' owners."""

    def __init__(self, link):
        super().__init__(link)
        self._size = None
        self.messages = {
            0: ("SEAT", "i"),
            1: ("PLAYERS", "R"),
            2: ("MOVE_H", "bbX"),
            3: ("MOVE_V", "bbX"),
            4: ("GAMEOVER", "b"),
            5: ("REQ_MOVE", ""),
            6: ("RSP_MOVE", "bX"),
            7: ("SYNC", "bii"),
            8: ("OPTIONS", "bb"),
            9: ("REQ_OPTIONS", ""),
        }

    def field(self, source, kind):
        if kind == "X":  # The boxes that a line closes.
            return [self._bytes(source, 2) for _ in range(self.field(source, "b"))]
        return super().field(source, kind)

    def read(self, source):
        match message := super().read(source):
            case "OPTIONS", *size:
                self._size = size
            case "SYNC", *_:
                w, h = self._size
                counts = w * (h - 1), (w - 1) * h, (w - 1) * (h - 1)
                message += tuple(self._bytes(source, count) for count in counts)
            case "RSP_MOVE", status, _:
                assert status == 0, "GTK would stop reading"
        return message

    def move(self, direction, x, y):
        self.send("HV".index(direction), "bb", x, y)

    def _bytes(self, source, count):
        return tuple(self.field(source, "b") for _ in range(count))


PROGRAMS = {
    "Chess": Chess,
    "MartianChess": MchessClient,  # Its `frame`, `move` and `send` work on any link.
    "TicTacToe": TicTacToe,
    "Reversi": Reversi,
    "ConnectX": ConnectX,
    "GGZCards": Cards,
    "CCheckers": ChineseCheckers,
    "Dots": Dots,
}
