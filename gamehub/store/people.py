"""Accounts, and what belongs to them; guests' numbers; bans and mutes."""

import sqlite3
from collections.abc import Mapping, Sequence

from gamehub.lobby import (
    Account,
    Letter,
    Penalty,
    Sanction,
    account_key,
    is_account_key,
    look_alike,
    skeleton,
)
from gamehub.store.base import StorePart

# Guest numbers are set aside ahead of use, so that handing one out needs no disk.
SPARE_GUESTS = 1000
SET_GUESTS = "UPDATE counters SET guests = ?"
_OWNED_TABLES = ("client_passwords", "standings", "history", "ignores", "letters", "unseen_results")


class PeopleStore(StorePart):
    _last_guest: int

    def new_guest_number(self) -> int:
        self._last_guest += 1
        if self._last_guest % (SPARE_GUESTS // 10) == 0:
            self._queue("guests", SET_GUESTS, self._last_guest + SPARE_GUESTS)
        return self._last_guest

    def find_account(self, name: str) -> Account | None:
        return next(iter(self.look_alikes(name)), None)

    def look_alikes(self, name: str) -> Sequence[Account]:
        where = "skeleton = ? ORDER BY lower_name != ?, id"
        similar = self._accounts(where, skeleton(name), name.lower())
        return [account for account in similar if look_alike(name, account.name)]

    def account(self, account_id: int) -> Account | None:
        return next(iter(self._accounts("id = ?", account_id)), None)

    def owner_of(self, key: str) -> Account | None:
        if is_account_key(key):
            return self.account(int(key.partition(":")[2]))
        where = "instr(' ' || aliases || ' ', ?) ORDER BY id"
        return next(iter(self._accounts(where, f" {key} ")), None)

    def create_account(
        self, name: str, password_hash: str, aliases: tuple[str, ...] = ()
    ) -> Account:
        sql = (
            "INSERT INTO accounts (name, lower_name, skeleton, password_hash, aliases)"
            " VALUES (?1, lower(?1), ?2, ?3, ?4)"
        )
        values = (name, skeleton(name), password_hash, " ".join(aliases))
        number = self._db.write(lambda db: db.execute(sql, values).lastrowid)
        assert number is not None
        return Account(number, name, password_hash, aliases=aliases)

    def update_account(self, account: Account) -> None:
        self._db.execute(
            "UPDATE accounts SET password_hash = ?, moderator = ?, full_name = ?, engine = ?"
            " WHERE id = ?",
            account.password_hash,
            account.moderator,
            account.full_name,
            account.engine,
            account.id,
        )

    def delete_account(self, account_id: int, lifted: Sequence[Sanction] = ()) -> None:
        def delete(db: sqlite3.Connection) -> None:
            db.execute("BEGIN")
            for table in _OWNED_TABLES:
                db.execute(f"DELETE FROM {table} WHERE account = ?", (account_id,))
            db.execute("DELETE FROM guest_games WHERE guest = ?", (account_key(account_id),))
            db.execute("DELETE FROM accounts WHERE id = ?", (account_id,))
            replace_sanctions(db, lifted, ())

        self._db.write(delete)

    def client_password(self, account_id: int) -> str | None:
        rows = self._db.read("SELECT digest FROM client_passwords WHERE account = ?", account_id)
        return next((digest for (digest,) in rows), None)

    def set_client_password(self, account_id: int, digest: str | None) -> None:
        if digest is None:
            self._db.execute("DELETE FROM client_passwords WHERE account = ?", account_id)
        else:
            self._db.execute("REPLACE INTO client_passwords VALUES (?, ?)", account_id, digest)

    def revoked_logins(self, now: float) -> Sequence[str]:
        rows = self._db.read("SELECT login FROM revoked_logins WHERE until > ?", now)
        return [login for (login,) in rows]

    def revoke_login(self, login: str, now: float, until: float) -> None:
        self._queue("expired logins", "DELETE FROM revoked_logins WHERE until <= ?", now)
        self._queue(("login", login), "REPLACE INTO revoked_logins VALUES (?, ?)", login, until)

    def letters(self, account_id: int) -> Sequence[Letter]:
        sql = "SELECT sender, sender_key, text, sent FROM letters WHERE account = ? ORDER BY id"
        return [Letter(*row) for row in self._db.read(sql, account_id)]

    def add_letter(self, account_id: int, letter: Letter) -> None:
        self._db.execute(
            "INSERT INTO letters VALUES (NULL, ?, ?, ?, ?, ?)",
            account_id,
            letter.sender,
            letter.sender_key,
            letter.text,
            letter.sent,
        )

    def clear_letters(self, account_id: int) -> None:
        self._db.execute("DELETE FROM letters WHERE account = ?", account_id)

    def ignores(self, account_id: int) -> Mapping[str, str]:
        return dict(self._db.read("SELECT key, name FROM ignores WHERE account = ?", account_id))

    def set_ignores(self, account_id: int, ignores: Mapping[str, str]) -> None:
        def replace(db: sqlite3.Connection) -> None:
            db.execute("BEGIN")
            db.execute("DELETE FROM ignores WHERE account = ?", (account_id,))
            rows = [(account_id, key, name) for key, name in ignores.items()]
            db.executemany("INSERT INTO ignores VALUES (?, ?, ?)", rows)

        self._db.write(replace)

    def sanctions(self) -> Sequence[Sanction]:
        rows = self._db.read("SELECT penalty, target, until, reason, guest FROM sanctions")
        return [
            Sanction(Penalty(penalty), target, until, reason, tuple((guests or "").split()))
            for penalty, target, until, reason, guests in rows
        ]

    def add_sanction(self, sanction: Sanction) -> None:
        self._db.write(lambda db: replace_sanctions(db, (), [sanction]))

    def remove_sanction(self, sanction: Sanction) -> None:
        self._db.write(lambda db: replace_sanctions(db, [sanction], ()))

    def _accounts(self, where: str, *values: object) -> list[Account]:
        columns = "id, name, password_hash, moderator, aliases, full_name, engine"
        rows = self._db.read(f"SELECT {columns} FROM accounts WHERE {where}", *values)
        return [
            Account(
                number, name, hashed, bool(moderator), tuple(aliases.split()), full, bool(engine)
            )
            for number, name, hashed, moderator, aliases, full, engine in rows
        ]


def replace_sanctions(
    db: sqlite3.Connection, lifted: Sequence[Sanction], imposed: Sequence[Sanction]
) -> None:
    for old in lifted:
        sql = "DELETE FROM sanctions WHERE penalty = ? AND target = ?"
        db.execute(sql, (old.penalty, old.target))
    for new in imposed:
        values = new.penalty, new.target, new.until, new.reason, " ".join(new.guests) or None
        db.execute("REPLACE INTO sanctions VALUES (?, ?, ?, ?, ?)", values)
