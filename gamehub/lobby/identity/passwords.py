"""What a password may be, and which spellings of it are the same (RFC 8265, OpaqueString)."""

import unicodedata
from contextlib import suppress

from precis_i18n import get_profile

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.text import one_line

MAX_PASSWORD_LENGTH = 128
# No character decomposes into more than four.
_MAX_TYPED_LENGTH = 4 * MAX_PASSWORD_LENGTH

_OPAQUE_STRING = get_profile("OpaqueString")


def prepare_password(typed: str) -> str:
    """The spelling that is hashed. Spaces at its ends go, since no command could carry them."""
    if len(typed) <= _MAX_TYPED_LENGTH:
        with suppress(UnicodeError):
            password = _OPAQUE_STRING.enforce(typed).strip()
            if 0 < len(password) <= MAX_PASSWORD_LENGTH:
                return password
    raise Refused(
        Cause.BAD_PASSWORD,
        f"A password is 1 to {MAX_PASSWORD_LENGTH} characters, with no control or invisible ones.",
    )


def spellings(typed: str) -> list[str]:
    """Those that may have been hashed, likeliest first: older hashes are of the text as typed."""
    typed = one_line(typed)
    try:
        prepared = prepare_password(typed)
    except Refused:
        return [typed]
    return list(dict.fromkeys([prepared, typed, unicodedata.normalize("NFD", prepared)]))
