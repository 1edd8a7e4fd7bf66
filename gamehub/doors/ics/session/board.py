"""The one game that a client's board shows."""

from gamehub.doors.ics.feeds.games import GameFeeds
from gamehub.doors.ics.session.output import Output
from gamehub.doors.ics.session.variables import Variables
from gamehub.doors.ics.wire.games import ABORTED, ADJOURNED, Header
from gamehub.lobby import Exit, FinishedGame, Match, Player, Result


class Board:
    """Each game that it has been shown is ended for it, or a client would wait for ever."""

    def __init__(self, feeds: GameFeeds, output: Output, variables: Variables) -> None:
        self.match: Match | None = None
        self.seat: int | None = None
        self.askers: dict[str, int] = {}
        """The seat that last asked for a "draw", and for a "takeback"."""
        self._feeds = feeds
        self._output = output
        self._variables = variables
        self._forfeited: Header | None = None
        self._shown_halted = False

    def begin(self, match: Match, seat: int | None) -> None:
        self.match, self.seat, self._forfeited = match, seat, None
        self.askers.clear()
        header = self._feeds.of(match).header
        start = header.observing() if seat is None else header.creating(bool(match.moves))
        self._output.write(*start, "")
        self.refresh()
        if match.result is not None:
            self.end(match.result)

    def refresh(self) -> None:
        if self.match is not None:
            self._shown_halted = self.match.halted
            diagram = self._feeds.of(self.match).diagram(self.match)
            self._output.write(*diagram.lines(self._variables.format, self.seat))

    def review_clocks(self) -> None:
        """Only a board can start or stop a client's clocks, and no event tells of a pause."""
        match = self.match
        if match and match.clocks is not None and match.halted != self._shown_halted:
            self.refresh()

    def moved(self, match: Match) -> None:
        if match is self.match:
            frame = self._feeds.of(match).after_move(match, self._variables.format, self.seat)
            if self.seat is None:
                self._output.send_in_bulk(frame)
            else:
                self._output.send(frame)

    def end(self, result: Result) -> None:
        if (header := self._clear()) is not None:
            self._output.write(header.ending(result))
            if self.seat is None:
                self._output.write(header.unobserving())

    def leave(self, player: Player, why: Exit) -> None:
        if (header := self._clear()) is None:
            return
        if self.seat is None:
            self._output.write(header.unobserving())
        elif why is Exit.ANNULLED:
            self._output.write(header.undecided(ABORTED))
        elif why is Exit.TABLE_CLOSED or header.number in player.tables:
            self._output.write(header.undecided(ADJOURNED))
        else:
            self._forfeited = header  # The result follows once it is stored.

    def ended_elsewhere(self, game: FinishedGame) -> None:
        if self._forfeited is not None and self._forfeited.number == game.record.table:
            self._output.write(self._forfeited.ending(game.result))
            self._forfeited = None

    def _clear(self) -> Header | None:
        match, self.match = self.match, None
        return None if match is None else self._feeds.of(match).header
