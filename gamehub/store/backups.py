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
        _make_room(folder, size_of(store.path) + size_of(log_of(store.path)))
        earlier = _newest_first(folder)
        store.backup(target)
        try:
            formats.verify(target)  # Copies of a damaged database must not displace sound ones.
        except BadData as error:
            target.unlink()
            raise StoreError(f"{store.path} {error.fault}") from error
        for old in earlier[keep - 1 :]:
            old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise StoreError(str(error)) from error
    return target


def _make_room(folder: Path, size: int) -> None:
    """Older backups give way, if that is enough. The newest never does."""
    shortfall = 2 * size + MIN_FREE_BYTES - free_bytes(folder)
    spare = _newest_first(folder)[1:]
    if shortfall > sum(map(size_of, spare)):
        raise StoreError(f"{folder} needs {(shortfall >> 20) + 1} MiB more of free space")
    while shortfall > 0:
        oldest = spare.pop()
        shortfall -= size_of(oldest)
        oldest.unlink()


def _newest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob(_PATTERN), reverse=True)
