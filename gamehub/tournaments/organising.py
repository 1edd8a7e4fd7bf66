"""What an organiser may do, besides giving results. A moderator may do it to any tournament."""

from dataclasses import replace
from itertools import count

from gamehub.games.interface import Level
from gamehub.lobby import (
    Allowance,
    Cause,
    Player,
    Rate,
    Refused,
    Session,
    Throttle,
    Topic,
    bot_name,
)
from gamehub.tournaments.boards import Boards, remind_absentee
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.endings import Endings
from gamehub.tournaments.entering import Entering
from gamehub.tournaments.pairing import System
from gamehub.tournaments.progress import Progress
from gamehub.tournaments.records import Entry, Stage, Status, TournamentRecord
from gamehub.tournaments.roster import Roster, invitation
from gamehub.tournaments.settings import Settings, clean_title
from gamehub.tournaments.tournament import Awaiting, Board, Tournament

NEW_PER_PLAYER = Rate(burst=10, per_minute=0.5)
NEW_PER_ADDRESS = Rate(burst=50, per_minute=1)
MAX_PER_ADDRESS = 50
"""Accounts are free, so their own limit would not keep one person from filling the hub."""
MAX_BOTS = 16
MAX_BOTS_OF_A_LEVEL = 9
"""The lobby reserves that many names."""


