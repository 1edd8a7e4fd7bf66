"""Which tab shows which tournament, and passing each notice on to those that it concerns."""

from functools import partial
from typing import Protocol
from weakref import WeakKeyDictionary

from gamehub.doors.interface import DoorContext
from gamehub.doors.web.protocol import tournament_messages as messages
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.protocol.requests import Follow
from gamehub.doors.web.tournaments import rows
from gamehub.doors.web.tournaments.feed import TournamentFeed
from gamehub.doors.web.tournaments.positions import Positions
from gamehub.doors.web.views.rows import chat_line
from gamehub.lobby import Session
from gamehub.net.chat import Chat
from gamehub.net.outbox import Wired
from gamehub.tournaments.notices import BoardChanged, Paired, TournamentNotice, TournamentSaid
from gamehub.tournaments.tournament import Tournament


class Tab(Wired, Protocol):
    session: Session


class Pages:
    def __init__(self, context: DoorContext) -> None:
        self._context = context
        self._network = context.network
        self._tournaments = context.tournaments
        self._feeds: dict[Tournament, TournamentFeed] = {}
        self._following: dict[Session, tuple[Tab, TournamentFeed]] = {}
        self._positions: WeakKeyDictionary[Tournament, Positions] = WeakKeyDictionary()
        context.lobby.events.subscribe(self._on_notice, TournamentNotice)

    def follow(self, tab: Tab, tournament: Tournament, request: Follow) -> messages.Following:
        session, chat, recent = tab.session, self._tournaments.chat, None
        if session not in tournament.followers:
            self.unfollow(tab)
            chat.follow(session, tournament)
            recent = [chat_line(said) for said in chat.recent(session.player, tournament)]
        if not session.closed:  # It may have gone while a past tournament was being read.
            feed = self._feed(tournament)
            self._following[session] = tab, feed
            feed.add(tab, request)
        own_page = rows.own_page(tournament, tournament.entry_of(session.player))
        return messages.Following(self._network.clock.seconds(), own_page, recent)

    def unfollow(self, tab: Tab) -> None:
        if (found := self._following.pop(tab.session, None)) is not None:
            reader, feed = found
            self._tournaments.chat.follow(tab.session, None)
            feed.remove(reader)
            if not feed.readers:
                del self._feeds[feed.tournament]

    def _feed(self, tournament: Tournament) -> TournamentFeed:
        if (feed := self._feeds.get(tournament)) is None:
            positions = partial(self._positions_in, tournament)
            feed = TournamentFeed(self._context, tournament, positions)
            self._feeds[tournament] = feed
        return feed

    def _positions_in(self, tournament: Tournament) -> Positions:
        return self._positions.setdefault(tournament, Positions(self._network.clock))

    def _on_notice(self, notice: TournamentNotice) -> None:
        tournament = notice.tournament
        match notice:
            case TournamentSaid():
                self._pass_on(notice)
                return
            case BoardChanged(board=board):
                self._positions_in(tournament).board_changed(board)
            case Paired() if tournament.arena is None:
                self._positions.pop(tournament, None)
        if (feed := self._feeds.get(tournament)) is not None:
            feed.changed(notice)

    def _pass_on(self, notice: TournamentSaid) -> None:
        tabs = [self._following[each][0] for each in notice.listeners if each in self._following]
        if tabs:
            line = messages.TournamentChat(notice.tournament.number, chat_line(notice.said))
            self._network.outbox.broadcast(Chat(encode(line)), tabs)
