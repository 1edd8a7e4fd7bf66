"""Starting a tournament of any system, and keeping it going."""

from dataclasses import replace

from gamehub.lobby import DAY, Refused, Topic
from gamehub.tournaments.arenas import Arenas
from gamehub.tournaments.boards import Boards
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.endings import Endings
from gamehub.tournaments.pairing import IPairer, System, round_robin_rounds
from gamehub.tournaments.records import Stage
from gamehub.tournaments.rounds import Rounds
from gamehub.tournaments.tournament import Awaiting, Board, Tournament

MAX_IDLE_DAYS = 30


class Progress:
    def __init__(
        self, context: TournamentContext, pairer: IPairer, boards: Boards, endings: Endings
    ) -> None:
        self._context = context
        self._endings = endings
        self.rounds = Rounds(context, pairer, boards, endings)
        self._arenas = Arenas(context, boards, endings)
        boards.on_outcome.append(self._on_outcome)

    def advance(self, tournament: Tournament) -> None:
        """Call after any change. It is harmless to repeat."""
        context, starts_at = self._context, tournament.settings.starts_at
        if tournament.stage is not Stage.OPEN:
            self._scheduler(tournament).advance(tournament)
        elif starts_at is not None and tournament.countdown is None:
            seconds = starts_at - context.wall_time()
            context.count_down(tournament, Awaiting.START, seconds, self._start_on_time)

    def start(self, tournament: Tournament) -> None:
        context, record = self._context, tournament.record
        record.total_rounds = record.settings.rounds_for(len(tournament.field()))
        record.stage, record.started = Stage.RUNNING, context.wall_time()
        record.updated = record.started
        record.closes_at = context.uptime.seconds() + 60 * (record.settings.minutes or 0)
        context.stop_countdown(tournament)
        context.save(tournament)
        context.announce(tournament, "It has started.")
        self.advance(tournament)

    def interrupt(self, tournament: Tournament) -> None:
        """Pair nobody until the next `advance`."""
        self._scheduler(tournament).interrupt(tournament)

    def end_early(self, tournament: Tournament) -> None:
        self._scheduler(tournament).end_early(tournament)
        self._context.save(tournament)
        self.advance(tournament)

    def cancel(self, tournament: Tournament, why: str = "") -> None:
        self.interrupt(tournament)
        self._endings.cancel(tournament, why)

    def expire(self, tournament: Tournament) -> None:
        record = tournament.record
        last = max(record.updated, record.settings.starts_at or 0)
        if self._context.wall_time() < last + MAX_IDLE_DAYS * DAY:
            return
        if tournament.playing or record.stage is Stage.OPEN:
            self.cancel(tournament, f"Nothing has happened for {MAX_IDLE_DAYS} days.")
        else:
            self.end_early(tournament)

    def _scheduler(self, tournament: Tournament) -> Rounds | Arenas:
        return self.rounds if tournament.arena is None else self._arenas

    def _on_outcome(self, tournament: Tournament, board: Board) -> None:
        if tournament.arena is not None:
            self._arenas.rest(tournament, board)
        else:
            self.rounds.interrupt(tournament)  # Only a correction can come during a pairing.
        self.advance(tournament)

    def _start_on_time(self, tournament: Tournament) -> None:
        """Nobody may be there to hear a refusal, so a small Swiss just gets fewer rounds."""
        record, players = tournament.record, len(tournament.field())
        if record.settings.system is System.SWISS and record.settings.rounds and players > 1:
            rounds = min(record.settings.rounds, round_robin_rounds(players))
            record.settings = replace(record.settings, rounds=rounds)
        try:
            self.start(tournament)
        except Refused as refusal:
            record.settings = replace(record.settings, starts_at=None)
            self._context.save(tournament)
            text = f"{refusal.message} It now starts when its organiser says."
            self._context.announce(tournament, text, Topic.WARNING)
