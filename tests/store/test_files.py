import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from gamehub.games.interface import Level
from gamehub.lobby import (
    Account,
    FinishedGame,
    GameRecord,
    Letter,
    LiveGame,
    Penalty,
    Reason,
    Result,
    Sanction,
    SeatRecord,
    Standing,
    StoreError,
    TimeControl,
    Turn,
    Verdict,
)
from gamehub.store import CannotOpen, SqliteStore, formats
from gamehub.store.sqlite import FILE_NAME
from gamehub.tournaments.pairing import Bye, Outcome, System
from gamehub.tournaments.records import BoardRecord, ByeRecord, Placing
from gamehub.tournaments.settings import Settings
from tests.store.samples import commit, opened, play, query, start

FIXTURES = Path(__file__).parent / "formats"
SCRIPTS = formats.migrations()
NEWEST = len(SCRIPTS)


def contents(directory):
    """Without SQLite's shared-memory index, which holds no data."""
    return {p.name: p.read_bytes() for p in directory.iterdir() if not p.name.endswith("-shm")}


def assert_refused(data_dir, reason):
    before = contents(data_dir)
    for _ in range(2):  # The first refusal must let go of the lock.
        with pytest.raises(CannotOpen, match=reason):
            SqliteStore(data_dir).open()
    assert contents(data_dir) == before


def test_the_constructor_touches_nothing(data_dir):
    SqliteStore(data_dir).close()
    assert not data_dir.exists()


@pytest.mark.parametrize("umask", [0, 0o277])
def test_files_are_private_whatever_the_umask(data_dir, umask):
    usual = os.umask(umask)
    try:
        with opened(data_dir) as store:
            store.backup(data_dir / "copy")
            modes = [stat.S_IMODE(path.stat().st_mode) for path in (data_dir, *data_dir.iterdir())]
    finally:
        os.umask(usual)
    assert modes == [0o700] + [0o600] * 5


def test_any_directory_name_will_do(tmp_path):
    with opened(tmp_path / "new" / "a b?c#d%20é") as store:
        assert store.path.stat().st_size


def test_a_second_hub_is_refused(store, data_dir):
    with pytest.raises(CannotOpen, match="Another hub is already using"):
        SqliteStore(data_dir).open()
    assert store.create_account("Ada", "hash") == store.find_account("Ada")


def test_a_child_process_does_not_keep_the_lock(store, ada, data_dir):
    with subprocess.Popen(
        [sys.executable, "-c", "print(flush=True); input()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        close_fds=False,
    ) as child:
        child.stdout.readline()
        store.close()
        with opened(data_dir) as again:
            assert again.find_account("Ada") == ada
        child.communicate(b"\n")


def test_a_directory_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CannotOpen, match=r"Cannot use .*file/data: Not a directory\.$"):
        SqliteStore(tmp_path / "file" / "data").open()


def test_a_newer_format_is_refused(store, data_dir):
    store.close()
    query(store.path, f"PRAGMA user_version = {NEWEST + 1}")
    assert_refused(data_dir, f"has format {NEWEST + 1} and this gamehub reads up to {NEWEST}")


def test_a_newer_format_that_is_still_in_the_log_is_refused(store, data_dir, tmp_path):
    query(store.path, f"PRAGMA user_version = {NEWEST + 1}")
    assert_refused(shutil.copytree(data_dir, tmp_path / "crashed"), "has format")


def test_another_programs_database_is_refused(tmp_path):
    query(tmp_path / FILE_NAME, "CREATE TABLE recipes (name)")
    assert_refused(tmp_path, "another program's database")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"x",
        lambda data: b"Dear diary,\n" * 500,
        lambda data: data[: len(data) // 2],
        lambda data: data[:200] + b"\xff" * 3896 + data[4096:],
        lambda data: data[:-4096] + b"\xff" * 4096,
        lambda data: data.replace(b"CREATE INDEX", b"CREATE IND\xffX"),
    ],
    ids=["byte", "text", "truncated", "first page", "last page", "schema"],
)
def test_a_damaged_file_is_refused(store, data_dir, damage):
    store.close()
    store.path.write_bytes(damage(store.path.read_bytes()))
    assert_refused(data_dir, "is damaged or is not a database")


