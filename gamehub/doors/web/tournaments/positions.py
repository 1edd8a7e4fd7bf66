"""What stands on a tournament's current boards, as any spectator may see it."""

from collections.abc import Hashable
from dataclasses import replace

from twisted.internet.interfaces import IReactorTime

from gamehub.doors.web.protocol.tournament_messages import Glimpse
from gamehub.doors.web.views import rows
from gamehub.lobby import Match
from gamehub.tournaments.tournament import Board


class Positions:
    """A game in play is looked at only on request. One that ends leaves its last position."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._matches: dict[Board, Match] = {}
        self._seen: dict[Board, tuple[Hashable, Glimpse]] = {}

    def of(self, board: Board) -> Glimpse | None:
        """The same object until the game moves on."""
        if board.table is not None and board.table.match is not None:
            self._matches[board] = board.table.match  # One that a restart resumed had no notice.
        match = self._matches.get(board)
        version, glimpse = self._seen.get(board, (None, None))
        if match is not None and version != (latest := _version(match)):
            glimpse = self._look_at(match)
            self._seen[board] = latest, glimpse
        return glimpse

    def board_changed(self, board: Board) -> None:
        """A board has lost its table by the time that it has an outcome, so the match is kept."""
        if board.table is not None and board.table.match is not None:
            self._matches[board] = board.table.match
        elif board in self._matches:
            if board.record.round:
                self.of(board)
            else:  # An arena shows only the games in play.
                self._seen.pop(board, None)
            del self._matches[board]

    def _look_at(self, match: Match) -> Glimpse:
        position, now = match.view(None).position, round(self._clock.seconds(), 2)
        board = position.board()
        board = replace(board, cells=tuple(board.cells))
        return Glimpse(board, tuple(position.scores), match.turn, rows.clocks(match), now)


def _version(match: Match) -> Hashable:
    view = match.view(None)
    return len(view.moves), tuple(view.moves[-1:]), match.turn, match.on_the_clock
