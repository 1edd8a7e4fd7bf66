"""What a door is to the service."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from twisted.internet.interfaces import IAddress, IProtocolFactory
from zope.interface import Attribute, Interface

from gamehub.commands import Commands
from gamehub.lobby import Lobby
from gamehub.net.network import Network
from gamehub.streams.interface import IStreamType
from gamehub.tournaments.core import Tournaments


@dataclass(frozen=True, slots=True)
class Listening:
    door: str
    address: IAddress
    tls: bool


@dataclass(frozen=True, slots=True)
class DoorContext:
    """What every door is given."""

    lobby: Lobby
    commands: Commands
    network: Network
    streams: Sequence[IStreamType]
    tournaments: Tournaments
    listening: list[Listening] = field(default_factory=list)
    """Filled in as the ports open."""


class IDoor(Interface):
    """A wire protocol, found as a Twisted plugin."""

    name: str = Attribute("Its key under [listen].")
    default_endpoints: Sequence[str] = Attribute("Where it listens if the config does not say.")

    def open(context: DoorContext) -> IProtocolFactory:
        """Called once, before the lobby starts, however many endpoints there are."""


class IOptionalDoor(IDoor):
    """A door that a hub's operator may never have heard of, such as one that an upgrade brings.

    It listens unasked only if the config has no ``[listen]`` table, and its default port is free.
    """
