"""Which names are allowed, and which are too alike to tell apart."""

import re
import unicodedata
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_network

from gamehub.games.interface import Level
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.text import one_line

HUB = "hub"
MAX_NAME_LENGTH = 16
MAX_FULL_NAME_LENGTH = 100
ERASED_NAME = "(deleted)"
"""In the past games of someone who is to be forgotten. No player can be called so."""

_ALLOWED = re.compile(r"[A-Za-z0-9_./-]+")
_ALIKE = str.maketrans("01i", "oll", "_-./")
_STROKES = re.compile("[iIlL1]")
_GUEST = re.compile(r"guest-\d+", re.IGNORECASE)


def skeleton(name: str) -> str:
    """The same for names that might look alike. It is stored, so it must not change."""
    return name.lower().translate(_ALIKE).replace("rn", "m").replace("vv", "w")


def look_alike(name: str, other: str) -> bool:
    """Whether they are drawn alike, or either can be read as the other in another case."""
    return skeleton(name) == skeleton(other) and (
        _drawn(name) == _drawn(other) or _reads_as(name, other) or _reads_as(other, name)
    )


def _drawn(name: str) -> list[str]:
    return ["l" if stroke in "I1" else stroke for stroke in _STROKES.findall(name)]


def _reads_as(name: str, other: str) -> bool:
    """A reader takes I and 1 for whichever letter they expect, but not i, l or L."""
    strokes = zip(_STROKES.findall(name), _STROKES.findall(other.lower()), strict=True)
    return all(own in "I1" or theirs in ("1", own.lower()) for own, theirs in strokes)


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


def clean_full_name(text: str) -> str:
    """Empty for none."""
    text = unicodedata.normalize("NFC", " ".join(one_line(text).split()))
    if len(text) > MAX_FULL_NAME_LENGTH:
        raise Refused(Cause.TOO_LONG, f"A full name has at most {MAX_FULL_NAME_LENGTH} characters.")
    return text


def check_name(name: str) -> None:
    """Refuse a name that nobody may choose."""
    check_spelling(name)
    if skeleton(name) in _RESERVED or is_guest_name(name):
        raise Refused(Cause.BAD_NAME, f"The name {name} is reserved.")
    # A moderator who banned such a name would ban the network.
    if name[0].isdigit() and as_network(name) is not None:
        raise Refused(Cause.BAD_NAME, "A name cannot be an address.")


def check_distinct(
    name: str, others: Sequence[str], allow_look_alikes: bool, cause: Cause, state: str
) -> None:
    """`state` says what the others are, as in "in use"."""
    if name.lower() in map(str.lower, others):
        raise Refused(cause, f"The name {name} is {state}.")
    if not allow_look_alikes and (alike := [each for each in others if look_alike(name, each)]):
        raise Refused(cause, f"The name {name} looks like {alike[0]}, which is {state}.")
