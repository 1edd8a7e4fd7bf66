"""Emptying a write-ahead log that has left no room for a checkpoint.

SQLite frees none of the log until all of it is in the database, which may first have to grow. So
on a full disk it is stuck for good. Here the log shrinks as the database grows.

The log is first cut back to its last commit and renamed, since SQLite would discard it once its
checksums no longer hold. From then on, at every moment, a page's last frame is its true content,
and a page without a frame is right in the database. So after a crash the work just starts again.
Meanwhile the database has a mark in place of its first bytes, so that nothing opens it half done,
and so that the log is never moved into another.

The format is at https://www.sqlite.org/fileformat2.html#walformat.
"""

import fcntl
import os
import struct
from pathlib import Path
from typing import BinaryIO

from gamehub.store.files import (
    BadData,
    CannotOpen,
    free_bytes,
    log_of,
    recovery_log_of,
    size_of,
    sync_directory,
)

# Magic number, page size, salts, checksum.
_HEADER = struct.Struct(">I4xI4x8s8s")
# Page number, whether it ends a commit, salts, checksum. The page follows.
_FRAME = struct.Struct(">II8s8s")
_SQLITE = b"SQLite format 3\0"
_MARK = b"Being recovered\0"
_BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}


def recover(path: Path) -> None:
    """Move the log into the database, if a checkpoint might not fit. Call before connecting."""
    log, renamed = log_of(path), recovery_log_of(path)
    resuming = _start_of(path) == _MARK
    if resuming and not (renamed.exists() or log.exists()):
        fault = "is incomplete without the -recovery file that was beside it"
        raise BadData(path, fault, "put that back, or restore a backup")
    if not resuming:
        if size_of(renamed) > _HEADER.size:
            fault = "has a -recovery file beside it that belongs to another database"
            raise BadData(path, fault, "put that database back, or move the file")
        renamed.unlink(missing_ok=True)
        if not (size_of(path) and size_of(log) > free_bytes(path.parent)):
            return
    with path.open("r+b") as database:
        try:
            fcntl.lockf(database, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise CannotOpen(f"The disk is full, and another program has {path} open.") from None
        if not resuming:
            with log.open("r+b") as file:
                if not (end := _end_of_last_commit(file)):
                    return
                file.truncate(end)
                _sync(file)
            _begin_with(database, _MARK)
        if not renamed.exists() and log.exists():
            log.rename(renamed)
        path.with_name(f"{path.name}-shm").unlink(missing_ok=True)  # The log's index.
        sync_directory(path.parent)
        with renamed.open("r+b") as file:
            frames = _Frames(file)
            frames.drop_superseded()
            frames.move_to(database, path.parent)
        _begin_with(database, _SQLITE)
        renamed.unlink()
        sync_directory(path.parent)


def _start_of(path: Path) -> bytes:
    if not size_of(path):
        return b""
    with path.open("rb") as database:
        return database.read(len(_MARK))


def _begin_with(database: BinaryIO, start: bytes) -> None:
    database.seek(0)
    database.write(start)
    _sync(database)


def _end_of_last_commit(log: BinaryIO) -> int:
    """Frames count up to the first that is torn, or is left from an earlier use of the file."""
    header = log.read(_HEADER.size).ljust(_HEADER.size)
    magic, page_size, salts, checksum = _HEADER.unpack(header)
    order = _BYTE_ORDERS.get(magic)
    if not order or checksum != _checksum(order, bytes(8), header[:-8]):
        return 0
    end, size = 0, _FRAME.size + page_size
    while len(frame := log.read(size)) == size:
        checksum = _checksum(order, checksum, frame[:8] + frame[_FRAME.size :])
        _, commits, *proof = _FRAME.unpack_from(frame)
        if proof != [salts, checksum]:
            break
        if commits:
            end = log.tell()
    return end


def _checksum(order: str, previous: bytes, data: bytes) -> bytes:
    first, second = struct.unpack(">II", previous)
    for even, odd in struct.iter_unpack(f"{order}II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)


class _Frames:
    """A log in which every frame is committed."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        _, self._page_size, _, _ = _HEADER.unpack(file.read(_HEADER.size))
        self._frame_size: int = _FRAME.size + self._page_size
        self._count = (file.seek(0, os.SEEK_END) - _HEADER.size) // self._frame_size

    def drop_superseded(self) -> None:
        """Keep each page's last frame. Only superseded frames are overwritten."""
        last = {_page_number(self._read(slot)): slot for slot in range(self._count)}
        kept, front = set(last.values()), set(range(len(last)))
        for source, target in zip(sorted(kept - front), sorted(front - kept), strict=True):
            frame = self._read(source)
            self._file.seek(self._offset(target))
            self._file.write(frame)
        _sync(self._file)
        self._truncate(len(last))

    def move_to(self, database: BinaryIO, directory: Path) -> None:
        """From the end, in batches that fit, each of which makes room for the next."""
        while self._count:
            batch = max(1, free_bytes(directory) // 2 // self._page_size)
            rest = max(0, self._count - batch)
            for frame in map(self._read, range(rest, self._count)):
                offset = (_page_number(frame) - 1) * self._page_size
                skipped = 0 if offset else len(_MARK)
                database.seek(offset + skipped)
                database.write(frame[_FRAME.size + skipped :])
            _sync(database)
            self._truncate(rest)

    def _offset(self, slot: int) -> int:
        return _HEADER.size + slot * self._frame_size

    def _read(self, slot: int) -> bytes:
        self._file.seek(self._offset(slot))
        return self._file.read(self._frame_size)

    def _truncate(self, count: int) -> None:
        self._file.truncate(self._offset(count))
        _sync(self._file)  # Some file systems free the room only now.
        self._count = count


def _page_number(frame: bytes) -> int:
    return int.from_bytes(frame[:4])


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
