"""Players' text, made fit to be carried by every door."""

import re
from datetime import UTC, datetime

from gamehub.lobby.errors import Cause, Refused

MAX_TEXT_BYTES = 512
ACTION = "/me "
"""Starts a line that tells what its speaker does. No other chat can start with a slash."""

# Controls and line breaks would forge a line, the bidi controls would reorder a speaker's name,
# and XML forbids the rest.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def one_line(text: str) -> str:
    return _UNSAFE.sub(" ", text).strip()


def clean(text: str) -> str:
    text = one_line(text)
    if len(text.encode()) > MAX_TEXT_BYTES:
        raise Refused(Cause.TOO_LONG, f"Text is limited to {MAX_TEXT_BYTES} bytes.")
    return text


def action_in(text: str) -> str | None:
    """What follows `ACTION`, in any case, in clean text."""
    return text[len(ACTION) :].lstrip() if text[: len(ACTION)].lower() == ACTION else None


def marked(text: str, place: str) -> str:
    """For those who hear a line away from where it was said. An action stays one."""
    return f"{text} ({place})" if action_in(text) else f"({place}) {text}"


def utc(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M} UTC"


def first_word(text: str) -> tuple[str, str]:
    """The first word of clean text, and the rest."""
    word, _, rest = text.partition(" ")
    return word, rest.lstrip()
