"""What all the connections of one GGZ door share."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from gamehub.doors.ggz.lists.catalogue import Catalogue
from gamehub.doors.ggz.lists.rooms import RoomLists
from gamehub.doors.ggz.session.commands import for_ggz
from gamehub.doors.ggz.session.voice import Voice
from gamehub.doors.ggz.wire.dialects import Dialect
from gamehub.doors.interface import DoorContext
from gamehub.lobby import Capabilities, Said, Scope
from gamehub.net.announcer import Announcer


class GgzAnnouncer(Announcer):
    def announce(self, said: Said, clients: Collection[Any]) -> None:
        if said.scope is Scope.TABLE:
            # A client hands table chat to its game program, and crashes if that has gone.
            clients = [client for client in clients if client.runs_game]
        super().announce(said, clients)


class GgzContext:
    def __init__(self, context: DoorContext, dialect: Dialect) -> None:
        self.lobby = lobby = context.lobby
        self.network = context.network
        self.commands = for_ggz(context.commands)
        self.dialect = dialect
        self.capabilities = Capabilities(
            dialect.door, chooses_room=True, lingers=True, hears_room_at_table=True
        )
        self.voice = Voice(dialect, self.commands.by_name)
        self.announcer = GgzAnnouncer(context.network.outbox, self.voice.chat)
        self.catalogue = Catalogue(dialect, list(lobby.rooms), context.streams)
        self.lists = RoomLists(context, dialect, self.catalogue)
        self.chat_accepted = dialect.result("chat")
        self._welcome = lru_cache(maxsize=1)(self.voice.welcome)

    def motd(self) -> bytes:
        return self._welcome(self.lobby.motd)
