"""Finished games as files, at ``games/ID``."""

import hmac
import re
from http import HTTPStatus
from urllib.parse import urlencode

from twisted.internet.defer import Deferred

from gamehub.doors.web.http.messages import Request, Response
from gamehub.lobby import Cause, GameRecord, Lobby, Origin, Player, Refused, Session, Throttle

# Any more digits could overflow the store's integers.
_GAME_ID = re.compile(r"[0-9]{1,18}")


class Downloads:
    """A game that the public may not see gets a signed link.

    It works while a session, open or held, has the login or the guest's secret that asked for it.
    """

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._throttle = Throttle(lobby.clock, "Too many downloads.")

    def link(self, session: Session, record: GameRecord) -> str:
        if self._lobby.logins.access.guests and not record.private:
            return f"games/{record.id}"
        proof = {"for": session.player.key, "key": _signature(session, record.id)}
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
        player = self._lobby.players.by_key(request.query.get("for", ""))
        shown = request.query.get("key", "").encode()
        for session in () if player is None else player.all_sessions:
            if hmac.compare_digest(shown, _signature(session, game_id)):
                return player
        if not self._lobby.logins.access.guests:
            raise Refused(Cause.NOT_LOGGED_IN, "This hub shows its games only to its members.")
        return None


def _signature(session: Session, game_id: int) -> bytes:
    """Keyed by what its reader comes back with, so that it outlasts a restart too."""
    player, account = session.player, session.player.account
    proof = player.secret if account is None else f"{session.login} {account.password_hash}"
    assert proof is not None
    return hmac.digest(proof.encode(), b"download %d" % game_id, "sha256").hex().encode()
