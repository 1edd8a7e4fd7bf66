"""Accounts as the operator manages them, and the traces that they leave elsewhere."""

import sqlite3
from collections.abc import Collection, Sequence

from gamehub.lobby import (
    ERASED_NAME,
    Account,
    GameRecord,
    NewAccount,
    Sanction,
    StoreError,
    account_key,
    skeleton,
)
from gamehub.store.base import from_json, to_json
from gamehub.store.people import PeopleStore, replace_sanctions
from gamehub.store.tournaments import rename_in_tournaments

GAMES_PER_SCAN = 200


class MemberStore(PeopleStore):
    def accounts(self, after: str, limit: int) -> Sequence[Account]:
        return self._accounts("lower_name > ? ORDER BY lower_name LIMIT ?", after.lower(), limit)

    def create_accounts(self, accounts: Sequence[NewAccount]) -> None:
        def create(db: sqlite3.Connection) -> None:
            db.execute("BEGIN")
            db.executemany(
                "INSERT INTO accounts (name, lower_name, skeleton, password_hash, full_name,"
                " engine) VALUES (?1, lower(?1), ?2, ?3, ?4, ?5)",
                [
                    (a.name, skeleton(a.name), a.password_hash, a.full_name, a.engine)
                    for a in accounts
                ],
            )

        self._db.write(create)

    def rename_account(
        self, account_id: int, name: str, lifted: Sequence[Sanction], imposed: Sequence[Sanction]
    ) -> None:
        def rename(db: sqlite3.Connection) -> None:
            key = account_key(account_id)
            db.execute("BEGIN")
            db.execute(
                "UPDATE accounts SET name = ?1, lower_name = lower(?1), skeleton = ?2"
                " WHERE id = ?3",
                (name, skeleton(name), account_id),
            )
            db.execute("UPDATE letters SET sender = ? WHERE sender_key = ?", (name, key))
            db.execute("UPDATE ignores SET name = ? WHERE key = ?", (name, key))
            rename_in_tournaments(db, key, name)
            replace_sanctions(db, lifted, imposed)

        self._db.write(rename)

    def erase_from_games(self, keys: Collection[str], after: int) -> int | None:
        rows = self._db.read(
            "SELECT id, record FROM finished_games WHERE id > ? ORDER BY id LIMIT ?",
            after,
            GAMES_PER_SCAN,
        )
        changes = [(new, game) for game, old in rows if (new := _erased(old, keys)) is not None]

        def rewrite(db: sqlite3.Connection) -> None:
            db.execute("BEGIN")
            db.executemany("UPDATE finished_games SET record = ? WHERE id = ?", changes)

        if changes:
            self._db.write(rewrite)
        return rows[-1][0] if len(rows) == GAMES_PER_SCAN else None

    def erase_from_chat(self, keys: Collection[str]) -> None:
        def erase(db: sqlite3.Connection) -> None:
            db.execute("BEGIN")
            for key in keys:
                db.execute("DELETE FROM letters WHERE sender_key = ?", (key,))
                db.execute("DELETE FROM ignores WHERE key = ?", (key,))
                rename_in_tournaments(db, key, ERASED_NAME)

        self._db.write(erase)


def _erased(json: str, keys: Collection[str]) -> str | None:
    """None if none of these sat there, or if the record is too damaged to be shown to anyone."""
    try:
        record = from_json(json, GameRecord)
    except StoreError:
        return None
    erased = record.erasing(keys)
    return None if erased == record else to_json(erased)
