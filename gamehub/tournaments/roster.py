"""Who is in the field, as people come and go. Nothing here refuses."""

from gamehub.lobby import (
    Penalty,
    Player,
    Session,
    SessionListener,
    Topic,
    is_account_key,
)
from gamehub.tournaments.boards import Boards, remind_absentee
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.progress import Progress
from gamehub.tournaments.records import Entry, Stage, Status
from gamehub.tournaments.tournament import FIRST_RATING, Tournament
from gamehub.tournaments.wording import describe_proposal, describe_settings

UNRATED = 0


class Roster(SessionListener):
    """The lobby retains each person in a field, so that a guest keeps their name between games."""

    def __init__(
        self, context: TournamentContext, directory: Directory, boards: Boards, progress: Progress
    ) -> None:
        self._context = context
        self._lobby = context.lobby
        self._directory = directory
        self._boards = boards
        self._progress = progress
        progress.rounds.before_pairing.append(self._withdraw_banned)

    def restore(self, tournament: Tournament) -> None:
        for entry in tournament.field():
            if entry.key and (player := self._stored_player(entry)) is not None:
                self._retain(tournament, entry, player)
            elif entry.key and entry.takes_part:
                entry.status = Status.WITHDRAWN
                self._context.save_entry(tournament, entry)

    def enter(self, tournament: Tournament, player: Player, byes: tuple[int, ...] = ()) -> None:
        """For the first time, or again."""
        entry = tournament.entry_of(player)
        if entry is None or not entry.in_field:
            entry = entry or Entry(tournament.last_entry + 1, player.key, player.name)
            entry.rating, entry.byes = self._rating(tournament, player), byes
        entry.status = Status.ACTIVE
        self._retain(tournament, entry, player)
        self._context.save_entry(tournament, entry)
        self._progress.advance(tournament)

    def withdraw(self, tournament: Tournament, entry: Entry, removed: bool = False) -> None:
        """A game that has started is played out, unless they are removed."""
        if tournament.stage is Stage.OPEN or not entry.in_field:
            self._release(tournament, entry)
            self._context.delete_entry(tournament, entry)
            if entry.key and (removed or tournament.settings.by_invitation):
                entry.status, entry.byes = Status.BARRED if removed else Status.INVITED, ()
                self._context.save_entry(tournament, entry)
            return
        entry.status = Status.REMOVED if removed else Status.WITHDRAWN
        self._context.save_entry(tournament, entry)
        board = tournament.playing.get(entry)
        if board is None or board.decided:
            return
        if removed or not (board.record.started or board.record.offline):
            self._boards.forfeit(tournament, board, entry)

    def opened(self, session: Session, previous: Session | None) -> None:
        for tournament, entry in self._directory.entries_of(session.player):
            ignored = tournament.record.organiser_key in session.player.ignores
            if entry.status is Status.INVITED and not ignored:
                session.inform(Topic.EVENT_INVITED, invitation(tournament))
            elif entry.status is Status.ABSENT:
                remind_absentee(tournament, entry)
        for tournament, proposal in self._directory.proposals_to(session.player):
            tournament.inform(session, Topic.WARNING, describe_proposal(tournament, proposal))

    def switched(self, session: Session, before: Player) -> None:
        """A guest who enters and then logs in, before the start, is still entered.

        That may take the account past its limit of entries, which is better than losing one.
        """
        player = session.player
        gone = before.account is None and not (before.sessions or before.held)
        for tournament, entry in self._directory.entries_of(before) if gone else ():
            if tournament.stage is Stage.OPEN and entry.active and player.admitted:
                byes = entry.byes
                self.withdraw(tournament, entry)
                if entry.status is Status.INVITED:  # Or one invitation would let in any number.
                    self._context.delete_entry(tournament, entry)
                own = tournament.entry_of(player)
                if own is None or own.status is Status.INVITED:
                    self.enter(tournament, player, byes)
        self.opened(session, None)

    def renamed(self, player: Player, old_name: str) -> None:
        for tournament, entry in self._directory.entries_of(player):
            self._identify(tournament, entry, player)

    def registered(self, player: Player) -> None:
        for tournament in self._directory:
            if (entry := tournament.by_key.get(player.guest_key or "")) is not None:
                self._identify(tournament, entry, player)

    def account_renamed(self, key: str, name: str) -> None:
        self._directory.rename(key, name)

    def account_closing(self, key: str) -> None:
        for tournament in self._directory:
            if (entry := tournament.by_key.get(key)) is not None:
                self.withdraw(tournament, entry, removed=True)
                self._release(tournament, entry)
                if not entry.in_field:
                    self._context.delete_entry(tournament, entry)
            if tournament.record.organiser_key == key and tournament.stage is Stage.OPEN:
                self._progress.cancel(tournament, "Its organiser has gone.")

    def unregistering(self, player: Player) -> None:
        self.account_closing(player.key)

    def guest_left(self, player: Player) -> None:
        self.account_closing(player.key)

    def _withdraw_banned(self, tournament: Tournament) -> None:
        sanctions, nowhere = self._lobby.sanctions, self._lobby.limits.origin(None)
        for entry, player in list(tournament.players.items()):
            offline = entry.takes_part and not player.sessions
            if offline and sanctions.find(Penalty.BAN, nowhere, player.name, player.known_as):
                self.withdraw(tournament, entry)

    def _stored_player(self, entry: Entry) -> Player | None:
        players, accounts = self._lobby.players, self._lobby.accounts
        if is_account_key(entry.key):
            account = accounts.owner_of(entry.key)
            return None if account is None else players.for_account(account)
        if (account := accounts.find(entry.name)) is not None and entry.key in account.aliases:
            return players.for_account(account)  # The hub crashed just as they registered.
        if entry.status is Status.REMOVED:
            return None
        return players.for_stored_seat(entry.name, None, entry.key)

    def _retain(self, tournament: Tournament, entry: Entry, player: Player) -> None:
        if entry not in tournament.players:
            tournament.players[entry] = player
            self._lobby.arranging.retain(player)
        self._identify(tournament, entry, player)

    def _release(self, tournament: Tournament, entry: Entry) -> None:
        if (player := tournament.players.pop(entry, None)) is not None:
            self._lobby.arranging.release(player)

    def _identify(self, tournament: Tournament, entry: Entry, player: Player) -> None:
        if (entry.key, entry.name) != (player.key, player.name):
            tournament.by_key.pop(entry.key, None)
            entry.key, entry.name = player.key, player.name
            self._context.save_entry(tournament, entry)

    def _rating(self, tournament: Tournament, player: Player) -> int:
        if player.account is None:
            return UNRATED
        standings, game = self._lobby.archive.standings(player.account), tournament.settings.game
        return next((each.rating for each in standings if each.game == game), FIRST_RATING)


def invitation(tournament: Tournament) -> str:
    about = describe_settings(tournament.record)
    return f"You are invited to {about}. To enter: /tournament join {tournament.number}"
