"""Tournaments, their entries and their boards."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from gamehub.games.interface import Level
from gamehub.lobby import Damaged, StoreError
from gamehub.store.base import StorePart, clamp_id, from_json, to_json
from gamehub.tournaments.pairing import Bye, Outcome
from gamehub.tournaments.records import (
    BoardRecord,
    ByeRecord,
    Entry,
    PastTournament,
    Placing,
    Stage,
    Status,
    TournamentRecord,
)

_RECORDS = "SELECT number, organiser, record FROM tournaments"


class TournamentStore(StorePart):
    def last_tournament_number(self) -> int:
        rows = self._db.read("SELECT seq FROM sqlite_sequence WHERE name = 'tournaments'")
        return int(rows[0][0]) if rows else 0

    def save_tournament(self, record: TournamentRecord) -> None:
        placing = record.stage is Stage.FINISHED and not record.placed
        # The name has a column of its own, which a rename or an erasure can reach.
        self._queue(
            ("tournament", record.number),
            "REPLACE INTO tournaments VALUES (?, ?, ?, ?, ?)",
            record.number,
            "placing" if placing else record.stage,
            record.organiser_key,
            record.organiser,
            to_json(replace(record, organiser="")),
        )

    def delete_tournament(self, number: int) -> None:
        for table, column in (("tournaments", "number"), ("entries", "tournament")):
            sql = f"DELETE FROM {table} WHERE {column} = ?"
            self._queue(("no tournament", table, number), sql, number)

    def save_entry(self, number: int, entry: Entry) -> None:
        self._queue(
            ("entry", number, entry.id),
            "INSERT INTO entries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL, NULL)"
            " ON CONFLICT (tournament, id)"
            " DO UPDATE SET key = ?3, name = ?4, rating = ?5, status = ?6, byes = ?8",
            number,
            entry.id,
            entry.key,
            entry.name,
            entry.rating,
            entry.status,
            entry.bot,
            " ".join(map(str, entry.byes)),
        )

    def delete_entry(self, number: int, entry: int) -> None:
        sql = "DELETE FROM entries WHERE tournament = ? AND id = ?"
        self._queue(("entry", number, entry), sql, number, entry)

    def save_board(self, number: int, board: BoardRecord) -> None:
        place = number, board.round, board.number
        self._queue(
            ("board", *place),
            "REPLACE INTO boards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *place,
            board.white,
            board.black,
            board.outcome,
            board.started,
            board.offline,
            board.game,
        )

    def save_bye(self, number: int, bye: ByeRecord) -> None:
        place = number, bye.round, bye.entry
        self._queue(("bye", *place), "REPLACE INTO byes VALUES (?, ?, ?, ?)", *place, bye.bye)

    def save_placings(self, number: int, placings: Sequence[Placing]) -> None:
        sql = "UPDATE entries SET place = ?, points = ? WHERE tournament = ? AND id = ?"
        for each in placings:
            subject = "placing", number, each.entry
            self._queue(subject, sql, each.place, each.points, number, each.entry)

    def unfinished_tournaments(self) -> Sequence[TournamentRecord | Damaged]:
        sql = f"{_RECORDS} WHERE stage IN ('open', 'running', 'placing') ORDER BY number"
        return [_decoded(*row) for row in self._db.read(sql)]

    def tournament(self, number: int) -> TournamentRecord | None:
        rows = self._db.read(f"{_RECORDS} WHERE number = ?", clamp_id(number))
        record = _decoded(*rows[0]) if rows else None
        return None if isinstance(record, Damaged) else record

    def entries(self, number: int) -> Sequence[Entry]:
        rows = self._db.read(
            "SELECT id, key, name, rating, status, bot, byes FROM entries"
            " WHERE tournament = ? ORDER BY id",
            number,
        )
        return [_entry(*row) for row in rows]

    def boards(self, number: int, after: BoardRecord | None, limit: int) -> Sequence[BoardRecord]:
        rows = self._db.read(
            "SELECT round, number, white, black, outcome, started, offline, game FROM boards"
            " WHERE tournament = ? AND (round, number) > (?, ?) ORDER BY round, number LIMIT ?",
            number,
            *((0, 0) if after is None else (after.round, after.number)),
            limit,
        )
        return [
            BoardRecord(r, n, white, black, text and Outcome(text), bool(started), bool(off), game)
            for r, n, white, black, text, started, off, game in rows
        ]

    def byes(self, number: int) -> Sequence[ByeRecord]:
        rows = self._db.read("SELECT round, entry, bye FROM byes WHERE tournament = ?", number)
        return [ByeRecord(round_, entry, Bye(bye)) for round_, entry, bye in rows]

    def past_tournaments(
        self, key: str | None, before: int | None, limit: int
    ) -> Sequence[PastTournament]:
        below = clamp_id(before)
        if key is None:
            sql = f"{_RECORDS} WHERE stage = 'finished' AND number < ? ORDER BY number DESC LIMIT ?"
            rows = [(*row, None) for row in self._db.read(sql, below, limit)]
        else:
            sql = (
                "SELECT number, organiser, record, id, place, points"
                " FROM entries JOIN tournaments ON number = tournament WHERE key = ?"
                " AND tournament < ? AND place IS NOT NULL ORDER BY tournament DESC LIMIT ?"
            )
            rows = [(*row[:3], Placing(*row[3:])) for row in self._db.read(sql, key, below, limit)]
        found = ((_decoded(*row), placing) for *row, placing in rows)
        return [self._past(r, placing) for r, placing in found if not isinstance(r, Damaged)]

    def _past(self, record: TournamentRecord, placing: Placing | None) -> PastTournament:
        [(players, winners)] = self._db.read(
            "SELECT count(place), group_concat(CASE WHEN place = 1 AND points THEN name END, ' ')"
            " FROM entries WHERE tournament = ?",
            record.number,
        )
        return PastTournament(record, players, (winners or "").split(), placing)


def rename_in_tournaments(db: sqlite3.Connection, key: str, name: str) -> None:
    db.execute("UPDATE entries SET name = ? WHERE key = ?", (name, key))
    db.execute("UPDATE tournaments SET organiser = ? WHERE organiser_key = ?", (name, key))


def _decoded(number: int, organiser: str, json: str) -> TournamentRecord | Damaged:
    try:
        return replace(from_json(json, TournamentRecord), organiser=organiser)
    except StoreError as error:
        return Damaged(number, str(error))


def _entry(
    number: int, key: str, name: str, rating: int, status: str, bot: str | None, byes: str
) -> Entry:
    level = None if bot is None else Level(bot)
    return Entry(number, key, name, rating, Status(status), level, tuple(map(int, byes.split())))
