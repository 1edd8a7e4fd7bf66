"""The data directory and the database files in it, which only their owner may read."""

import fcntl
import os
import secrets
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

FILE_NAME = "gamehub.sqlite"
SCRATCH_PREFIX = ".gamehub-"
SECRET_BYTES = 32


class CannotOpen(Exception):
    """The message is one sentence for the operator."""


class InUse(CannotOpen):
    """A hub or a restore has the data lock."""


class BadData(CannotOpen):
    """Trying again will not help."""

    def __init__(self, path: Path, fault: str, remedy: str) -> None:
        super().__init__(f"{path} {fault}: {remedy}.")
        self.fault = fault


@contextmanager
def claim(data_dir: Path) -> Iterator[None]:
    """Make the directory if need be, and take the data lock, which keeps other hubs out."""
    with suppress(FileExistsError):
        data_dir.mkdir(0o700, parents=True)
        data_dir.chmod(0o700)
    with descriptor(data_dir) as directory:
        try:
            fcntl.flock(directory, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InUse(f"Another hub is already using {data_dir}, or a restore is.") from None
        yield


@contextmanager
def descriptor(path: Path) -> Iterator[int]:
    opened = os.open(path, os.O_RDONLY)
    try:
        yield opened
    finally:
        os.close(opened)


def create_private(path: Path) -> None:
    """SQLite gives its log the permissions of the database."""
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
        path.chmod(0o600)


def load_secret(path: Path) -> bytes:
    """Made afresh if it is missing or cut short."""
    create_private(path)
    if len(secret := path.read_bytes()) != SECRET_BYTES:
        path.write_bytes(secret := secrets.token_bytes(SECRET_BYTES))
    return secret


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def recovery_log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-recovery")


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def free_bytes(directory: Path) -> int:
    return shutil.disk_usage(directory).free


def connect(path: Path, query: str = "mode=rw") -> sqlite3.Connection:
    """A connection that starts no transaction by itself and never waits for a lock."""
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?{query}",
        uri=True,
        timeout=0,
        isolation_level=None,
        check_same_thread=False,
    )


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """Write one snapshot to a file that appears whole or not at all."""
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=target.parent) as scratch:
        partial = Path(scratch, target.name)
        create_private(partial)
        with closing(connect(partial)) as copy:
            source.backup(copy)
        partial.replace(target)
    sync_directory(target.parent)


def sync_directory(path: Path) -> None:
    with descriptor(path) as directory:
        os.fsync(directory)
