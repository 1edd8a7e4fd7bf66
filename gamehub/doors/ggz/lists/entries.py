"""A list's entries, kept encoded."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Entries(Generic[Item]):
    """An entry is encoded when someone first reads it, and again only after it has changed."""

    def __init__(self, encode: Callable[[Item], bytes]) -> None:
        self._encode = encode
        self._entries: dict[Item, bytes] = {}
        self._stale: set[Item] = set()
        self._whole: bytes | None = None
        self.version = 0

    def __len__(self) -> int:
        return len(self._entries)

    def put(self, item: Item) -> None:
        self._entries[item] = b""
        self._stale.add(item)
        self.version += 1
        self._whole = None

    def remove(self, item: Item) -> None:
        del self._entries[item]
        self._stale.discard(item)
        self.version += 1
        self._whole = None

    def whole(self) -> bytes:
        if self._whole is None:
            self._whole = b"".join(self.encoded().values())
        return self._whole

    def encoded(self) -> Mapping[Item, bytes]:
        self.encode_some(len(self._stale))
        return self._entries

    def encode_some(self, limit: int) -> bool:
        """Returns whether none are left to encode."""
        for _ in range(min(limit, len(self._stale))):
            item = self._stale.pop()
            self._entries[item] = self._encode(item)
        return not self._stale
