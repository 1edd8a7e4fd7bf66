"""How games are written. The caller holds the transaction."""

from sqlite3 import Connection

from gamehub.lobby import FinishedGame, GameRecord
from gamehub.store import clock_times, standings
from gamehub.store.base import to_json

MoveRow = tuple[int, str, float | None, float | None, int | None, float | None]
ADD_MOVE = "INSERT INTO live_moves VALUES (NULL, ?, ?, ?, ?, ?, ?)"


def save(db: Connection, record: GameRecord) -> None:
    """A later change to the record keeps the ratings with which the game began."""
    db.execute(
        "INSERT INTO live_games SELECT :id, :record, :ratings"
        " WHERE NOT EXISTS (SELECT * FROM finished_games WHERE id = :id)"
        " ON CONFLICT (id) DO UPDATE SET record = :record",
        {
            "id": record.id,
            "record": to_json(record),
            "ratings": to_json(standings.ratings(db, record)),
        },
    )


def finish(db: Connection, game: FinishedGame) -> None:
    record = game.record
    added = db.execute(
        "INSERT INTO finished_games VALUES (:id, :record, :moves, :result, :ended,"
        " (SELECT ratings FROM live_games WHERE id = :id), :clocks) ON CONFLICT DO NOTHING",
        {
            "id": record.id,
            "record": to_json(record),
            "moves": "\n".join(game.moves),
            "result": to_json(game.result),
            "ended": game.ended,
            "clocks": clock_times.pack(game.seconds_left),
        },
    )
    if not added.rowcount:
        return
    db.execute("DELETE FROM live_games WHERE id = ?", (record.id,))
    db.executemany(
        "INSERT OR IGNORE INTO history SELECT id, ?, ? FROM accounts WHERE id = ?",
        [(record.private, record.id, seat.account) for seat in record.seats if seat.account],
    )
    if record.private:
        db.executemany(
            "INSERT OR IGNORE INTO guest_games VALUES (?, ?)",
            [(seat.token_digest, record.id) for seat in record.seats if seat.token_digest],
        )
    if record.rated and game.result.counts_for(len(record.seats)):
        standings.update(db, game)


def sweep(db: Connection, after: int, rows: int) -> int:
    """Drop finished games' moves from a stretch of `live_moves`, and say where to go on from.

    One game's moves lie on as many pages, so deleting them together would rewrite every one.
    """
    last, seen = db.execute(
        "SELECT max(id), count(*)"
        " FROM (SELECT id FROM live_moves WHERE id > ? ORDER BY id LIMIT ?)",
        (after, rows),
    ).fetchone()
    db.execute(
        "DELETE FROM live_moves WHERE id > ? AND id <= ?"
        " AND game NOT IN (SELECT id FROM live_games)",
        (after, last),
    )
    return int(last) if seen == rows else 0
