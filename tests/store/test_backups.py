from datetime import date

import pytest

from gamehub.lobby import StoreError
from gamehub.store import back_up_daily, backups, restore_backup
from gamehub.store.files import log_of, size_of
from tests.store.samples import query


@pytest.fixture(autouse=True)
def plenty_of_room(monkeypatch):
    monkeypatch.setattr(backups, "free_bytes", lambda folder: 1 << 40)


def back_up(store, *days, keep=3):
    return [back_up_daily(store, date(2027, 1, day), keep) for day in days]


def kept(store):
    return sorted(store.path.with_name("backups").iterdir())


def leave_short(monkeypatch, store, shortfall):
    needed = 2 * (size_of(store.path) + size_of(log_of(store.path))) + backups.MIN_FREE_BYTES
    monkeypatch.setattr(backups, "free_bytes", lambda folder: needed - shortfall)


def test_one_a_day_is_made_and_the_newest_are_kept(store, ada, tmp_path):
    made = back_up(store, 1, 2, 3, 4)
    assert back_up(store, 4) == [None]
    assert kept(store) == made[1:]
    restore_backup(tmp_path / "other", made[-1])
    assert query(tmp_path / "other" / store.path.name, "SELECT name FROM accounts") == [("Ada",)]


def test_the_operators_files_stay_and_a_killed_hubs_go(store):
    [first] = back_up(store, 1)
    own = first.rename(first.with_name("gamehub-2027-01-01-good.sqlite"))
    first.with_name(".gamehub-partial").mkdir()
    made = back_up(store, 2, 3, keep=1)
    assert kept(store) == [own, made[-1]]


def test_backups_from_a_clock_that_was_ahead_displace_no_others(store):
    back_up(store, 20, 21, 22)
    made = back_up(store, 1, 2, 3)
    assert kept(store) == made


def test_the_oldest_gives_way_when_room_is_short(store, monkeypatch):
    made = back_up(store, 1, 2, 3, keep=9)
    leave_short(monkeypatch, store, 1)
    made += back_up(store, 4, keep=9)
    assert kept(store) == made[1:]


def test_without_room_none_is_made_and_none_is_lost(store, monkeypatch):
    made = back_up(store, 1, 2)
    leave_short(monkeypatch, store, size_of(made[0]) + 1)
    with pytest.raises(StoreError):
        back_up(store, 3)
    assert kept(store) == made


def test_no_copy_is_begun_that_would_fill_the_disk(store, monkeypatch):
    made = back_up(store, 1, 2, 3)
    monkeypatch.setattr(backups, "MIN_FREE_BYTES", 0)
    leave_short(monkeypatch, store, 1)
    with pytest.raises(StoreError):
        back_up(store, 4)
    assert kept(store) == made


@pytest.mark.parametrize("shortfall", [0, 1])
def test_a_damaged_database_displaces_no_backup(store, monkeypatch, shortfall):
    made = back_up(store, 1, 2, 3)
    leave_short(monkeypatch, store, shortfall)
    monkeypatch.setattr(store, "backup", lambda path: path.write_bytes(b"damaged" * 100))
    with pytest.raises(StoreError, match="damaged"):
        back_up(store, 4)
    assert kept(store) == made
