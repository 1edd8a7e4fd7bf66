"""The hub's memory, in SQLite."""

from gamehub.store.backups import back_up_daily
from gamehub.store.files import BadData, CannotOpen, InUse
from gamehub.store.restore import logs_beside, restore_backup
from gamehub.store.sqlite import SqliteStore

__all__ = [
    "BadData",
    "CannotOpen",
    "InUse",
    "SqliteStore",
    "back_up_daily",
    "logs_beside",
    "restore_backup",
]
