"""The lobby's `IStore`, on one SQLite file."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from zope.interface import implementer

from gamehub.lobby import IStore, StoreError
from gamehub.store.database import Database
from gamehub.store.files import FILE_NAME, CannotOpen, claim, connect, copy_database, load_secret
from gamehub.store.game_writes import ADD_MOVE
from gamehub.store.games import GameStore
from gamehub.store.members import MemberStore
from gamehub.store.moderation import ModerationStore
from gamehub.store.people import SET_GUESTS, SPARE_GUESTS
from gamehub.store.restore import finish_restore
from gamehub.store.tournaments import TournamentStore
from gamehub.tournaments.records import ITournamentStore

KEY_NAME = "sessions.key"


@implementer(IStore, ITournamentStore)
class SqliteStore(MemberStore, ModerationStore, GameStore, TournamentStore):
    def __init__(self, data_dir: Path) -> None:
        super().__init__()
        self.path = data_dir / FILE_NAME
        self._resources = ExitStack()

    def open(self) -> None:
        """Raises `CannotOpen`."""
        try:
            with ExitStack() as resources:
                resources.enter_context(claim(self.path.parent))
                finish_restore(self.path.parent)
                self._db = Database(self.path, resources)
                self._signing_key = load_secret(self.path.with_name(KEY_NAME))
                self._load_counters()
                resources.callback(self._write_last)
                self._resources = resources.pop_all()
        except OSError as error:
            where = error.filename or self.path
            raise CannotOpen(f"Cannot use {where}: {error.strerror}.") from error
        except (sqlite3.Error, StoreError) as error:
            raise CannotOpen(f"Cannot use {self.path}: {error}.") from error

    def close(self) -> None:
        self._resources.close()

    def backup(self, path: Path) -> None:
        """Copy what is committed to a private file. This blocks, and any thread may call it."""
        try:
            if path.exists():
                raise StoreError(f"{path} already exists")
            with closing(connect(self.path)) as source:
                copy_database(source, path)
        except OSError as error:
            raise StoreError(f"cannot write {path}: {error.strerror}") from error
        except sqlite3.Error as error:
            raise StoreError(f"cannot write {path}: {error}") from error

    def signing_key(self) -> bytes:
        return self._signing_key

    def commit(self, wait: bool = True) -> None:
        others = self._saved or self._finished or self._discarded or self._statements
        if others or len(self._moves) > 1:
            self._db.write(self._write_queued, wait=wait)
            self._saved.clear()
            self._finished.clear()
            self._discarded.clear()
            self._statements.clear()
        elif self._moves:
            self._db.write(self._write_lone_move, wait=wait)
        self._moves.clear()

    def _write_lone_move(self, db: sqlite3.Connection) -> None:
        """The usual commit on a quiet hub. One statement is a transaction in itself."""
        db.execute(ADD_MOVE, self._moves[0])

    def _write_queued(self, db: sqlite3.Connection) -> None:
        db.execute("BEGIN")
        self._write_games(db)
        for sql, values in self._statements.values():
            db.execute(sql, values)

    def _load_counters(self) -> None:
        [(self._last_guest, self._last_game)] = self._db.read(
            "SELECT guests, max((SELECT coalesce(max(id), 0) FROM live_games),"
            # A discarded game's moves may not have been swept yet.
            " (SELECT coalesce(max(game), 0) FROM live_moves),"
            " (SELECT coalesce(max(id), 0) FROM finished_games)) FROM counters"
        )
        self._db.execute(SET_GUESTS, self._last_guest + SPARE_GUESTS)

    def _write_last(self) -> None:
        with suppress(StoreError):
            self.commit()
            self._db.execute(SET_GUESTS, self._last_guest)
