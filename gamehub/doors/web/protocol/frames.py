"""WebSocket frames, by way of the `websockets` package."""

from collections.abc import Generator
from functools import lru_cache

from msgspec import Struct, json
from websockets.exceptions import PayloadTooBig, ProtocolError
from websockets.frames import CTRL_OPCODES, Close, CloseCode, Frame, Opcode
from websockets.streams import StreamReader

from gamehub.lobby import Cause, Refused

# A server does not mask, and this one does not fragment, so a frame is the same for every reader.
PING = Frame(Opcode.PING, b"").serialize(mask=False)
CLOSE = Frame(Opcode.CLOSE, Close(CloseCode.NORMAL_CLOSURE, "").serialize()).serialize(mask=False)

_TEXT = Opcode.TEXT  # Looking up an enum's member is slow, and this is on the path of a move.


def encode(message: Struct) -> bytes:
    text = json.encode(message)
    return _text_header(len(text)) + text


@lru_cache(maxsize=2048)
def _text_header(size: int) -> bytes:
    """It depends only on the size, and `serialize` costs more than the JSON does."""
    return Frame(_TEXT, bytes(size)).serialize(mask=False)[:-size]


def encode_pong(ping: Frame) -> bytes:
    return Frame(Opcode.PONG, ping.data).serialize(mask=False)


def _checked(control: Frame) -> Frame:
    """`Frame.parse` does not look at a close frame's code and reason."""
    if control.opcode is Opcode.CLOSE:
        Close.parse(control.data)
    return control


class WebSocketReader:
    """Gives whole text messages, and control frames.

    The limit is on raw bytes, so that neither fragments nor empty frames get round it. The
    package's own `Protocol` has no such limit, and is a cycle that would outlast its connection.
    """

    __slots__ = ("_fragments", "_max_bytes", "_parser", "_stream", "_taken")

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._stream = StreamReader()
        self._parser: Generator[None, None, Frame] | None = None
        """Of a frame that has partly arrived."""
        self._fragments: bytearray | None = None
        self._taken = 0

    def __bool__(self) -> bool:
        return bool(self._stream.buffer)

    def feed(self, data: bytes) -> None:
        self._stream.feed_data(data)

    def pop(self) -> str | Frame | None:
        try:
            while self._stream.buffer and (frame := self._next_frame()) is not None:
                message = _checked(frame) if frame.opcode in CTRL_OPCODES else self._assemble(frame)
                if self._fragments is None:
                    self._taken = 0
                if message is not None:
                    return message
        except PayloadTooBig:
            text = f"A message is limited to {self._max_bytes} bytes."
            raise Refused(Cause.TOO_LONG, text) from None
        except (ProtocolError, UnicodeDecodeError):
            raise Refused(Cause.BAD_REQUEST, "That is not a valid WebSocket frame.") from None
        return None

    def _next_frame(self) -> Frame | None:
        stream, frame = self._stream, None
        parser = self._parser or Frame.parse(stream.read_exact, mask=True, max_size=self._max_bytes)
        unread = len(stream.buffer)
        try:
            self._parser = None
            next(parser)
            self._parser = parser
        except StopIteration as parsed:
            frame = parsed.value
        self._taken += unread - len(stream.buffer)
        if self._taken > self._max_bytes:
            raise PayloadTooBig(self._taken, self._max_bytes)
        return frame

    def _assemble(self, frame: Frame) -> str | None:
        if frame.opcode is _TEXT and self._fragments is None:
            data = bytearray(frame.data)
        elif frame.opcode is Opcode.CONT and self._fragments is not None:
            data = self._fragments
            data += frame.data
        elif frame.opcode is Opcode.BINARY:
            raise Refused(Cause.BAD_REQUEST, "Messages are JSON, in text frames.")
        else:
            raise ProtocolError("fragments are out of order")
        self._fragments = None if frame.fin else data
        return data.decode() if frame.fin else None
