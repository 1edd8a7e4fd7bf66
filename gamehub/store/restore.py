"""Putting a backup in place of the data of a hub that is stopped.

A database and its log are several files, so no one rename can replace them. The backup is first
copied and checked in a scratch directory, and renaming that to `_PENDING` commits the restore. The
rest is renames, which whoever next takes the data lock finishes if this process is killed.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from gamehub.store import formats
from gamehub.store.files import (
    FILE_NAME,
    BadData,
    CannotOpen,
    claim,
    connect,
    create_private,
    log_of,
    recovery_log_of,
    size_of,
    sync_directory,
)
from gamehub.store.recovery import recover

_SCRATCH = ".restore-scratch"
_PENDING = "restore-pending"
_INCOMING = "incoming.sqlite"


def restore_backup(data_dir: Path, backup: Path) -> Path | None:
    """Returns where the present data went, if there was any. Raises `CannotOpen`."""
    try:
        with claim(data_dir):
            finish_restore(data_dir)
            scratch = data_dir / _SCRATCH
            scratch.mkdir(0o700)
            try:
                _prepare(scratch, backup)
                scratch.rename(data_dir / _PENDING)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
            sync_directory(data_dir)
            return finish_restore(data_dir)
    except BadData as error:
        raise CannotOpen(f"{backup} {error.fault}. Nothing was restored.") from error
    except OSError as error:
        raise CannotOpen(f"Cannot use {error.filename or data_dir}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise CannotOpen(f"Cannot restore {backup}: {error}.") from error


def logs_beside(backup: Path) -> list[Path]:
    """A restore takes these too, since they may hold the file's newest data."""
    _, *logs = _files_of(Path(os.path.realpath(backup)))
    return [log for log in logs if os.path.lexists(log) and size_of(log)]


def finish_restore(data_dir: Path) -> Path | None:
    """Complete a restore that was committed, and drop one that was not. Needs the data lock."""
    shutil.rmtree(data_dir / _SCRATCH, ignore_errors=True)
    pending, database = data_dir / _PENDING, data_dir / FILE_NAME
    if not pending.exists():
        return None
    if (pending / _INCOMING).exists():
        for file in _files_of(database):
            if file.exists():
                file.rename(pending / file.name)
        database.with_name(f"{FILE_NAME}-shm").unlink(missing_ok=True)  # The old log's index.
        sync_directory(pending)
        sync_directory(data_dir)
        (pending / _INCOMING).rename(database)
        sync_directory(data_dir)
    aside = None
    if any(pending.iterdir()):
        aside = pending.rename(_unused_name(data_dir))
    else:
        pending.rmdir()
    sync_directory(data_dir)
    return aside


def _prepare(scratch: Path, backup: Path) -> None:
    incoming, database = scratch / _INCOMING, scratch.parent / FILE_NAME
    if database.exists() and backup.samefile(database):
        raise BadData(backup, "is the hub's present database", "name a backup")
    _copy(backup, incoming)
    # SQLite keeps a log beside the file itself, not beside a link to it.
    for source, target in zip(_files_of(backup.resolve()), _files_of(incoming), strict=True):
        if source in logs_beside(backup):
            _copy(source, target)
    recover(incoming)
    version = formats.verify(incoming)
    with closing(connect(incoming)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    copy = formats.copy_before_upgrade(database, version)
    if version < len(formats.migrations()) and copy.exists():  # Migrating will replace it.
        _copy(copy, scratch / copy.name)
    if os.geteuid() == 0:
        owner = _owner(database)
        for path in (*scratch.iterdir(), scratch):
            os.chown(path, *owner, follow_symlinks=False)
    sync_directory(scratch)


def _files_of(database: Path) -> tuple[Path, ...]:
    return database, log_of(database), recovery_log_of(database)


def _copy(source: Path, target: Path) -> None:
    create_private(target)
    with source.open("rb") as reader, target.open("wb") as writer:
        shutil.copyfileobj(reader, writer)
        writer.flush()
        os.fsync(writer.fileno())


def _owner(database: Path) -> tuple[int, int]:
    """The hub's user and group. Root may own a directory in which another user keeps the data."""
    status = database.parent.stat()
    if status.st_uid == 0 and database.exists():
        status = database.stat()
    return status.st_uid, status.st_gid


def _unused_name(data_dir: Path) -> Path:
    today = datetime.now(UTC).date()
    names = (data_dir / f"before-restore-{today}-{number}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
