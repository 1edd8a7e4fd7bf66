"""The relay's bare form, which has no framing: moves and ``ended``, one after another."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from gamehub.doors.relay.lines import Line, pop_line
from gamehub.lobby import Cause, Refused

ENDED = b"ended"
START = b"s"
COLOURS = (b"w", b"b")
"""By seat."""

# The others come before a hello, which may be refused, or put its player straight back in a seat.
_GREETINGS = (b"hello", b"board", b"codes")
_BLANK = re.compile(rb"[\s\0]*")
_SQUARES = re.compile(rb"(?:[a-h][1-8]){2}")
_PART_OF_SQUARES = re.compile(rb"[a-h](?:[1-8][a-h]?)?")


def _may_be_greeting(head: bytes) -> bool:
    return any(greeting.startswith(head) for greeting in _GREETINGS)


class OldChessTui(Refused):
    def __init__(self) -> None:
        super().__init__(Cause.BAD_REQUEST, "chess-tui 1.x cannot play here; 2.0 or later can.")


@dataclass(slots=True)
class Move:
    text: str


@dataclass(slots=True)
class Leftover:
    """A promotion's letter, after a move that does not promote."""

    text: str


@dataclass(slots=True)
class Quit:
    pass


Message = Move | Leftover | Quit | Line


class RelayReader:
    """Reads the bare form until told otherwise. A greeting is read as a line in either form."""

    def __init__(self, promotes: Callable[[str], bool | None], max_line_bytes: int) -> None:
        """`promotes` says whether two squares make a promotion; None if nobody can know."""
        self._promotes = promotes
        self._max_line_bytes = max_line_bytes
        self._pending = bytearray()
        self._last_promotion = b""
        self.reads_lines = False

    def __bool__(self) -> bool:
        return bool(self._pending)

    def feed(self, data: bytes) -> None:
        self._pending += data

    def may_be_hello(self) -> bool:
        return _may_be_greeting(bytes(self._pending[:5]).lower())

    def pop(self) -> Message | None:
        if self.reads_lines:
            return pop_line(self._pending, self._max_line_bytes)
        head = self._head()
        # chess-tui sends a promotion twice if the piece was picked with the mouse.
        while head and head == self._last_promotion:
            del self._pending[: len(head)]
            head = self._head()
        if not head or self._last_promotion.startswith(head):
            return None
        if head in _GREETINGS:
            return pop_line(self._pending, self._max_line_bytes)
        if head == ENDED:
            del self._pending[: len(ENDED)]
            return Quit()
        if _SQUARES.match(head):
            return self._pop_move(head)
        if _PART_OF_SQUARES.fullmatch(head) or ENDED.startswith(head) or _may_be_greeting(head):
            return None
        if head[:1] in b"qrbn":
            del self._pending[:1]
            return Leftover(head[:1].decode())
        if head[:1].isdigit():
            raise OldChessTui
        raise Refused(Cause.BAD_REQUEST, "That is neither a move nor a hello.")

    def _head(self) -> bytes:
        if blank := _BLANK.match(self._pending):
            del self._pending[: blank.end()]
        return bytes(self._pending[:5]).lower()

    def _pop_move(self, head: bytes) -> Move | None:
        squares, letter = head[:4].decode(), head[4:]
        promotes = self._promotes(squares)
        if promotes is None:
            # b is also a file, so it is a bishop only if no rank follows.
            promotes = letter != b"" and letter in b"qrbn" and not self._pending[5:6].isdigit()
        if promotes and not letter:
            return None
        lettered = promotes and letter in b"qrbn"
        del self._pending[: 5 if lettered else 4]
        self._last_promotion = head if lettered else b""
        return Move(head.decode() if lettered else squares + "q" * promotes)
