"""A browser tab as the lobby's client: turning events into messages."""

from typing import Any

from zope.interface import implementer

from gamehub.doors.web.protocol import messages
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.table_session import TableSession
from gamehub.doors.web.views import rows
from gamehub.doors.web.views.lists import Lists
from gamehub.doors.web.views.table_feed import TableFeeds
from gamehub.games.interface import IGame
from gamehub.lobby import (
    Capabilities,
    ChallengesChanged,
    EndedElsewhere,
    Event,
    GamesChanged,
    IAnnouncer,
    IClient,
    Invited,
    Lobby,
    Moved,
    Player,
    RecentChat,
    Refused,
    Said,
    Seated,
    Session,
    Started,
    State,
    Summoned,
    TokenIssued,
    Unseated,
    Welcomed,
    narrate,
    with_device_tokens,
)
from gamehub.net.announcer import Announcer
from gamehub.net.chat import Chat, PersonalChat, as_news
from gamehub.net.connection import Connection
from gamehub.net.network import Network

CAPABILITIES = Capabilities(
    "web",
    shows_takebacks=True,
    shows_recent_chat=True,
    changes_seat=True,
    hears_room_at_table=True,
    lingers=True,
    reconnects=True,
    keeps_secret=True,
    concurrent=True,
)

_NO_GAMES = messages.Games([])
_NO_CHALLENGES = messages.Challenges([], [])


class WebContext:
    """What all tabs share."""

    def __init__(self, lobby: Lobby, network: Network) -> None:
        self.lobby = lobby
        self.announcer: IAnnouncer = Announcer(network.outbox, _encode_chat)
        self.lists = Lists(lobby, network)
        self.feeds = TableFeeds(lobby, network)


@implementer(IClient)
class WebSession:
    capabilities = CAPABILITIES
    session: Session

    def __init__(
        self, web: WebContext, connection: Connection[Any], devices: tuple[str, ...]
    ) -> None:
        self.announcer = web.announcer
        self.origin = with_device_tokens(connection.origin, devices)
        self.wire = connection.wire
        self._web = web
        self._connection = connection
        self._table: TableSession | None = None
        self._games = _NO_GAMES
        self._challenges = _NO_CHALLENGES
        self._player: Player | None = None

    @property
    def round_trip(self) -> float:
        return self._connection.round_trip

    def can_show(self, game: IGame, watching: bool) -> bool:
        return True

    def notify(self, event: Event) -> None:
        match event:
            case Moved(match) if self._table is not None:
                self._table.moved(match)
                return
            case Welcomed():
                self._connection.welcomed(self.session)
                self._welcome()
                return
            case TokenIssued(token):
                self._send(messages.Token(token))
                return
            case GamesChanged():
                self._show_games()
            case EndedElsewhere(game, rules):
                self._send(messages.Ended(rows.finished_game(game, rules)))
            case Invited(table, challenge):
                invitation = messages.Invitation(table.number, table.game.key, challenge.sender)
                self.wire.send(PersonalChat(encode(invitation)))
            case ChallengesChanged():
                self._show_challenges()
            case RecentChat(room, lines):
                self.wire.send(Chat(encode(rows.recent(room, lines))))
            case Started() if self._table is not None:
                self._web.lists.unfollow(self)
                self._table.notify(event)
            case Summoned(table):
                self._web.lobby.seating.follow(self.session, table)
            case Seated():
                self._arrive(event)
            case Unseated(table, why):
                self._leave_table()
                if table.live and table.in_play:
                    self._show_games()  # It has heard of no move while it was there.
                self._send(messages.Left(why.name.lower()))
                self.show_lists()
            case _ if self._table is not None:
                self._table.notify(event)
        if (info := narrate(event)) is not None:
            self.wire.send(as_news(info.topic, encode(messages.Info(info.topic, info.text))))

    def dismiss(self, reason: Refused) -> None:
        self._connection.expel(reason)

    def lost(self) -> None:
        self._web.lobby.sessions.drop(self.session)
        self._web.lists.unfollow(self)
        self._leave_table()

    def show_lists(self) -> None:
        """Unless it is at a table whose game has started."""
        session, lobby = self.session, self._web.lobby
        table = lobby.tables.current(session)
        if session.player.admitted and not session.closed and not (table and table.match):
            self._web.lists.follow(self, lobby.rooms.of(session) or lobby.rooms.lobby)

    def _welcome(self) -> None:
        session, player = self.session, self.session.player
        assert session.key is not None
        logins = self._web.lobby.logins
        proofs = session.key, logins.token_for(session), player.secret
        device = logins.device_token_for(session)
        room = session.room_id or 0
        switched, self._player = self._player not in (None, player), player
        welcome = messages.Welcome(player.name, room, *proofs, device, switched, session.moderator)
        self._send(welcome)
        self.show_lists()
        if self._games.games:  # They may be those of the player that it was before.
            self._show_games()
        if self._challenges != _NO_CHALLENGES:
            self._show_challenges()

    def _show_challenges(self) -> None:
        """Others can change the list at will, so a tab that is behind gets only its last state."""
        if self.session.closed or self.wire.defer(WebSession._show_challenges, self):
            return
        challenges = rows.challenges(self._web.lobby, self.session.player)
        if challenges != self._challenges:
            self._challenges = challenges
            self._send(challenges)

    def _show_games(self) -> None:
        if (games := rows.games(self._web.lobby, self.session.player)) != self._games:
            self._games = games
            self._send(games)

    def _arrive(self, event: Seated) -> None:
        player = self.session.player
        if event.snapshot.state is not State.WAITING:
            self._web.lists.unfollow(self)
        self._table = TableSession(self.session, self.wire, self._web.feeds.of(event.table))
        self._table.arrive(event.snapshot, event.seat)
        if event.seat is not None and event.table.terms.time_control is not None:
            self._connection.ping()
        # The tab may have missed the start of the game, when this was sent.
        if event.seat is not None and event.snapshot.state is State.PLAYING and player.secret:
            self._send(messages.Token(player.secret))

    def _leave_table(self) -> None:
        if self._table is not None:
            self._table.leave()
            self._table = None

    def _send(self, message: messages.Message) -> None:
        self.wire.send(encode(message))


def _encode_chat(said: Said) -> bytes:
    return encode(messages.Chat(said.serial, said.scope, said.speaker, said.text))
