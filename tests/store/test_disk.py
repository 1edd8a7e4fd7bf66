"""Disks that are slow, full or failing."""

import errno
import os
import re
import resource
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from gamehub.lobby import Standing, StoreError
from gamehub.store import checkpointer
from gamehub.store.files import log_of
from tests.store.samples import commit, opened, play, start, wait_until

SMALL_LOG = 256 << 10


@pytest.fixture(autouse=True)
def eager_checkpointer(monkeypatch):
    monkeypatch.setattr(checkpointer, "SYNC_SECONDS", 0.005)
    monkeypatch.setattr(checkpointer, "LOG_BYTES", SMALL_LOG)


@contextmanager
def no_file_beyond(size):
    """The kernel refuses the writes. Python ignores the signal that comes with that."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def succeeds(action):
    with suppress(StoreError):
        action()
        return True
    return False


def move(store, record):
    store.add_move(record.id, "e2e4", None)
    commit(store)


def rewinds(store):
    """The count that SQLite keeps in the log's header."""
    with log_of(store.path).open("rb") as log:
        return int.from_bytes(log.read(16)[12:])


@pytest.mark.parametrize("room", [0, 100, 5000])
def test_a_full_disk_loses_and_repeats_nothing(store, ada, bob, room):
    live = start(store, ada, bob)
    store.commit()
    game = play(store, ada, bob)
    store.add_move(live.id, "e2e4", None)
    with no_file_beyond(log_of(store.path).stat().st_size + room):
        for _ in range(3):
            assert not succeeds(store.commit)
            assert not succeeds(lambda: store.create_account("Eve", "hash"))
        assert store.find_account("Ada") == ada
        assert store.find_account("Eve") is None
        assert store.live_games()[0].moves == store.standings(ada.id) == []
        assert store.new_guest_number() == 1
    eve = store.create_account("Eve", "hash")
    store.commit()
    store.commit()
    assert store.find_account("Eve") == eve
    assert [game.moves for game in store.live_games()] == [["e2e4"]]
    assert store.history(ada.id, None, 9, True) == [game]
    assert store.standings(ada.id) == [Standing("Ada", "chess", 1579, 1, 0, 0, 0, provisional=True)]


def test_a_lone_move_stays_queued(store, ada, bob):
    record = start(store, ada, bob)
    store.commit()
    with no_file_beyond(0):
        assert not succeeds(lambda: move(store, record))
    store.commit()
    assert store.live_games()[0].moves == ["e2e4"]


def test_closing_on_a_full_disk_keeps_what_was_committed(store, ada, bob, data_dir):
    kept = play(store, ada, bob)
    store.commit()
    play(store, ada, bob)
    with no_file_beyond(0):
        store.close()
    with opened(data_dir) as again:
        assert again.history(ada.id, None, 9, True) == [kept]


def test_writes_stop_while_checkpoints_fail(store, ada, bob):
    """Here the log has room and the database has none."""
    record = start(store, ada, bob)
    store.add_move(record.id, "x" * 32 * SMALL_LOG, None)
    commit(store)
    wait_until(lambda: rewinds(store))
    with no_file_beyond(store.path.stat().st_size):
        store.add_move(record.id, "x" * 2 * SMALL_LOG, None)
        commit(store)
        wait_until(lambda: not succeeds(lambda: store.update_account(ada)))
        assert len(store.live_games()[0].moves) == 2
    wait_until(lambda: succeeds(lambda: store.update_account(ada)))
    assert log_of(store.path).stat().st_size <= SMALL_LOG


def test_writes_stop_while_syncs_fail(store, ada, monkeypatch):
    def broken(descriptor):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", broken)
        wait_until(lambda: not succeeds(lambda: store.update_account(ada)))
        with pytest.raises(StoreError, match="Input/output error"):
            store.update_account(ada)
    wait_until(lambda: succeeds(lambda: store.update_account(ada)))
    assert rewinds(store), "What the failed sync dropped must be written again."


def test_every_commit_is_synced_without_being_asked(store, ada, bob, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_size))
    record = start(store, ada, bob)
    for _ in range(3):
        move(store, record)
        wait_until(lambda: log_of(store.path).stat().st_size in synced)


def test_commits_go_on_while_the_disk_is_stuck(store, ada, bob, monkeypatch):
    stuck, freed = threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: (stuck.set(), freed.wait()))
    record = start(store, ada, bob)
    store.commit()
    try:
        assert stuck.wait(30)
        for _ in range(200):
            store.add_move(record.id, "e2e4", None)
            store.commit(wait=False)
    finally:
        freed.set()
    assert len(store.live_games()[0].moves) == 200


def test_the_log_is_reused_under_writes_that_never_pause(store, ada, bob):
    record = start(store, ada, bob)
    moves = 0
    while rewinds(store) < 3:
        move(store, record)
        moves += 1
        assert moves < 200_000
    assert len(store.live_games()[0].moves) == moves
    wait_until(lambda: log_of(store.path).stat().st_size <= SMALL_LOG)


WRITER = """
import os, sys
from pathlib import Path
from gamehub.store import checkpointer
from tests.store.samples import commit, opened, play

checkpointer.SYNC_SECONDS, checkpointer.LOG_BYTES = 0.005, 128 << 10
with opened(Path(sys.argv[1])) as store:
    os.chdir(".")
    ada, bob = (store.create_account(name, "hash") for name in ("Ada", "Bob"))
    waits = 0
    while waits < 4:
        play(store, ada, bob)
        waits += commit(store) > 1
    os.chdir(".")
"""


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_only_the_checkpointer_syncs_or_rewinds_the_log(tmp_path):
    strace = ["strace", "-f", "-y", "-s0", "--seccomp-bpf", "-o", tmp_path / "trace"]
    calls = ["-e", "trace=chdir,pwrite64,fsync,fdatasync,sync_file_range"]
    slow_disk = ["-e", "inject=fdatasync:delay_enter=5000"]
    writer = [sys.executable, "-c", WRITER, tmp_path / "data"]
    subprocess.run(
        [*strace, *calls, *slow_disk, *writer], check=True, cwd=Path(__file__).parents[2]
    )
    before, playing, _ = (tmp_path / "trace").read_text().split("chdir(")
    reactor = before.split()[0]

    story = ""
    for thread, call, path, rest in re.findall(r"(?m)^(\d+) +(\w+)\(\d+<(.*?)>(.*)", playing):
        in_log = path.endswith("-wal")
        if thread == reactor:
            assert (call, in_log) == ("pwrite64", True)
        if call != "pwrite64":
            story += "L" if in_log else "D"
        elif in_log:
            story += "h" if re.search(r", 32, 0\b", rest) else "l"
        else:
            story += "d"
    # Lower case is a write to the log, its header or the database, and upper case is a sync.
    assert story.count("h") == story.count("DhL") >= 3