class Organising:
    def __init__(
        self,
        context: TournamentContext,
        directory: Directory,
        boards: Boards,
        progress: Progress,
        endings: Endings,
        roster: Roster,
        entering: Entering,
    ) -> None:
        self._context = context
        self._lobby = context.lobby
        self._directory = directory
        self._boards = boards
        self._progress = progress
        self._endings = endings
        self._roster = roster
        self._entering = entering
        self._creations = Allowance(self._lobby.clock, "You are making tournaments too fast.")
        self._invitations = Throttle(self._lobby.clock, "You have invited them too often.")

    def create(self, session: Session, settings: Settings) -> Tournament:
        """Its organiser is not entered."""
        context, limits, player = self._context, self._lobby.limits, session.player
        if player.account is None:
            raise Refused(Cause.NOT_LOGGED_IN, "Organising a tournament needs an account.")
        context.require_storage()
        game, now = self._lobby.rooms.find_game(settings.game), context.wall_time()
        settings = replace(settings, game=game.key).complete(game, now)
        if len(self._directory.organised_by(player)) >= (limit := limits.events_per_account):
            raise Refused(Cause.NOT_ALLOWED, f"You may have {limit} unfinished tournaments.")
        site = session.origin.site
        from_site = sum(each.site == site for each in self._directory)
        if from_site >= max(MAX_PER_ADDRESS, limit) and not session.origin.exempt:
            raise Refused(Cause.NOT_ALLOWED, "Your address has too many unfinished tournaments.")
        if len(self._directory) >= limits.events:
            raise Refused(Cause.HUB_FULL, "This hub has as many tournaments as it allows.")
        if settings.title:
            self._lobby.chat.check_may_speak(session)
        self._creations.take(player.key, session.origin, NEW_PER_PLAYER, NEW_PER_ADDRESS)
        number = self._directory.new_number()
        record = TournamentRecord(number, settings, player.key, player.name, now)
        tournament = self._directory.add(record)
        tournament.site = site
        context.save(tournament)
        self._progress.advance(tournament)
        return tournament

    def set_title(self, session: Session, tournament: Tournament, text: str) -> None:
        self._context.check_order(session, tournament, even_if_over=True)
        title = clean_title(text)
        self._lobby.chat.check_may_speak(session)
        tournament.record.settings = replace(tournament.settings, title=title)
        self._context.save(tournament)

    def set_rounds(self, session: Session, tournament: Tournament, rounds: int) -> None:
        self._context.check_order(session, tournament)
        record = tournament.record
        settings = replace(record.settings, rounds=rounds, cycles=None)
        game = self._lobby.rooms.find_game(settings.game)
        replace(settings, starts_at=None).complete(game, 0)
        if record.stage is Stage.RUNNING:
            if settings.system is not System.SWISS:
                raise Refused(Cause.IN_PLAY, "A round robin keeps its rounds once it has started.")
            if rounds < self._progress.rounds.next_unpaired(tournament) - 1:
                raise Refused(Cause.IN_PLAY, "More rounds than that have been paired.")
            was_last = not tournament.pairs_again
            record.total_rounds = settings.rounds_for(len(tournament.field()))
            for entry in tournament.field() if was_last else ():
                if entry.status is Status.ABSENT:
                    remind_absentee(tournament, entry)
            self._progress.interrupt(tournament)  # The last round is paired by other rules.
            self._context.announce(tournament, f"It now has {rounds} rounds.")
        record.settings = settings
        self._context.save(tournament)
        self._progress.advance(tournament)

    def start(self, session: Session, tournament: Tournament) -> None:
        self._context.check_order(session, tournament)
        if tournament.stage is not Stage.OPEN:
            raise Refused(Cause.IN_PLAY, "That tournament has already started.")
        self._progress.start(tournament)

    def next_round(self, session: Session, tournament: Tournament) -> None:
        """Without waiting for the pause between rounds to end."""
        self._check_running(session, tournament)
        if tournament.countdown is None or tournament.countdown.awaiting is not Awaiting.ROUND:
            raise Refused(Cause.IN_PLAY, "That tournament is not counting down to a round.")
        self._progress.rounds.skip_pause(tournament)

    def set_paused(self, session: Session, tournament: Tournament, paused: bool) -> None:
        """Games in play go on, but nobody is paired, and nobody forfeits by not starting."""
        self._check_running(session, tournament)
        context, record = self._context, tournament.record
        if paused == record.paused:
            return
        record.paused, now = paused, context.uptime.seconds()
        if paused:
            record.paused_at, record.round_due = now, None
            self._progress.interrupt(tournament)
        else:
            record.closes_at += now - record.paused_at
        context.save(tournament)
        for board in tournament.undecided():
            self._boards.wait_for_players(tournament, board)
        context.announce(tournament, "It is paused." if paused else "It goes on.")
        self._progress.advance(tournament)

    def end(self, session: Session, tournament: Tournament) -> None:
        """Once the games in play are over."""
        self._check_running(session, tournament)
        self._context.log_order(session, tournament, "ended it early")
        if tournament.playing:
            self._context.announce(tournament, "The games in play are its last.")
        self._progress.end_early(tournament)

    def cancel(self, session: Session, tournament: Tournament) -> None:
        self._context.check_order(session, tournament)
        self._context.log_order(session, tournament, "cancelled it")
        self._progress.cancel(tournament)

    def invite(self, session: Session, tournament: Tournament, name: str) -> Player:
        """This also undoes a removal."""
        self._context.check_order(session, tournament)
        self._lobby.chat.check_may_speak(session)
        invitee = self._lobby.private.recipient(name)
        entry = tournament.entry_of(invitee)
        if entry is not None and (entry.takes_part or entry.status is Status.INVITED):
            return invitee
        if entry is None or not entry.in_field:
            self._entering.check_capacity(tournament)
        pair = session.player.key, invitee.key
        self._invitations.take(pair, self._lobby.limits.challenges, session.origin)
        if not self._lobby.ignores.shuts_out(invitee, session.player):
            status = Status.WITHDRAWN if entry is not None and entry.in_field else Status.INVITED
            entry = entry or Entry(tournament.last_entry + 1, invitee.key, invitee.name)
            entry.status = status
            self._context.save_entry(tournament, entry)
            invitee.inform(Topic.EVENT_INVITED, invitation(tournament))
        return invitee

    def add_bots(self, session: Session, tournament: Tournament, level: Level, number: int) -> None:
        self._context.check_order(session, tournament)
        bots = [entry for entry in tournament.entries.values() if entry.bot is not None]
        # Two bots may be paired, so more than one needs a hub that allows two at a table.
        at_a_table = self._lobby.limits.bots_per_player
        limit = MAX_BOTS if at_a_table >= 2 else at_a_table
        of_level = sum(entry.bot is level for entry in bots)
        if number < 1 or len(bots) + number > limit or of_level + number > MAX_BOTS_OF_A_LEVEL:
            text = f"A tournament here has up to {limit} bots, "
            raise Refused(Cause.NOT_ALLOWED, f"{text}and {MAX_BOTS_OF_A_LEVEL} of a level.")
        self._entering.check_capacity(tournament, number)
        taken = {entry.name for entry in bots}
        names = (name for n in count(1) if (name := bot_name(level, n)) not in taken)
        for _ in range(number):
            entry = Entry(tournament.last_entry + 1, "", next(names), bot=level)
            self._context.save_entry(tournament, entry)
        self._progress.advance(tournament)

    def remove(self, session: Session, tournament: Tournament, name: str) -> Entry:
        """They forfeit the game that they are in, and can come back only if invited."""
        self._context.check_order(session, tournament)
        named = [e for e in tournament.entries.values() if e.name.lower() == name.lower()]
        if (entry := max(named, key=lambda each: each.takes_part, default=None)) is None:
            raise Refused(Cause.NO_PLAYER, "Nobody of that name is in this tournament.")
        if entry.status not in (Status.REMOVED, Status.BARRED):
            board = tournament.playing.get(entry)
            if board is not None and _is_opponent(session.player, board, entry):
                if not session.moderator:
                    text = f"{entry.name} is your opponent. Finish that game, or ask a moderator."
                    raise Refused(Cause.NOT_ALLOWED, text)
                self._context.disclose(session, tournament, board, f"{entry.name} is removed")
            self._context.log_order(session, tournament, f"removed {entry.name}")
            text = f"{session.player.name} has removed you."
            tournament.inform(tournament.players.get(entry), Topic.EVENT, text)
            self._roster.withdraw(tournament, entry, removed=True)
        return entry

    def play_offline(self, session: Session, tournament: Tournament, board: Board) -> None:
        """It is played on a real board, so it needs no table and nobody can fail to show up."""
        self._check_running(session, tournament)
        if board.decided or board.moved:
            raise Refused(Cause.IN_PLAY, "That board has been played on. You can give its result.")
        if not board.record.offline:
            self._boards.take_offline(tournament, board)

    def _check_running(self, session: Session, tournament: Tournament) -> None:
        self._context.check_order(session, tournament)
        if tournament.stage is not Stage.RUNNING:
            raise Refused(Cause.NOT_IN_PLAY, "That tournament has not started.")


def _is_opponent(player: Player, board: Board, entry: Entry) -> bool:
    seat = board.seat_of(player)
    return seat is not None and board.entries[seat] is not entry
