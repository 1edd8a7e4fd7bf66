"""Pairing those who already wait, when the table that they were denied comes free."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from gamehub.lobby.errors import Refused
from gamehub.lobby.events import EventBus
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import TableChanged
from gamehub.lobby.tables.pairing import with_clock
from gamehub.lobby.tables.seating import Seating
from gamehub.lobby.tables.seats import Open
from gamehub.lobby.tables.table import Table


class Seekers:
    """A seeker came by `Seating.play`, and waits alone with every other seat open to all.

    They are moved to an earlier table, or to another seeker's. A later one that was opened on
    purpose is left alone, since its owner may be about to lock it or add a bot.
    """

    def __init__(self, events: EventBus, tables: Tables, seating: Seating) -> None:
        self._events = events
        self._tables = tables
        self._seating = seating
        self._pending: set[Table] = set()
        events.subscribe(lambda notice: self._review_soon(notice.table), TableChanged)

    def review(self, player: Player) -> None:
        """Whom they would play has changed, though their tables have not."""
        for table in self._tables.of(player):
            self._review_soon(table)

    def _review_soon(self, table: Table) -> None:
        if table not in self._pending and _is_open(table):
            self._pending.add(table)
            self._events.afterwards(partial(self._review, table))

    def _review(self, table: Table) -> None:
        self._pending.remove(table)
        for own, to in self._candidates(table) if _is_open(table) else ():
            if self._move(own, to):
                return  # If a seat is still open, the change brings another review.

    def _candidates(self, table: Table) -> Iterator[tuple[Table, Table]]:
        """Pairs of a table to leave and a table to join."""
        waiting = self._tables.waiting(table.game)
        # Thousands may wait at once, and without a seeker at either of two tables nobody moves.
        others = waiting if table.seeks else [other for other in waiting if other.seeks]
        for other in with_clock(others, table.terms):
            if other is not table:
                earlier, later = (table, other) if table.number < other.number else (other, table)
                yield later, earlier
                if later.seeks:
                    yield earlier, later

    def _move(self, own: Table, to: Table) -> bool:
        if (session := _movable_seeker(own)) is not None:
            with suppress(Refused):
                return self._seating.join_if_fits(session, to, own.seeks[session.player])
        return False


def _is_open(table: Table) -> bool:
    waiting = table.match is None and table.live and not table.closed
    return waiting and table.open_to_all and table.open_seat() is not None


def _movable_seeker(table: Table) -> Session | None:
    if not (table.seeks and _is_open(table)) or table.challenges or table.spectators:
        return None
    if sum(not isinstance(seat, Open) for seat in table.seats) > 1:
        return None
    (player,) = table.seeks
    sessions = table.sessions_of(player) or player.sessions
    able = [each for each in sessions if each.client.can_show(table.game, False)]
    return able[-1] if able and all(each.capabilities.changes_seat for each in able) else None
