"""What the parts of the store share."""

from collections.abc import Hashable
from typing import TypeVar

import msgspec

from gamehub.lobby import Refused, StoreError
from gamehub.store.database import Database

T = TypeVar("T")

MAX_ID = 2**63 - 1


class StorePart:
    _db: Database

    def __init__(self) -> None:
        self._statements: dict[Hashable, tuple[str, tuple[object, ...]]] = {}

    def _queue(self, subject: Hashable, sql: str, *values: object) -> None:
        """For the next commit. It replaces a statement on the same subject that still waits."""
        self._statements[subject] = sql, values


def clamp_id(number: int | None) -> int:
    """A player may ask for any number, and SQLite takes only 64 bits. None is past every id."""
    return MAX_ID if number is None else max(0, min(number, MAX_ID))


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(json: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(json, type=kind)
    except (msgspec.DecodeError, Refused) as error:
        raise StoreError(f"a stored record is damaged: {error}") from error
