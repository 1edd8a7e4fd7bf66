"""The daily backups, in a folder of the data directory. All of this blocks."""

import shutil
import sqlite3
from datetime import date
from pathlib import Path

from gamehub.lobby import StoreError
from gamehub.store import formats
from gamehub.store.files import SCRATCH_PREFIX, BadData, free_bytes, log_of, size_of
from gamehub.store.sqlite import SqliteStore

FOLDER_NAME = "backups"
# A backup must leave this much free, and the database's size too, for a restore or a migration.
MIN_FREE_BYTES = 256 << 20
# It may leave only this much until it has been checked, and older ones can give way.
MIN_FREE_BYTES_MEANWHILE = 64 << 20

_PATTERN = "gamehub-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].sqlite"


def back_up_daily(store: SqliteStore, day: date, keep: int) -> Path | None:
    """Returns the new file, or None if the day has one. Raises `StoreError`."""
    folder = store.path.with_name(FOLDER_NAME)
    target = folder / f"gamehub-{day}.sqlite"
    try:
        if target.exists():
            return None
        folder.mkdir(0o700, exist_ok=True)
        for scratch in folder.glob(f"{SCRATCH_PREFIX}*"):  # Left by a hub that was killed.
            shutil.rmtree(scratch)
        earlier = _best_first(folder, target)
        size = size_of(store.path) + size_of(log_of(store.path))
        room_for = _room_for(folder, size, earlier)
        store.backup(target)
        try:
            formats.verify(target)  # Copies of a damaged database must not displace sound ones.
        except BadData as error:
            target.unlink()
            raise StoreError(f"{store.path} {error.fault}") from error
        for old in earlier[min(keep - 1, room_for) :]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise StoreError(str(error)) from error
    return target


def _room_for(folder: Path, size: int, earlier: list[Path]) -> int:
    """How many of the earlier backups can stay beside a new one. The first never gives way."""
    free, count = free_bytes(folder), len(earlier)
    shortfall = 2 * size + MIN_FREE_BYTES - free
    while shortfall > 0 and count > 1:
        count -= 1
        shortfall -= size_of(earlier[count])
    if (needed := max(shortfall, size + MIN_FREE_BYTES_MEANWHILE - free)) > 0:
        raise StoreError(f"{folder} needs {(needed >> 20) + 1} MiB more of free space")
    return count


def _best_first(folder: Path, today: Path) -> list[Path]:
    """Newest first, but those from a clock that was ahead come last."""
    return sorted(folder.glob(_PATTERN), key=lambda path: (path < today, path), reverse=True)
