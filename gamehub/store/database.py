"""An open database, as the reactor uses it. Whatever goes wrong is a `StoreError`."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar

from gamehub.lobby import StoreError
from gamehub.store import formats
from gamehub.store.checkpointer import Checkpointer
from gamehub.store.files import connect, create_private
from gamehub.store.recovery import recover

T = TypeVar("T")


class Database:
    def __init__(self, path: Path, resources: ExitStack) -> None:
        """Open, and migrate if need be. Closing `resources` checkpoints and lets go."""
        recover(path)
        scripts = formats.migrations()
        version = formats.identify(path, len(scripts))
        create_private(path)
        with closing(connect(path)) as db:
            db.execute("PRAGMA journal_mode = WAL")
            formats.upgrade(path, scripts, db, version)
        self._checkpointer = Checkpointer(path)
        resources.enter_context(self._checkpointer.running())
        self._db = resources.enter_context(closing(connect(path)))
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("PRAGMA wal_autocheckpoint = 0")
        # Not every build's default. It cannot wait for an erasure, since a name is also in rows
        # that went earlier, such as a game's while it was live. Storing a move deletes nothing.
        self._db.execute("PRAGMA secure_delete = ON")
        self._met_full_disk = False

    def read(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def scan(self, sql: str, *values: object) -> Iterator[Any]:
        """For more rows than should be held at once. Read to the end before any write."""
        try:
            yield from self._db.execute(sql, values)
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def write(self, work: Callable[[sqlite3.Connection], T], *, wait: bool = True) -> T:
        """Commit what `work` does, or none of it. For several statements it must BEGIN."""
        self._checkpointer.begin_write(wait)
        try:
            with self._db:
                result = work(self._db)
        except sqlite3.Error as error:
            full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            if not full or self._met_full_disk:
                raise StoreError(str(error)) from error
            self._met_full_disk = True
            self._checkpointer.demand_checkpoint()
        else:
            self._met_full_disk = False
            return result
        finally:
            self._checkpointer.end_write()
        return self.write(work, wait=wait)  # Once more, in a log that has started afresh.

    def execute(self, sql: str, *values: object) -> Sequence[Any]:
        """Commit one statement."""
        return self.write(lambda db: db.execute(sql, values).fetchall())
