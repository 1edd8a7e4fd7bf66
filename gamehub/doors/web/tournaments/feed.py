"""One tournament's page. Each part of it is framed once for all the browsers that show it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamehub.doors.interface import DoorContext
from gamehub.doors.web.protocol import tournament_messages as messages
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.protocol.requests import Follow
from gamehub.doors.web.tournaments import rows
from gamehub.doors.web.tournaments.attendance import offline_entries
from gamehub.doors.web.tournaments.positions import Positions
from gamehub.net.live_list import LiveList
from gamehub.net.outbox import Wired
from gamehub.tournaments.notices import BoardChanged, StandingsChanged, TournamentNotice
from gamehub.tournaments.tournament import Tournament

BOARDS_PER_PAGE = 32
DEBOUNCE_SECONDS = 0.25
POLL_SECONDS = 0.75
POLL_SECONDS_PER_READER = 0.005
"""A page of chess boards is 16 kB, so no crowd is sent more than about 3 MB a second."""


class Kind(Enum):
    OVERVIEW = auto()
    STANDINGS = auto()
    PAIRINGS = auto()
    MINIATURES = auto()


@dataclass(frozen=True, slots=True)
class Part:
    kind: Kind
    page: int = 0
    round: int | None = None


def parts_of(request: Follow, tournament: Tournament) -> Iterator[Part]:
    """Each is framed at every change, so a page or round that cannot exist is not made one."""
    players = len(tournament.entries)
    yield Part(Kind.OVERVIEW)
    if request.standings is not None:
        yield Part(Kind.STANDINGS, min(request.standings, players // rows.ROWS_PER_PAGE))
    if request.pairings is not None:
        games = min(len(tournament.boards), rows.MAX_ARENA_GAMES)
        boards = players // 2 if tournament.arena is None else games
        round_ = request.round if (request.round or 0) <= len(tournament.rounds) else None
        yield Part(Kind.PAIRINGS, min(request.pairings, boards // rows.ROWS_PER_PAGE), round_)
    if request.miniatures is not None:
        yield Part(Kind.MINIATURES, min(request.miniatures, players // 2 // BOARDS_PER_PAGE))


class Poll:
    """Looks at what causes no notice: the more readers, the less often, and never with none."""

    def __init__(
        self, clock: IReactorTime, readers: Callable[[], int], look: Callable[[], None]
    ) -> None:
        self._clock = clock
        self._readers = readers
        self._look = look
        self._call: IDelayedCall | None = None

    def start(self) -> None:
        if self._call is None and (readers := self._readers()):
            delay = max(POLL_SECONDS, readers * POLL_SECONDS_PER_READER)
            self._call = self._clock.callLater(delay, self._fire)

    def stop(self) -> None:
        if self._call is not None:
            self._call.cancel()
            self._call = None

    def _fire(self) -> None:
        self._call = None
        self._look()
        self.start()


class TournamentFeed:
    """A part costs nothing unless someone shows it."""

    def __init__(
        self,
        context: DoorContext,
        tournament: Tournament,
        positions: Callable[[], Positions],
    ) -> None:
        self.tournament = tournament
        self.readers: dict[Wired, list[Part]] = {}
        self._network = context.network
        self._lobby = context.lobby
        self._files = context.tournaments.files
        self._positions = positions
        self._lists: dict[Part, LiveList] = {}
        self._offline = offline_entries(tournament)
        clock = self._network.clock
        self._polls = (
            Poll(clock, lambda: sum(map(len, self._showing(Kind.MINIATURES))), self._look_at_moves),
            Poll(clock, lambda: len(self.readers), self._look_at_attendance),
        )

    def add(self, reader: Wired, request: Follow) -> None:
        self.remove(reader)
        parts = self.readers[reader] = list(parts_of(request, self.tournament))
        for part in parts:
            if part not in self._lists:
                frame = partial(self._frame, part)
                self._lists[part] = LiveList(self._network, frame, DEBOUNCE_SECONDS)
            self._lists[part].add(reader)
        for poll in self._polls:
            poll.start()

    def remove(self, reader: Wired) -> None:
        for part in self.readers.pop(reader, ()):
            self._lists[part].remove(reader)
            if not self._lists[part]:
                del self._lists[part]
        if not self.readers:
            for poll in self._polls:
                poll.stop()

    def changed(self, notice: TournamentNotice) -> None:
        for part, live in self._lists.items():
            if _concerns(notice, part):
                live.changed()

    def _look_at_moves(self) -> None:
        """They cause no notice, so that they cost no more for being watched."""
        for live in self._showing(Kind.MINIATURES):
            live.changed()

    def _look_at_attendance(self) -> None:
        kinds = [] if self.tournament.over else [Kind.OVERVIEW, Kind.PAIRINGS]
        before, self._offline = self._offline, offline_entries(self.tournament)
        if self._offline != before:
            kinds.append(Kind.STANDINGS)
        for live in self._showing(*kinds):
            live.changed()

    def _showing(self, *kinds: Kind) -> list[LiveList]:
        return [live for part, live in self._lists.items() if part.kind in kinds]

    def _frame(self, part: Part) -> bytes:
        tournament = self.tournament
        match part.kind:
            case Kind.OVERVIEW:
                formats, now = self._files.extensions(tournament), self._network.clock.seconds()
                return encode(rows.overview(tournament, formats, now))
            case Kind.STANDINGS:
                return encode(rows.standings(self._lobby, tournament, part.page))
            case Kind.PAIRINGS:
                return encode(rows.pairings(self._lobby, tournament, part.round, part.page))
            case Kind.MINIATURES:
                boards, positions = tournament.current_boards(), self._positions()
                page, pages, shown = rows.paginate(boards, part.page, BOARDS_PER_PAGE)
                minis = [
                    messages.Miniature(rows.board(self._lobby, b), positions.of(b)) for b in shown
                ]
                return encode(messages.Miniatures(tournament.number, page, pages, minis))


def _concerns(notice: TournamentNotice, part: Part) -> bool:
    if part.kind is Kind.MINIATURES:
        return False  # The next poll finds it.
    if isinstance(notice, StandingsChanged):
        return part.kind is not Kind.PAIRINGS
    if isinstance(notice, BoardChanged):
        return part.kind is not Kind.STANDINGS and part.round in (None, notice.board.record.round)
    return part.kind is not Kind.STANDINGS
