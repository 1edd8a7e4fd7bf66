"""A GGZ client that has logged in: its requests to the lobby, and the lobby's events for it."""

from functools import partial
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from zope.interface import implementer

from gamehub.doors.ggz.lists.players import PlayerList
from gamehub.doors.ggz.lists.rooms import RoomView
from gamehub.doors.ggz.session.commands import require_no_table
from gamehub.doors.ggz.session.context import GgzContext
from gamehub.doors.ggz.session.heartbeat import Heartbeat
from gamehub.doors.ggz.session.narration import head_count, narrate, topic_of
from gamehub.doors.ggz.session.table import TableSession
from gamehub.doors.ggz.wire import requests
from gamehub.doors.ggz.wire.markup import SERVER
from gamehub.doors.ggz.wire.requests import AdminAction, ChatType, ListType
from gamehub.games.interface import IGame
from gamehub.lobby import (
    HUB,
    Cause,
    Event,
    IAnnouncer,
    IClient,
    Invited,
    Moved,
    Opened,
    Penalty,
    Refused,
    Scope,
    Seated,
    Session,
    Summoned,
    Topic,
    Unseated,
    Welcomed,
    require_moderator,
)
from gamehub.net.chat import as_news
from gamehub.net.connection import Connection

MAX_HELD_LINES = 50


