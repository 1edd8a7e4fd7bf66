"""For programs that can get out of step, and are then sent the whole position."""

from abc import abstractmethod

from gamehub.lobby import Match, Refused
from gamehub.streams.ggz.base import GgzStream


class SyncingStream(GgzStream):
    _match: Match | None = None
    """Once the program has been shown it."""
    _moving = False
    """This program's move is being stored. It would be missing from a position sent meanwhile."""
    _needs_sync = False

    @abstractmethod
    def sync(self, match: Match) -> None:
        """Show the position, and ask again for any move that is due."""

    def feed(self, data: bytes) -> None:
        super().feed(data)
        # Once, however often it was asked for.
        if self._needs_sync and not self._moving and self._match is not None:
            self._needs_sync = False
            self.sync(self._match)

    def move(self, move: str) -> None:
        try:
            self._lobby.move(self._session, move)
        except Refused as refusal:
            self.refuse_move(refusal)
        else:
            self._moving = True

    def refuse_move(self, refusal: Refused) -> None:
        self._explain(refusal)
        self._needs_sync = True
