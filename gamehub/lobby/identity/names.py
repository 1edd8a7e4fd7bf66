"""Which names are allowed, and which are too alike to tell apart."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network

from gamehub.games.interface import Level
from gamehub.lobby.errors import Cause, Refused

HUB = "hub"
MAX_NAME_LENGTH = 16

_ALLOWED = re.compile(r"[A-Za-z0-9_./-]+")
_ALIKE = str.maketrans("01i", "oll", "_-./")
_GUEST = re.compile(r"guest-\d+", re.IGNORECASE)


def skeleton(name: str) -> str:
    """The same for names that look alike. Accounts are stored under it, so it must not change."""
    return name.lower().translate(_ALIKE).replace("rn", "m").replace("vv", "w")


def guest_name(number: int) -> str:
    return f"guest-{number}"


def is_guest_name(name: str) -> bool:
    return _GUEST.fullmatch(name) is not None


def bot_name(level: Level, ordinal: int = 1) -> str:
    """Some protocols tell seats apart only by name, so a table's second bot is numbered."""
    return f"{level}-bot{ordinal if ordinal > 1 else ''}"


_RESERVED = frozenset(
    skeleton(name)
    for name in (HUB, "server", *(bot_name(level, n) for level in Level for n in range(1, 10)))
)


def as_network(text: str) -> IPv4Network | IPv6Network | None:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        return None


def check_spelling(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH:
        raise Refused(Cause.TOO_LONG, f"A name has at most {MAX_NAME_LENGTH} characters.")
    if not _ALLOWED.fullmatch(name):
        raise Refused(Cause.BAD_NAME, "A name is made of ASCII letters, digits and _ - . /")


def check_name(name: str) -> None:
    """Refuse a name that nobody may choose."""
    check_spelling(name)
    if skeleton(name) in _RESERVED or is_guest_name(name):
        raise Refused(Cause.BAD_NAME, f"The name {name} is reserved.")
    # A moderator who banned such a name would ban the network.
    if name[0].isdigit() and as_network(name) is not None:
        raise Refused(Cause.BAD_NAME, "A name cannot be an address.")
