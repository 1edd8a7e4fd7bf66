"""How a tournament ends: with a podium, or cancelled."""

from functools import partial

from gamehub.lobby import Topic
from gamehub.tournaments.boards import Boards
from gamehub.tournaments.context import PLAYERS_PER_STEP, TournamentContext
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.records import Placing, Stage
from gamehub.tournaments.tournament import Board, Tournament
from gamehub.tournaments.wording import describe_podium


class Endings:
    def __init__(self, context: TournamentContext, directory: Directory, boards: Boards) -> None:
        self._context = context
        self._directory = directory
        self._boards = boards
        boards.on_outcome.append(self._corrected)

    def finish(self, tournament: Tournament, why: str = "") -> None:
        """Every board has its outcome."""
        if not tournament.boards:
            self.cancel(tournament, why)
            return
        record = tournament.record
        record.stage, record.total_rounds = Stage.FINISHED, len(tournament.rounds)
        self._place(tournament)
        self._close(tournament, f"{why} It is over. {describe_podium(tournament)}")

    def cancel(self, tournament: Tournament, why: str = "") -> None:
        """One that has started is kept, but is listed nowhere."""
        tournament.record.stage = Stage.CANCELLED
        self._context.spread(tournament.undecided(), partial(self._boards.abandon, tournament))
        self._close(tournament, f"{why} It is cancelled.")
        if tournament.record.started is None:
            self._context.store.delete_tournament(tournament.number)

    def _place(self, tournament: Tournament) -> None:
        self._context.refresh_standings(tournament)
        placings = [Placing(r.entrant.id, r.place, r.points) for r in tournament.standings()]
        self._context.store.save_placings(tournament.number, placings)
        self._context.lobby.commit.written()

    def _close(self, tournament: Tournament, news: str) -> None:
        context = self._context
        tournament.record.ended, tournament.record.paused = context.wall_time(), False
        context.stop_countdown(tournament)
        context.save(tournament)
        self._directory.retire(tournament)

        def stored() -> None:
            context.announce(tournament, news.strip(), Topic.EVENT_OVER)
            players, tournament.players = tournament.players, {}
            context.spread(players.values(), context.lobby.arranging.release, PLAYERS_PER_STEP)

        context.once_stored(stored)

    def _corrected(self, tournament: Tournament, board: Board) -> None:
        if tournament.stage is Stage.FINISHED:
            self._place(tournament)
