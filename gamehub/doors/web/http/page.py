"""The page's routes.

Its files are under ``static/VERSION/``, where the version is a hash of them all. Modules import
each other by relative paths, so a browser can keep them for good and never mixes two versions.
"""

import re
from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.resources.abc import Traversable
from pathlib import PurePath

from gamehub.doors.web.http.routing import Handler
from gamehub.doors.web.http.static_files import IMMUTABLE, REVALIDATE, StaticFile

_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_INDEX = "index.html"
_ICON = "icon.svg"
_STYLESHEET = "css/page.css"
_IMPORT = re.compile(rb'^@import "(.+)";', re.MULTILINE)


def page_routes(folder: Traversable) -> dict[str, Handler]:
    files = dict(_read(folder))
    # The imported sheets are inlined, to save a request for each, and have no routes.
    files[_STYLESHEET] = _IMPORT.sub(
        lambda line: files.pop(f"css/{line[1].decode()}"), files[_STYLESHEET]
    )
    static = f"static/{_version(files)}"
    html = files.pop(_INDEX).replace(b"$static", static.encode())
    index = _handler(_INDEX, html, REVALIDATE)
    return {
        "/": index,
        f"/{_INDEX}": index,
        # The page asks for this one to learn why its WebSocket was refused.
        f"/{_ICON}": _handler(_ICON, files[_ICON], REVALIDATE),
        **{f"/{static}/{path}": _handler(path, data, IMMUTABLE) for path, data in files.items()},
    }


def _read(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for child in folder.iterdir():
        if child.is_dir():
            yield from _read(child, f"{prefix}{child.name}/")
        elif PurePath(child.name).suffix in _MEDIA_TYPES:
            yield prefix + child.name, child.read_bytes()


def _version(files: Mapping[str, bytes]) -> str:
    digest = sha256()
    for path, data in sorted(files.items()):
        digest.update(f"{path} {len(data)}\n".encode() + data)
    return digest.hexdigest()[:12]


def _handler(path: str, data: bytes, cache_control: str) -> Handler:
    return StaticFile(data, _MEDIA_TYPES[PurePath(path).suffix], cache_control).serve
