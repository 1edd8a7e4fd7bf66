"""Lines over telnet, of which only the echo option is used."""

import re
from dataclasses import dataclass

from gamehub.lobby import Cause, Refused

MAX_LINE_BYTES = 2048
IAC, WILL, WONT, ECHO = 255, 251, 252, 1
HIDE_INPUT = bytes([IAC, WILL, ECHO])
SHOW_INPUT = bytes([IAC, WONT, ECHO])

# IAC, then WILL, WONT, DO or DONT with an option, or any other byte. A read may cut one short.
_COMMAND = re.compile(rb"(?P<cut>\xff[\xfb-\xfe]?\Z)|\xff\xfd(?P<do>.)|\xff[\xfb-\xfe]?.", re.S)
_LINE_END = re.compile(rb"\r?\n|\r\0")


@dataclass(slots=True)
class OptionRequest:
    """After Ctrl-C, telnet shows nothing until it has an answer to one of these."""

    option: int

    def refusal(self) -> bytes:
        return bytes([IAC, WONT, self.option])


@dataclass(slots=True)
class Line:
    raw: bytes

    def text(self) -> str:
        try:
            return self.raw.decode()
        except UnicodeDecodeError:
            return self.raw.decode("latin-1")

    def is_timeseal(self) -> bool:
        """Timeseal scrambles blocks of twelve bytes, and ends with one that has its top bit set."""
        return len(self.raw) > 12 and len(self.raw) % 12 == 1 and self.raw[-1] >= 0x80


Message = Line | OptionRequest


class TelnetReader:
    def __init__(self) -> None:
        self._pending = bytearray()
        self._cut_command = b""
        self._requested: set[int] = set()

    def __bool__(self) -> bool:
        return bool(self._pending or self._requested)

    def feed(self, data: bytes) -> None:
        data, self._cut_command = self._cut_command + data, b""
        self._pending += _COMMAND.sub(self._take_command, data) if IAC in data else data

    def pop(self) -> Message | None:
        if self._requested:
            return OptionRequest(self._requested.pop())
        if (end := _LINE_END.search(self._pending, 0, MAX_LINE_BYTES)) is None:
            if len(self._pending) >= MAX_LINE_BYTES:
                raise Refused(Cause.TOO_LONG, f"A line is limited to {MAX_LINE_BYTES} bytes.")
            return None
        line = Line(bytes(self._pending[: end.start()]))
        del self._pending[: end.end()]
        return line

    def _take_command(self, command: re.Match[bytes]) -> bytes:
        if command["cut"]:
            self._cut_command = command["cut"]
        elif command["do"] and command["do"][0] != ECHO:
            self._requested.add(command["do"][0])
        return b""
