"""A list as it was when some of its readers stopped getting updates."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

Key = TypeVar("Key")


class Checkpoint(Generic[Key]):
    """Readers that are paused together share one, and the work of catching up."""

    def __init__(self, entries: Mapping[Key, bytes]) -> None:
        self.entries = entries
        self._version: int | None = None
        self._updates: dict[Key, bytes] = {}

    def updates(
        self,
        version: int,
        current: Callable[[], Mapping[Key, bytes]],
        deletion: Callable[[Key], bytes],
        addition: Callable[[Key, bytes], bytes],
    ) -> dict[Key, bytes]:
        """What leads from here to this version of the list. A changed entry is replaced."""
        if version != self._version:
            known, now = self.entries, current()
            updates = {key: deletion(key) for key, old in known.items() if now.get(key) != old}
            for key, entry in now.items():
                if known.get(key) != entry:
                    updates[key] = updates.get(key, b"") + addition(key, entry)
            self._version, self._updates = version, updates
        return self._updates.copy()
