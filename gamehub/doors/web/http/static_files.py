"""The page's files, read once so that the reactor never waits for the disk."""

from hashlib import sha256
from http import HTTPStatus
from importlib.resources.abc import Traversable
from pathlib import PurePath

from gamehub.doors.web.http.messages import Request, Response
from gamehub.doors.web.http.routing import Handler
from gamehub.lobby import Origin

_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class StaticFile:
    def __init__(self, data: bytes, media_type: str) -> None:
        self._etag = f'"{sha256(data).hexdigest()[:16]}"'
        caching = {"Cache-Control": "no-cache", "ETag": self._etag}
        self._ok = Response(HTTPStatus.OK, {"Content-Type": media_type, **caching}, data)
        self._not_modified = Response(HTTPStatus.NOT_MODIFIED, caching)

    def serve(self, request: Request, origin: Origin) -> Response:
        # A proxy that compresses a file marks its tag as weak.
        etags = {etag.removeprefix("W/") for etag in request.header_list("If-None-Match")}
        return self._not_modified if etags & {self._etag, "*"} else self._ok


def static_routes(folder: Traversable, prefix: str = "/") -> dict[str, Handler]:
    """A route for each file of a known type, with ``index.html`` at its folder's path too."""
    routes: dict[str, Handler] = {}
    for child in folder.iterdir():
        path = prefix + child.name
        if child.is_dir():
            routes |= static_routes(child, f"{path}/")
        elif media_type := _MEDIA_TYPES.get(PurePath(child.name).suffix):
            routes[path] = StaticFile(child.read_bytes(), media_type).serve
            if child.name == "index.html":
                routes[prefix] = routes[path]
    return routes
