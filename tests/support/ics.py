"""A client of the ICS door. Its messages are lines, with prompts and telnet's commands removed."""

import re
from typing import NamedTuple

import chess

from gamehub.doors.ics.wire.handles import name_of
from tests.support.client import Person

CHAT = re.compile(r"([A-Za-z]+)(?:\(1\)| says| shouts| tells you): (.*)")
REFUSAL = re.compile(r"Sorry: (.*) \[(\w+)\]")
PROMPT = re.compile(rb"(?:fics%|login:|password:) $")


class Style12(NamedTuple):
    """By the fields of FICS's help file."""

    board: chess.Board
    game: int
    handles: list
    relation: int
    clock: tuple
    strengths: list
    left: list
    verbose: str
    took: str
    san: str
    flipped: bool
    ticking: bool

    @classmethod
    def parse(cls, line):
        _, *rows, turn, push = (fields := line.split())[:11]
        placing = re.sub("-+", lambda gap: str(len(gap[0])), "/".join(rows))
        rights = "".join(r for r, may in zip("KQkq", fields[11:15], strict=True) if may == "1")
        passant = "-" if push == "-1" else "abcdefgh"[int(push)] + "63"[turn == "B"]
        fen = f"{placing} {turn.lower()} {rights or '-'} {passant} {fields[15]} {fields[26]}"
        relation, minutes, increment, *pairs = map(int, fields[19:26])
        return cls(
            *(chess.Board(fen), int(fields[16]), fields[17:19], relation, (minutes, increment)),
            *(pairs[:2], pairs[2:], *fields[27:30], fields[30] == "1", fields[31] == "1"),
        )


class IcsClient(Person):
    def __init__(self, link):
        super().__init__(link)
        self.causes = []
        self.boards = []
        self._pending = b""

    @classmethod
    def enter(cls, hub, name, password=None, host="127.0.0.1", setup=("style 12",)):
        client = cls(hub.connect("ics", host))
        client.name = name
        client.line("login: ")
        client.send(name)
        client.send(password or "")
        client.match(r"\*\*\*\* Starting FICS session as .*")
        for line in setup:
            client.send(line)
        return client

    def parse(self, data):
        self._pending += re.sub(rb"\xff[\xfb\xfc].", b"", data)
        if not (self._pending.endswith(b"\r\n") or PROMPT.search(self._pending)):
            return
        text, self._pending = self._pending.decode().replace("\r\n\\   ", ""), b""
        for line in text.split("\r\n"):
            if chat := CHAT.fullmatch(line):
                self.heard.append((name_of(chat[1]), re.sub(rf"^\* {chat[1]} ", "/me ", chat[2])))
            elif refusal := REFUSAL.fullmatch(line):
                self.errors.append(refusal[1])
                self.causes.append(refusal[2])
            elif line.startswith(":"):
                self.infos.append(line[1:])
            elif line.startswith("<12> "):
                self.boards.append(Style12.parse(line))
            if line not in ("", "fics% "):
                yield line

    def send(self, line):
        self.link.send(f"{line}\n".encode())

    command = move = send

    def say(self, text):
        self.send(f"say {text}")

    def shout(self, text):
        self.send(f"shout {text}")

    def line(self, line):
        return self.expect(line.__eq__)

    def match(self, pattern):
        return re.fullmatch(pattern, self.expect(re.compile(pattern).fullmatch))

    def answer(self, line):
        self.take()
        self.send(line)
        return self.take()

    def refused(self, line):
        """The cause for which it is."""
        self.pump()
        self.causes.clear()
        self.send(line)
        return self.until(lambda: self.causes)[0]

    @property
    def board(self):
        """The latest."""
        self.pump()
        return self.boards[-1]
