"""Which handler answers which path."""

from collections.abc import Callable, Mapping
from http import HTTPStatus

from twisted.internet.defer import Deferred

from gamehub.doors.web.http.messages import Request, Response
from gamehub.lobby import Origin

# The second argument is the client's address, as limits and bans see it.
Handler = Callable[[Request, Origin], Response | Deferred[Response]]

_METHODS = ("GET", "HEAD")
_NOT_FOUND = Response.error(HTTPStatus.NOT_FOUND, "There is no such page.")
_METHOD_NOT_ALLOWED = Response(HTTPStatus.METHOD_NOT_ALLOWED, {"Allow": ", ".join(_METHODS)})


class Router:
    """A route is a whole path, or ends in ``/*`` to stand for any last segment.

    A handler answers HEAD as it does GET: the codec leaves the body out.
    """

    def __init__(self, routes: Mapping[str, Handler]) -> None:
        self._routes = routes

    def dispatch(self, request: Request, origin: Origin) -> Response | Deferred[Response]:
        if request.method not in _METHODS:
            return _METHOD_NOT_ALLOWED
        parent = request.path.rpartition("/")[0]
        handler = self._routes.get(request.path) or self._routes.get(f"{parent}/*")
        return _NOT_FOUND if handler is None else handler(request, origin)
