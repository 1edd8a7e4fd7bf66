"""Telling each tab which tournaments its player is in, or is invited to."""

from collections.abc import Iterable
from itertools import islice
from weakref import WeakKeyDictionary

from gamehub.doors.interface import DoorContext
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.protocol.tournament_messages import Entries
from gamehub.doors.web.tournaments import rows
from gamehub.doors.web.tournaments.pages import Tab
from gamehub.lobby import Session
from gamehub.tournaments.notices import EntryChanged, Paired, TournamentChanged, TournamentNotice
from gamehub.tournaments.records import Entry
from gamehub.tournaments.tournament import Tournament

TABS_PER_TICK = 25

_NO_ENTRIES = Entries([])


class OwnEntries:
    def __init__(self, context: DoorContext) -> None:
        self._clock = context.network.clock
        self._players = context.lobby.players
        self._directory = context.tournaments.directory
        self._shown: dict[Session, tuple[Tab, Entries]] = {}
        self._stale: dict[Session, None] = {}
        self._facts: WeakKeyDictionary[Tournament, tuple[str, bool, bool]] = WeakKeyDictionary()
        context.lobby.events.subscribe(self._on_notice, TournamentNotice)

    def show(self, tab: Tab) -> None:
        """Now, and until `forget`, whenever they change."""
        session = tab.session
        if session.closed:
            return
        _, shown = self._shown.setdefault(session, (tab, _NO_ENTRIES))
        if tab.wire.defer(self.show, tab):
            return
        entries = Entries([rows.entry(*e) for e in self._directory.entries_of(session.player)])
        if entries != shown:
            self._shown[session] = tab, entries
            tab.wire.send(encode(entries))

    def forget(self, tab: Tab) -> None:
        self._shown.pop(tab.session, None)

    def _on_notice(self, notice: TournamentNotice) -> None:
        if isinstance(notice, EntryChanged):
            self._changed([notice.entry])
        elif isinstance(notice, TournamentChanged | Paired):
            self._tournament_changed(notice.tournament)

    def _tournament_changed(self, tournament: Tournament) -> None:
        """Most changes show in nobody's entry, and must not cost a look at the whole field."""
        facts = tournament.name, tournament.pairs_again, tournament.over
        if facts != self._facts.get(tournament):
            self._facts[tournament] = facts
            self._changed(tournament.entries.values())

    def _changed(self, entries: Iterable[Entry]) -> None:
        idle = not self._stale
        for player in filter(None, (self._players.by_key(entry.key) for entry in entries)):
            self._stale.update((each, None) for each in player.sessions if each in self._shown)
        if idle and self._stale:
            self._clock.callLater(0, self._catch_up)

    def _catch_up(self) -> None:
        for session in list(islice(self._stale, TABS_PER_TICK)):
            del self._stale[session]
            if session in self._shown:
                self.show(self._shown[session][0])
        if self._stale:
            self._clock.callLater(0, self._catch_up)
