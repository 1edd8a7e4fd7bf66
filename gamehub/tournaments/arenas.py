"""Running an arena: whoever is free is paired again, until the time is up."""

from functools import partial

from gamehub.lobby import Timer
from gamehub.tournaments.boards import Boards
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.endings import Endings
from gamehub.tournaments.records import BoardRecord, Entry, Stage
from gamehub.tournaments.tournament import Awaiting, Board, Tournament, can_play

PAIRING_SECONDS = 2


class Arenas:
    """Pairing is done in waves, so that a result costs nothing and there is a choice of rivals."""

    def __init__(self, context: TournamentContext, boards: Boards, endings: Endings) -> None:
        self._context = context
        self._boards = boards
        self._endings = endings
        self._next_wave: dict[Tournament, Timer] = {}
        self._storing: set[Tournament] = set()

    def advance(self, tournament: Tournament) -> None:
        """Do whatever is next due. It is harmless to repeat."""
        context, record = self._context, tournament.record
        if record.stage is not Stage.RUNNING or tournament in self._storing:
            return
        left = record.closes_at - (record.paused_at if record.paused else context.uptime.seconds())
        if left <= 0 or record.paused:
            self.interrupt(tournament)
            context.stop_countdown(tournament)
            if left <= 0 and not tournament.playing:
                self._endings.finish(tournament)
        elif tournament not in self._next_wave:
            self._next_wave[tournament] = context.call_later(0, self._wave, tournament)
            context.count_down(tournament, Awaiting.END, left, self._time_up)

    def interrupt(self, tournament: Tournament) -> None:
        if (timer := self._next_wave.pop(tournament, None)) is not None:
            timer.cancel()

    def end_early(self, tournament: Tournament) -> None:
        """The games that are being played are the last."""
        tournament.record.closes_at = -1

    def rest(self, tournament: Tournament, board: Board) -> None:
        until = self._context.uptime.seconds() + (tournament.settings.pause or 0)
        tournament.free_at.update(dict.fromkeys(board.entries, until))

    def _time_up(self, tournament: Tournament) -> None:
        self.end_early(tournament)
        self._context.save(tournament)
        if tournament.playing:
            self._context.announce(tournament, "The time is up. The games in play still count.")
        self.advance(tournament)

    def _wave(self, tournament: Tournament) -> None:
        assert tournament.arena is not None
        self._next_wave[tournament] = self._context.call_later(
            PAIRING_SECONDS, self._wave, tournament
        )
        if tournament in self._storing:
            return
        waiting = [entry.id for entry in self._waiting(tournament)]
        if pairings := tournament.arena.pair(waiting, len(tournament.playing)):
            records = [
                BoardRecord(0, number, each.white, each.black)
                for number, each in enumerate(pairings, len(tournament.boards) + 1)
            ]
            self._storing.add(tournament)
            self._boards.add(tournament, records, (), partial(self._stored, tournament))

    def _stored(self, tournament: Tournament) -> None:
        self._storing.remove(tournament)
        self.advance(tournament)

    def _waiting(self, tournament: Tournament) -> list[Entry]:
        """Longest wait first. Bots do not play on by themselves once every person has gone."""
        lobby, now = self._context.lobby, self._context.uptime.seconds()
        game = lobby.rooms.games.get(tournament.settings.game)
        here = {
            entry: player
            for entry, player in tournament.players.items()
            if entry.active and game is not None and can_play(player, game)
        }
        if not here:
            return []
        free = [
            entry
            for entry in tournament.entries.values()
            if entry not in tournament.playing
            and tournament.free_at.get(entry, 0) <= now
            and (entry.active if entry.bot else entry in here)
            and (entry.bot or lobby.arranging.busy_at(here[entry]) is None)
        ]
        return sorted(free, key=lambda entry: tournament.free_at.get(entry, 0))
