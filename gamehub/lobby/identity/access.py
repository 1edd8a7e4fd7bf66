"""Who may come in, and over which links."""

from functools import cached_property
from ipaddress import IPv4Network, IPv6Network, ip_network

from msgspec import Struct

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.limits import Origin

UNIX_SOCKETS = "unix"


class Access(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """The config's ``[access]``."""

    guests: bool = True
    registration: bool = True
    trusted_proxies: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        try:
            _ = self._proxy_networks
        except ValueError as error:
            raise ValueError(f"trusted_proxies: {error}") from None

    def trusts(self, peer: Origin) -> bool:
        if peer.address is None:
            return UNIX_SOCKETS in self.trusted_proxies
        return any(peer.address in network for network in self._proxy_networks)

    @cached_property
    def _proxy_networks(self) -> list[IPv4Network | IPv6Network]:
        listed = (text for text in self.trusted_proxies if text != UNIX_SOCKETS)
        return [ip_network(text, strict=False) for text in listed]


def require_safe_link(origin: Origin) -> None:
    if origin.needs_tls:
        raise Refused(Cause.TLS_REQUIRED, "This link is not encrypted. Log in over HTTPS.")
