"""A log that leaves no room for a checkpoint. SQLite's own checkpoint says what is right."""

import itertools
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from gamehub.store import CannotOpen, recovery
from gamehub.store.files import log_of


@pytest.fixture(autouse=True)
def little_room(monkeypatch):
    monkeypatch.setattr(recovery, "free_bytes", lambda directory: 16 << 10)


def crashed(folder, seed=0, page_size=1024):
    """Its log has been used twice, and ends in a transaction that was never committed."""
    chooser = random.Random(seed)
    (folder / "live").mkdir()
    with closing(sqlite3.connect(folder / "live/db", isolation_level=None)) as db:
        db.executescript(
            f"PRAGMA page_size = {page_size}; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "PRAGMA wal_autocheckpoint = 0; PRAGMA cache_size = 1;"
            "CREATE TABLE rows (id INTEGER PRIMARY KEY, data)"
        )

        def write(count, ids):
            for _ in range(count):
                row = chooser.randrange(ids), chooser.randbytes(chooser.randrange(3000))
                db.execute("REPLACE INTO rows VALUES (?, ?)", row)

        write(200, 5)
        db.execute("PRAGMA wal_checkpoint")
        write(60, 40)
        db.execute("BEGIN")
        write(20, 80)
        return copy(folder / "live/db", folder / "crashed")


def copy(path, folder):
    return shutil.copytree(path.parent, folder) / path.name


def checkpointed(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return path.read_bytes()


def assert_recovers(path, expected):
    recovery.recover(path)
    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == expected


@pytest.mark.parametrize("page_size", [512, 4096, 65536])
@pytest.mark.parametrize("seed", range(3))
def test_the_database_is_what_a_checkpoint_would_make(tmp_path, seed, page_size):
    path = crashed(tmp_path, seed, page_size)
    assert_recovers(path, checkpointed(copy(path, tmp_path / "twin")))


@pytest.mark.parametrize("offset", [0, 9, 30, 40, 50_000, 50_001, 90_000])
def test_a_torn_log_counts_as_far_as_it_does_for_sqlite(tmp_path, offset):
    path = crashed(tmp_path)
    log = bytearray(log_of(path).read_bytes())
    log[offset] ^= 1
    log_of(path).write_bytes(log)
    expected = checkpointed(copy(path, tmp_path / "twin"))
    recovery.recover(path)
    assert checkpointed(path) == expected


def test_a_crash_at_any_step_loses_nothing(tmp_path, monkeypatch):
    path, steps, numbers = crashed(tmp_path), [], itertools.count()
    expected = checkpointed(copy(path, tmp_path / "twin"))

    def snapshot(_):
        steps.append(copy(path, tmp_path / f"step{next(numbers)}"))

    monkeypatch.setattr(os, "fsync", snapshot)
    recovery.recover(path)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    assert len(steps) > 10
    for step in steps:
        assert_recovers(step, expected)


def test_a_log_with_room_is_left_to_sqlite(tmp_path, monkeypatch):
    path = crashed(tmp_path)
    log = log_of(path).read_bytes()
    monkeypatch.setattr(recovery, "free_bytes", lambda directory: len(log))
    recovery.recover(path)
    assert log_of(path).read_bytes() == log


READER = """
import sqlite3, sys
db = sqlite3.connect(f"file:{sys.argv[1]}?mode=ro", uri=True)
print(db.execute("SELECT count(*) FROM rows").fetchall(), flush=True)
sys.stdin.read()
"""


def test_a_log_is_not_taken_from_under_a_reader(tmp_path):
    path = crashed(tmp_path)
    log = log_of(path).read_bytes()
    command = [sys.executable, "-c", READER, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as reader:
        assert reader.stdout.readline()
        with pytest.raises(CannotOpen):
            recovery.recover(path)
    assert log_of(path).read_bytes() == log


@pytest.mark.parametrize("replacement", [None, b"SQLite format 3\0" + bytes(1008)])
def test_an_interrupted_recovery_goes_into_no_other_database(tmp_path, monkeypatch, replacement):
    path = crashed(tmp_path)
    monkeypatch.setattr(recovery._Frames, "move_to", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        recovery.recover(path)
    path.unlink()
    if replacement is not None:
        path.write_bytes(replacement)
    with pytest.raises(CannotOpen, match="-recovery"):
        recovery.recover(path)
    assert not path.exists() or path.read_bytes() == replacement
