"""The mchess protocol, for Martian Chess."""

from twisted.internet.interfaces import IProtocolFactory
from twisted.plugin import IPlugin
from zope.interface import implementer

from gamehub.doors.interface import DoorContext, IDoor
from gamehub.doors.mchess.codec import encode_chat
from gamehub.doors.mchess.connection import MchessConnection
from gamehub.doors.mchess.game_list import live_game_list
from gamehub.net.announcer import Announcer
from gamehub.net.factories import ConnectionFactory


@implementer(IPlugin, IDoor)
class MchessDoor:
    name = "mchess"
    default_endpoints = ("tcp:6243",)

    def open(self, context: DoorContext) -> IProtocolFactory:
        games = live_game_list(context)
        announcer = Announcer(context.network.outbox, encode_chat)
        return ConnectionFactory(
            lambda: MchessConnection(context, games, announcer), takes_tls=True
        )
