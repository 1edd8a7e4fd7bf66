"""Whose request this is, when a reverse proxy may have passed it on."""

from dataclasses import replace

from twisted.logger import Logger

from gamehub.doors.web.http.messages import Request
from gamehub.lobby import Lobby, Origin

_UNIDENTIFIED = Origin(None, "proxy", exempt=True)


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
        # An HTTPS page can open only an encrypted WebSocket, whatever has decrypted it since.
        encrypted = encrypted or request.header("Origin").startswith("https://")
        client, hops = peer, request.header_list("X-Forwarded-For")
        if self.trusts(peer):
            client = self._nearest_untrusted(peer, hops)
            if schemes := request.header_list("X-Forwarded-Proto"):
                encrypted = schemes[0].lower() in ("https", "wss")
        elif hops:
            self._warn_once(peer)
        return client if encrypted or not client.public else replace(client, needs_tls=True)

    def _nearest_untrusted(self, peer: Origin, hops: list[str]) -> Origin:
        """Each proxy appends its own peer. What stands before that is only the peer's word."""
        for hop in reversed(hops):
            try:
                peer = self._lobby.limits.origin(hop)
            except ValueError:
                break
            if not self.trusts(peer):
                break
        return peer

    def _warn_once(self, peer: Origin) -> None:
        if not self._warned:
            self._warned = True
            self._log.warn(
                "Ignoring X-Forwarded-For from {peer}. If that is your proxy, list it in "
                "access.trusted_proxies: until then all its players share one address.",
                peer=str(peer.address or "unix"),
            )
