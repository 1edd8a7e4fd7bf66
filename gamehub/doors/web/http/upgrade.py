"""The WebSocket handshake.

That of `websockets` would parse the request a second time, and build a connection that is a cycle.
"""

from http import HTTPStatus

from websockets.utils import accept_key

from gamehub.doors.web.http.messages import Request, Response
from gamehub.lobby import Origin

_VERSION = "13"
_BAD_HANDSHAKE = Response.error(
    HTTPStatus.BAD_REQUEST,
    f"This address takes WebSockets, version {_VERSION}.",
    {"Sec-WebSocket-Version": _VERSION},
)
_CROSS_ORIGIN = Response.error(HTTPStatus.FORBIDDEN, "The Origin header does not match the Host.")


def upgrade(request: Request, origin: Origin) -> Response:
    key = request.header("Sec-WebSocket-Key")
    if (
        not key
        or request.method != "GET"
        or request.header("Upgrade").lower() != "websocket"
        or request.header("Sec-WebSocket-Version") != _VERSION
    ):
        return _BAD_HANDSHAKE
    if not _is_same_origin(request):
        return _CROSS_ORIGIN
    accept = accept_key(key)
    headers = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Accept": accept}
    return Response(HTTPStatus.SWITCHING_PROTOCOLS, headers)


def _is_same_origin(request: Request) -> bool:
    """A page cannot set headers on a WebSocket, so one that a proxy would add can be believed."""
    page = request.header("Origin").lower()
    if not page:  # Not a browser.
        return True
    scheme, _, authority = page.partition("://")
    # A proxy may drop the port from the host, or spell out the default one.
    default_port = ":443" if scheme == "https" else ":80"
    spellings = {authority, authority + default_port, authority.rpartition(":")[0]} - {""}
    hosts = [request.header("Host"), *request.header_list("X-Forwarded-Host")]
    return any(host.lower() in spellings for host in hosts)
