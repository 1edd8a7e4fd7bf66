"""One tournament's page. Each part of it is framed once for all the browsers that show it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from twisted.internet.interfaces import IDelayedCall

from gamehub.doors.web.protocol import tournament_messages as messages
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.protocol.requests import Follow
from gamehub.doors.web.tournaments import rows
from gamehub.doors.web.tournaments.positions import Positions
from gamehub.net.live_list import LiveList
from gamehub.net.network import Network
from gamehub.net.outbox import Wired
from gamehub.tournaments.files import Files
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


def parts_of(request: Follow) -> Iterator[Part]:
    yield Part(Kind.OVERVIEW)
    if request.standings is not None:
        yield Part(Kind.STANDINGS, request.standings)
    if request.pairings is not None:
        yield Part(Kind.PAIRINGS, request.pairings, request.round)
    if request.miniatures is not None:
        yield Part(Kind.MINIATURES, request.miniatures)


class TournamentFeed:
    """A part costs nothing unless someone shows it."""

    def __init__(
        self,
        network: Network,
        files: Files,
        tournament: Tournament,
        positions: Callable[[], Positions],
    ) -> None:
        self.tournament = tournament
        self.readers: dict[Wired, list[Part]] = {}
        self._network = network
        self._files = files
        self._positions = positions
        self._lists: dict[Part, LiveList] = {}
        self._poll: IDelayedCall | None = None

    def add(self, reader: Wired, request: Follow) -> None:
        self.remove(reader)
        parts = self.readers[reader] = list(parts_of(request))
        for part in parts:
            if part not in self._lists:
                frame = partial(self._frame, part)
                self._lists[part] = LiveList(self._network, frame, DEBOUNCE_SECONDS)
            self._lists[part].add(reader)
        if self._poll is None:
            self._poll_later()

    def remove(self, reader: Wired) -> None:
        for part in self.readers.pop(reader, ()):
            self._lists[part].remove(reader)
            if not self._lists[part]:
                del self._lists[part]
        if not self.readers and self._poll is not None:
            self._poll.cancel()
            self._poll = None

    def changed(self, notice: TournamentNotice) -> None:
        for part, live in self._lists.items():
            if _concerns(notice, part):
                live.changed()

    def _poll_later(self) -> None:
        """Moves cause no notice, so that they cost no more for being watched."""
        readers = sum(len(live) for live in self._miniatures())
        if readers:
            delay = max(POLL_SECONDS, readers * POLL_SECONDS_PER_READER)
            self._poll = self._network.clock.callLater(delay, self._look_again)

    def _look_again(self) -> None:
        self._poll = None
        for live in self._miniatures():
            live.changed()
        self._poll_later()

    def _miniatures(self) -> list[LiveList]:
        return [live for part, live in self._lists.items() if part.kind is Kind.MINIATURES]

    def _frame(self, part: Part) -> bytes:
        tournament = self.tournament
        match part.kind:
            case Kind.OVERVIEW:
                formats, now = self._files.extensions(tournament), self._network.clock.seconds()
                return encode(rows.overview(tournament, formats, now))
            case Kind.STANDINGS:
                return encode(rows.standings(tournament, part.page))
            case Kind.PAIRINGS:
                return encode(rows.pairings(tournament, part.round, part.page))
            case Kind.MINIATURES:
                boards, positions = tournament.current_boards(), self._positions()
                page, pages, shown = rows.paginate(boards, part.page, BOARDS_PER_PAGE)
                minis = [messages.Miniature(rows.board(b), positions.of(b)) for b in shown]
                return encode(messages.Miniatures(tournament.number, page, pages, minis))


def _concerns(notice: TournamentNotice, part: Part) -> bool:
    if part.kind is Kind.MINIATURES:
        return False  # The next poll finds it.
    if isinstance(notice, StandingsChanged):
        return part.kind is not Kind.PAIRINGS
    if isinstance(notice, BoardChanged):
        return part.kind is not Kind.STANDINGS and part.round in (None, notice.board.record.round)
    return part.kind is not Kind.STANDINGS
