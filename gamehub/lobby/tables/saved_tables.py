"""A correspondence table may wait for days, so it is kept in the store until its game starts."""

from gamehub.games.interface import options_for
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.rooms.rooms import Rooms
from gamehub.lobby.storage import GroupCommit
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import TableNotice
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.records import ITableStore, WaitingSeat, WaitingTable
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.seats import OPEN, Bot, Reserved, Seat, Taken
from gamehub.lobby.tables.table import Challenge, ChallengeKind, Table, TablePlan, Terms


class SavedTables:
    def __init__(
        self,
        events: EventBus,
        store: ITableStore,
        commit: GroupCommit,
        players: Registry,
        rooms: Rooms,
        tables: Tables,
        roster: Roster,
        lifecycle: Lifecycle,
    ) -> None:
        self._store = store
        self._commit = commit
        self._players = players
        self._rooms = rooms
        self._tables = tables
        self._roster = roster
        self._lifecycle = lifecycle
        self._saved: dict[int, WaitingTable] = {}
        events.subscribe(self._save_if_waiting, TableNotice)

    def restore(self, stored: WaitingTable) -> None:
        """Refuses one that this hub can no longer play."""
        if (game := self._rooms.games.get(stored.game)) is None:
            raise Refused(Cause.NO_ROOM, f"no room plays {stored.game}")
        options = options_for(game, stored.options)  # It may have gained or lost some.
        terms = Terms(game, options, stored.time_control, stored.casual, stored.private)
        seats = [_vacant(seat) for seat in stored.seats]
        plan = self._lifecycle.check(TablePlan(terms, seats), stored=True)
        table = self._lifecycle.build(stored.number, plan, self._rooms.named(stored.room))
        table.locked, table.token, table.rematch_of = stored.locked, stored.token, stored.rematch_of
        table.opened = stored.opened or table.opened
        self._saved[table.number] = stored
        self._tables.add(table)
        for index, seat in enumerate(stored.seats):
            if seat.account is not None:
                player = self._players.for_stored_seat(seat.name, seat.account, None)
                self._roster.set_seat(table, index, Taken(player))
        if not table.players():
            self._lifecycle.close(table)
            return
        for key, sender in stored.guest_list.items():
            if sender is None:
                table.guest_list[key] = None
            else:
                self._restore_challenge(table, key, sender, key in stored.challenged)
        self._tables.changed(table)

    def _restore_challenge(self, table: Table, key: str, by: str, challenged: bool) -> None:
        """One to a guest does not outlast a restart, since the guest does not."""
        seated, index = table.players(), table.reservation((key,))
        if (recipient := self._players.account_name(key)) is None:
            if index is not None:
                self._roster.set_seat(table, index, OPEN)
            return
        sender = next((each for each in seated if each.name == by), seated[0])
        kind = ChallengeKind.INVITATION if table.rematch_of is None else ChallengeKind.REMATCH
        kind = ChallengeKind.CHALLENGE if challenged else kind
        table.challenges[key] = Challenge(
            kind, sender.name, sender.key, recipient, key, holds_seat=index is not None
        )

    def _save_if_waiting(self, notice: TableNotice) -> None:
        if not notice.table.terms.correspondence:
            return
        table = notice.table
        record = None if table.closed or table.match is not None else _record(table)
        if record != self._saved.pop(table.number, None):
            self._store.set_waiting_table(table.number, record)
            self._commit.written()
        if record is not None:
            self._saved[table.number] = record


def _record(table: Table) -> WaitingTable:
    terms = table.terms
    return WaitingTable(
        table.number,
        table.game.key,
        table.room.name,
        terms.options,
        terms.time_control,
        terms.casual,
        terms.private,
        table.locked,
        table.token,
        tuple(map(_waiting_seat, table.seats)),
        table.guest_list | {key: each.sender for key, each in table.challenges.items()},
        table.rematch_of,
        tuple(k for k, each in table.challenges.items() if each.kind is ChallengeKind.CHALLENGE),
        table.opened,
    )


def _waiting_seat(seat: Seat) -> WaitingSeat:
    match seat:
        case Taken(player) if player.account is not None:
            return WaitingSeat(seat.name, account=player.account.id)
        case Bot(level):
            return WaitingSeat(seat.name, bot=level)
        case Reserved(name, key):
            return WaitingSeat(name, key=key)
    return WaitingSeat()


def _vacant(seat: WaitingSeat) -> Seat:
    if seat.bot is not None:
        return Bot(seat.bot, seat.name)
    return Reserved(seat.name, seat.key) if seat.name and seat.account is None else OPEN
