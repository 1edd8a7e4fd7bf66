"""The games that are being shown. A move's board is framed once for all who get the same one."""

from collections.abc import Generator
from weakref import WeakKeyDictionary

import chess

from gamehub.doors.ics.feeds.people import People
from gamehub.doors.ics.wire.boards import Diagram, Format
from gamehub.doors.ics.wire.games import Header, Person
from gamehub.doors.ics.wire.handles import handle_of
from gamehub.doors.ics.wire.terms import GameType
from gamehub.doors.ics.wire.text import frame
from gamehub.games.chess import ChessPosition
from gamehub.lobby import Match


class GameFeed:
    """It is kept for as long as its match is, and so must not refer to it."""

    _diagram: Diagram | None
    _move_list: bytes | None

    def __init__(self, header: Header, match: Match) -> None:
        self.header = header
        self._took: dict[int, float] = {}
        """By ply. The hub tells only the time that is left, so these are the moves seen here."""
        self._start(match)

    def diagram(self, match: Match) -> Diagram:
        self._keep_up(match)
        clocks, took = match.clocks, self._took.get(len(match.moves) - 1, 0)
        ticking = match.on_the_clock is not None and not match.halted
        left = [0.0, 0.0] if clocks is None else [clocks.left(0), clocks.left(1)]
        position = position_of(match)
        over = position.outcome is not None or match.result is not None
        return Diagram(self.header, position, left, ticking, took, over)

    def after_move(self, match: Match, form: Format, seat: int | None) -> bytes:
        self._keep_up(match)
        if (framed := self._frames.get((form, seat))) is None:
            self._diagram = self._diagram or self.diagram(match)
            framed = self._frames[form, seat] = frame(*self._diagram.lines(form, seat))
        return framed

    def unlisted(self, match: Match) -> range:
        """The plies that `move_list` has yet to work through."""
        self._keep_up(match)
        return range(len(self._sans), len(match.moves))

    def move_list(self, match: Match) -> Generator[None, None, bytes]:
        """Work for `Replays`. Moves may be made or taken back while it lasts."""
        while plies := self.unlisted(match):
            self._sans.append(self._listed.san_and_push(chess.Move.from_uci(match.moves[plies[0]])))
            self._listed.clear_stack()
            yield
        if self._move_list is None:
            moves = [(san, self._took.get(ply, 0)) for ply, san in enumerate(self._sans)]
            self._move_list = frame(*self.header.move_list(moves))
        return self._move_list

    def _start(self, match: Match) -> None:
        self._state = match.state
        self._listed = chess.Board()
        self._sans: list[str] = []
        self._took = {ply: took for ply, took in self._took.items() if ply < len(match.moves)}
        self._begin_ply(match)

    def _begin_ply(self, match: Match) -> None:
        self._ply = len(match.moves)
        self._banked = [] if match.clocks is None else list(match.clocks.banked)
        self._diagram = self._move_list = None
        self._frames: dict[tuple[Format, int | None], bytes] = {}

    def _keep_up(self, match: Match) -> None:
        if match.state is not self._state:
            self._start(match)
        elif (ply := len(match.moves)) != self._ply:
            # Each side's first move is free, and earns no increment.
            if (clocks := match.clocks) is not None and ply == self._ply + 1 and ply > 2:
                seat = self._ply % 2
                gained = clocks.banked[seat] - self._banked[seat]
                self._took[self._ply] = max(0.0, clocks.control.increment - gained)
            self._begin_ply(match)


class GameFeeds:
    def __init__(self, people: People) -> None:
        self._people = people
        self._feeds: WeakKeyDictionary[Match, GameFeed] = WeakKeyDictionary()

    def of(self, match: Match) -> GameFeed:
        if (feed := self._feeds.get(match)) is None:
            feed = self._feeds[match] = GameFeed(self.header(match), match)
        return feed

    def header(self, match: Match) -> Header:
        record = match.record
        white, black = (
            Person(handle_of(name), True) if player is None else self._people.person(player)
            for name, player in zip(match.names, match.players, strict=True)
        )
        kind = GameType.of(record.time_control, record.rated)
        return Header(record.table, white, black, kind, record.started)


def position_of(match: Match) -> ChessPosition:
    assert isinstance(match.position, ChessPosition)
    return match.position
