"""The lobby, put together. A door holds one of these, and calls on its parts."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random, SystemRandom
from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus
from gamehub.lobby.identity.access import Access
from gamehub.lobby.identity.account_changes import AccountChanges
from gamehub.lobby.identity.accounts import Accounts, IPasswords
from gamehub.lobby.identity.logins import Logins
from gamehub.lobby.identity.players import Session
from gamehub.lobby.identity.records import IIdentityStore, IMemberStore
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Sanctions
from gamehub.lobby.identity.sessions import Sessions
from gamehub.lobby.identity.tokens import LoginTokens
from gamehub.lobby.limits import Limits
from gamehub.lobby.members import Members
from gamehub.lobby.moderation.powers import Moderation
from gamehub.lobby.moderation.records import IReportStore
from gamehub.lobby.moderation.reports import Reports
from gamehub.lobby.moderation.sightings import Sightings
from gamehub.lobby.play.archive import Archive
from gamehub.lobby.play.bots import IBots
from gamehub.lobby.play.bulk_export import BulkExport
from gamehub.lobby.play.match import MatchContext
from gamehub.lobby.play.opinions import Opinions
from gamehub.lobby.play.records import IGameStore
from gamehub.lobby.play.replays import Replays
from gamehub.lobby.play.requests import LapsingOffers
from gamehub.lobby.play.uptime import IUptimeStore, Uptime
from gamehub.lobby.rooms.chat import Chat
from gamehub.lobby.rooms.ignores import Ignores
from gamehub.lobby.rooms.private import PrivateMessages
from gamehub.lobby.rooms.records import IChatStore
from gamehub.lobby.rooms.rooms import Room, Rooms
from gamehub.lobby.storage import GroupCommit, IWriteQueue
from gamehub.lobby.tables.account_seats import AccountSeats
from gamehub.lobby.tables.answers import Answers
from gamehub.lobby.tables.arranging import Arranging
from gamehub.lobby.tables.attendance import Attendance
from gamehub.lobby.tables.challenges import Challenges
from gamehub.lobby.tables.coming_back import ComingBack
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import ChallengesChanged
from gamehub.lobby.tables.expiry import close_expired
from gamehub.lobby.tables.followers import Followers
from gamehub.lobby.tables.hosting import Hosting
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.pending import PendingChallenges
from gamehub.lobby.tables.ratings import SeatedRatings
from gamehub.lobby.tables.records import ITableStore
from gamehub.lobby.tables.restore_queue import RestoreQueue
from gamehub.lobby.tables.restoring import Restoring
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.saved_tables import SavedTables
from gamehub.lobby.tables.seating import Seating
from gamehub.lobby.tables.seekers import Seekers

EXPIRY_SECONDS = 3600


class IStore(
    IWriteQueue,
    IIdentityStore,
    IMemberStore,
    IReportStore,
    IChatStore,
    IGameStore,
    IUptimeStore,
    ITableStore,
):
    """The hub's memory."""


class Extension(Protocol):
    """Something that is built on the lobby, and starts and stops with it."""

    def load(self) -> None:
        """Before the tables are restored, since a game may end as it comes back."""

    def start(self) -> None: ...

    def stop(self) -> None: ...

    def expire(self) -> None: ...


