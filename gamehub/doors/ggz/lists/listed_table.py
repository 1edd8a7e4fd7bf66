"""One table as clients know it, and the updates that each change to it takes."""

from heapq import heappop, heappush

from gamehub.doors.ggz.wire import markup
from gamehub.doors.ggz.wire.markup import ListedSeat, Spectator, listed
from gamehub.lobby import (
    Player,
    Session,
    Snapshot,
    SpectatorCame,
    SpectatorWent,
    Table,
    TableChanged,
    TableClosed,
    TableNotice,
    TableOpened,
)


class ListedTable:
    """It is as the notices so far have left it. The lobby's own table may have changed since."""

    __slots__ = (
        "_free_numbers",
        "_game_id",
        "_lists_spectators",
        "_number",
        "_room",
        "private_viewers",
        "public",
        "snapshot",
        "spectators",
    )

    def __init__(
        self, table: Table, snapshot: Snapshot, public: bool, game_id: int, lists_spectators: bool
    ) -> None:
        self.snapshot = snapshot
        self.public = public
        """It is in everyone's list."""
        self.spectators: dict[Player, Spectator] = {}
        self.private_viewers: list[Session] = []
        """Those who get its updates one by one, and not from the feed."""
        self._number = table.number
        self._room = table.room
        self._game_id = game_id
        self._lists_spectators = lists_spectators
        self._free_numbers: list[int] = []

    def apply(self, notice: TableNotice, encode: bool) -> bytes:
        """Returns the updates. Unless they are to be encoded, it may return none."""
        match notice:
            case TableChanged(_, snapshot):
                before, self.snapshot = self.snapshot, snapshot
                return self._changes_since(before) if encode else b""
            case TableOpened() if encode:
                return self.addition()
            case TableClosed() if encode:
                return self.deletion()
            case SpectatorCame(_, player, name) if self._lists_spectators:
                free = self._free_numbers
                spectator = Spectator(heappop(free) if free else len(self.spectators), name)
                self.spectators[player] = spectator
                return self.spectator_update("join", spectator)
            case SpectatorWent(_, player) if self._lists_spectators:
                spectator = self.spectators.pop(player)
                heappush(self._free_numbers, spectator.number)
                return self.spectator_update("leave", spectator)
        return b""

    def entry(self) -> bytes:
        spectators = self.spectators.values()
        return markup.whole_table(self._number, self.snapshot, self._game_id, spectators)

    def addition(self) -> bytes:
        return self._update("add", self.entry())

    def deletion(self) -> bytes:
        return self._update("delete", markup.table_status(self._number, self.snapshot, gone=True))

    def seat_update(self, action: str, index: int, seat: ListedSeat) -> bytes:
        return self._update(action, markup.table_seat(self._number, self.snapshot, index, seat))

    def spectator_update(self, action: str, spectator: Spectator) -> bytes:
        return self._update(action, markup.table_spectator(self._number, spectator))

    def _changes_since(self, before: Snapshot) -> bytes:
        number, now = self._number, self.snapshot
        if len(now.seats) != len(before.seats):  # Clients ignore the protocol's own "resize".
            return self.deletion() + self.addition()
        updates = b""
        for index, (old, new) in enumerate(zip(before.seats, now.seats, strict=True)):
            if old is not new:
                updates += self._seat_change(index, listed(old), listed(new))
        if now.state is not before.state:
            updates += self._update("status", markup.table_status(number, now))
        if now.description != before.description:
            updates += self._update("desc", markup.table_description(number, now))
        return updates

    def _seat_change(self, index: int, old: ListedSeat, new: ListedSeat) -> bytes:
        if old == new:
            return b""
        arrival = self.seat_update("join" if new.kind == "player" else "seat", index, new)
        if old.kind != "player":
            return arrival
        departure = self.seat_update("leave", index, old)
        return departure if new.kind == "open" else departure + arrival

    def _update(self, action: str, body: bytes) -> bytes:
        return markup.update("table", action, self._room, body)
