"""How games and standings are written. The caller holds the transaction."""

from sqlite3 import Connection

from gamehub.lobby import FinishedGame, GameRecord, Reason, Skill, Verdict, rate
from gamehub.store.base import to_json

MoveRow = tuple[int, str, float | None, float | None, int | None, float | None]
ADD_MOVE = "INSERT INTO live_moves VALUES (NULL, ?, ?, ?, ?, ?, ?)"


def save(db: Connection, record: GameRecord) -> None:
    db.execute(
        "REPLACE INTO live_games SELECT :id, :record"
        " WHERE NOT EXISTS (SELECT * FROM finished_games WHERE id = :id)",
        {"id": record.id, "record": to_json(record)},
    )


def finish(db: Connection, game: FinishedGame) -> None:
    record = game.record
    added = db.execute(
        "INSERT INTO finished_games VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (record.id, to_json(record), "\n".join(game.moves), to_json(game.result), game.ended),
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
    if record.rated and game.result.decided:
        _rate(db, game)


def _rate(db: Connection, game: FinishedGame) -> None:
    """An account that was deleted in mid-game counts as a newcomer, and gets no standing."""
    record, result = game.record, game.result
    before = [_skill(db, seat.account, record.game) for seat in record.seats]
    after = rate(before, result, record.teams)
    for number, (seat, skill) in enumerate(zip(record.seats, after, strict=True)):
        tied = result.verdict is Verdict.DRAWN
        won = not tied and number in result.winners
        lost = not tied and not won
        forfeited = lost and result.reason == Reason.FORFEIT and number == result.at_fault
        db.execute(
            """
            INSERT INTO standings SELECT id, ?, ?, ?, ?, ?, ?, ? FROM accounts WHERE id = ?
            ON CONFLICT (account, game) DO UPDATE SET
                mu = excluded.mu, sigma = excluded.sigma,
                wins = wins + excluded.wins, losses = losses + excluded.losses,
                ties = ties + excluded.ties, forfeits = forfeits + excluded.forfeits
            """,
            (record.game, skill.mu, skill.sigma, won, lost, tied, forfeited, seat.account),
        )


def _skill(db: Connection, account: int | None, game: str) -> Skill:
    row = db.execute(
        "SELECT mu, sigma FROM standings WHERE account = ? AND game = ?", (account, game)
    ).fetchone()
    return Skill(*row) if row else Skill()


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
