"""How a tournament ends: with a podium, or cancelled."""

from functools import partial

from gamehub.lobby import Topic
from gamehub.tournaments.boards import Boards
from gamehub.tournaments.context import PLAYERS_PER_STEP, TournamentContext
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.records import Placing, Stage
from gamehub.tournaments.tournament import Tournament
from gamehub.tournaments.wording import describe_podium


class Endings:
    def __init__(self, context: TournamentContext, directory: Directory, boards: Boards) -> None:
        self._context = context
        self._directory = directory
        self._boards = boards
        self._unannounced: dict[Tournament, str] = {}
        """Those that have finished and await their placings, with the reason to give."""
        self._old_podiums: dict[Tournament, str] = {}
        """Of those that have been corrected since they were placed."""
        context.on_recounted.append(self._place)

    def finish(self, tournament: Tournament, why: str = "") -> None:
        """Every board has its outcome."""
        if not tournament.boards:
            self.cancel(tournament, why)
            return
        record = tournament.record
        record.stage, record.total_rounds = Stage.FINISHED, len(tournament.rounds)
        self._close(tournament)
        self._unannounced[tournament] = why
        self._context.standings_changed(tournament)

    def restore(self, tournament: Tournament) -> None:
        """One that had finished, or been corrected, when the hub stopped before placing it."""
        self._directory.retire(tournament)
        self._place(tournament)

    def unplace(self, tournament: Tournament) -> None:
        """A finished one is about to have a result corrected."""
        if tournament.record.placed:
            self._old_podiums[tournament] = describe_podium(tournament)
        tournament.record.placed = False
        self._context.save(tournament)

    def cancel(self, tournament: Tournament, why: str = "") -> None:
        """One that has started is kept, but is listed nowhere."""
        tournament.record.stage = Stage.CANCELLED
        tournament.proposals.clear()
        self._context.spread(tournament.undecided(), partial(self._boards.abandon, tournament))
        self._close(tournament)
        self._announce(tournament, f"{why} It is cancelled.")
        if tournament.record.started is None:
            self._context.store.delete_tournament(tournament.number)

    def _place(self, tournament: Tournament) -> None:
        context, record = self._context, tournament.record
        if record.stage is not Stage.FINISHED or record.placed:
            return
        if any(board.outcome is not board.record.outcome for board in tournament.boards.values()):
            return  # A correction is being stored, and another recount will follow.
        placings = [Placing(r.entrant.id, r.place, r.points) for r in tournament.standings()]
        context.store.save_placings(tournament.number, placings)
        record.placed = True
        context.save(tournament)
        podium = describe_podium(tournament)
        if self._old_podiums.pop(tournament, podium) != podium:
            context.announce(tournament, f"A corrected result has changed the podium. {podium}")
        if (why := self._unannounced.pop(tournament, None)) is not None:
            self._announce(tournament, f"{why} It is over. {podium}")

    def _close(self, tournament: Tournament) -> None:
        context = self._context
        tournament.record.ended, tournament.record.paused = context.wall_time(), False
        context.stop_countdown(tournament)
        context.save(tournament)
        self._directory.retire(tournament)

    def _announce(self, tournament: Tournament, news: str) -> None:
        context = self._context

        def stored() -> None:
            context.announce(tournament, news.strip(), Topic.EVENT_OVER)
            players, tournament.players = tournament.players, {}
            context.spread(players.values(), context.lobby.arranging.release, PLAYERS_PER_STEP)

        context.once_stored(stored)
