"""Games to store."""

import sqlite3
import time
from contextlib import closing, contextmanager

from gamehub.lobby import FinishedGame, GameRecord, Reason, Result, SeatRecord, StoreBusy, Verdict
from gamehub.store import SqliteStore

FIRST_WINS = Result(Verdict.WON, "checkmate", (0,))
SECOND_WINS = Result(Verdict.WON, "checkmate", (1,))
DRAW = Result(Verdict.DRAWN, Reason.AGREEMENT)
MOVES = ["f2f3", "e7e5", "g2g4", "d8h4"]


@contextmanager
def opened(data_dir):
    store = SqliteStore(data_dir)
    store.open()
    try:
        yield store
    finally:
        store.close()


def query(path, sql, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(sql, values).fetchall()


def start(store, *accounts, game="chess", private=False, rated=True):
    seats = tuple(SeatRecord(account.name, account.id) for account in accounts)
    record = GameRecord(store.new_game_id(), game, 1, "Chess", private, rated, {}, None, seats, 1e9)
    store.save_game(record)
    return record


def play(store, *accounts, result=FIRST_WINS, ended=1e9 + 60, **kind):
    """Queue a whole game."""
    record = start(store, *accounts, **kind)
    for move in MOVES:
        store.add_move(record.id, move, None)
    game = FinishedGame(record, MOVES, result, ended)
    store.finish_game(game)
    return game


def establish(store, better, worse):
    """Two new accounts play weekly, until their ratings are no longer provisional."""
    accounts = [store.create_account(name, "hash") for name in (better, worse)]
    for week in range(11):
        result = SECOND_WINS if week % 2 else FIRST_WINS
        play(store, *accounts, result=result, ended=1e9 + week * 7 * 86400)
    store.commit()


def commit(store):
    """Commit, and return how often the store was too busy."""
    busy = 0
    while True:
        try:
            store.commit(wait=False)
        except StoreBusy:
            busy += 1
            time.sleep(0.001)
        else:
            return busy


def wait_until(condition):
    """For what the checkpointer's thread does in its own time."""
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
