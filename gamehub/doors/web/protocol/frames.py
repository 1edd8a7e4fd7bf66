"""WebSocket frames, by way of wsproto."""

from collections import deque

from msgspec import Struct, json
from wsproto.frame_protocol import (
    CloseReason,
    Frame,
    FrameDecoder,
    FrameProtocol,
    MessageDecoder,
    Opcode,
    ParseFailed,
)

from gamehub.lobby import Cause, Refused

STEP_BYTES = 1024

# A server does not mask, and this one does not fragment, so a frame is the same for every reader.
_FRAMER = FrameProtocol(client=False, extensions=[])
PING = bytes(_FRAMER.ping())
CLOSE = bytes(_FRAMER.close(CloseReason.NORMAL_CLOSURE))


def encode(message: Struct) -> bytes:
    return bytes(_FRAMER.send_data(json.encode(message).decode()))


def encode_pong(ping: Frame) -> bytes:
    assert isinstance(ping.payload, bytes)
    return bytes(_FRAMER.pong(ping.payload))


class WebSocketReader:
    """Gives whole text messages, and control frames.

    The limit is on raw bytes, so that neither fragments nor empty frames get round it.
    """

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        # The parts of a FrameProtocol, which itself is a cycle that would outlast its connection.
        self._frames = FrameDecoder(client=False, extensions=[])
        self._messages = MessageDecoder()
        self._pending = bytearray()
        self._taken = 0
        self._parts: list[str] = []
        self._ready: deque[str | Frame] = deque()

    def __bool__(self) -> bool:
        return bool(self._ready or self._pending)

    def feed(self, data: bytes) -> None:
        self._pending += data

    def pop(self) -> str | Frame | None:
        while self._pending and not self._ready:
            self._step()
        return self._ready.popleft() if self._ready else None

    def _step(self) -> None:
        if self._taken >= self._max_bytes:
            raise Refused(Cause.TOO_LONG, f"A message is limited to {self._max_bytes} bytes.")
        data = bytes(self._pending[: min(STEP_BYTES, self._max_bytes - self._taken)])
        del self._pending[: len(data)]
        self._taken += len(data)
        self._frames.receive_bytes(data)
        try:
            while (frame := self._frames.process_buffer()) is not None:
                self._take(
                    frame if frame.opcode.iscontrol() else self._messages.process_frame(frame)
                )
        except ParseFailed:
            raise Refused(Cause.BAD_REQUEST, "That is not a valid WebSocket frame.") from None

    def _take(self, frame: Frame) -> None:
        if frame.opcode is Opcode.BINARY:
            raise Refused(Cause.BAD_REQUEST, "Messages are JSON, in text frames.")
        if not isinstance(frame.payload, str):
            self._ready.append(frame)
        else:
            self._parts.append(frame.payload)
            if frame.message_finished:
                self._ready.append("".join(self._parts))
                self._parts.clear()
        if not self._parts:
            self._taken = 0
