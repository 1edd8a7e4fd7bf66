"""For programs that draw their own move before the hub answers: Chinese Checkers and Dots.

Both stop reading at a status that refuses a move. So a refusal is explained in chat, and the move
is undone by sending the whole board.
"""

from abc import abstractmethod

from gamehub.lobby import Match, Moved
from gamehub.streams.ggz.syncing import SyncingStream


class OptimisticStream(SyncingStream):
    @abstractmethod
    def show_board(self, match: Match) -> None: ...

    @abstractmethod
    def show_accepted(self, moved: Moved) -> None: ...

    @abstractmethod
    def show_other_move(self, moved: Moved) -> None:
        """One that this program did not make. Its player may have, through another session."""

    @abstractmethod
    def prompt(self) -> None: ...

    def sync(self, match: Match) -> None:
        self.show_board(match)
        self._show_turn(match)

    def show_game(self, match: Match) -> None:
        self._match, self._needs_sync = match, False
        self.sync(match)

    def show_move(self, moved: Moved) -> None:
        if self._moving:
            self._moving = False
            self.show_accepted(moved)
        else:
            self.show_other_move(moved)
        if self._needs_sync:
            self._needs_sync = False
            self.show_board(moved.match)
        self._show_turn(moved.match)

    def _show_turn(self, match: Match) -> None:
        if self._seat is not None and match.turn == self._seat:
            self.prompt()
