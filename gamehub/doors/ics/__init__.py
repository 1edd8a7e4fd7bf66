"""The Internet Chess Server protocol, as FICS speaks it."""

from twisted.internet.interfaces import IProtocolFactory
from twisted.plugin import IPlugin
from zope.interface import implementer

from gamehub.doors.ics.connection import IcsConnection
from gamehub.doors.ics.context import IcsContext
from gamehub.doors.interface import DoorContext, IOptionalDoor
from gamehub.net.factories import ConnectionFactory


@implementer(IPlugin, IOptionalDoor)
class IcsDoor:
    name = "ics"
    default_endpoints = ("tcp:5000",)

    def open(self, context: DoorContext) -> IProtocolFactory:
        shared = IcsContext(context)
        return ConnectionFactory(lambda: IcsConnection(shared), takes_tls=True)