def test_a_log_without_its_database_is_refused(store, data_dir, tmp_path):
    crashed = shutil.copytree(data_dir, tmp_path / "crashed")
    (crashed / FILE_NAME).unlink()
    assert_refused(crashed, "has lost its database")


@pytest.mark.parametrize("damage", ["record = '{'", "clocks = x'94'"])
def test_a_damaged_game_is_a_store_error(store, ada, bob, damage):
    play(store, ada, bob)
    store.commit()
    query(store.path, f"UPDATE finished_games SET {damage}")
    with pytest.raises(StoreError, match="damaged"):
        store.finished_game(1)


def test_an_upgrade_of_several_steps_follows_one_backup(store, ada, data_dir, monkeypatch):
    store.close()
    more = ["CREATE TABLE clubs (name);", "UPDATE accounts SET moderator = 1; -- All of them."]
    monkeypatch.setattr(formats, "migrations", lambda: SCRIPTS + more)
    with opened(data_dir) as again:
        assert again.find_account("Ada").moderator
    assert query(store.path, "PRAGMA user_version") == [(NEWEST + 2,)]
    [backup] = data_dir.glob("gamehub-format-*")
    assert backup.name == f"gamehub-format-{NEWEST}.sqlite"
    assert query(backup, "PRAGMA user_version") == [(NEWEST,)]
    assert query(backup, "SELECT name, moderator FROM accounts") == [("Ada", 0)]


def test_a_migration_that_fails_changes_nothing(store, ada, data_dir, monkeypatch):
    store.close()
    with monkeypatch.context() as patch:
        patch.setattr(formats, "migrations", lambda: [*SCRIPTS, "DELETE FROM accounts; OOPS"])
        with pytest.raises(CannotOpen, match="syntax error"):
            SqliteStore(data_dir).open()
    with opened(data_dir) as again:
        assert again.find_account("Ada") == ada


@pytest.mark.parametrize("version", range(1, NEWEST + 1))
def test_every_format_opens_whole(tmp_path, version):
    shutil.copy(FIXTURES / f"{version}.sqlite", tmp_path / FILE_NAME)
    accounts = (SeatRecord("Ada", 1), SeatRecord("Bob", 2))
    others = (SeatRecord("guest-1", token_digest="ab12"), SeatRecord("easy-bot", bot=Level.EASY))
    finished = FinishedGame(
        GameRecord(1, "chess", 3, "Chess", True, True, {}, None, accounts, 1e9),
        ["e2e4", "e7e5"],
        Result(Verdict.WON, Reason.FORFEIT, (0,), (2, 1), 1),
        1e9 + 60,
    )
    live = GameRecord(2, "go", 4, "Go", False, False, {"n": 9}, TimeControl(60, 2), others, 2e9)
    with opened(tmp_path) as store:
        assert store.find_account("ada") == Account(1, "Ada", "Ada's hash", moderator=True)
        full_name = "Bob Müller" if version >= 3 else ""
        assert store.find_account("b0b") == Account(2, "Bob", "Bob's hash", full_name=full_name)
        assert store.history(2, None, 9, True) == [finished]
        assert store.history(2, None, 9, False) == []
        assert store.live_games() == [LiveGame(live, ["a1", "b2"], [59.5, 58.0], Turn())]
        assert store.leaders("chess", 9) == [
            Standing("Ada", "chess", 1579, 1, 0, 0, 0, provisional=True),
            Standing("Bob", "chess", 1421, 0, 1, 0, 1, provisional=True, full_name=full_name),
        ]
        assert store.ratings_before(1) == ({1: 1500, 2: 1500} if version > 1 else {})
        assert store.sanctions() == [Sanction(Penalty.BAN, "192.0.2.0/24", 3e9, "floods")]
        assert (store.new_guest_number(), store.new_game_id()) == (2, 3)
        assert store.create_account("Eve", "hash").id == 4  # The third was deleted.


