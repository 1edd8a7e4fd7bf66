"""What a player may ask of a tournament. Asking twice changes nothing more."""

from gamehub.lobby import Cause, Player, Refused, Session
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.pairing import System
from gamehub.tournaments.progress import Progress
from gamehub.tournaments.records import Entry, Stage, Status
from gamehub.tournaments.roster import Roster
from gamehub.tournaments.settings import MAX_ROUND_ROBIN_PLAYERS, MAX_ROUNDS
from gamehub.tournaments.tournament import Tournament, can_play

MAX_HALF_POINT_BYES = 2
MAX_ENTRIES_PER_PLAYER = 10
IMMINENT_SECONDS = 600


class Entering:
    def __init__(
        self, context: TournamentContext, directory: Directory, roster: Roster, progress: Progress
    ) -> None:
        self._context = context
        self._directory = directory
        self._roster = roster
        self._progress = progress

    def join(self, session: Session, tournament: Tournament) -> None:
        """Enter, early or late; or come back after a withdrawal or a missed game."""
        self._check(session, tournament)
        player, entry = session.player, tournament.entry_of(session.player)
        if entry is not None and entry.active:
            return
        if entry is not None and entry.status in (Status.REMOVED, Status.BARRED):
            raise Refused(Cause.NOT_ALLOWED, "Its organiser has removed you from it.")
        invited = entry is not None or player.key == tournament.record.organiser_key
        if tournament.settings.by_invitation and not invited:
            raise Refused(Cause.TABLE_LOCKED, "That tournament is open only by invitation.")
        if entry is None or not entry.in_field:
            self.check_capacity(tournament, 1 if entry is None else 0)
            self._check_can_play(player, tournament)
        if entry is None or not entry.takes_part:
            self._check_entry_limit(player)
        self._roster.enter(tournament, player)

    def leave(self, session: Session, tournament: Tournament) -> None:
        """Their results stay. An invitation is declined."""
        self._check(session, tournament)
        entry = tournament.entry_of(session.player)
        if entry is not None and entry.status is Status.INVITED:
            self._context.delete_entry(tournament, entry)
        elif entry is None or entry.status is not Status.WITHDRAWN:
            self._roster.withdraw(tournament, self._own_entry(session, tournament))

    def request_bye(self, session: Session, tournament: Tournament, number: int | None) -> int:
        """For half a point. Returns the round, which by default is the next."""
        self._check(session, tournament)
        entry = self._own_entry(session, tournament)
        if tournament.settings.system is not System.SWISS:
            raise Refused(Cause.NOT_ALLOWED, "Only a Swiss has half-point byes.")
        first = self._progress.rounds.next_unpaired(tournament)
        last = tournament.record.total_rounds or tournament.settings.rounds or MAX_ROUNDS
        number = first if number is None else number
        if not first <= number < last:
            text = "A half-point bye is for a round that is not yet paired, and not for the last."
            raise Refused(Cause.NOT_ALLOWED, text)
        if number not in entry.byes:
            if len(entry.byes) >= MAX_HALF_POINT_BYES:
                text = f"You may have {MAX_HALF_POINT_BYES} half-point byes in a tournament."
                raise Refused(Cause.NOT_ALLOWED, text)
            entry.byes += (number,)
            self._context.save_entry(tournament, entry)
        return number

    def cancel_byes(self, session: Session, tournament: Tournament) -> None:
        self._check(session, tournament)
        entry = self._own_entry(session, tournament)
        first = self._progress.rounds.next_unpaired(tournament)
        entry.byes = tuple(number for number in entry.byes if number < first)
        self._context.save_entry(tournament, entry)

    def awaited_in(self, player: Player, game: str) -> Tournament | None:
        """One that may seat them at any moment, so that another game would be in its way."""
        soon = self._context.wall_time() + IMMINENT_SECONDS
        for tournament, entry in self._directory.entries_of(player):
            due = tournament.stage is Stage.RUNNING or (tournament.settings.starts_at or 0) < soon
            if entry.active and due and tournament.settings.game == game:
                return tournament
        return None

    def check_capacity(self, tournament: Tournament, newcomers: int = 1) -> None:
        """An invitation holds a place."""
        limit, system = self._context.lobby.limits.players_per_event, tournament.settings.system
        if tournament.stage is Stage.RUNNING and system is not System.ARENA:
            if system is System.ROUND_ROBIN:
                raise Refused(Cause.IN_PLAY, "A round robin takes nobody once it has started.")
            if self._progress.rounds.next_unpaired(tournament) > tournament.record.total_rounds:
                raise Refused(Cause.IN_PLAY, "Its last round has been paired.")
        if system is System.ROUND_ROBIN:
            limit = min(limit, MAX_ROUND_ROBIN_PLAYERS)
        excess = len(tournament.entries) + newcomers - limit
        if newcomers and excess > 0 and excess > tournament.count(Status.BARRED):
            raise Refused(Cause.EVENT_FULL, f"That tournament has room for only {limit} players.")

    def _check(self, session: Session, tournament: Tournament) -> None:
        session.require_admitted()
        tournament.require_unfinished()
        self._context.require_storage()

    def _check_can_play(self, player: Player, tournament: Tournament) -> None:
        game = self._context.lobby.rooms.find_game(tournament.settings.game)
        # An account may enter on one client and play on another.
        if player.account is None and not can_play(player, game):
            raise Refused(Cause.CANNOT_FOLLOW, f"Your client cannot play {game.title}.")

    def _check_entry_limit(self, player: Player) -> None:
        entries = self._directory.entries_of(player)
        if sum(entry.takes_part for _, entry in entries) >= MAX_ENTRIES_PER_PLAYER:
            text = f"You may be in {MAX_ENTRIES_PER_PLAYER} tournaments at a time."
            raise Refused(Cause.NOT_ALLOWED, text)

    def _own_entry(self, session: Session, tournament: Tournament) -> Entry:
        if (entry := tournament.entry_of(session.player)) is None or not entry.takes_part:
            raise Refused(Cause.NO_PLAYER, f"You are not in tournament {tournament.number}.")
        return entry
