"""Finding tournaments. Unfinished ones are in memory, and the rest are read when asked for."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence

from twisted.internet.task import deferLater
from twisted.logger import Logger

from gamehub.lobby import (
    Account,
    Cause,
    Damaged,
    Origin,
    Player,
    Refused,
    Throttle,
    is_account_key,
    needs_storage,
)
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.records import Entry, PastTournament, Stage, TournamentRecord
from gamehub.tournaments.tournament import Proposal, Tournament

MAX_CACHED = 16
BOARDS_PER_TICK = 250
PAGE = 10


class Directory:
    _log = Logger()

    def __init__(self, context: TournamentContext) -> None:
        self._context = context
        self._store = context.store
        self._unfinished: dict[int, Tournament] = {}
        self._cached: OrderedDict[int, Tournament] = OrderedDict()
        self._last_number = 0
        self._renames = 0
        self._rows = Throttle(context.lobby.clock, "Your address has asked for too many results.")

    def __iter__(self) -> Iterator[Tournament]:
        """The unfinished ones, oldest first."""
        return iter(list(self._unfinished.values()))

    def __len__(self) -> int:
        return len(self._unfinished)

    def load(self) -> None:
        self._last_number = self._store.last_tournament_number()
        for record in self._store.unfinished_tournaments():
            if isinstance(record, Damaged):
                self._log.error("Tournament {n} is set aside: {why}", n=record.id, why=record.fault)
            else:
                self._unfinished[record.number] = tournament = Tournament(record)
                for _ in self._read(tournament):
                    pass

    def new_number(self) -> int:
        self._last_number += 1
        return self._last_number

    def add(self, record: TournamentRecord) -> Tournament:
        self._unfinished[record.number] = tournament = Tournament(record)
        return tournament

    def retire(self, tournament: Tournament) -> None:
        del self._unfinished[tournament.number]
        if tournament.record.started is not None:
            self._cache(tournament)

    def in_memory(self) -> list[Tournament]:
        return [*self._unfinished.values(), *self._cached.values()]

    def find(self, number: int) -> Tournament | None:
        """One that is in memory."""
        return self._unfinished.get(number) or self._cached.get(number)

    async def get(self, number: int, origin: Origin) -> Tournament:
        """Past or present. One that is in memory comes at once."""
        while (tournament := self.find(number)) is None:
            await self._fetch(number, origin)
        if number in self._cached:
            self._cached.move_to_end(number)
        return tournament

    def entries_of(self, player: Player) -> list[tuple[Tournament, Entry]]:
        """In unfinished tournaments, invitations included."""
        key = player.key
        return [(t, t.by_key[key]) for t in self._unfinished.values() if key in t.by_key]

    def proposals_to(self, player: Player) -> list[tuple[Tournament, Proposal]]:
        return [
            (tournament, proposal)
            for tournament in self.in_memory()
            if tournament.proposals
            for proposal in tournament.open_proposals()
            if proposal.board.seat_of(player) == proposal.seat
        ]

    def organised_by(self, player: Player) -> list[Tournament]:
        return [t for t in self._unfinished.values() if t.record.organiser_key == player.key]

    def last_finished(self, player: Player) -> Tournament | None:
        """The latest of those in memory that they played in or organised."""
        own = (
            each
            for each in self._cached.values()
            if each.stage is Stage.FINISHED
            and (player.key in each.by_key or player.key == each.record.organiser_key)
        )
        return max(own, key=lambda each: (each.record.ended or 0, each.number), default=None)

    def account_of(self, tournament: Tournament, entry: Entry) -> Account | None:
        if (player := tournament.players.get(entry)) is not None:
            return player.account
        accounts = self._context.lobby.accounts
        return accounts.owner_of(entry.key) if is_account_key(entry.key) else None

    def is_engine(self, tournament: Tournament, entry: Entry) -> bool:
        account = self.account_of(tournament, entry)
        return account is not None and account.engine

    def past(
        self, key: str | None = None, before: int | None = None, limit: int = PAGE
    ) -> Sequence[PastTournament]:
        """Newest first: all, or those of the player with this key."""
        with needs_storage():
            return self._store.past_tournaments(key, before, limit)

    def charge(self, origin: Origin, rows: int) -> None:
        """For work that grows with a tournament, and could be asked for again and again."""
        self._rows.take(origin.site, self._context.lobby.limits.replayed_moves, origin, rows)

    def rename(self, key: str, name: str) -> None:
        """In memory. The store renames an account's entries together with the account."""
        self._renames += 1
        for tournament in self.in_memory():
            if tournament.record.organiser_key == key:
                tournament.record.organiser = name
                self._context.save(tournament)
            if (entry := tournament.by_key.get(key)) is not None:
                entry.name = name
                self._context.save_entry(tournament, entry)

    async def _fetch(self, number: int, origin: Origin) -> None:
        self.charge(origin, 0)
        with needs_storage():
            if (record := self._store.tournament(number)) is None or record.started is None:
                raise Refused(Cause.NO_EVENT, "There is no such tournament.")
            tournament, renames = Tournament(record), self._renames
            for rows in self._read(tournament):
                self.charge(origin, rows)
                await deferLater(self._context.lobby.clock, 0)
        # Meanwhile someone else may have read it, or a name in it may have been erased.
        if self.find(number) is None and renames == self._renames:
            self._cache(tournament)

    def _read(self, tournament: Tournament) -> Iterator[int]:
        """Yields the number of rows in each batch."""
        store, number = self._store, tournament.number
        for entry in store.entries(number):
            tournament.put_entry(entry)
        for bye in store.byes(number):
            tournament.add_bye(bye)
        yield len(tournament.entries)
        last = None
        while batch := store.boards(number, last, BOARDS_PER_TICK):
            for last in batch:
                tournament.add_board(last)
            yield len(batch)
        for _ in tournament.recount():
            yield 0

    def _cache(self, tournament: Tournament) -> None:
        self._cached[tournament.number] = tournament
        if len(self._cached) > MAX_CACHED:
            self._cached.popitem(last=False)
