"""Recognising a database, and bringing it up to date. Format N is the first N migrations."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from gamehub.store.files import BadData, connect, copy_database, log_of, size_of

APPLICATION_ID = int.from_bytes(b"Ghub")
# Reading every page of a larger file would hold up the start.
MAX_CHECKED_BYTES = 64 << 20
_MIN_PAGE_BYTES = 512


def migrations() -> list[str]:
    scripts = Path(__file__).with_name("migrations").iterdir()
    return [script.read_text("utf-8") for script in sorted(scripts)]


def identify(path: Path, newest: int, check_any_size: bool = False) -> int:
    """The file's format, which is 0 if there is nothing in it yet. Nothing is changed."""
    size = size_of(path)
    if not size:
        if log_of(path).exists():  # SQLite would delete it.
            raise BadData(log_of(path), "has lost its database", "put it back, or move this")
        return 0
    if size < _MIN_PAGE_BYTES:
        raise _damaged(path)
    # A read-only connection would leave a new, empty log behind.
    query = "mode=ro" if log_of(path).exists() else "immutable=1"
    try:
        with closing(connect(path, query)) as db:
            (application,) = db.execute("PRAGMA application_id").fetchone()
            version: int = db.execute("PRAGMA user_version").fetchone()[0]
            (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
            if application != APPLICATION_ID and (application or version or tables):
                raise BadData(path, "is another program's database", "move it away")
            if version > newest:
                fault = f"has format {version} and this gamehub reads up to {newest}"
                raise BadData(path, fault, "upgrade gamehub, or restore a backup")
            checked = check_any_size or size <= MAX_CHECKED_BYTES
            if checked and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise _damaged(path)
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged schema.
        raise _damaged(path) from error
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise _damaged(path) from error
        raise
    return version


def verify(backup: Path) -> int:
    """The format of a backup, every page of which is read. Raises `BadData`."""
    if not (version := identify(backup, len(migrations()), check_any_size=True)):
        raise BadData(backup, "is empty", "use another")
    with closing(connect(backup, "immutable=1")) as db:
        (page_size,) = db.execute("PRAGMA page_size").fetchone()
    if size_of(backup) % page_size:  # SQLite pads a last page that is cut short.
        raise _damaged(backup)
    return version


def _damaged(path: Path) -> BadData:
    return BadData(path, "is damaged or is not a database", "restore a backup, or move it away")


def copy_before_upgrade(path: Path, version: int) -> Path:
    return path.with_stem(f"{path.stem}-format-{version}")


def upgrade(path: Path, scripts: Sequence[str], db: sqlite3.Connection, version: int) -> None:
    """Each step is one transaction, and the first follows a backup, unless the file is new."""
    for old, script in enumerate(scripts[version:], version):
        if version:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()  # What follows needs room.
        if version and old == version:
            copy_database(db, copy_before_upgrade(path, old))
        db.executescript(
            f"BEGIN; {script}\n;"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {old + 1}; COMMIT"
        )
