"""The thread that does all the waiting for the disk.

The reactor appends to SQLite's write-ahead log, which needs no sync. Starting the log afresh does
need one, or a power cut could bring old frames back, and SQLite starts afresh on the first write
after a complete checkpoint. So this thread follows each checkpoint with a write of its own.

A checkpoint may add as much to the database as there is in the log, before it frees any of it. So
the log must never take half of the room, which is its own size plus what is free on the disk.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from gamehub.lobby import StoreBusy, StoreError
from gamehub.store.files import connect, descriptor, free_bytes, log_of, sync_directory

SYNC_SECONDS = 0.5
# The log is checkpointed at this size, or at half of its ceiling if that is less.
LOG_BYTES = 16 << 20
MIN_CEILING_BYTES = 128 << 10
# For the reactor's own reads to end, when the log has to start afresh at once.
READER_WAIT_MILLISECONDS = 250


class Checkpointer:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._stopping = False
        self._wake = threading.Event()
        self._writable = threading.Event()
        """Clear from when the writer demands a checkpoint until one has been tried."""
        self._writable.set()
        self._writing = threading.Lock()
        """Held by whichever thread is writing."""
        self._unsynced = True
        self._failure: Exception | None = None
        """While this is set the log cannot be trusted, or has no room, and no one else writes."""

    @contextmanager
    def running(self) -> Iterator[None]:
        """Leave this last: closing a descriptor drops every lock that SQLite has on the file."""
        with ExitStack() as stack:
            self._file = stack.enter_context(descriptor(self._path))
            self._db = stack.enter_context(closing(connect(self._path)))
            self._db.execute("PRAGMA synchronous = NORMAL")
            self._db.execute("PRAGMA wal_autocheckpoint = 0")
            self._db.execute(f"PRAGMA busy_timeout = {READER_WAIT_MILLISECONDS}")
            self._reader = stack.enter_context(closing(connect(self._path)))
            self._log = stack.enter_context(descriptor(log_of(self._path)))
            self._measure_room()
            sync_directory(self._path.parent)
            thread = threading.Thread(target=self._run, name="checkpointer", daemon=True)
            thread.start()
            try:
                yield
            finally:
                self._stopping = True
                self._wake.set()
                thread.join()
                self._failure = StoreError("the store is closed")
                self._writable.set()

    def begin_write(self, wait: bool) -> None:
        """Raises `StoreError`, or else `end_write` must follow."""
        self._raise_failure()  # Rather than wait while the thread tries again.
        if not (self._writable.is_set() or (wait and self._writable.wait())):
            raise StoreBusy("the log is full")
        if not self._writing.acquire(wait):
            raise StoreBusy("a checkpoint is ending")
        try:
            self._raise_failure()
        except StoreError:
            self._writing.release()
            raise

    def end_write(self) -> None:
        self._unsynced = True
        # Heavy play can fill a small disk between two of the thread's rounds.
        if self._log_size() > self._ceiling:
            self.demand_checkpoint()
        self._writing.release()

    def demand_checkpoint(self) -> None:
        """The next write is put off until the log has started afresh."""
        self._writable.clear()
        self._wake.set()

    def _raise_failure(self) -> None:
        if failure := self._failure:
            raise StoreError(str(failure))

    def _log_size(self) -> int:
        return os.lseek(self._log, 0, os.SEEK_END)

    def _measure_room(self) -> None:
        room = self._log_size() + free_bytes(self._path.parent)
        self._ceiling = max(MIN_CEILING_BYTES, room // 3)
        self._target = min(LOG_BYTES, self._ceiling // 2)

    def _run(self) -> None:
        while True:
            self._wake.wait(SYNC_SECONDS)
            self._wake.clear()
            if self._stopping:
                return
            demanded = not self._writable.is_set()
            with self._noting_failure():
                self._sync_log()
                self._measure_room()
                # A failed sync may have dropped pages, which only a checkpoint writes again.
                if demanded or self._failure or self._log_size() > self._target:
                    self._checkpoint()
            if demanded:
                self._writable.set()

    def _sync_log(self) -> None:
        if self._unsynced:
            self._unsynced = False
            os.fsync(self._log)

    def _checkpoint(self) -> None:
        """Copy the bulk while the reactor goes on writing, and hold it off only for the rest."""
        with ExitStack() as alone:
            with self._log_pinned():
                self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
                os.fsync(self._file)
                self._sync_log()
                alone.enter_context(self._writing)
            with self._noting_failure():  # Before the writer can get in again.
                self._restart_log()
                self._failure = None

    def _restart_log(self) -> None:
        """A reader prevents this, which is a failure only if the log can grow no further."""
        urgent = not self._writable.is_set() or self._log_size() > self._ceiling
        mode = "RESTART" if urgent else "PASSIVE"
        [(blocked, _, _)] = self._db.execute(f"PRAGMA wal_checkpoint({mode})")
        if urgent and blocked:
            raise StoreError("the log has no room to grow, and a reader prevents its reuse")
        self._measure_room()
        # The file is cut back to this when it is reused, so a larger one is a full one.
        self._db.execute(f"PRAGMA journal_size_limit = {self._target}")
        self._db.execute("UPDATE counters SET checkpoints = checkpoints + 1")

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, StoreError) as error:
            self._failure = error

    @contextmanager
    def _log_pinned(self) -> Iterator[None]:
        """No one can start the log afresh while it has a reader."""
        with self._reader:
            self._reader.execute("BEGIN")
            self._reader.execute("SELECT * FROM counters").fetchall()
            yield