@implementer(IClient)
class GgzSession:
    session: Session
    table_session: TableSession
    heartbeat: Heartbeat

    def __init__(self, context: GgzContext, connection: Connection[Any], name: str) -> None:
        self.capabilities = context.capabilities
        self.announcer: IAnnouncer = context.announcer
        self.origin = connection.origin
        self.wire = connection.wire
        self.view: RoomView | None = None
        self._context = context
        self._connection = connection
        self._name = name
        self._held: tuple[bytes, ...] = ()

    @property
    def round_trip(self) -> float:
        return self._connection.round_trip

    @property
    def runs_game(self) -> bool:
        return self.table_session.stream is not None

    def opened(self, session: Session) -> None:
        context, connection = self._context, self._connection
        self.session = session
        self.table_session = TableSession(context, connection, session, self._name)
        self.heartbeat = Heartbeat(connection, context.lists, session)

    def closed(self) -> None:
        self.table_session.close_channel()
        if self.view is not None:
            self.view.leave(self.session)
        self._context.lobby.sessions.drop(self.session)
        self._context.lists.forget_lag(self.session)

    def tell(self, text: str, topic: Topic | None = None) -> None:
        """Chat crashes a client that is in no room, so until then it is held."""
        line = self._context.voice.line(text, topic)
        if self.view is not None:
            self.wire.send(as_news(topic, line))
        else:
            self._held = (*self._held, line)[-MAX_HELD_LINES:]

    def can_show(self, game: IGame, watching: bool) -> bool:
        stream = self._context.catalogue.streams.get(game.key)
        return stream is not None and (
            not watching or (stream.takes_spectators and self._context.dialect.extended)
        )

    def notify(self, event: Event) -> None:
        match event:
            case Moved():
                pass
            case Welcomed(player):
                self._connection.welcomed(self.session)
                if player.name.lower() != self._name.lower():
                    text = f"You are now {player.name}. Log in again under that name."
                    self.dismiss(Refused(Cause.CANNOT_FOLLOW, text))
            case Opened():
                self.table_session.launched(event)
            case Seated():
                self.table_session.seated(event)
            case Unseated():
                self.table_session.unseated(event)
            case _:
                self._put_into_words(event)
        if (stream := self.table_session.stream) is not None:
            stream.notify(event)

    def dismiss(self, reason: Refused) -> None:
        self._connection.expel(reason)

    def handle(self, request: requests.RoomRequest | requests.TableRequest) -> None:
        match request:
            case requests.Chat():
                self._chat(request)
            case requests.List():
                self._list(request)
            case requests.Enter(room):
                self._enter(room)
            case requests.Motd():
                self.wire.send(self._context.motd())
            case requests.Admin():
                self._moderate(request)
            case requests.AdminPerm():
                raise Refused(Cause.NOT_ALLOWED, "Only the hub's operator can grant powers.")
            case _:
                self.table_session.handle(request, self._require_room())

    def _put_into_words(self, event: Event) -> None:
        view = self.view
        if isinstance(event, Invited | Summoned) and view and view.room is event.table.room:
            view.tables.reveal(event.table, self.session)
        if text := narrate(event, self.session):
            self.tell(text, topic_of(event))

    def _chat(self, chat: requests.Chat) -> None:
        context, session = self._context, self.session
        commands = context.commands
        match chat.kind:
            case ChatType.NORMAL if context.dialect.extended:
                work = commands.say(session, Scope.ROOM, chat.text)
            case ChatType.NORMAL:
                work = commands.say_here(session, chat.text)
            case ChatType.TABLE:
                work = commands.say(session, Scope.TABLE, chat.text)
            case ChatType.ANNOUNCE:
                work = commands.say(session, Scope.SHOUT, chat.text)
            case _:
                name = HUB if chat.to.lower() == SERVER.lower() else chat.to
                work = commands.whisper(session, name, chat.text)
        if work is None:
            self.wire.send(context.chat_accepted)
        else:
            work.addCallback(lambda _: self.wire.send(context.chat_accepted))
            self._connection.wait_for(work)

    def _list(self, request: requests.List) -> None:
        match request.kind:
            case ListType.ROOM:
                self.wire.send(self._context.catalogue.room_list(request.full))
            case ListType.GAME:
                self.wire.send(self._context.catalogue.game_list(request.full))
            case ListType.PLAYER:
                if (players := self._require_room().players).prepare():
                    players.send_to(self)
                else:
                    self._connection.wait_for(Deferred.fromCoroutine(self._send_later(players)))
            case ListType.TABLE:
                self._require_room().tables.send_to(self.session)

    async def _send_later(self, players: PlayerList) -> None:
        """Encode over several ticks a list that a crowd has joined since it was last sent."""
        ready = False
        while not ready:
            await deferLater(self._context.lobby.clock, 0)
            ready = players.prepare()
        players.send_to(self)

    def _enter(self, room_id: int) -> None:
        context, lobby, session = self._context, self._context.lobby, self.session
        room = lobby.rooms.get(room_id)
        require_no_table(session)
        lobby.rooms.enter(session, room)
        # Even when it enters the room that it is in, a client forgets the room's lists.
        if self.view is not None:
            self.view.leave(session)
        self.view = context.lists.views[room]
        # Behind the notice of its own arrival, which would make it list itself twice.
        lobby.events.post(partial(self.view.enter, session), self)
        self.wire.send(context.dialect.result("enter"))
        if room is lobby.rooms.lobby and not context.dialect.extended:
            self.tell(head_count(len(lobby.players.online)))
        held, self._held = self._held, ()
        for line in held:
            self.wire.send(line)

    def _moderate(self, request: requests.Admin) -> None:
        lobby, session = self._context.lobby, self.session
        require_moderator(session)
        name = request.name
        if request.action is not AdminAction.UNGAG:  # A gag outlasts its player's stay.
            name = lobby.players.get(name).name
        match request.action:
            case AdminAction.KICK:
                done = [lobby.moderation.kick(session, name, request.reason)]
            case AdminAction.UNGAG:
                done = [lobby.moderation.lift(session, Penalty.MUTE, name)]
            case AdminAction.GAG | AdminAction.BAN:
                penalty = Penalty.BAN if request.action is AdminAction.BAN else Penalty.MUTE
                done = lobby.moderation.impose(session, penalty, name, None, request.reason)
        for line in done:
            session.inform(Topic.DONE, line)
        self.wire.send(self._context.dialect.result("admin"))

    def _require_room(self) -> RoomView:
        if self.view is None:
            raise Refused(Cause.NOT_IN_ROOM, "Enter a room first.")
        return self.view
