"""Ratings, as they are read and written with a game. The caller holds the transaction."""

from sqlite3 import Connection

from gamehub.lobby import (
    RIVALRY_LIFETIME,
    FinishedGame,
    GameRecord,
    Reason,
    Rivalry,
    Skill,
    Verdict,
    opponents,
    rate,
)


def ratings(db: Connection, record: GameRecord) -> dict[int, int]:
    """Those of the game's players, by account."""
    accounts = (seat.account for seat in record.seats if seat.account)
    return {account: _skill(db, account, record.game).rating for account in accounts}


def update(db: Connection, game: FinishedGame) -> None:
    """An account that was deleted in mid-game counts as a newcomer, and gets no standing."""
    record, result = game.record, game.result
    accounts = [seat.account or 0 for seat in record.seats]
    db.execute("DELETE FROM rivalries WHERE played < ?", (game.ended - RIVALRY_LIFETIME,))
    weights = {
        (one, other): _record_meeting(db, game, *sorted((accounts[one], accounts[other])))
        for one, other in opponents(record.sides)
    }
    before = [_skill(db, account, record.game) for account in accounts]
    after = rate(before, result, record.teams, weights)
    for seat in result.counts_for(len(accounts)):
        skill, dropped = after[seat], seat in result.dropouts
        tied = not dropped and result.verdict is Verdict.DRAWN
        won = not dropped and seat in result.winners
        lost = not tied and not won
        left = result.reason == Reason.FORFEIT and seat == result.at_fault
        forfeited = dropped or (lost and left)
        db.execute(
            """
            INSERT INTO standings SELECT id, ?, ?, ?, ?, ?, ?, ? FROM accounts WHERE id = ?
            ON CONFLICT (account, game) DO UPDATE SET
                mu = excluded.mu, sigma = excluded.sigma,
                wins = wins + excluded.wins, losses = losses + excluded.losses,
                ties = ties + excluded.ties, forfeits = forfeits + excluded.forfeits
            """,
            (record.game, skill.mu, skill.sigma, won, lost, tied, forfeited, accounts[seat]),
        )


def _record_meeting(db: Connection, game: FinishedGame, older: int, newer: int) -> float:
    """Returns the game's weight between these two accounts."""
    key = older, newer, game.record.game
    row = db.execute(
        "SELECT counted, played FROM rivalries WHERE older = ? AND newer = ? AND game = ?", key
    ).fetchone()
    weight, rivalry = Rivalry(*row or ()).play(game.ended)
    db.execute(
        "REPLACE INTO rivalries VALUES (?, ?, ?, ?, ?)", (*key, rivalry.counted, rivalry.played)
    )
    return weight


def _skill(db: Connection, account: int, game: str) -> Skill:
    row = db.execute(
        "SELECT mu, sigma FROM standings WHERE account = ? AND game = ?", (account, game)
    ).fetchone()
    return Skill(*row or ())
