"""A file that is held in memory, so that the reactor never waits for the disk."""

import gzip
import re
from functools import cached_property
from hashlib import sha256
from http import HTTPStatus

from gamehub.doors.web.http.messages import Request, Response
from gamehub.lobby import Origin

REVALIDATE = "no-cache"
IMMUTABLE = "max-age=31536000, immutable"

_GZIP = re.compile(r"gzip(\s*;\s*q=(1|0\.0*[1-9]).*)?", re.IGNORECASE)


class StaticFile:
    """It is compressed when it is first asked for, which keeps that out of the hub's start."""

    def __init__(self, data: bytes, media_type: str, cache_control: str = REVALIDATE) -> None:
        self._data = data
        self._media_type = media_type
        self._cache_control = cache_control
        self._hash = sha256(data).hexdigest()[:16]

    def serve(self, request: Request, origin: Origin) -> Response:
        compress = any(map(_GZIP.fullmatch, request.header_list("Accept-Encoding")))
        etag = f'"{self._hash}-gzip"' if compress else f'"{self._hash}"'
        headers = {"Cache-Control": self._cache_control, "ETag": etag, "Vary": "Accept-Encoding"}
        # A proxy that compresses a file marks its tag as weak.
        known = {each.removeprefix("W/") for each in request.header_list("If-None-Match")}
        if known & {etag, "*"}:
            return Response(HTTPStatus.NOT_MODIFIED, headers)
        headers["Content-Type"] = self._media_type
        if compress:
            return Response(HTTPStatus.OK, {**headers, "Content-Encoding": "gzip"}, self._gzipped)
        return Response(HTTPStatus.OK, headers, self._data)

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self._data, compresslevel=6, mtime=0)
