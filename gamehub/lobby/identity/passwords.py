"""What a password may be, and which spellings of it are the same (RFC 8265, OpaqueString)."""

import re
import unicodedata
from contextlib import suppress

from precis_i18n import get_profile

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.text import one_line

MAX_PASSWORD_LENGTH = 128
# No character decomposes into more than four.
_MAX_TYPED_LENGTH = 4 * MAX_PASSWORD_LENGTH

_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"')
_ARGUMENT = re.compile(rf"{_QUOTED.pattern}(?!\S)|\S+")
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


def quote_password(password: str) -> str:
    """As any command takes it."""
    if password.split() == [password] and not password.startswith('"'):
        return password
    return '"' + re.sub(r'["\\]', r"\\\g<0>", password) + '"'


def unquote_password(typed: str) -> str:
    """Without the double quotes round it, if it has them."""
    return re.sub(r'\\(["\\])', r"\1", typed[1:-1]) if _QUOTED.fullmatch(typed) else typed


def new_password(typed: str) -> str:
    """The one that a command is to set, of which there must be no doubt."""
    if typed.startswith('"') and not _QUOTED.fullmatch(typed):
        text = 'The quotes are unclear. Write "two words", with \\" for a quote inside them.'
        raise Refused(Cause.BAD_REQUEST, text)
    return unquote_password(typed)


def split_passwords(text: str) -> list[str]:
    """The old and the new, as they were typed."""
    if len(passwords := _ARGUMENT.findall(text)) != 2:
        text = 'Usage: /password OLD NEW, or with spaces, /password "old words" "new words"'
        raise Refused(Cause.BAD_REQUEST, text)
    return passwords


def spellings(typed: str) -> list[str]:
    """Those that may have been hashed, likeliest first. Quotes may be the password's own."""
    typed = one_line(typed)
    readings = one_line(unquote_password(typed)), typed
    return list(dict.fromkeys(form for reading in readings for form in _forms(reading)))


def _forms(typed: str) -> list[str]:
    """Older hashes are of the text as typed."""
    try:
        prepared = prepare_password(typed)
    except Refused:
        return [typed]
    return [prepared, typed, unicodedata.normalize("NFD", prepared)]
