"""Colyseus and boardgame.io: starting the rooms in rooms/, and the least that a client must do."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from benchmarks.speed.loop import Link, Script, Wait
from benchmarks.speed.peers import Peer, Web
from benchmarks.speed.servers import Server, await_log, running
from gamehub.service.pem import self_signed
from tests.support.web import HANDSHAKE, masked_frame

SCRIPTS = Path(__file__).parent / "rooms"
PACKAGES = ("@colyseus/core@0.17", "@colyseus/ws-transport@0.17", "express@5")
PACKAGES += ("boardgame.io@0.50", "chess.js@1")
BINARY = 2


class FrameworkPeer(Peer):
    """It takes a seat by HTTP, and then opens a WebSocket to that table."""

    title: str
    games = ("chess",)
    _http: Link | None = None

    def enter(self, room: int = 0) -> Script:
        yield from ()

    def leave(self) -> Script:
        yield from ()

    def _post(self, path: str, **fields: object) -> Script:
        """As a browser would, it keeps the connection for the next request."""
        self._http = self._http or Link(self.loop, self.port, tls=self.tls)
        body = json.dumps(fields)
        head = f"Host: hub\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        self._http.send(f"POST {path} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        return json.loads((yield self._http.expect(rb"\r\n\r\n(\{.*\})"))[1])

    def _close_http(self) -> None:
        if self._http is not None:
            self._http.close()
            self._http = None

    def _upgrade(self, path: str) -> None:
        self._close_http()
        self.connect()
        self.link.send(HANDSHAKE.replace(b"/ws", path.encode()))


class Colyseus(FrameworkPeer):
    title, door = "Colyseus", "colyseus"
    ping, pong = Web.ping, Web.pong
    refused = b"refused"
    JOIN_ROOM, ROOM_DATA = b"\x0a", b"\x0d"

    def open(self, game: str) -> Script:
        yield from self._sit(f"create/{game}")

    def join(self, host: Peer) -> Script:
        yield from self._sit(f"joinById/{host.table}")

    watch = follow = join

    def move(self, move: str) -> None:
        body = self.ROOM_DATA + msgspec.msgpack.encode("move") + msgspec.msgpack.encode(move)
        self.link.send(masked_frame(body, BINARY))

    def shown(self, move: str) -> Wait:
        return self.link.expect(re.escape(msgspec.msgpack.encode(move)))

    def _sit(self, how: str) -> Script:
        seat = yield from self._post(f"/matchmake/{how}", name=self.name)
        self.table = seat["roomId"]
        self._upgrade("/{processId}/{roomId}?sessionId={sessionId}".format_map(seat))
        yield self.link.expect(b"\r\n\r\n\x82." + self.JOIN_ROOM)
        self.link.send(masked_frame(self.JOIN_ROOM, BINARY))
        yield self.link.expect(b"position")


class BoardgameIo(FrameworkPeer):
    title, door = "boardgame.io", "boardgame"
    ping, pong = b"\x81\x012", masked_frame(b"3")
    refused = rb'"update".*"_stateID":0\b'
    """It answers with the state unchanged."""
    seat = credentials = None

    def open(self, game: str) -> Script:
        self.table = (yield from self._post(f"/games/{game}/create", numPlayers=2))["matchID"]
        yield from self.join(self)

    def join(self, host: Peer) -> Script:
        seat = yield from self._post(f"/games/chess/{host.table}/join", playerName=self.name)
        self.seat, self.credentials = seat["playerID"], seat["playerCredentials"]
        self._state = int(self.seat)
        yield from self.watch(host)

    def follow(self, session: Peer) -> Script:
        self.seat, self.credentials = session.seat, session.credentials
        yield from self.watch(session)

    def watch(self, host: Peer) -> Script:
        self.table = host.table
        self._upgrade("/socket.io/?EIO=4&transport=websocket")
        yield self.link.expect(b'"sid"')
        self.link.send(masked_frame(b"40/chess,"))
        yield self.link.expect(b"40/chess,")
        self._emit("sync", self.table, self.seat, self.credentials, 2)
        yield self.link.expect(b'"sync"')

    def leave(self) -> Script:
        """Or the match would stay in its memory for good."""
        proof = {"playerID": self.seat, "credentials": self.credentials}
        yield from self._post(f"/games/chess/{self.table}/leave", **proof)
        self._close_http()

    def move(self, move: str) -> None:
        play = {"type": "move", "args": [move], "playerID": self.seat}
        action = {"type": "MAKE_MOVE", "payload": {**play, "credentials": self.credentials}}
        self._emit("update", action, self._state, self.table, self.seat)
        self._state += 2

    def shown(self, move: str) -> Wait:
        return self.link.expect(f'"{move}"'.encode())

    def _emit(self, *event: object) -> None:
        self.link.send(masked_frame(b"42/chess," + msgspec.json.encode(event)))


FRAMEWORKS = (Colyseus, BoardgameIo)


def find_frameworks(folder: Path | None) -> tuple[type[FrameworkPeer], ...]:
    """All of them, or none and a line on how to get them."""
    names = (package.rpartition("@")[0] for package in PACKAGES)
    if (
        folder
        and shutil.which("node")
        and all((folder / "node_modules" / n).exists() for n in names)
    ):
        return FRAMEWORKS
    where = folder or "FOLDER"
    print(f"Colyseus and boardgame.io are left out. They need Node, --node {where}, and:")
    print(f"  npm install --ignore-scripts --prefix {where} {' '.join(PACKAGES)}\n")
    return ()


@contextmanager
def framework(kind: type[FrameworkPeer], packages: Path, tls: bool = False) -> Iterator[Server]:
    # Nothing is inherited, since both take a database or a cloud host from the environment.
    environment = {"NODE_ENV": "production", "NODE_PATH": os.fspath(packages / "node_modules")}
    with tempfile.TemporaryDirectory() as name:
        folder, command = Path(name), [shutil.which("node"), SCRIPTS / f"{kind.door}.cjs"]
        if tls:
            (folder / "tls.pem").write_bytes(self_signed())
            command.append("tls.pem")
        with running(command, folder, environment) as process:
            listening = r"listens on (\d+)\."
            port = int(re.search(listening, await_log(process, folder, listening))[1])
            yield Server(kind.title, process.pid, {kind.door: port}, folder, tls)
