import os
import shutil
import stat
from itertools import count
from pathlib import Path

import pytest

from gamehub.service.admin.restoring import restore
from gamehub.store import CannotOpen, InUse, SqliteStore, formats, recovery, restore_backup
from gamehub.store.files import FILE_NAME, log_of, recovery_log_of
from tests.store.samples import opened, query

FORMAT_1 = Path(__file__).with_name("formats") / "1.sqlite"


def names(data_dir):
    with opened(data_dir) as store:
        return {name for (name,) in query(store.path, "SELECT name FROM accounts")}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def backup(tmp_path):
    """It has Ada."""
    with opened(tmp_path / "source") as store:
        store.create_account("Ada", "hash")
        store.backup(tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def crashed(tmp_path):
    """A data directory that has Bob, but only in its log."""
    with opened(tmp_path / "running") as store:
        store.create_account("Bob", "hash")
        return shutil.copytree(store.path.parent, tmp_path / "crashed")


def test_the_old_log_is_set_aside_with_its_database_and_can_come_back(crashed, backup):
    aside = restore_backup(crashed, backup)
    assert log_of(aside / FILE_NAME).exists()
    assert names(crashed) == {"Ada"}
    before = contents(aside)
    assert restore_backup(crashed, aside / FILE_NAME) != aside
    assert names(crashed) == {"Bob"}
    assert contents(aside) == before


def test_a_link_brings_its_targets_log_and_the_operator_is_told(crashed, data_dir, tmp_path):
    (tmp_path / "link").symlink_to(crashed / FILE_NAME)
    assert str(log_of(crashed / FILE_NAME)) in restore(data_dir, tmp_path / "link").message
    assert names(data_dir) == {"Bob"}


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_present_database_is_no_backup(crashed, tmp_path, link):
    path, before = crashed / FILE_NAME, contents(crashed)
    if link:
        link(path, path := tmp_path / "link")
    with pytest.raises(CannotOpen, match=str(path)):
        restore_backup(crashed, path)
    assert contents(crashed) == before


def test_no_restore_overwrites_what_another_set_aside(crashed, backup):
    asides = [restore_backup(crashed, backup) for _ in range(3)]
    assert [names(aside) for aside in asides] == [{"Bob"}, {"Ada"}, {"Ada"}]


def test_a_new_machine_has_nothing_to_set_aside(data_dir, backup):
    assert restore_backup(data_dir, backup) is None
    assert [path.name for path in data_dir.iterdir()] == [FILE_NAME]
    assert names(data_dir) == {"Ada"}


def test_damaged_data_is_set_aside_like_any(crashed, backup):
    (crashed / FILE_NAME).write_text("damaged")
    (crashed / f"{FILE_NAME}-recovery").write_text("half done")
    aside = restore_backup(crashed, backup)
    assert (aside / FILE_NAME).read_text() == "damaged"
    assert (aside / f"{FILE_NAME}-recovery").exists()
    assert names(crashed) == {"Ada"}


def test_a_hub_and_a_restore_keep_each_other_out(store, data_dir, backup, crashed, monkeypatch):
    with pytest.raises(InUse):
        restore_backup(data_dir, backup)
    monkeypatch.setattr(formats, "verify", lambda path: SqliteStore(crashed).open())
    with pytest.raises(InUse):
        restore_backup(crashed, backup)


def spoil_a_page(path):
    with path.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        spoil_a_page,
        lambda path: path.write_bytes(recovery._MARK + path.read_bytes()[len(recovery._MARK) :]),
        lambda path: recovery_log_of(path).write_bytes(b"another's" * 100),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"not a database" * 100),
        lambda path: os.truncate(path, path.stat().st_size - 4096),
        lambda path: os.truncate(path, path.stat().st_size - 1),
        lambda path: query(path, "PRAGMA user_version = 999"),
        lambda path: query(path, "PRAGMA application_id = 7"),
    ],
)
def test_a_bad_file_of_any_size_is_named_and_changes_nothing(crashed, backup, spoil, monkeypatch):
    monkeypatch.setattr(formats, "MAX_CHECKED_BYTES", 0)
    spoil(backup)
    before = contents(crashed)
    with pytest.raises(CannotOpen, match=str(backup)):
        restore_backup(crashed, backup)
    assert contents(crashed) == before


def test_a_released_backup_is_taken_and_the_copy_from_the_upgrade_is_kept(crashed, tmp_path):
    backup = Path(shutil.copy(FORMAT_1, tmp_path))
    (crashed / "gamehub-format-1.sqlite").write_text("from the upgrade")
    aside = restore_backup(crashed, backup)
    assert query(crashed / FILE_NAME, "PRAGMA user_version") == [(1,)]  # For a downgrade.
    assert names(crashed) == {name for (name,) in query(backup, "SELECT name FROM accounts")}
    assert (aside / "gamehub-format-1.sqlite").read_text() == "from the upgrade"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
@pytest.mark.parametrize("owned", [".", FILE_NAME])
def test_root_leaves_private_files_of_the_hubs_user(crashed, backup, owned):
    os.chown(crashed / owned, 61234, 61235)
    backup.chmod(0o444)
    aside = restore_backup(crashed, backup)
    for path, mode in ((crashed / FILE_NAME, 0o600), (aside, 0o700)):
        status = path.stat()
        assert (status.st_uid, status.st_gid, stat.S_IMODE(status.st_mode)) == (61234, 61235, mode)


def restore_until_killed(data_dir, backup, steps):
    """In a process that dies before a change to a directory. Returns whether it did."""
    if pid := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, 9)
        return status == 9
    taken = count()

    def fatal(function):
        return lambda *a, **k: os._exit(9) if next(taken) == steps else function(*a, **k)

    try:
        for name in ("rename", "unlink", "mkdir", "rmdir", "fsync"):
            setattr(os, name, fatal(getattr(os, name)))
        restore_backup(data_dir, backup)
        os._exit(0)
    finally:
        os._exit(1)


@pytest.mark.parametrize("again", [False, True], ids=["then a start", "then another restore"])
def test_a_kill_at_any_step_leaves_the_old_data_or_the_new(crashed, backup, tmp_path, again):
    outcomes = set()
    for steps in count():
        data_dir = shutil.copytree(crashed, tmp_path / str(steps))
        if not restore_until_killed(data_dir, backup, steps):
            break
        if again:
            restore_backup(data_dir, backup)
        [live] = names(data_dir)
        folders = sorted(path for path in data_dir.iterdir() if path.is_dir())
        assert all(folder.name.startswith("before-restore-") for folder in folders)
        assert names(folders[0] if live == "Ada" else data_dir) == {"Bob"}
        outcomes.add(live)
    assert outcomes == ({"Ada"} if again else {"Ada", "Bob"})
