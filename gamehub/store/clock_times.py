"""A finished game's clock times, as MessagePack in tenths of a second: three bytes a move."""

from collections.abc import Sequence

import msgspec

from gamehub.lobby import StoreError


def pack(seconds_left: Sequence[float | None]) -> bytes | None:
    tenths = [None if seconds is None else round(seconds * 10) for seconds in seconds_left]
    return msgspec.msgpack.encode(tenths) if any(each is not None for each in tenths) else None


def unpack(packed: bytes | None) -> Sequence[float | None]:
    if packed is None:
        return ()
    try:
        tenths = msgspec.msgpack.decode(packed, type=list[int | None])
    except msgspec.DecodeError as error:
        raise StoreError(f"a stored game is damaged: {error}") from error
    return [None if each is None else each / 10 for each in tenths]
