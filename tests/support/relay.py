"""Relay clients: one that speaks lines, one from the published page, and one like chess-tui."""

import chess

from tests.support.client import Client, Person


class NamedClient(Person):
    def __init__(self, link):
        super().__init__(link)
        self._pending = b""

    @classmethod
    def enter(cls, hub, name, password=None, host="127.0.0.1"):
        client = cls(hub.connect("relay", host))
        client.name = name
        client.send(f"hello {name} {password or ''}")
        client.line(f"welcome {name}")
        return client

    def parse(self, data):
        *lines, self._pending = (self._pending + data).split(b"\n")
        for line in map(bytes.decode, lines):
            kind, _, rest = line.partition(" ")
            if kind in ("said", "shouted", "told"):
                self.heard.append(tuple(rest.split(" ", 1)))
            elif kind == "acted":
                _, speaker, action = rest.split(" ", 2)
                self.heard.append((speaker, f"/me {action}"))
            elif kind in ("info", "error"):
                (self.infos if kind == "info" else self.errors).append(rest)
            yield line

    def send(self, line):
        self.link.send(f"{line}\n".encode())

    command = move = send

    def line(self, line):
        return self.expect(line.__eq__)

    def rest_of(self, kind):
        return self.expect(lambda line: line.split(" ")[0] == kind).partition(" ")[2]

    def say(self, text):
        self.send(f"say {text}")

    def shout(self, text):
        self.send(f"shout {text}")


class PageClient(Client):
    """Takes each read as one message, the colour as its own, and waits for s."""

    def __init__(self, hub, door="relay"):
        super().__init__(hub.connect(door))

    def parse(self, data):
        yield data.decode()

    def read(self):
        return self.expect(lambda _: True)

    def move(self, move):
        self.link.send(move.encode())


class ChessTui(Client):
    """Reads as chess-tui 2.x does: only on the opponent's turn, five bytes as one message."""

    def __init__(self, hub):
        super().__init__(hub.connect("relay"))
        self.board = chess.Board()
        self.colour = None
        self.ended = False
        self._unread = bytearray()
        self._played = set()
        self.until(lambda: self._unread)
        self.colour = {b"b": chess.WHITE, b"w": chess.BLACK}[self._read()]
        self.link.meanwhile.append(self.pump)

    def parse(self, data):
        self._unread += data
        return ()

    def pump(self):
        """Whatever it cannot use, it discards."""
        super().pump()
        while self._unread and self.colour == (not self.board.turn) and not self.board.outcome():
            text = self._read().decode()
            try:
                move = self.board.parse_uci(text if text[4:] in "qrbn" else text[:4])
            except ValueError:
                self.ended |= text == "ended"
                continue
            if text[:4] not in self._played:
                assert text == self.board.uci(move, chess960=True), "it would castle wrongly"
                self._push(move)
                self.inbox.append(move.uci())

    def move(self, uci):
        move = self.board.parse_uci(uci)
        text = self.board.uci(move, chess960=True)
        self._push(move)
        self.link.send(text.encode() * (2 if move.promotion else 1))

    def await_move(self):
        """The opponent's next move, in UCI."""
        return self.expect(lambda _: True)

    def await_end(self):
        self.expect_closed()
        assert self.ended or self._unread.removeprefix(b"s") == b"ended"

    def _push(self, move):
        self._played.add(self.board.uci(move, chess960=True)[:4])
        self.board.push(move)

    def _read(self):
        message, self._unread[:5] = bytes(self._unread[:5]), b""
        return message
