"""A correspondence table does not wait for ever."""

from gamehub.lobby.events import Topic
from gamehub.lobby.play.clocks import DAY
from gamehub.lobby.rooms.private import PrivateMessages
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.lifecycle import Lifecycle

MAX_WAITING_DAYS = 30


def close_expired(
    now: float, tables: Tables, lifecycle: Lifecycle, private: PrivateMessages
) -> None:
    """`now` is a Unix time."""
    waiting = (table for table in tables.all_waiting() if table.terms.correspondence)
    for table in [each for each in waiting if now - each.opened >= MAX_WAITING_DAYS * DAY]:
        text = f"Table {table.number} has closed: its game of {table.game.title} did not start "
        text += f"in {MAX_WAITING_DAYS} days."
        for player in table.players():
            player.inform(Topic.TABLE_EXPIRED, text)
            if not player.sessions:
                private.send_as_hub(player, text)
        lifecycle.close(table)
