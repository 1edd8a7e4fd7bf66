"""An mchess client, written from the published protocol."""

import re
import struct

from tests.support.client import Person


def frame(keyword, text=""):
    body = text if isinstance(text, bytes) else text.encode()
    return keyword.encode() + struct.pack("!H", len(body)) + body


def cut_frames(pending):
    """Remove whole frames from a bytearray, and yield each as (keyword, text)."""
    while len(pending) >= 6 and len(pending) >= (end := 6 + int.from_bytes(pending[4:6])):
        message = pending[:4].decode(), pending[6:end].decode()
        del pending[:end]
        yield message


def squares_of(move):
    """The bodies of the two MOVE frames that make a move such as "b3c4"."""
    return [f"{ord(file) - ord('a')}, {int(rank) - 1}" for file, rank in (move[:2], move[2:])]


class MchessClient(Person):
    def __init__(self, link):
        super().__init__(link)
        self._pending = bytearray()

    @classmethod
    def enter(cls, hub, name, password=None, host="127.0.0.1"):
        client = cls(hub.connect("mchess", host))
        client.name = name
        client.frame("DUDE")
        if password is None:
            client.ask("NAME", name, "OKAY")
        else:
            client.command(f"/login {name} {password}")
            client.expect_info("logged in")
        return client

    def parse(self, data):
        self._pending += data
        for keyword, text in cut_frames(self._pending):
            if keyword == "BARF":
                self.errors.append(text)
            elif keyword == "MESG" and text.startswith("[hub] "):
                self.infos.append(text.removeprefix("[hub] "))
            elif keyword == "MESG" and (acted := re.fullmatch(r"\[\w+\] \* (\S+) (.*)", text)):
                self.heard.append((acted[1], f"/me {acted[2]}"))
            elif keyword == "MESG":
                self.heard.append(re.fullmatch(r"\[\w+\] (\S+): (.*)", text).groups())
            yield keyword, text

    def send(self, keyword, text=""):
        self.link.send(frame(keyword, text))

    def frame(self, keyword):
        return self.expect(lambda message: message[0] == keyword)[1]

    def ask(self, keyword, text, answer):
        self.send(keyword, text)
        return self.frame(answer)

    def move(self, move):
        for square in squares_of(move):
            self.send("MOVE", square)

    def say(self, text):
        self.send("TALK", text)

    command = say

    def shout(self, text):
        self.send("SHOU", text)
