"""Bringing tables back after a restart, and setting aside the games that cannot be played."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from twisted.logger import Logger

from gamehub.games.interface import options_for
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Topic
from gamehub.lobby.identity.players import Player
from gamehub.lobby.identity.records import account_key
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.play.bots import DEFAULT_LEVEL
from gamehub.lobby.play.match import Match, MatchContext, MatchListener
from gamehub.lobby.play.records import Damaged, FinishedGame, GameRecord, LiveGame, SeatRecord, Turn
from gamehub.lobby.play.results import Reason, Result, Verdict
from gamehub.lobby.rooms.rooms import Rooms
from gamehub.lobby.storage import needs_storage
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.records import ITableStore, WaitingSeat, WaitingTable
from gamehub.lobby.tables.restore_queue import can_wait
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.saved_tables import SavedTables
from gamehub.lobby.tables.seats import OPEN, Bot, Presence, Taken
from gamehub.lobby.tables.table import TablePlan, Terms

MAX_AT_START = 200
"""With this many tables back, any further games that can wait are queued."""

Item = TypeVar("Item")


class Restoring(MatchListener, SessionListener):
    """A game that is set aside stays in the store, and is tried again at each start."""

    _log = Logger()

    def __init__(
        self,
        matches: MatchContext,
        store: ITableStore,
        players: Registry,
        rooms: Rooms,
        tables: Tables,
        roster: Roster,
        attendance: Attendance,
        lifecycle: Lifecycle,
        saved_tables: SavedTables,
    ) -> None:
        self._matches = matches
        self._store = store
        self._players = players
        self._rooms = rooms
        self._tables = tables
        self._roster = roster
        self._attendance = attendance
        self._lifecycle = lifecycle
        self._saved_tables = saved_tables
        self._set_aside: dict[int, GameRecord | WaitingTable] = {}
        """By table number."""
        self._started = 0.0
        """An uptime."""
        tables.queued.restore = self._restore_game
        matches.listeners.append(self)

    def restore(self) -> None:
        """A live game is paused until its players return. A correspondence game goes on."""
        self._started = self._matches.uptime.seconds()
        games = list(self._readable("Game", self._matches.store.live_games()))
        tables = self._store.waiting_tables()
        for number in (*(game.record.table for game in games), *map(_number, tables)):
            self._tables.skip_number(number)
        for waiting in self._readable("Table", tables):
            try:
                self._saved_tables.restore(waiting)
            except Refused as refusal:
                self._log.warn("Table {n} is set aside: {why}", n=waiting.number, why=str(refusal))
                self._set_aside[waiting.number] = waiting
        for game in map(self._renumber, games):
            if len(self._tables) >= MAX_AT_START and can_wait(game):
                self._tables.queued.add(game)
            else:
                self._restore_game(game)
        self._tables.queued.start()
        for table in list(self._tables):
            self._lifecycle.start_if_due(table)

    def set_aside_for(self, player: Player) -> list[tuple[int, str]]:
        """Each one's table, and the key of its game."""
        return [
            (number, stored.game)
            for number, stored in self._set_aside.items()
            if any(_key(seat) in player.keys for seat in stored.seats)
        ]

    def discard(self, number: int) -> None:
        """Give up on a table that is set aside. Its game is stored as void."""
        context = self._matches
        if (stored := self._set_aside.get(number)) is None:
            raise Refused(Cause.NO_TABLE, "There is no such table.")
        if isinstance(stored, WaitingTable):
            self._store.set_waiting_table(number, None)
        else:
            with needs_storage():
                games = context.store.live_games(only=stored.id)
            moves = next((game.moves for game in games if isinstance(game, LiveGame)), ())
            void = Result(Verdict.VOID, Reason.STOPPED)
            context.store.finish_game(FinishedGame(stored, moves, void, context.wall_time()))
        del self._set_aside[number]
        context.commit.written()

    def check_may_unregister(self, player: Player) -> None:
        if self.set_aside_for(player):
            text = "You have a game that is set aside. The hub's operator can mend it or end it."
            raise Refused(Cause.IN_PLAY, text)

    def failed(self, match: Match) -> None:
        table = self._tables.find(match.record.table)
        assert table is not None
        self._set_aside[table.number] = match.record
        text = "The game has met a fault, and is set aside until the hub's operator has mended it."
        table.inform(Topic.SET_ASIDE, text)
        self._lifecycle.close(table)

    def _readable(self, kind: str, stored: Iterable[Item | Damaged]) -> Iterator[Item]:
        for each in stored:
            if isinstance(each, Damaged):
                text = "{kind} {id} is set aside: {why}"
                self._log.error(text, kind=kind, id=each.id, why=each.fault)
            else:
                yield each

    def _renumber(self, game: LiveGame) -> LiveGame:
        """Another table may have taken its number while it could not be read."""
        number = game.record.table
        if self._tables.find(number) or number in self._tables.queued or number in self._set_aside:
            game = replace(game, record=replace(game.record, table=self._tables.new_number()))
            self._matches.store.save_game(game.record)
            self._matches.commit.written()
        return game

    def _stop_clock(self, game: LiveGame) -> LiveGame:
        """As it stood when the hub started."""
        if game.turn.since is not None:
            game = _as_of(game, self._started)
            self._matches.store.set_turn(game.record.id, len(game.moves), game.turn)
            self._matches.commit.written()
        return game

    def _set_game_aside(self, game: LiveGame) -> None:
        self._set_aside[game.record.table] = self._stop_clock(game).record

    def _restore_game(self, stored: LiveGame) -> None:
        if not stored.runs_on:
            stored = self._stop_clock(stored)
        record = stored.record
        where: dict[str, Any] = {"id": record.id, "game": record.game, "table": record.table}
        if (game := self._rooms.games.get(record.game)) is None:
            self._log.error(
                "Game {id} at table {table} is set aside: no room plays {game}", **where
            )
            self._set_game_aside(stored)
            return
        record = replace(record, options=options_for(game, {}) | dict(record.options))
        terms = Terms(game, record.options, record.time_control, record.casual, record.private)
        seats = [OPEN if seat.bot is None else Bot(seat.bot, seat.name) for seat in record.seats]
        for index in record.dropouts:
            seats[index] = Bot(DEFAULT_LEVEL)
        table = self._lifecycle.build(
            record.table, TablePlan(terms, seats), self._rooms.named(record.room)
        )
        present = _as_of(stored, self._matches.uptime.seconds())
        try:
            table.match = match = Match(self._matches, game, record, table.viewers, present)
            match.players = [
                self._players.for_stored_seat(seat.name, seat.account, seat.token_digest)
                if vacant is OPEN
                else None
                for seat, vacant in zip(record.seats, seats, strict=True)
            ]
        except Exception:
            self._log.failure(
                "Game {id} of {game} at table {table} cannot be replayed, and is set aside. "
                "It has the options {stored}, and the game now has {known}",
                stored=dict(stored.record.options),
                known=[option.name for option in game.options],
                **where,
            )
            self._set_game_aside(stored)
            return
        table.locked, table.token = record.locked, record.token
        table.arranged = table.description = record.arranged
        if record.unexcused:
            table.unexcused = frozenset(record.unexcused)
        goes_on = terms.correspondence or match.position.outcome is not None
        presence = Presence.ELSEWHERE if goes_on else Presence.AWAY
        seated = {index: player for index, player in enumerate(match.players) if player}
        for index, player in seated.items():
            self._roster.assign_seat(table, index, Taken(player, player.name, presence))
        self._tables.add(table)
        if goes_on:
            match.resume(stored=stored.runs_on)
        else:
            for index in seated:
                self._attendance.hold(table, index)


def _as_of(game: LiveGame, uptime: float) -> LiveGame:
    """With its clock stopped at this time."""
    if (turn := game.turn).since is None:
        return game
    spent = turn.spent + max(0.0, uptime - turn.since)
    return replace(game, turn=Turn(spent, None, turn.countdown))


def _number(table: WaitingTable | Damaged) -> int:
    return table.id if isinstance(table, Damaged) else table.number


def _key(seat: SeatRecord | WaitingSeat) -> str | None:
    return seat.key if seat.account is None else account_key(seat.account)
