"""Answering the browser's requests about tournaments."""

from twisted.internet.defer import Deferred

from gamehub.doors.interface import DoorContext
from gamehub.doors.web.protocol import tournament_messages as messages
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.protocol.requests import (
    Download,
    Follow,
    Organise,
    Placing,
    TournamentRequest,
    Tournaments,
    Unfollow,
)
from gamehub.doors.web.tournaments import rows
from gamehub.doors.web.tournaments.pages import Pages, Tab
from gamehub.lobby import Allowance, Cause, Refused, Session, account_key
from gamehub.tournaments.directory import PAGE
from gamehub.tournaments.pairing import System
from gamehub.tournaments.settings import DEFAULT_WAIT, Settings


class TournamentHandler:
    def __init__(self, context: DoorContext, pages: Pages) -> None:
        self._lobby = context.lobby
        self._tournaments = context.tournaments
        self._directory = context.tournaments.directory
        self._pages = pages
        self._allowance = Allowance(self._lobby.clock, "Too many requests.")

    def preview(self, number: int) -> messages.TournamentRow:
        """For someone who has yet to come in, so nothing is read from the disk."""
        if not self._lobby.logins.access.guests:
            raise Refused(Cause.NOT_LOGGED_IN, "This hub shows its tournaments only to members.")
        if (tournament := self._directory.find(number)) is None:
            raise Refused(Cause.NO_EVENT, "There is no such tournament under way.")
        return rows.summary(tournament)

    def serve(self, tab: Tab, request: TournamentRequest) -> object:
        session, limits = tab.session, self._lobby.limits
        if isinstance(request, Unfollow):
            self._pages.unfollow(tab)
            return None
        session.require_admitted()
        rates = limits.commands, limits.commands_per_address
        self._allowance.take(session.player.key, session.origin, *rates)
        match request:
            case Follow():
                return Deferred.fromCoroutine(self._follow(tab, request))
            case Tournaments():
                return self._listing(session, request)
            case Placing():
                return Deferred.fromCoroutine(self._placing(session, request))
            case Download():
                return Deferred.fromCoroutine(self._download(session, request))
            case Organise():
                tournament = self._tournaments.organising.create(session, _settings(request))
                tab.wire.send(encode(messages.Organised(tournament.number)))
                return None

    async def _follow(self, tab: Tab, request: Follow) -> messages.Following:
        tournament = await self._directory.get(request.number, tab.session.origin)
        return self._pages.follow(tab, tournament, request)

    async def _placing(self, session: Session, request: Placing) -> messages.Placing:
        tournament = await self._directory.get(request.number, session.origin)
        return rows.placing(tournament, tournament.entry_of(session.player))

    def _listing(self, session: Session, request: Tournaments) -> messages.Listing:
        name, before = request.name, request.before
        key = None if name is None else account_key(self._lobby.accounts.get(name).id)
        unfinished = rows.by_urgency(self._directory) if name is None and before is None else []
        self._directory.charge(session.origin, len(unfinished) + PAGE)
        past = self._directory.past(key, before, PAGE + 1)
        return messages.Listing(
            [rows.summary(each) for each in unfinished],
            [rows.past(each) for each in past[:PAGE]],
            past[PAGE - 1].record.number if len(past) > PAGE else None,
        )

    async def _download(self, session: Session, request: Download) -> messages.File:
        tournament = await self._directory.get(request.number, session.origin)
        export = await self._tournaments.files.export(session.origin, tournament, request.format)
        return messages.File(export.file_name, export.text)


def _settings(request: Organise) -> Settings:
    return Settings(
        System(request.system),
        request.game,
        request.clock,
        request.options,
        rounds=request.rounds,
        cycles=request.cycles,
        minutes=request.minutes,
        pause=request.pause,
        wait=DEFAULT_WAIT if request.wait is None else request.wait,
        casual=request.casual,
        by_invitation=request.by_invitation,
        starts_at=request.starts_at,
        title=request.title,
    )
