"""Games, under way and finished, and the tables that wait for one."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from gamehub.lobby import (
    LEADERBOARD_SIGMAS,
    MAX_ESTABLISHED_SIGMA,
    Damaged,
    FinishedGame,
    GameRecord,
    LiveGame,
    PastRating,
    Result,
    Skill,
    Standing,
    StoreError,
    Turn,
    WaitingTable,
)
from gamehub.store import clock_times, game_writes
from gamehub.store.base import MAX_ID, StorePart, clamp_id, from_json, to_json

Record = TypeVar("Record")

_FINISHED = "SELECT record, moves, result, ended, clocks FROM finished_games"
_STANDING = "SELECT name, full_name, engine, game, mu, sigma, wins, losses, ties, forfeits"
_STANDINGS = f"{_STANDING} FROM standings JOIN accounts ON id = account"
# The index `leaders` has the same expressions, and is used only while they match.
_RANK = f"sigma > {MAX_ESTABLISHED_SIGMA}, mu - {LEADERBOARD_SIGMAS} * sigma DESC, account"
LEADERS = f"{_STANDINGS} WHERE game = ? AND NOT engine ORDER BY {_RANK} LIMIT ?"
# Engines are few, so they are found first and then sorted.
ENGINE_LEADERS = (
    f"{_STANDING} FROM accounts CROSS JOIN standings ON id = account"
    f" WHERE game = ? AND engine ORDER BY {_RANK} LIMIT ?"
)


class GameStore(StorePart):
    _last_game: int

    def __init__(self) -> None:
        super().__init__()
        self._saved: list[GameRecord] = []
        self._moves: list[game_writes.MoveRow] = []
        self._finished: list[FinishedGame] = []
        self._discarded: list[int] = []
        self._swept = 0

    def new_game_id(self) -> int:
        self._last_game += 1
        return self._last_game

    def save_game(self, record: GameRecord) -> None:
        self._saved.append(record)

    def add_move(
        self, game_id: int, move: str, seconds_left: float | None, since: float | None = None
    ) -> None:
        self._moves.append((game_id, move, seconds_left, since, None, None))

    def set_turn(self, game_id: int, ply: int, turn: Turn) -> None:
        self._moves.append((game_id, "", turn.countdown, turn.since, ply, turn.spent))

    def finish_game(self, game: FinishedGame) -> None:
        self._finished.append(game)

    def discard_game(self, game_id: int) -> None:
        self._discarded.append(game_id)

    def live_games(self, only: int | None = None) -> Sequence[LiveGame | Damaged]:
        ids = (0, MAX_ID) if only is None else (only, only)
        games: list[LiveGame | Damaged] = []
        logs: dict[int, tuple[list[str], list[float | None], Turn]] = {}
        for game, text in self._db.scan(
            "SELECT id, record FROM live_games WHERE id BETWEEN ? AND ? ORDER BY id", *ids
        ):
            record, logs[game] = _decoded(game, text, GameRecord), ([], [], Turn())
            games.append(record if isinstance(record, Damaged) else LiveGame(record, *logs[game]))
        # Most moves and times come up again and again, so one object serves for each.
        shared = dict[Any, Any]().setdefault
        for game, move, seconds_left, since, ply, spent in self._db.scan(
            "SELECT game, move, seconds_left, since, ply, spent FROM live_moves"
            " WHERE game BETWEEN ? AND ? ORDER BY id",
            *ids,
        ):
            if (log := logs.get(game)) is None:  # It is over, and has yet to be swept.
                continue
            moves, clocks, turn = log
            turn.spent, turn.since = spent or 0, since
            turn.countdown = None if ply is None else seconds_left
            if ply is None:
                moves.append(shared(move, move))
                clocks.append(shared(seconds_left, seconds_left))
            else:
                del moves[ply:], clocks[ply:]
        return games

    def finished_game(self, game_id: int) -> FinishedGame | None:
        rows = self._db.read(f"{_FINISHED} WHERE id = ?", clamp_id(game_id))
        return _finished_game(*rows[0]) if rows else None

    def ratings_before(self, game_id: int) -> Mapping[int, int]:
        sql = "SELECT ratings FROM finished_games WHERE id = ? AND ratings IS NOT NULL"
        rows = self._db.read(sql, game_id)
        return from_json(rows[0][0], dict[int, int]) if rows else {}

    def past_ratings(self, account: int, games: int, include_private: bool) -> Sequence[PastRating]:
        rows = self._db.read(
            """
            SELECT json_extract(record, '$.game'), json_extract(record, '$.started'),
                json_extract(ratings, '$."' || ?1 || '"') AS rating
            FROM finished_games WHERE id IN (
                SELECT game FROM history WHERE account = ?1 AND private = 0
                UNION ALL
                SELECT game FROM history WHERE account = ?1 AND private = 1 AND ?2
                ORDER BY game DESC LIMIT ?3
            ) AND json_extract(record, '$.rated') AND rating IS NOT NULL ORDER BY id
            """,
            account,
            include_private,
            games,
        )
        return [PastRating(*row) for row in rows]

    def history(
        self, account: int, before: int | None, limit: int, include_private: bool
    ) -> Sequence[FinishedGame]:
        rows = self._db.read(
            f"""
            {_FINISHED} WHERE id IN (
                SELECT game FROM history WHERE account = ? AND private = 0 AND game < ?
                UNION ALL
                SELECT game FROM history WHERE account = ? AND private = 1 AND game < ?
                ORDER BY game DESC LIMIT ?
            ) ORDER BY id DESC
            """,
            account,
            below := clamp_id(before),
            account,
            below if include_private else 0,
            limit,
        )
        return [_finished_game(*row) for row in rows]

    def endings(self, account: int | None, after: int, limit: int) -> Sequence[tuple[int, float]]:
        if account is None:
            sql = "SELECT id, ended FROM finished_games WHERE id > ? ORDER BY id LIMIT ?"
            return self._db.read(sql, after, limit)
        return self._db.read(
            """
            SELECT id, ended FROM finished_games WHERE id IN (
                SELECT game FROM history WHERE account = ?1 AND private = 0 AND game > ?2
                UNION ALL
                SELECT game FROM history WHERE account = ?1 AND private = 1 AND game > ?2
                ORDER BY game LIMIT ?3
            ) ORDER BY id
            """,
            account,
            after,
            limit,
        )

    def standings(self, account: int) -> Sequence[Standing]:
        rows = self._db.read(f"{_STANDINGS} WHERE account = ? ORDER BY game", account)
        return [_standing(*row) for row in rows]

    def leaders(self, game: str, limit: int, engines: bool = False) -> Sequence[Standing]:
        rows = self._db.read(ENGINE_LEADERS if engines else LEADERS, game, limit)
        return [_standing(*row) for row in rows]

    def guest_played(self, key: str, game_id: int) -> bool:
        sql = "SELECT * FROM guest_games WHERE guest = ? AND game = ?"
        return bool(self._db.read(sql, key, game_id))

    def forget_guest(self, key: str) -> None:
        self._queue(("guest", key), "DELETE FROM guest_games WHERE guest = ?", key)

    def hand_over_games(self, guest: str, account: str) -> None:
        sql = "UPDATE guest_games SET guest = ? WHERE guest = ?"
        self._queue(("guest", guest), sql, account, guest)

    def add_unseen_result(self, account: int, game_id: int) -> None:
        sql = "INSERT OR IGNORE INTO unseen_results SELECT id, ? FROM accounts WHERE id = ?"
        self._queue(("unseen", account, game_id), sql, game_id, account)

    def unseen_results(self, account: int) -> Sequence[int]:
        rows = self._db.read("SELECT game FROM unseen_results WHERE account = ?", account)
        return [game for (game,) in rows]

    def forget_unseen_result(self, account: int, game_id: int) -> None:
        sql = "DELETE FROM unseen_results WHERE account = ? AND game = ?"
        self._queue(("unseen", account, game_id), sql, account, game_id)

    def uptime(self) -> float:
        [(seconds,)] = self._db.read(
            "SELECT max(uptime, (SELECT coalesce(max(since), 0) FROM live_moves)) FROM counters"
        )
        return float(seconds)

    def save_uptime(self, seconds: float) -> None:
        self._queue("uptime", "UPDATE counters SET uptime = ?", seconds)

    def waiting_tables(self) -> Sequence[WaitingTable | Damaged]:
        rows = self._db.read("SELECT number, record FROM waiting_tables ORDER BY number")
        return [_decoded(number, record, WaitingTable) for number, record in rows]

    def set_waiting_table(self, number: int, table: WaitingTable | None) -> None:
        subject = "table", number
        if table is None:
            self._queue(subject, "DELETE FROM waiting_tables WHERE number = ?", number)
        else:
            sql = "REPLACE INTO waiting_tables VALUES (?, ?)"
            self._queue(subject, sql, number, to_json(table))

    def _write_games(self, db: sqlite3.Connection) -> None:
        for record in self._saved:
            game_writes.save(db, record)
        db.executemany(game_writes.ADD_MOVE, self._moves)
        for game in self._finished:
            game_writes.finish(db, game)
        db.executemany("DELETE FROM live_games WHERE id = ?", [(n,) for n in self._discarded])
        # A discarded game has left a row or two.
        if spent := sum(len(game.moves) + 1 for game in self._finished) + 4 * len(self._discarded):
            # Looking at two rows for each one spent keeps about half of the table live.
            self._swept = game_writes.sweep(db, self._swept, 2 * spent)


def _decoded(number: int, text: str, kind: type[Record]) -> Record | Damaged:
    try:
        return from_json(text, kind)
    except StoreError as error:
        return Damaged(number, str(error))


def _finished_game(
    record: str, moves: str, result: str, ended: float, clocks: bytes | None
) -> FinishedGame:
    return FinishedGame(
        from_json(record, GameRecord),
        moves.splitlines(),
        from_json(result, Result),
        ended,
        clock_times.unpack(clocks),
    )


def _standing(
    name: str, full_name: str, engine: int, game: str, mu: float, sigma: float, *counts: int
) -> Standing:
    skill = Skill(mu, sigma)
    return Standing(
        name,
        game,
        skill.rating,
        *counts,
        provisional=skill.provisional,
        full_name=full_name,
        engine=bool(engine),
    )
