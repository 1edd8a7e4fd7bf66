"""The GGZ Gaming Zone's lobby protocol, in versions 6 and 10."""

from twisted.internet.interfaces import IProtocolFactory
from twisted.plugin import IPlugin
from zope.interface import implementer

from gamehub.doors.ggz.session.connection import GgzConnection
from gamehub.doors.ggz.session.context import GgzContext
from gamehub.doors.ggz.wire.dialects import Dialect
from gamehub.doors.interface import DoorContext, IDoor
from gamehub.net.factories import ConnectionFactory


@implementer(IPlugin, IDoor)
class GgzDoor:
    def __init__(self, dialect: Dialect, endpoint: str) -> None:
        self.name = dialect.door
        self.default_endpoints = (endpoint,)
        self._dialect = dialect

    def open(self, context: DoorContext) -> IProtocolFactory:
        shared = GgzContext(context, self._dialect)
        return ConnectionFactory(lambda: GgzConnection(shared))
