"""The fields of GGZ's binary game messages: signed bytes, big-endian integers and strings."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager

from gamehub.lobby import Cause, Refused

MAX_STRING_BYTES = 256

_BYTE = struct.Struct("b")
_INTEGER = struct.Struct("!i")
_PACKET_LENGTH = struct.Struct("!H")


def pack_bytes(*values: int) -> bytes:
    return struct.pack(f"{len(values)}b", *values)


def pack_integers(*values: int) -> bytes:
    return struct.pack(f"!{len(values)}i", *values)


def pack_string(text: str) -> bytes:
    """The length counts a final NUL."""
    data = text.encode()
    return _INTEGER.pack(len(data) + 1) + data + b"\0"


def pack_packet(message: bytes) -> bytes:
    """The length counts itself."""
    return _PACKET_LENGTH.pack(_PACKET_LENGTH.size + len(message)) + message


class Incomplete(Exception):
    """The rest of the message has yet to arrive."""


class Fields:
    """Reads one field after another."""

    __slots__ = ("data", "offset")

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = 0

    def take(self, count: int) -> bytes:
        start, end = self.offset, self.offset + count
        if end > len(self.data):
            raise Incomplete
        self.offset = end
        return self.data[start:end]

    @contextmanager
    def packet(self) -> Iterator["Fields"]:
        """The fields of a whole packet. Any that are left unread are skipped."""
        length = self._number(_PACKET_LENGTH)
        packet = Fields(self.take(max(0, length - _PACKET_LENGTH.size)))
        try:
            yield packet
        except Incomplete:
            raise Refused(Cause.BAD_REQUEST, "Your game program sent a short packet.") from None

    def byte(self) -> int:
        return self._number(_BYTE)

    def integer(self) -> int:
        return self._number(_INTEGER)

    def string(self) -> str:
        if not 0 <= (length := self._number(_INTEGER)) <= MAX_STRING_BYTES:
            raise Refused(Cause.TOO_LONG, "Your game program sent a string of an absurd length.")
        return self.take(length).partition(b"\0")[0].decode("latin-1")

    def _number(self, layout: struct.Struct) -> int:
        try:
            number: int = layout.unpack_from(self.data, self.offset)[0]
        except struct.error:
            raise Incomplete from None
        self.offset += layout.size
        return number
