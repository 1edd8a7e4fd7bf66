"""What becomes of an account's seats when the operator changes or deletes it."""

from collections.abc import Collection, Iterator

from gamehub.lobby.identity.players import Player
from gamehub.lobby.identity.records import Account
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import Exit
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.pending import PendingChallenges
from gamehub.lobby.tables.restoring import Restoring
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.seats import OPEN, Reserved
from gamehub.lobby.tables.table import Table


class AccountSeats:
    def __init__(
        self,
        tables: Tables,
        roster: Roster,
        attendance: Attendance,
        lifecycle: Lifecycle,
        restoring: Restoring,
        pending: PendingChallenges,
    ) -> None:
        self._pending = pending
        self._tables = tables
        self._roster = roster
        self._attendance = attendance
        self._lifecycle = lifecycle
        self._restoring = restoring

    def restore_games(self, account: Account) -> None:
        """Call before looking up its player, who is there only once a game of theirs is."""
        self._tables.queued.restore_for(account)

    def games_in_play(self, player: Player) -> list[int]:
        """Their tables' numbers, including those that are set aside."""
        set_aside = [number for number, _ in self._restoring.set_aside_for(player)]
        return [table.number for table in self._playing(player)] + set_aside

    def void_games(self, player: Player) -> None:
        for table in self._playing(player):
            self._lifecycle.stop(table)
        for number, _ in self._restoring.set_aside_for(player):
            self._restoring.discard(number)

    def clear(self, player: Player) -> None:
        """Open the seats that they have, and those that are kept for them."""
        self._pending.forget(player)
        for table in list(self._tables.of(player)):
            self._attendance.leave(table, player, Exit.LEFT)
        for table, index in self._reservations(player.keys):
            self._roster.set_seat(table, index, OPEN)

    def rename_reservations(self, key: str, name: str) -> None:
        self._pending.refile(Player(key, name))
        for table, index in self._reservations((key,)):
            self._roster.set_seat(table, index, Reserved(name, key))

    def refresh(self, player: Player) -> None:
        """Have their tables listed, and paired, anew."""
        for table in list(self._tables.of(player)):
            self._tables.changed(table)

    def _playing(self, player: Player) -> list[Table]:
        """A game that they have dropped out of counts, since their name is yet to be stored."""
        left = (t for t in self._tables if t.match is not None and t.match.record.dropouts)
        tables = sorted({*self._tables.of(player), *left}, key=lambda table: table.number)
        return [table for table in tables if table.in_play and _sat_at(table, player)]

    def _reservations(self, keys: Collection[str]) -> Iterator[tuple[Table, int]]:
        for table in self._tables.all_waiting():
            for index, seat in enumerate(table.seats):
                if isinstance(seat, Reserved) and seat.key in keys:
                    yield table, index


def _sat_at(table: Table, player: Player) -> bool:
    return table.match is not None and any(s.key in player.keys for s in table.match.record.seats)
