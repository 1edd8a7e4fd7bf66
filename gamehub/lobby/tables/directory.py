"""Finding tables: by number, by token, in a list, and as a player's own."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, zip_longest
from math import inf

from gamehub.games.interface import IGame
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Info
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.tokens import new_secret
from gamehub.lobby.play.match import Match
from gamehub.lobby.rooms.rooms import Room
from gamehub.lobby.tables.events import RosterChanged, TableChanged, TableClosed, TableOpened
from gamehub.lobby.tables.restore_queue import RestoreQueue
from gamehub.lobby.tables.seats import Reserved, claims_of
from gamehub.lobby.tables.table import State, Table


class Tables:
    """Numbers are hub-wide, and are not reused while the hub runs.

    A game that is still `queued` is restored when a player asks for it, by its number, by its token
    or with `games_of`, which every login calls. Until then it is in no list.
    """

    def __init__(self, events: EventBus, queued: RestoreQueue) -> None:
        self.queued = queued
        self._events = events
        self._by_number: dict[int, Table] = {}
        self._by_token: dict[str, Table] = {}
        self._by_room: dict[Room, dict[Table, None]] = {}
        self._live_by_room: dict[Room, dict[Table, None]] = {}
        """Without those by correspondence, which may be very many."""
        self._finished: set[Table] = set()
        self._public: Counter[Room] = Counter()
        self._waiting: dict[IGame, dict[Table, None]] = {}
        self._by_claim: dict[str, dict[Table, None]] = {}
        self._claims: dict[Table, set[str]] = {}
        self._last_number = 0

    def __len__(self) -> int:
        return len(self._by_number)

    def __iter__(self) -> Iterator[Table]:
        return iter(self._by_number.values())

    def in_room(self, room: Room) -> Collection[Table]:
        return self._by_room.get(room, ())

    def count_public(self, room: Room) -> int:
        return self._public[room]

    def count_by_state(self) -> dict[State, int]:
        waiting, finished = sum(map(len, self._waiting.values())), len(self._finished)
        playing = len(self) + len(self.queued) - waiting - finished
        return {State.WAITING: waiting, State.PLAYING: playing, State.FINISHED: finished}

    def all_waiting(self) -> list[Table]:
        return list(chain.from_iterable(self._waiting.values()))

    def waiting(self, game: IGame) -> Collection[Table]:
        """Oldest first."""
        return self._waiting.get(game, ())

    def listing(self, viewer: Player | None, rooms: Collection[Room]) -> Iterator[Table]:
        """Those that the viewer could join; those in play; and the rest. Live ones come first.

        A viewer of None is the public.
        """

        def expects_viewer(table: Table) -> bool:
            return viewer is not None and table.expects(viewer)

        games = dict.fromkeys(room.game for room in rooms if room.game is not None)
        waiting = [table for game in games for table in self.waiting(game) if table.room in rooms]
        joinable = {
            table: None
            for table in waiting
            if (table.open_to_all and table.open_seat() is not None) or expects_viewer(table)
        }
        live = (table for room in rooms for table in self._live_by_room.get(room, ()))
        slow = (t for room in rooms for t in self.in_room(room) if t.terms.correspondence)
        playing = (table for table in chain(live, slow) if table.in_play)
        rest = (table for table in waiting if not (table in joinable or table.unanswered))
        live_first = sorted(_round_robin(joinable), key=lambda table: not table.live)
        for table in chain(live_first, playing, rest):
            if not table.private or expects_viewer(table):
                yield table

    def of(self, player: Player) -> list[Table]:
        """Where they have a seat."""
        return [self._by_number[number] for number in player.tables]

    def games_of(self, player: Player) -> list[Table]:
        """Their unfinished tables. First those that await their move, by the time left."""

        def urgency(table: Table) -> tuple[bool, bool, float]:
            match, seat = table.match, table.seat_of(player)
            left = match.clocks.left(seat) if match and match.clocks and seat is not None else inf
            return not table.awaits(player), match is None, -1 if table.live else left

        self.queued.restore_for(player.account)
        return sorted((t for t in self.of(player) if t.state is not State.FINISHED), key=urgency)

    def expecting(self, player: Player) -> list[Table]:
        """Where they are on the guest list, are challenged, or have a seat reserved."""
        found = (table for claim in claims_of(player) for table in self._by_claim.get(claim, ()))
        return list(dict.fromkeys(found))

    def find(self, number: int | None) -> Table | None:
        return None if number is None else self._by_number.get(number)

    def get(self, number: int, player: Player) -> Table:
        self.queued.restore_number(number)
        table = self.find(number)
        if table is None or not table.visible_to(player):
            raise Refused(Cause.NO_TABLE, "There is no such table.")
        return table

    def by_token(self, token: str) -> Table:
        """It lets nobody in."""
        self.queued.restore_token(token)
        if (table := self._by_token.get(token)) is None:
            raise Refused(Cause.NO_TABLE, "That link leads to no table. It may have closed.")
        return table

    def resolve(self, number_or_token: str, player: Player) -> Table:
        """Showing a table's token puts a player on its guest list."""
        self.queued.restore_token(number_or_token)
        if (table := self._by_token.get(number_or_token)) is not None:
            if player.admitted and not table.expects(player):
                self.let_in(table, player)
            return table
        is_number = number_or_token.isdecimal() and len(number_or_token) < 12
        return self.get(int(number_or_token) if is_number else 0, player)

    def current(self, session: Session) -> Table | None:
        number = session.table_number
        return None if session.closed or number is None else self._by_number.get(number)

    def require(self, session: Session, number: int | None = None) -> Table:
        """The table that a request names, or else the session's current one."""
        if number is not None:
            return self.get(number, session.player)
        if (table := self.current(session)) is None:
            raise Refused(Cause.NOT_AT_TABLE, "You are not at a table.")
        return table

    def require_seat(self, session: Session, number: int | None = None) -> tuple[Table, int]:
        table = self.require(session, number)
        if (seat := table.seat_of(session.player)) is None:
            raise Refused(Cause.NOT_AT_TABLE, "You are not seated at that table.")
        return table, seat

    def require_match(self, session: Session, number: int | None = None) -> tuple[Match, int]:
        table, seat = self.require_seat(session, number)
        if table.match is None:
            raise Refused(Cause.NOT_IN_PLAY, "The game has not started.")
        return table.match, seat

    def new_number(self) -> int:
        self._last_number += 1
        return self._last_number

    def skip_number(self, number: int) -> None:
        """A stored table has it."""
        self._last_number = max(number, self._last_number)

    def add(self, table: Table) -> None:
        self._by_number[table.number] = table
        self._by_room.setdefault(table.room, {})[table] = None
        if not table.terms.correspondence:
            self._live_by_room.setdefault(table.room, {})[table] = None
        self._public[table.room] += not table.private
        self.renew_token(table, table.token)
        if table.match is None:
            self._waiting.setdefault(table.game, {})[table] = None
        self.file_claims(table)
        self._events.publish(TableOpened(table, table.snapshot()))

    def changed(
        self, table: Table, news: Info | None = None, but_not: Player | None = None
    ) -> None:
        """Tell the doors; and with `news`, tell those at the table that its roster has changed."""
        if table.match is not None:
            self._waiting.get(table.game, {}).pop(table, None)
            if table.match.result is not None and not table.closed:
                self._finished.add(table)
        elif not table.closed:
            self._waiting.setdefault(table.game, {})[table] = None
        self.file_claims(table)
        snapshot = table.snapshot()
        self._events.publish(TableChanged(table, snapshot))
        if news is not None:
            table.tell(RosterChanged(table, snapshot, news), but_not)

    def let_in(self, table: Table, player: Player) -> None:
        table.guest_list[player.key] = None
        self.changed(table)

    def renew_token(self, table: Table, token: str = "") -> None:
        self._by_token.pop(table.token, None)
        table.token = token or new_secret()
        self._by_token[table.token] = table

    def remove(self, table: Table) -> None:
        table.closed = True
        self.file_claims(table)
        self._waiting.get(table.game, {}).pop(table, None)
        self._live_by_room.get(table.room, {}).pop(table, None)
        self._finished.discard(table)
        del self._by_number[table.number], self._by_room[table.room][table]
        del self._by_token[table.token]
        self._public[table.room] -= not table.private
        self._events.publish(TableClosed(table))

    def file_claims(self, table: Table) -> None:
        """Call when its guest list has changed."""
        before, now = self._claims.pop(table, set()), set()
        if not table.closed:
            now = {s.claim for s in table.seats if isinstance(s, Reserved)}
            now.update(table.guest_list, table.challenges)
        for claim in now - before:
            self._by_claim.setdefault(claim, {})[table] = None
        for claim in before - now:
            del self._by_claim[claim][table]
            if not self._by_claim[claim]:
                del self._by_claim[claim]
        if now:
            self._claims[table] = now


def _round_robin(tables: Iterable[Table]) -> Iterator[Table]:
    """One from each address in turn, so that no address can push the others out of a list."""
    by_site: dict[str, list[Table]] = {}
    for table in tables:
        by_site.setdefault(next(iter(table.origins), ""), []).append(table)
    return filter(None, chain.from_iterable(zip_longest(*by_site.values())))
