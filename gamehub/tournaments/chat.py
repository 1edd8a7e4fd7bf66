"""A tournament's own chat. It is not stored."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from gamehub.lobby import (
    Audience,
    Cause,
    Player,
    Refused,
    Said,
    Scope,
    Session,
    SessionListener,
    clean,
    marked,
)
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.directory import Directory
from gamehub.tournaments.notices import TournamentSaid
from gamehub.tournaments.records import Status
from gamehub.tournaments.tournament import Tournament

MAX_RECENT_LINES = 100


class TournamentChat(SessionListener):
    """Its players and organiser hear it as marked room chat, unless their session follows it."""

    def __init__(self, context: TournamentContext, directory: Directory) -> None:
        self._context = context
        self._lobby = context.lobby
        self._directory = directory
        self._followed: dict[Session, Tournament] = {}
        self._lobby.reports.other_chat.append(self._heard_by)
        self._lobby.chat.recent.on_withhold.append(self._withhold)

    def follow(self, session: Session, tournament: Tournament | None) -> None:
        """For a client that shows one tournament's chat in a place of its own."""
        if (before := self._followed.pop(session, None)) is not None:
            del before.followers[session]
        if tournament is not None and not session.closed:
            session.require_admitted()
            self._followed[session] = tournament
            tournament.followers[session] = None

    def recent(self, player: Player, tournament: Tournament) -> list[Said]:
        shown = (said for said in tournament.chat if said.serial not in tournament.withheld)
        return [said for said in shown if player.ignores.keys().isdisjoint(said.speaker_keys)]

    def say(self, session: Session, tournament: Tournament, text: str) -> None:
        lobby, player = self._lobby, session.player
        if not (text := clean(text)):
            raise Refused(Cause.BAD_REQUEST, "There is nothing to say.")
        _check_welcome(session, tournament)
        lobby.chat.check_may_speak(session, text)
        said = Said(Scope.ROOM, player.name, text, lobby.events.serial(), player.known_as)
        tournament.chat = [*tournament.chat[1 - MAX_RECENT_LINES :], said]
        ignorers = lobby.ignores.clients_ignoring(said.speaker_keys)
        followers = [each for each in tournament.followers if each.client not in ignorers]
        self._context.publish(TournamentSaid(tournament, said, followers))
        lobby.events.post(partial(self._announce, tournament, player), said)

    def closed(self, session: Session) -> None:
        self.follow(session, None)

    def _announce(self, tournament: Tournament, speaker: Player, said: Said) -> None:
        players, audience = self._lobby.players, Audience()
        people = [speaker, players.by_key(tournament.record.organiser_key)]
        people += [players.by_key(e.key) for e in tournament.entries.values() if e.takes_part]
        for person in filter(None, people):
            for session in person.sessions:
                if session.hears and session not in tournament.followers:
                    audience.add(session.client)
        line = replace(said, text=marked(said.text, f"tournament {tournament.number}"))
        audience.announce(line, self._lobby.ignores.clients_ignoring(said.speaker_keys))

    def _withhold(self, speaker_keys: set[str]) -> None:
        for tournament in self._directory.in_memory():
            tournament.withheld = {
                said.serial
                for said in tournament.chat
                if said.serial in tournament.withheld or speaker_keys & set(said.speaker_keys)
            }

    def _heard_by(self, player: Player) -> Iterator[Said]:
        tournaments = [tournament for tournament, _ in self._directory.entries_of(player)]
        tournaments += self._directory.organised_by(player)
        tournaments += filter(None, map(self._followed.get, player.sessions))
        return (said for tournament in tournaments for said in tournament.chat)


def _check_welcome(session: Session, tournament: Tournament) -> None:
    entry = tournament.entry_of(session.player)
    removed = entry is not None and entry.status in (Status.REMOVED, Status.BARRED)
    outsider = entry is None and tournament.settings.by_invitation
    if (removed or outsider) and not tournament.may_direct(session):
        raise Refused(Cause.NOT_ALLOWED, "That tournament's chat is not open to you.")