@pytest.mark.parametrize("version", range(2, NEWEST + 1))
def test_what_format_2_added_opens_whole(tmp_path, version):
    shutil.copy(FIXTURES / f"{version}.sqlite", tmp_path / FILE_NAME)
    with opened(tmp_path) as store:
        assert store.letters(1) == [Letter("Bob", "account:2", "hello", 2e9)]
        assert (store.ignores(1), store.revoked_logins(2e9)) == ({"ab12": "guest-1"}, ["1 abc"])
        assert (store.unseen_results(2), store.uptime()) == ([1], 77.5)
        (table,) = store.waiting_tables()
        assert (table.token, table.guest_list) == ("link", {"account:2": "Ada"})
        assert [seat.account for seat in table.seats] == [1, None]


@pytest.mark.parametrize("version", range(3, NEWEST + 1))
def test_what_format_3_added_opens_whole(tmp_path, version):
    shutil.copy(FIXTURES / f"{version}.sqlite", tmp_path / FILE_NAME)
    with opened(tmp_path) as store:
        assert store.client_password(2) == "digest"
        assert [(b.site, b.spared) for b in store.guest_blocks()] == [("192.0.2.7", {"ab12"})]
        assert [(r.id, r.name, r.reason) for r in store.reports()] == [(1, "zed", "rude")]


@pytest.mark.parametrize("version", range(4, NEWEST + 1))
def test_what_format_4_added_opens_whole(tmp_path, version):
    shutil.copy(FIXTURES / f"{version}.sqlite", tmp_path / FILE_NAME)
    with opened(tmp_path) as store:
        (past,) = store.past_tournaments("account:2", None, 9)
        assert (past.players, past.winners, past.placing) == (3, ["Ada"], Placing(2, 3, 0))
        assert past.record.settings == Settings(
            System.SWISS, "chess", TimeControl(300, 3), rounds=1, pause=30, title="Club night"
        )
        assert (past.record.organiser, past.record.monrad_rounds) == ("Ada", (1,))
        assert [(e.name, e.rating, e.status, e.bot, e.byes) for e in store.entries(1)] == [
            ("Ada", 1579, "active", None, ()),
            ("Bob", 1421, "absent", None, (2,)),
            ("easy-bot", 0, "active", Level.EASY, ()),
        ]
        assert store.boards(1, None, 9) == [BoardRecord(1, 1, 1, 2, Outcome("1-0"), True, game=1)]
        assert store.byes(1) == [ByeRecord(1, 3, Bye.HALF)]


@pytest.mark.parametrize(
    ("sentence", "code"),
    [("an illegal move", Reason.ILLEGAL_MOVE), ("the operator's decision", Reason.STOPPED)],
)
def test_the_reasons_of_format_1_become_codes(tmp_path, sentence, code):
    shutil.copy(FIXTURES / "1.sqlite", tmp_path / FILE_NAME)
    stored = msgspec.json.encode(Result(Verdict.VOID, sentence)).decode()
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as db:
        db.execute("UPDATE finished_games SET result = ?", (stored,))
    with opened(tmp_path) as store:
        assert store.finished_game(1).result == Result(Verdict.VOID, code)


def test_a_backup_made_during_play_restores_to_one_moment(store, ada, bob, tmp_path):
    record = start(store, ada, bob)
    for _ in range(50_000):
        store.add_move(record.id, "e2e4", None)
    play(store, ada, bob)
    store.commit()
    (restored := tmp_path / "restored").mkdir()
    copying = threading.Thread(target=store.backup, args=[restored / FILE_NAME])
    copying.start()
    while copying.is_alive():
        play(store, ada, bob)
        store.add_move(record.id, "e2e4", None)
        commit(store)
    assert list(contents(restored)) == [FILE_NAME]
    with opened(restored) as again:
        games = len(again.history(ada.id, None, 10**6, True))
        assert again.standings(ada.id)[0].wins == games >= 1
        assert len(again.live_games()[0].moves) == 50_000 + games - 1


def test_a_backup_replaces_nothing(store, ada):
    with pytest.raises(StoreError, match="already exists"):
        store.backup(store.path)
    assert store.find_account("Ada") == ada


def test_a_backup_says_why_it_failed(store, tmp_path):
    with pytest.raises(StoreError, match=r"nowhere/copy: No such file"):
        store.backup(tmp_path / "nowhere" / "copy")
