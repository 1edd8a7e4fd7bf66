"""A real hub on a real file system of 8 MiB."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from gamehub.store import CannotOpen, restore_backup
from gamehub.store.files import log_of
from gamehub.store.sqlite import FILE_NAME
from tests.support.disk import DISK_BYTES, small_disk
from tests.support.games import EVERY_SPECIAL_MOVE, FOOLS_MATE, account, chess_table, play_lines
from tests.support.process import TWISTD, ProcessHub
from tests.support.relay import NamedClient

ROOT = Path(__file__).parents[2]
# A move takes at least a page of the log, so these would fill the disk.
GAMES = DISK_BYTES // 4096 // len(EVERY_SPECIAL_MOVE) + 1


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "data") as disk:
        yield disk


@pytest.fixture
def start_hub(tmp_path, disk):
    def start():
        unlimited = '[limits]\nexempt = ["127.0.0.1"]'
        hub = ProcessHub(tmp_path, tables=unlimited, command=(*disk.enter, *TWISTD))
        hubs.callback(hub.finish)
        return hub

    with ExitStack() as hubs:
        yield start


def players(hub):
    return account(hub, "ada"), account(hub, "bea")


def play_games(hub, white, black, count, moves=EVERY_SPECIAL_MOVE):
    for _ in range(count):
        chess_table(hub, "", white, black)
        play_lines(white, black, moves)
        for client in (white, black):
            client.expect_info("wins by checkmate")
            client.command("/leave")
            client.take()


def assert_ada_won(hub, count):
    client = NamedClient.enter(hub, "cy")
    client.command("/stats ada")
    client.expect_info(f"won {count}, lost 0")


def was_held(hub):
    return "Games are held" in hub.log.read_text()


def test_play_goes_on_and_the_hub_starts_again(start_hub):
    hub = start_hub()
    play_games(hub, *players(hub), GAMES)
    assert not was_held(hub)
    hub.kill()
    hub.start()
    assert_ada_won(hub, GAMES)


def test_a_disk_that_something_else_fills_and_frees_recovers(start_hub, disk):
    hub = start_hub()
    white, black = players(hub)
    # Too few for a checkpoint, and enough that the database must grow to take them.
    play_games(hub, black, white, 10, FOOLS_MATE)
    chess_table(hub, "", white, black)
    disk.fill()
    white.move(EVERY_SPECIAL_MOVE[0])
    black.expect_info("cannot write to its disk")
    disk.free()
    black.line(EVERY_SPECIAL_MOVE[0])
    play_lines(white, black, EVERY_SPECIAL_MOVE[1:], first=1)
    white.expect_info("wins by checkmate")
    hub.kill()
    hub.start()
    assert_ada_won(hub, 11)


def leave_a_full_log_of_format_1(disk, scratch):
    """As a hub that never checkpoints would. Returns Ada's wins, which only the log has."""
    path = Path(shutil.copy(ROOT / "tests/store/formats/1.sqlite", scratch / FILE_NAME))
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA wal_autocheckpoint = 0; PRAGMA synchronous = OFF")
        db.execute("DELETE FROM live_games")
        while log_of(path).stat().st_size < DISK_BYTES - (128 << 10):
            db.execute("INSERT INTO live_moves VALUES (NULL, 2, hex(randomblob(200)), NULL)")
            db.execute("UPDATE standings SET wins = wins + 1 WHERE account = 1")
        for file in scratch.glob(f"{FILE_NAME}*"):
            shutil.copy(file, disk.outside)
        disk.fill()
        return db.execute("SELECT wins FROM standings WHERE account = 1").fetchone()[0]


def test_a_hub_whose_log_filled_the_disk_starts_and_loses_nothing(start_hub, disk, tmp_path):
    wins = leave_a_full_log_of_format_1(disk, tmp_path)
    hub = start_hub()
    assert_ada_won(hub, wins)
    play_games(hub, account(hub, "dee"), account(hub, "eve"), 1)
    assert not was_held(hub)
    assert (disk.outside / "gamehub-format-1.sqlite").exists()


def test_a_restore_that_has_no_room_changes_nothing(start_hub, disk):
    hub = start_hub()
    play_games(hub, *players(hub), 1)
    hub.kill()
    disk.fill()
    before = sorted(disk.outside.iterdir())
    with pytest.raises(CannotOpen):
        restore_backup(disk.outside, ROOT / "tests/store/formats/1.sqlite")
    assert sorted(disk.outside.iterdir()) == before
    disk.free()
    hub.start()
    assert_ada_won(hub, 1)


PRELUDE = """
import shutil, sys
from pathlib import Path
from gamehub.store import checkpointer
from gamehub.store.files import connect
from tests.store.samples import opened, play, start, wait_until
from tests.store.test_disk import move, succeeds

disk = Path(sys.argv[1])
"""

HEAVY_PLAY = """
with opened(disk) as store:
    ada, bob = (store.create_account(name, "hash") for name in ("Ada", "Bob"))
    record = start(store, ada, bob)
    for number in range(10_000):
        if number % 5 == 0:
            play(store, ada, bob)
        move(store, record)
with opened(disk) as store:
    assert len(store.live_games()[0].moves) == 10_000
    assert store.standings(ada.id)[0].wins == 2_000
"""

SUDDENLY_FULL = """
checkpointer.SYNC_SECONDS = 3600  # Only a write can find out.
with opened(disk) as store:
    record = start(store, store.create_account("Ada", "hash"))
    for _ in range(5):
        move(store, record)
    (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free))
    for _ in range(45):
        move(store, record)
    assert len(store.live_games()[0].moves) == 50
"""

LONG_READ = """
checkpointer.SYNC_SECONDS = 0.05
with opened(disk) as store:
    record = start(store, store.create_account("Ada", "hash"))
    reader = connect(store.path, "mode=ro")
    reader.executescript("BEGIN; SELECT * FROM counters")
    moves = 0
    while succeeds(store.commit):
        store.add_move(record.id, "x" * 50_000, None)
        moves += 1
    reader.close()
    wait_until(lambda: succeeds(store.commit))
    assert len(store.live_games()[0].moves) == moves
"""


@pytest.mark.parametrize(
    "script",
    [HEAVY_PLAY, SUDDENLY_FULL, LONG_READ],
    ids=[
        "writes that never pause never fail",
        "a write that meets a full disk reuses the log",
        "a long read leaves room for the checkpoint after it",
    ],
)
def test_the_store_alone(disk, script):
    """Faster than clients can drive a hub."""
    command = [*disk.enter, "env", f"PYTHONPATH={ROOT}", sys.executable, "-c", PRELUDE + script]
    done = subprocess.run([*command, disk.path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