class Lobby:
    def __init__(
        self,
        *,
        clock: IReactorTime,
        store: IStore,
        bots: IBots,
        passwords: IPasswords,
        rooms: Sequence[Room],
        limits: Limits,
        access: Access,
        name: str,
        motd: str,
        wall_time: Callable[[], float] = time.time,
        sides: Random | None = None,
    ) -> None:
        """`sides` draws the seats of those who will take any."""
        self.name = name
        self.motd = motd
        self.clock = clock
        self.limits = limits
        self.extensions: list[Extension] = []
        self.events = events = EventBus()
        # A client may still hold a serial from before a restart, which must not be ahead of these.
        events.last_serial = int(wall_time() * 1000)
        self.commit = commit = GroupCommit(store, clock, events)

        self.players = players = Registry(store)
        self.sanctions = sanctions = Sanctions(store, wall_time)
        self.sessions = sessions = Sessions(clock, limits, events, players)
        self.accounts = Accounts(clock, limits, events, store, passwords, players, sanctions)
        self._tokens = LoginTokens(store, commit, wall_time)
        self.logins = Logins(
            clock, limits, access, players, sessions, self.accounts, self._tokens, sanctions
        )
        self.account_changes = AccountChanges(players, sessions, self.accounts)

        self.rooms = Rooms(clock, limits, events, rooms)
        self.ignores = Ignores(store, players)
        self.private = private = PrivateMessages(
            clock, wall_time, events, store, players, self.accounts, self.ignores
        )
        self.chat = chat = Chat(clock, limits, events, self.rooms, sanctions, self.ignores, private)

        self._uptime = uptime = Uptime(clock, store, commit)
        self.matches = matches = MatchContext(uptime, wall_time, limits, store, commit, bots)
        LapsingOffers(matches)
        self.archive = archive = Archive(
            clock, store, store, commit, self.rooms.games, Replays(clock, limits), name
        )
        self.bulk_export = BulkExport(clock, store, archive)
        self.opinions = Opinions(clock, limits, bots)

        self.tables = tables = Tables(events, RestoreQueue(clock))
        self._roster = roster = Roster(events, players, self.rooms, tables)
        self._attendance = attendance = Attendance(uptime, limits, tables, roster)
        ratings = SeatedRatings(events, store, players, tables)
        matches.listeners += Followers(clock, events, tables), ratings
        self.lifecycle = lifecycle = Lifecycle(
            clock, matches, events, self.rooms, tables, roster, attendance, archive
        )
        self.seating = seating = Seating(
            clock,
            sides or SystemRandom(),
            limits,
            self.rooms,
            tables,
            roster,
            attendance,
            lifecycle,
        )
        self.arranging = Arranging(players, tables, attendance, lifecycle)
        self.ignores.on_change.append(Seekers(events, tables, seating).review)
        self.held_seats = roster.held_seats
        self.hosting = Hosting(chat, tables, roster, attendance, lifecycle)
        self.pending_challenges = pending = PendingChallenges(
            clock, limits, events, players, private, tables, roster, lifecycle
        )
        self.ignores.on_change.append(lambda player: player.notify(ChallengesChanged()))
        self.answers = Answers(tables, seating, pending)
        self.challenges = Challenges(
            clock,
            players,
            self.rooms,
            chat,
            private,
            archive,
            tables,
            roster,
            lifecycle,
            seating,
            pending,
        )
        saved = SavedTables(events, store, commit, players, self.rooms, tables, roster, lifecycle)
        self.restoring = Restoring(
            matches, store, players, self.rooms, tables, roster, attendance, lifecycle, saved
        )
        self._sightings = sightings = Sightings(wall_time, players)
        self.reports = Reports(
            clock, wall_time, store, players, self.accounts, self.rooms, sightings
        )
        self.moderation = Moderation(
            clock,
            wall_time,
            players,
            self.accounts,
            sessions,
            sanctions,
            sightings,
            self.reports,
            chat,
        )
        seats = AccountSeats(tables, roster, attendance, lifecycle, self.restoring, pending)
        self.members = Members(
            clock,
            store,
            commit,
            players,
            sessions,
            self.accounts,
            sanctions,
            self.ignores,
            seats,
            archive,
        )

        coming_back = ComingBack(events, archive, tables, roster, attendance, lifecycle)
        sessions.listeners += [
            self.rooms,
            self.ignores,
            chat,
            archive,
            ratings,
            coming_back,
            self.arranging,
            self.restoring,
            pending,
            sightings,
            self.reports,
        ]

    def start(self) -> None:
        """Call once the store is open."""
        self.sanctions.load()
        self.reports.load()
        self.expire()
        self._tokens.load()
        self._uptime.start()
        for extension in self.extensions:
            extension.load()
        self.restoring.restore()
        for extension in self.extensions:
            extension.start()
        self.commit.flush()

    def stop(self) -> None:
        self.commit.stop()
        self.commit.flush()
        for extension in self.extensions:
            extension.stop()
        self.tables.queued.stop()
        for table in self.tables:
            if table.match is not None:
                table.match.pause()
        self._attendance.stop()
        self._uptime.stop()
        text = "The hub is stopping. Games in play are saved, and can be resumed."
        self.sessions.stop(Refused(Cause.STOPPING, text))
        self.commit.flush()
        self.commit.stop()

    def expire(self) -> None:
        """Let go of what has been kept for long enough. Call every `EXPIRY_SECONDS`."""
        self.chat.recent.expire()
        close_expired(self.matches.wall_time(), self.tables, self.lifecycle, self.private)
        self._sightings.expire()
        for extension in self.extensions:
            extension.expire()
        with suppress(Refused):  # The disk is failing, and the next call will try again.
            self.sanctions.expire()
            self.reports.expire()

    def end_table(self, number: int) -> None:
        """By the operator's order. Its game, in play or set aside, is void."""
        self.tables.queued.restore_number(number)
        if (table := self.tables.find(number)) is None:
            self.restoring.discard(number)
        else:
            self.lifecycle.stop(table)

    def move(
        self, session: Session, move: str, table: int | None = None, ply: int | None = None
    ) -> None:
        """At the table with this number, or else at the session's current one.

        `ply` is the number of moves that its player had seen.
        """
        match, seat = self.tables.require_match(session, table)
        if ply is not None and ply != len(match.moves):
            raise Refused(Cause.NOT_YOUR_TURN, "Your move was not played: the game had moved on.")
        match.play(seat, move)
