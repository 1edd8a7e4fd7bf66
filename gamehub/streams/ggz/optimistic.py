"""For programs that draw their own move before the hub answers: Chinese Checkers and Dots.

Both stop reading at a status that refuses a move. So a refusal is explained in chat, and the move
is undone by sending the whole board.
"""

from abc import abstractmethod

from gamehub.lobby import Match, Moved, Refused
from gamehub.streams.ggz.base import GgzStream


class OptimisticStream(GgzStream):
    _match: Match | None = None
    """Once the program has been shown it."""
    _moving = False
    """This program's move is being stored. It would be missing from a board sent meanwhile."""
    _needs_sync = False

    @abstractmethod
    def show_board(self, match: Match) -> None: ...

    @abstractmethod
    def show_accepted(self, moved: Moved) -> None: ...

    @abstractmethod
    def show_other_move(self, moved: Moved) -> None:
        """One that this program did not make. Its player may have, through another session."""

    @abstractmethod
    def prompt(self) -> None: ...

    def feed(self, data: bytes) -> None:
        super().feed(data)
        # Once, however often it was asked for.
        if self._needs_sync and not self._moving and self._match is not None:
            self._show_turn(self._match)

    def show_game(self, match: Match) -> None:
        self._match, self._needs_sync = match, True
        self._show_turn(match)

    def show_move(self, moved: Moved) -> None:
        if self._moving:
            self._moving = False
            self.show_accepted(moved)
        else:
            self.show_other_move(moved)
        self._show_turn(moved.match)

    def _play(self, move: str) -> None:
        try:
            self._lobby.move(self._session, move)
        except Refused as refusal:
            self._explain(refusal)
            self._needs_sync = True
        else:
            self._moving = True

    def _show_turn(self, match: Match) -> None:
        if self._needs_sync:
            self._needs_sync = False
            self.show_board(match)
        if self._seat is not None and match.turn == self._seat:
            self.prompt()
