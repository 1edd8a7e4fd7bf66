"""Whose request this is, when a reverse proxy may have passed it on."""

import re
from dataclasses import replace

from twisted.logger import Logger

from gamehub.doors.web.http.messages import Request
from gamehub.lobby import Lobby, Origin

_UNIDENTIFIED = Origin(None, "proxy", exempt=True)
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")


class Forwarding:
    _log = Logger()

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._warned = False

    def trusts(self, peer: Origin) -> bool:
        return self._lobby.logins.access.trusts(peer)

    def before_request(self, peer: Origin) -> Origin:
        """A proxy's connection counts against no address until it says whom it is for."""
        return _UNIDENTIFIED if self.trusts(peer) else peer

    def origin(self, request: Request, peer: Origin, encrypted: bool) -> Origin:
        """Anyone is believed who says that the link is unsafe, but only a proxy that it is safe."""
        hops = [self._parse(hop) for hop in request.header_list("X-Forwarded-For")]
        schemes = request.header_list("X-Forwarded-Proto")
        says_tls = schemes[0].lower() in ("https", "wss") if schemes else None
        # An HTTPS page can open only an encrypted WebSocket, whatever has decrypted it since.
        https_page = request.header("Origin").startswith("https://")
        if trusted := self.trusts(peer):
            client = self._nearest_untrusted(peer, hops)
        else:
            client = peer
            if hops:
                self._warn_once(peer)

        if says_tls is None:
            safe = encrypted or https_page
        elif trusted:
            safe = says_tls
        else:
            safe = https_page or (says_tls and (encrypted or not peer.public))
        # A client whom a proxy does not name may be anywhere.
        from_afar = any(hop is None or hop.public for hop in hops) if hops else bool(schemes)
        return (
            replace(client, needs_tls=True) if (client.public or from_afar) and not safe else client
        )

    def _parse(self, hop: str) -> Origin | None:
        if with_port := _WITH_PORT.fullmatch(hop):
            hop = with_port[1] or with_port[2]
        try:
            return self._lobby.limits.origin(hop)
        except ValueError:
            return None

    def _nearest_untrusted(self, peer: Origin, hops: list[Origin | None]) -> Origin:
        """Each proxy appends its own peer. What stands before that is only the peer's word."""
        for hop in reversed(hops):
            if hop is None or not self.trusts(peer):
                break
            peer = hop
        return peer

    def _warn_once(self, peer: Origin) -> None:
        if not self._warned:
            self._warned = True
            self._log.warn(
                "Ignoring X-Forwarded-For from {peer}. If that is your proxy, list it in "
                "access.trusted_proxies: until then all its players share one address.",
                peer=str(peer.address or "unix"),
            )
