"""Finished games as files, at ``games/ID``."""

import hmac
import re
import secrets
from http import HTTPStatus
from urllib.parse import urlencode

from twisted.internet.defer import Deferred

from gamehub.doors.web.http.messages import Request, Response
from gamehub.lobby.core import Lobby
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.limits import Origin, Throttle
from gamehub.lobby.players import Player
from gamehub.lobby.records import GameRecord

# Any more digits could overflow the store's integers.
_GAME_ID = re.compile(r"[0-9]{1,18}")


class Downloads:
    """A game that the public may not see gets a link that lasts while its reader is online."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._throttle = Throttle(lobby.clock, "Too many downloads.")
        self._secret = secrets.token_bytes()

    def link(self, viewer: Player, record: GameRecord) -> str:
        if self._lobby.players.access.guests and not record.private:
            return f"games/{record.id}"
        proof = {"for": viewer.name, "key": self._key(viewer, record.id)}
        return f"games/{record.id}?{urlencode(proof)}"

    def serve(self, request: Request, origin: Origin) -> Deferred[Response]:
        return Deferred.fromCoroutine(self._download(request, origin))

    async def _download(self, request: Request, origin: Origin) -> Response:
        lobby, number = self._lobby, request.path.rpartition("/")[2]
        game_id = int(number) if _GAME_ID.fullmatch(number) else 0
        try:
            self._throttle.take(origin.site, lobby.limits.commands, origin)
            export = await lobby.archive.export(self._viewer(request, game_id), origin, game_id)
        except Refused as refusal:
            return Response.from_refusal(refusal)
        headers = {
            "Content-Type": f"{export.media_type}; charset=utf-8",
            "Content-Disposition": f'attachment; filename="{export.file_name}"',
            "Cache-Control": "no-store",
        }
        return Response(HTTPStatus.OK, headers, export.text.encode())

    def _viewer(self, request: Request, game_id: int) -> Player | None:
        player = self._lobby.players.find(request.query.get("for", ""))
        key = request.query.get("key", "").encode()
        if player is not None and hmac.compare_digest(key, self._key(player, game_id)):
            return player
        if not self._lobby.players.access.guests:
            raise Refused(Cause.NOT_LOGGED_IN, "This hub shows its games only to its members.")
        return None

    def _key(self, viewer: Player, game_id: int) -> bytes:
        claim = f"{viewer.serial} {game_id}".encode()
        return hmac.digest(self._secret, claim, "sha256").hex().encode()
