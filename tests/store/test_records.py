import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from zope.interface.verify import verifyObject

from gamehub.games.interface import Level
from gamehub.lobby import (
    FinishedGame,
    GameRecord,
    IStore,
    LiveGame,
    Penalty,
    Sanction,
    SeatRecord,
    TimeControl,
)
from gamehub.store.sqlite import SPARE_GUESTS
from tests.store.samples import FIRST_WINS, opened, play, start


def after_a_crash(store, tmp_path):
    """Open the files as they stand, without the store's having closed them."""
    return opened(shutil.copytree(store.path.parent, tmp_path / "crashed"))


def test_it_is_the_lobbys_store(store):
    assert verifyObject(IStore, store)


def test_a_crash_keeps_what_was_committed_and_nothing_else(store, ada, tmp_path):
    seats = (
        SeatRecord("Ada", ada.id),
        SeatRecord("guest-1", token_digest="ab12"),
        SeatRecord("easy-bot", bot=Level.EASY),
    )
    record = GameRecord(1, "go", 7, "Zoë's", True, False, {"n": 9}, TimeControl(60, 2), seats, 1.5)
    store.save_game(record)
    store.add_move(1, "a1", 59.25)
    store.commit()
    store.add_move(1, "b'2", 58.0)
    store.commit()
    store.add_move(1, "c3", 57.0)
    with after_a_crash(store, tmp_path) as again:
        assert again.live_games() == [LiveGame(record, ["a1", "b'2"], [59.25, 58.0])]
        assert again.find_account("Ada") == ada


def test_closing_commits_and_leaves_one_file(store, ada, bob, data_dir):
    game = play(store, ada, bob)
    store.close()
    assert list(data_dir.glob("gamehub*")) == [store.path]
    with opened(data_dir) as again:
        assert again.finished_game(game.record.id) == game
        assert again.live_games() == []


def test_a_change_of_seats_keeps_the_moves(store, ada, bob):
    record = start(store, ada, bob)
    store.add_move(record.id, "e2e4", None)
    store.commit()
    swapped = replace(record, seats=record.seats[::-1])
    store.save_game(swapped)
    store.commit()
    assert store.live_games() == [LiveGame(swapped, ["e2e4"], [None])]


@pytest.mark.parametrize("moves", [[], ["e2e4"]])
def test_a_finished_games_own_moves_are_final(store, ada, bob, moves):
    record = start(store, ada, bob)
    store.add_move(record.id, "d2d4", None)
    store.finish_game(FinishedGame(record, moves, FIRST_WINS, 2e9))
    store.commit()
    assert store.finished_game(record.id).moves == moves


def test_a_finished_game_stays_finished(store, ada, bob):
    game = play(store, ada, bob)
    store.commit()
    store.save_game(game.record)
    store.commit()
    assert store.live_games() == []


@pytest.mark.parametrize("last", [start, play])
def test_game_numbers_go_on_after_a_restart(store, ada, bob, data_dir, last):
    play(store, ada, bob)
    start(store, ada, bob)
    last(store, ada, bob)
    store.close()
    with opened(data_dir) as again:
        assert again.new_game_id() == 4


def test_spent_moves_are_swept_and_live_ones_kept(store, ada, bob):
    rng = random.Random(4)
    playing = [(start(store, ada, bob, rated=False), []) for _ in range(20)]
    for number in range(20_000):
        # The first game goes on for ever.
        record, moves = playing[index := rng.randrange(20)]
        if index and rng.random() < 0.03:
            store.finish_game(FinishedGame(record, moves, FIRST_WINS, 2e9))
            playing[index] = (start(store, ada, bob, rated=False), [])
        else:
            moves.append(str(number))
            store.add_move(record.id, str(number), None)
        if rng.random() < 0.2:
            store.commit()
    store.commit()
    live = {game.record.id: game.moves for game in store.live_games()}
    assert live == {record.id: moves for record, moves in playing}
    with closing(sqlite3.connect(store.path)) as db:
        (rows,) = db.execute("SELECT count(*) FROM live_moves").fetchone()
    assert rows < 3 * sum(map(len, live.values()))


@pytest.mark.parametrize("include_private", [False, True])
def test_history_is_paged_newest_first(store, ada, bob, include_private):
    eve = store.create_account("Eve", "hash")
    games = [play(store, ada, bob, private=n % 3 == 0) for n in range(10)]
    play(store, bob, eve)
    store.commit()
    seen, before = [], None
    while page := store.history(ada.id, before, 4, include_private):
        assert len(page) <= 4
        seen += page
        before = page[-1].record.id
    assert seen == [game for game in games[::-1] if include_private or not game.record.private]


def test_numbers_too_large_for_sqlite_are_just_numbers(store, ada, bob):
    game = play(store, ada, bob)
    store.commit()
    assert store.finished_game(10**30) is store.finished_game(-(10**30)) is None
    assert store.history(ada.id, 10**30, 5, True) == [game]
    assert store.history(ada.id, -(10**30), 5, True) == []


def test_guest_numbers_run_on_after_a_stop(store, data_dir):
    assert [store.new_guest_number() for _ in range(3)] == [1, 2, 3]
    store.close()
    with opened(data_dir) as again:
        assert again.new_guest_number() == 4


@pytest.mark.parametrize("committed", [0, 3 * SPARE_GUESTS + 99])
def test_guest_numbers_never_repeat_after_a_crash(store, tmp_path, committed):
    for _ in range(committed):
        store.new_guest_number()
    store.commit()
    last = max(store.new_guest_number() for _ in range(SPARE_GUESTS // 2))
    with after_a_crash(store, tmp_path) as again:
        assert again.new_guest_number() > last


def test_an_account_is_found_by_a_look_alike(store, bob):
    assert store.find_account("B0_B") == bob
    assert store.find_account("Bobby") is None
    assert store.find_account("' OR 1 --") is None


def test_an_account_is_updated(store, ada, bob):
    changed = replace(ada, password_hash="new", moderator=True)
    store.update_account(changed)
    assert (store.find_account("ada"), store.find_account("bob")) == (changed, bob)


def test_a_deleted_account_leaves_its_name_but_not_its_past(store, ada, bob):
    game = play(store, ada, bob)
    store.commit()
    store.delete_account(bob.id)
    assert store.find_account("Bob") is None
    assert store.standings(bob.id) == store.history(bob.id, None, 5, True) == []
    assert store.create_account("Bob", "hash").id > bob.id
    assert store.history(ada.id, None, 5, True) == [game]
    assert [standing.name for standing in store.leaders("chess", 5)] == ["Ada"]


def test_sanctions_are_replaced_and_removed(store):
    ban = Sanction(Penalty.BAN, "192.0.2.0/24", None, "floods")
    mute = Sanction(Penalty.MUTE, ban.target, 2e9, "")
    for sanction in (replace(ban, until=1.0), mute, ban):
        store.add_sanction(sanction)
    assert set(store.sanctions()) == {ban, mute}
    store.remove_sanction(replace(ban, reason="any"))
    assert store.sanctions() == [mute]
