"""Protocol 6 carries a game's bytes in DATA elements, each byte as a signed decimal."""

from gamehub.doors.ggz.wire.codes import Code, Coded

MAX_DATA_BYTES = 4095

_SPELLINGS = tuple(b"%d " % (byte - 256 if byte > 127 else byte) for byte in range(256))
_VALUES = {str(number): number & 0xFF for number in range(-128, 256)}


def wrap(data: bytes) -> bytes:
    if len(data) > MAX_DATA_BYTES:
        return b"".join(
            wrap(data[at : at + MAX_DATA_BYTES]) for at in range(0, len(data), MAX_DATA_BYTES)
        )
    numbers = b"".join([_SPELLINGS[byte] for byte in data])
    return b"<DATA SIZE='%d'><![CDATA[%b]]></DATA>" % (len(data), numbers)


def unwrap(size: int, text: str) -> bytes:
    """Numbers beyond the size are dropped, and missing ones are zeros."""
    if not 0 <= size <= MAX_DATA_BYTES:
        raise Coded(Code.BAD_OPTIONS, f"The SIZE of DATA is from 0 to {MAX_DATA_BYTES}.")
    try:
        return bytes([_VALUES[word] for word in text.split()[:size]]).ljust(size, b"\0")
    except KeyError:
        raise Coded(Code.BAD_OPTIONS, "DATA holds numbers from -128 to 255.") from None
