"""chess-tui's LAN relay, and the lines that carry the lobby through it."""

from dataclasses import dataclass, replace

from twisted.internet.interfaces import IProtocolFactory
from twisted.plugin import IPlugin
from zope.interface import implementer

from gamehub.doors.interface import DoorContext, IDoor
from gamehub.doors.relay.commands import for_relay
from gamehub.doors.relay.connection import RelayConnection
from gamehub.doors.relay.lines import encode_chat
from gamehub.net.announcer import Announcer
from gamehub.net.factories import ConnectionFactory


@implementer(IPlugin, IDoor)
@dataclass
class RelayDoor:
    name: str
    default_endpoints: tuple[str, ...]
    follows_page: bool
    """Silent clients read the colour as their own, as the published page says."""

    def open(self, context: DoorContext) -> IProtocolFactory:
        context = replace(context, commands=for_relay(context.commands))
        announcer = Announcer(context.network.outbox, encode_chat)
        return ConnectionFactory(
            lambda: RelayConnection(context, self.name, self.follows_page, announcer),
            takes_tls=True,
        )
