"""A tournament as a file."""

from datetime import UTC, date, datetime

from twisted.internet.task import deferLater

from gamehub.games.interface import IExporter
from gamehub.lobby import Cause, Export, Origin, Refused, SeatRecord
from gamehub.tournaments import rulings
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.pairing import Steps, csv_in_steps, trf_in_steps
from gamehub.tournaments.records import Entry
from gamehub.tournaments.tournament import Tournament

CSV, TRF = "csv", "trf"
TRF_GAME = "chess"


class Files:
    def __init__(self, context: TournamentContext, directory: Directory) -> None:
        self._context = context
        self._lobby = context.lobby
        self._directory = directory

    def extensions(self, tournament: Tournament) -> list[str]:
        found = [CSV]
        if (exporter := self._exporter(tournament)) is not None:
            found.append(exporter.extension)
        if tournament.settings.game == TRF_GAME and tournament.arena is None:
            found.append(TRF)
        return found

    async def export(self, origin: Origin, tournament: Tournament, extension: str) -> Export:
        """The standings, a FIDE report, or all decided boards in their game's own format."""
        if extension not in (known := self.extensions(tournament)):
            raise Refused(Cause.BAD_REQUEST, f"That tournament's formats are {', '.join(known)}.")
        self._directory.charge(origin, len(tournament.entries) + len(tournament.boards))
        name = f"tournament-{tournament.number}.{extension}"
        if extension == CSV:
            work = csv_in_steps(tournament.standings())
            return Export(name, "text/csv", await self._context.run(work))
        if extension == TRF:
            return Export(name, "text/plain", await self._context.run(self._report(tournament)))
        exporter = self._exporter(tournament)
        assert exporter is not None
        return Export(name, exporter.media_type, await self._games(origin, tournament, exporter))

    def _exporter(self, tournament: Tournament) -> IExporter | None:
        return IExporter(self._lobby.rooms.games.get(tournament.settings.game), None)

    def _report(self, tournament: Tournament) -> Steps[str]:
        record = tournament.record
        return trf_in_steps(
            tournament.crosstable(),
            name=tournament.name,
            site=self._lobby.name,
            started=_date(record.started),
            ended=_date(record.ended),
            organiser=record.organiser,
            time_control=str(record.settings.time_control),
        )

    async def _games(self, origin: Origin, tournament: Tournament, exporter: IExporter) -> str:
        archive, texts = self._lobby.archive, []
        archive.replays.check(origin)
        for board in list(tournament.boards.values()):
            if (outcome := board.outcome) is not None:
                await deferLater(self._lobby.clock, 0)
                if board.record.game is None:
                    seats = [self._seat(tournament, entry) for entry in board.entries]
                    game, note = rulings.unplayed(tournament, seats, outcome)
                else:
                    game, note = rulings.corrected(archive.game(None, board.record.game), outcome)
                archive.replays.charge(origin, game.moves)
                label = board.label if board.record.round else ""
                work = archive.write(exporter, game, tournament.name, label, note)
                texts.append(await archive.replays.run(work))
        return "\n".join(texts)

    def _seat(self, tournament: Tournament, entry: Entry) -> SeatRecord:
        account = self._directory.account_of(tournament, entry)
        return SeatRecord(entry.name, None if account is None else account.id, bot=entry.bot)


def _date(time: float | None) -> date | None:
    return None if time is None else datetime.fromtimestamp(time, UTC).date()
