"""Tournaments, put together. A door holds one of these, and calls on its parts."""

from gamehub.lobby import Lobby
from gamehub.tournaments.boards import Boards
from gamehub.tournaments.chat import TournamentChat
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.endings import Endings
from gamehub.tournaments.entering import Entering
from gamehub.tournaments.files import Files
from gamehub.tournaments.organising import Organising
from gamehub.tournaments.pairing import IPairer
from gamehub.tournaments.progress import Progress
from gamehub.tournaments.records import ITournamentStore
from gamehub.tournaments.results import Results
from gamehub.tournaments.roster import Roster


class Tournaments:
    """It starts and stops with the lobby."""

    def __init__(self, lobby: Lobby, store: ITournamentStore, pairer: IPairer) -> None:
        self._context = context = TournamentContext(lobby, store)
        self.directory = directory = Directory(context)
        self._boards = boards = Boards(context)
        self._endings = endings = Endings(context, directory, boards)
        self._progress = progress = Progress(context, pairer, boards, endings)
        self._roster = roster = Roster(context, directory, boards, progress)
        self.entering = Entering(context, directory, roster, progress)
        self.organising = Organising(
            context, directory, boards, progress, endings, roster, self.entering
        )
        self.results = Results(context, directory, boards, endings)
        self.chat = TournamentChat(context, directory)
        self.files = Files(context, directory)
        self.run = context.run
        lobby.sessions.listeners += [roster, self.chat]
        lobby.extensions.append(self)

    def load(self) -> None:
        self.directory.load()
        for tournament in self.directory:
            if tournament.over:
                self._endings.restore(tournament)
            else:
                self._roster.restore(tournament)
                self._boards.track(tournament, tournament.undecided())

    def start(self) -> None:
        self._boards.adopt_restored_tables()
        for tournament in self.directory:
            self._boards.seat(tournament, tournament.undecided())
            self._progress.advance(tournament)

    def stop(self) -> None:
        self._context.stopped = True
        for tournament in self.directory:
            self._progress.interrupt(tournament)

    def expire(self) -> None:
        for tournament in self.directory:
            self._progress.expire(tournament)
