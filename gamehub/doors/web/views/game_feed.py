"""One view of a game, framed once for all the browsers that may see it."""

from typing import Protocol

from gamehub.doors.web.protocol import messages
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.views import rows
from gamehub.doors.web.views.scoresheet import Scoresheet
from gamehub.lobby import MOVES_PER_TICK, Match, Replays, View
from gamehub.net.outbox import Outbox, Wired


class Reader(Wired, Protocol):
    def show_game(self, match: Match, game: bytes, late: bool = False) -> None:
        """If it is `late`, moves may have been made since the reader was told whose turn it is."""


class GameFeed:
    def __init__(self, outbox: Outbox, replays: Replays, match: Match, view: View) -> None:
        self.view = view
        view.describing = True
        self._outbox = outbox
        self._replays = replays
        self._readers: dict[Reader, None] = {}
        self._sheet = Scoresheet.of(match.game, match.record)
        self._catching_up = False
        self._moves_told = 0

    def add(self, reader: Reader, match: Match) -> None:
        """If many moves were made unseen, it is shown the game a few ticks later."""
        self._readers[reader] = None
        sheet, moves = self._sheet, self.view.moves
        if self._catching_up:
            return
        sheet.note(self.view)
        if sheet.to_replay(moves) > MOVES_PER_TICK:
            self._catching_up = True
            self._replays.run(sheet.follow(moves)).addCallback(self._caught_up, match)
        else:
            reader.show_game(match, encode(sheet.whole(moves)))

    def remove(self, reader: Reader) -> None:
        del self._readers[reader]

    def moved(self, match: Match) -> bool:
        """The lobby tells each reader, and the first passes it on to all.

        False if they have yet to be shown the game.
        """
        if self._catching_up:
            return False
        moves = self.view.moves
        if self._moves_told < len(moves):
            self._moves_told = len(moves)
            self._sheet.note(self.view)
            moved = messages.Moved(self._sheet.last_step(moves), match.turn, rows.clocks(match))
            self._outbox.broadcast(encode(moved), self._readers)
        return True

    def _caught_up(self, _: None, match: Match) -> None:
        self._catching_up = False
        game = encode(self._sheet.whole(self.view.moves))
        for reader in self._readers:
            reader.show_game(match, game, late=True)
