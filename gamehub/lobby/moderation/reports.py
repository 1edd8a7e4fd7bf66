"""Players' reports of each other, each with the chat that led up to it."""

from collections import Counter
from collections.abc import Callable, Iterable
from operator import attrgetter

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Said, Topic
from gamehub.lobby.identity.accounts import Accounts
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.records import account_key
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.limits import Allowance, Rate
from gamehub.lobby.moderation.authority import authorize
from gamehub.lobby.moderation.records import IReportStore, Report, ReportedLine
from gamehub.lobby.moderation.sightings import Sighting, Sightings
from gamehub.lobby.rooms.rooms import Rooms
from gamehub.lobby.storage import needs_storage
from gamehub.lobby.text import clean

REPORT_SECONDS = 30 * 24 * 3600
MAX_REPORTS = 200
MAX_OWN_LINES = 15
"""By the reported player, however much else has been said since."""
MAX_CONTEXT_LINES = 10
REPORTS_PER_PLAYER = Rate(burst=5, per_minute=0.2)
REPORTS_PER_ADDRESS = Rate(burst=20, per_minute=0.5)


class Reports(SessionListener):
    """`by` is the moderator who asks, or None for the operator."""

    _log = Logger()

    def __init__(
        self,
        clock: IReactorTime,
        wall_time: Callable[[], float],
        store: IReportStore,
        players: Registry,
        accounts: Accounts,
        rooms: Rooms,
        sightings: Sightings,
    ) -> None:
        self._wall_time = wall_time
        self._store = store
        self._players = players
        self._accounts = accounts
        self._rooms = rooms
        self._sightings = sightings
        self._allowance = Allowance(clock, "Too many reports.")
        self._reports: list[Report] = []
        self.other_chat: list[Callable[[Player], Iterable[Said]]] = []
        """Each gives the lines that a player has lately heard outside the lobby's audiences."""

    def load(self) -> None:
        self._reports = list(self._store.reports())

    def file(self, session: Session, name: str, reason: str) -> Report:
        """The same report, sent twice, is kept once."""
        session.require_admitted()
        reporter, subject = session.player, self._subject(name)
        if subject.key in reporter.keys:
            raise Refused(Cause.BAD_REQUEST, "You cannot report yourself.")
        report = Report(
            0,
            self._wall_time(),
            reporter.name,
            session.origin.site,
            subject.name,
            subject.key,
            subject.sites,
            clean(reason),
            self._lines(session, subject),
        )
        gist = attrgetter("reporter", "key", "reason", "lines")
        if same := next((each for each in self._reports if gist(each) == gist(report)), None):
            return same
        self._allowance.take(reporter.key, session.origin, REPORTS_PER_PLAYER, REPORTS_PER_ADDRESS)
        self._evict_if_full()
        with needs_storage():
            report = self._store.add_report(report)
        self._reports.append(report)
        self._log.info(
            "Report {id}: {by} reported {name}", id=report.id, by=reporter.name, name=report.name
        )
        self._tell_moderators(report)
        return report

    def waiting(self, by: Session | None) -> list[Report]:
        """Newest first. No moderator is shown a report about themselves."""
        authorize(by)
        own = () if by is None else by.player.known_as
        return [each for each in reversed(self._reports) if each.key not in own]

    def get(self, by: Session | None, report_id: int) -> Report:
        for report in self.waiting(by):
            if report.id == report_id:
                return report
        raise Refused(Cause.BAD_REQUEST, "There is no such report. It may have been closed.")

    def close(self, by: Session | None, report_id: int) -> None:
        self._remove(self.get(by, report_id))
        self._log.info("{actor} closed report {id}", actor=authorize(by), id=report_id)

    def expire(self) -> None:
        oldest = self._wall_time() - REPORT_SECONDS
        for report in [each for each in self._reports if each.filed <= oldest]:
            self._remove(report)

    def opened(self, session: Session, previous: Session | None) -> None:
        if previous is None:
            self._remind(session)

    def switched(self, session: Session, before: Player) -> None:
        self._remind(session)

    def _subject(self, name: str) -> Sighting:
        if (sighting := self._sightings.find(name)) is not None:
            return sighting
        if (account := self._accounts.find(name)) is None:
            raise Refused(Cause.NO_PLAYER, "Nobody of that name has been here lately.")
        return Sighting(account.name, account_key(account.id), ())

    def _lines(self, session: Session, subject: Sighting) -> tuple[ReportedLine, ...]:
        """Only chat where the reporter is or just was, and what the two said to each other."""
        reporter, other = session.player, self._players.by_key(subject.key)
        keys = {subject.key} if other is None else set(other.keys)
        heard = _whispers(reporter, keys)
        if other is not None:
            heard += _whispers(other, set(reporter.keys))
        for place in map(self._rooms.place_of, reporter.sessions):
            heard += place.last_table_lines
            heard += [said for audience in place.audiences for said in audience.recent]
        heard += [said for source in self.other_chat for said in source(reporter)]
        lines = sorted({said.serial: said for said in heard}.values(), key=attrgetter("serial"))
        own = [said for said in lines if not keys.isdisjoint(said.speaker_keys)]
        kept = {said.serial for said in own[-MAX_OWN_LINES:] + lines[-MAX_CONTEXT_LINES:]}
        return tuple(ReportedLine(s.scope, s.speaker, s.text) for s in lines if s.serial in kept)

    def _evict_if_full(self) -> None:
        """At the cost of the address that has filed most, so that a flood erases only itself."""
        if len(self._reports) >= MAX_REPORTS:
            [(site, _)] = Counter(each.reporter_site for each in self._reports).most_common(1)
            self._remove(next(each for each in self._reports if each.reporter_site == site))

    def _remove(self, report: Report) -> None:
        with needs_storage():
            self._store.remove_report(report.id)
        self._reports.remove(report)

    def _tell_moderators(self, report: Report) -> None:
        text = f"{report.reporter} has reported {report.name}. See /reports {report.id}."
        for player in self._players.online:
            if player.moderator and report.key not in player.known_as:
                for session in player.sessions:
                    if session.moderator:
                        session.inform(Topic.REPORT, text)

    def _remind(self, session: Session) -> None:
        if self._reports and session.moderator and (count := len(self.waiting(session))):
            session.inform(Topic.REPORT, f"Reports waiting: {count}. See /reports.")


def _whispers(listener: Player, speaker_keys: set[str]) -> list[Said]:
    return [said for _, said in listener.whispers if not speaker_keys.isdisjoint(said.speaker_keys)]
