"""Bringing tables back after a restart, and setting aside the games that cannot be played."""

from dataclasses import replace
from typing import Any

from twisted.logger import Logger

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Notice, Topic
from gamehub.lobby.identity.players import Player
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.play.bots import DEFAULT_LEVEL
from gamehub.lobby.play.match import Match, MatchContext, MatchListener
from gamehub.lobby.play.records import DamagedGame, GameRecord, LiveGame, Turn
from gamehub.lobby.rooms.rooms import Room, Rooms
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import TableNotice
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.records import ITableStore, WaitingSeat, WaitingTable
from gamehub.lobby.tables.seats import OPEN, Bot, Presence, Reserved, Seat, Taken
from gamehub.lobby.tables.table import Table, TablePlan, Terms


class Restoring(MatchListener):
    """A game that is set aside stays in the store, and is tried again at each start."""

    _log = Logger()

    def __init__(
        self,
        matches: MatchContext,
        events: EventBus,
        store: ITableStore,
        players: Registry,
        rooms: Rooms,
        tables: Tables,
        attendance: Attendance,
        lifecycle: Lifecycle,
    ) -> None:
        self._matches = matches
        self._store = store
        self._players = players
        self._rooms = rooms
        self._tables = tables
        self._attendance = attendance
        self._lifecycle = lifecycle
        self._set_aside: list[GameRecord] = []
        self._saved: dict[int, WaitingTable] = {}
        matches.listeners.append(self)
        events.subscribe(self._save_if_waiting)

    def restore(self) -> None:
        """A live game is paused until its players return. A correspondence game goes on."""
        for game in self._matches.store.live_games():
            if isinstance(game, DamagedGame):
                self._log.error("Game {id} is set aside: {why}", id=game.id, why=game.fault)
            else:
                self._tables.skip_number(game.record.table)
                self._restore_game(self._stop_clock(game))
        for waiting in self._store.waiting_tables():
            self._tables.skip_number(waiting.number)
            try:
                self._restore_waiting(waiting)
            except Refused as refusal:
                self._log.warn("Table {n} is set aside: {why}", n=waiting.number, why=str(refusal))

    def set_aside_for(self, player: Player) -> list[GameRecord]:
        keys = player.keys
        return [each for each in self._set_aside if any(s.key in keys for s in each.seats)]

    def failed(self, match: Match) -> None:
        table = self._tables.find(match.record.table)
        assert table is not None
        self._set_aside.append(match.record)
        text = "The game has met a fault, and is set aside until the hub's operator has mended it."
        table.inform(Topic.SET_ASIDE, text)
        self._lifecycle.close(table)

    def _stop_clock(self, game: LiveGame) -> LiveGame:
        if game.turn.since is None:
            return game
        context = self._matches
        turn = Turn(game.turn.spent + max(0.0, context.uptime.seconds() - game.turn.since))
        context.store.set_turn(game.record.id, len(game.moves), turn)
        context.commit.written()
        return replace(game, turn=turn)

    def _restore_game(self, stored: LiveGame) -> None:
        record = stored.record
        where: dict[str, Any] = {"id": record.id, "game": record.game, "table": record.table}
        if (game := self._rooms.games.get(record.game)) is None:
            self._log.error(
                "Game {id} at table {table} is set aside: no room plays {game}", **where
            )
            self._set_aside.append(record)
            return
        terms = Terms(game, record.options, record.time_control, record.casual, record.private)
        seats = [OPEN if seat.bot is None else Bot(seat.bot, seat.name) for seat in record.seats]
        for index in record.dropouts:
            seats[index] = Bot(DEFAULT_LEVEL)
        table = self._lifecycle.build(
            record.table, TablePlan(terms, seats), self._room(record.room)
        )
        try:
            table.match = match = Match(self._matches, game, record, table.viewers, stored)
        except Exception:
            self._log.failure(
                "Game {id} of {game} at table {table} cannot be replayed, and is set aside", **where
            )
            self._set_aside.append(record)
            return
        match.players = [
            self._players.for_stored_seat(seat.name, seat.account, seat.token_digest)
            if vacant is OPEN
            else None
            for seat, vacant in zip(record.seats, seats, strict=True)
        ]
        table.locked = record.locked
        self._tables.add(table)
        goes_on = terms.correspondence or match.position.outcome is not None
        for index, player in enumerate(match.players):
            if player is not None:
                presence = Presence.ELSEWHERE if goes_on else Presence.AWAY
                self._attendance.set_seat(table, index, Taken(player, presence=presence))
                if not goes_on:
                    self._attendance.hold(table, index)
        if goes_on:
            match.resume()

    def _restore_waiting(self, stored: WaitingTable) -> None:
        if (game := self._rooms.games.get(stored.game)) is None:
            raise Refused(Cause.NO_ROOM, f"no room plays {stored.game}")
        terms = Terms(game, stored.options, stored.time_control, stored.casual, stored.private)
        plan = self._lifecycle.check(TablePlan(terms, [_vacant(seat) for seat in stored.seats]))
        table = self._lifecycle.build(stored.number, plan, self._room(stored.room))
        table.locked, table.token, table.rematch_of = stored.locked, stored.token, stored.rematch_of
        table.guest_list.update(stored.guest_list)
        self._saved[table.number] = stored
        self._tables.add(table)
        for index, seat in enumerate(stored.seats):
            if seat.account is not None:
                player = self._players.for_stored_seat(seat.name, seat.account, None)
                self._attendance.set_seat(table, index, Taken(player))
        if not table.players():
            self._lifecycle.close(table)

    def _room(self, name: str) -> Room | None:
        return next((room for room in self._rooms if room.name == name), None)

    def _save_if_waiting(self, notice: Notice) -> None:
        """A correspondence table may wait for days, so it outlasts a restart."""
        if not isinstance(notice, TableNotice) or not notice.table.terms.correspondence:
            return
        table = notice.table
        record = None if table.closed or table.match is not None else _record(table)
        if record != self._saved.pop(table.number, None):
            self._store.set_waiting_table(table.number, record)
            self._matches.commit.written()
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
        dict(table.guest_list),
        table.rematch_of,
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
