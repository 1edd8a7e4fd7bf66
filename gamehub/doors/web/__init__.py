"""The browser's door: a page, and a WebSocket that carries the lobby to it."""

from importlib.resources import files

from twisted.internet.interfaces import IProtocolFactory, IProtocolNegotiationFactory
from twisted.plugin import IPlugin
from zope.interface import implementer

from gamehub.doors.interface import DoorContext, IDoor
from gamehub.doors.web.connection import WebConnection
from gamehub.doors.web.handler import RequestHandler
from gamehub.doors.web.http.downloads import Downloads
from gamehub.doors.web.http.forwarding import Forwarding
from gamehub.doors.web.http.page import page_routes
from gamehub.doors.web.http.routing import Router
from gamehub.doors.web.http.rulebooks import rulebook_routes
from gamehub.doors.web.http.upgrade import upgrade
from gamehub.doors.web.session import CAPABILITIES
from gamehub.net.factories import ConnectionFactory


@implementer(IProtocolNegotiationFactory)
class HttpFactory(ConnectionFactory):
    """A browser offers protocols in its TLS handshake, which fails unless one is accepted."""

    def acceptableProtocols(self) -> list[bytes]:
        return [b"http/1.1"]


@implementer(IPlugin, IDoor)
class WebDoor:
    name = CAPABILITIES.door
    default_endpoints = ("tcp:8688",)

    def open(self, context: DoorContext) -> IProtocolFactory:
        downloads = Downloads(context.lobby)
        pages = page_routes(files(__name__) / "static")
        pages |= rulebook_routes(context.lobby.rooms.games.values())
        router = Router({**pages, "/ws": upgrade, "/games/*": downloads.serve})
        handler = RequestHandler(context, downloads)
        forwarding = Forwarding(context.lobby)
        return HttpFactory(
            lambda: WebConnection(context.network, forwarding, router, handler), takes_tls=True
        )
