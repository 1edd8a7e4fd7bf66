"""An mchess frame: a four-letter keyword, a 16-bit length, and that many bytes of UTF-8."""

import re
import struct
from dataclasses import dataclass

from gamehub.lobby import Cause, Refused

HEADER = struct.Struct("!4sH")
MAX_BODY_BYTES = 0xFFFF

_SQUARE = re.compile(r"([0-9]{1,3})(?: *, *| +)([0-9]{1,3})")
_SCORE = re.compile(r"([0-3]) ([0-9]{1,3}) (.+)")


def encode(keyword: bytes, text: str = "") -> bytes:
    body = text.encode()
    return HEADER.pack(keyword, len(body)) + body


@dataclass(slots=True)
class Frame:
    keyword: bytes
    body: bytes

    def text(self) -> str:
        try:
            return self.body.decode().strip("\r\n\0 ")
        except UnicodeDecodeError:
            raise Refused(Cause.BAD_REQUEST, "The text is not UTF-8.") from None


def parse_square(text: str) -> tuple[int, int]:
    if (found := _SQUARE.fullmatch(text)) is None:
        raise Refused(Cause.BAD_REQUEST, "A square is two numbers, such as 3, 2.")
    return int(found[1]), int(found[2])


def encode_square(keyword: bytes, x: int, y: int) -> bytes:
    return encode(keyword, f"{x} {y}")


def encode_contents(x: int, y: int, piece: str) -> bytes:
    return encode(b"SQUR", f"{x}, {y} {piece or 'E'}")


def parse_contents(text: str) -> tuple[int, int, str]:
    square, _, letter = text.rpartition(" ")
    if letter not in ("P", "D", "Q", "E"):
        raise Refused(Cause.BAD_REQUEST, "A square holds P, D, Q or E.")
    return *parse_square(square), "" if letter == "E" else letter


def encode_score(seat: int, score: int, name: str) -> bytes:
    return encode(b"PLYR", f"{seat} {score} {name}")


def parse_score(text: str) -> tuple[int, int, str]:
    if (found := _SCORE.fullmatch(text)) is None:
        raise Refused(Cause.BAD_REQUEST, "A score is a quadrant, a number and a name.")
    return int(found[1]), int(found[2]), found[3]


class FrameReader:
    """The 16-bit length bounds what is held back."""

    __slots__ = ("_pending",)

    def __init__(self) -> None:
        self._pending = bytearray()

    def __bool__(self) -> bool:
        return len(self._pending) >= HEADER.size

    def feed(self, data: bytes) -> None:
        self._pending += data

    def pop(self) -> Frame | None:
        pending = self._pending
        if len(pending) < HEADER.size:
            return None
        keyword, length = HEADER.unpack_from(pending)
        end = HEADER.size + length
        if len(pending) < end:
            return None
        frame = Frame(keyword, bytes(pending[HEADER.size : end]))
        del pending[:end]
        return frame
