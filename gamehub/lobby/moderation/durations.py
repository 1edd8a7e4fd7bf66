"""Lengths of time, as people write them. What is unclear is refused, never taken as for ever."""

import re
from itertools import pairwise

from gamehub.lobby.errors import Cause, Refused

_DAY = 24 * 3600
MAX_SECONDS = 200 * 365 * _DAY

_UNITS = {
    365 * _DAY: ("year", "yr", "y"),
    30 * _DAY: ("month", "mo"),
    7 * _DAY: ("week", "wk", "w"),
    _DAY: ("day", "d"),
    3600: ("hour", "hr", "h"),
    60: ("minute", "min", "m"),
    1: ("second", "sec", "s"),
}
_SECONDS = {
    spelling: seconds
    for seconds, words in _UNITS.items()
    for word in words
    for spelling in ((word, f"{word}s") if len(word) > 1 else (word,))
}
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AMOUNTS = {"half an": 0.5, "half a": 0.5, "an": 1, "a": 1} | {
    word: count for count, word in enumerate(_COUNTS, 1)
}

_UNIT = "|".join(_SECONDS)
# Without a number before them, the others are ordinary words, as in "a second warning".
_UNIT_WORD = "|".join(word for word in _SECONDS if len(word) > 2 and word != "second")
_PART = re.compile(
    rf"([0-9]+(?:\.[0-9]+)?)[ -]*({_UNIT})(?![a-z])|({'|'.join(_AMOUNTS)}) +({_UNIT_WORD})\b",
    re.IGNORECASE | re.ASCII,
)
_ANY_PART = f"(?:{_PART.pattern})"
_TERM = re.compile(
    rf"(?:for +)?(?:(?P<forever>for ?ever|for good|perm(?:anent(?:ly)?)?)"
    rf"|{_ANY_PART}(?:,? *(?:and +)?{_ANY_PART})*)[,.:;]?(?: +|$)",
    _PART.flags,
)
_NUMBER_WORD = (
    f"{'|'.join(_COUNTS)}|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)ty|hundred|dozen|half|quarter|couple|few"
)
_NUMBER = rf"(?:\d|(?:{_NUMBER_WORD})\b)"
_LIKE_A_TIME = re.compile(
    rf"(?<!\w){_NUMBER}|\d[ -]*(?:{_UNIT})\b|^temp|\bfor (?:now|a (?:bit|while|moment))\b"
    rf"|\b(?:{_UNIT_WORD}|until|till?|temp|temporar\w+|briefly|awhile|weekend|tomorrow|noon"
    r"|(?:to|over|mid|fort)?night|morning|afternoon|evening"
    r"|(?:to|mon|tues|wednes|thurs|fri|satur|sun)day)\b",
    re.IGNORECASE,
)
_NOT_A_TIME = re.compile(
    rf"(?:\b(?:rule|table|room|game|report) +|#)\d+\b(?![ -]*(?:{_UNIT})\b)"
    rf"|\b(?:\d+|{_NUMBER_WORD}) +times\b|\bno one\b",
    re.IGNORECASE,
)
_MORE_TIME = re.compile(
    rf"\W*(?:(?:and|or|to|plus) +)?(?:an? +)?(?:{_NUMBER}|(?:bit|{_UNIT_WORD})\b)", re.IGNORECASE
)
_EXAMPLES = "such as 10m, 2 hours, 1d 12h or forever"


def is_duration(text: str) -> bool:
    return _TERM.fullmatch(text) is not None


def parse_duration(text: str) -> int | None:
    """Seconds, or None for ever."""
    parts = [
        (float(number) if number else _AMOUNTS[amount], _SECONDS[unit or word])
        for number, unit, amount, word in _PART.findall(text.lower())
    ]
    # In "1h 3 days of spam", the second part is the start of a reason.
    in_order = all(first > second for (_, first), (_, second) in pairwise(parts))
    if (term := _TERM.fullmatch(text.strip())) is None or not in_order:
        raise Refused(Cause.BAD_REQUEST, f"That time is unclear. Give one {_EXAMPLES}.")
    if term["forever"]:
        return None
    seconds = sum(count * size for count, size in parts)
    if not 1 <= seconds <= MAX_SECONDS:
        raise Refused(Cause.BAD_REQUEST, f"That time is out of range. Give one {_EXAMPLES}.")
    return round(seconds)


def split_duration(text: str) -> tuple[int | None, str]:
    """The time that clean text starts with, if any, and the reason that follows it."""
    if term := _TERM.match(text):
        seconds, reason = parse_duration(term[0]), text[term.end() :]
        # In "1h 30", the time goes on. Only a colon shows that it does not.
        unclear = seconds is not None and ":" not in term[0] and _MORE_TIME.match(reason)
    else:
        seconds, reason = None, text
        unclear = _LIKE_A_TIME.search(_NOT_A_TIME.sub("", text))
    if unclear:
        raise Refused(
            Cause.BAD_REQUEST,
            f"Nothing was done, since the time is unclear. Give one {_EXAMPLES}, "
            "then a colon and the reason.",
        )
    return seconds, reason


def describe_duration(seconds: float) -> str:
    """Such as "1 day 12 hours"."""
    parts, rest = [], round(seconds)
    for size in (_DAY, 3600, 60, 1):
        count, rest = divmod(rest, size)
        if count:
            parts.append(f"{count} {_UNITS[size][0]}{'s' if count > 1 else ''}")
    return " ".join(parts) or "0 seconds"
