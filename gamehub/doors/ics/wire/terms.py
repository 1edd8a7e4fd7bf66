"""The terms of a game: as ``seek`` and ``match`` give them, and as the server words them."""

import re
from dataclasses import dataclass
from math import ceil
from typing import Self

from gamehub.lobby import Cause, Refused, TimeControl

_WORDS = {
    **dict.fromkeys(("u", "unrated"), "casual"),
    **dict.fromkeys(("w", "white"), "seat=1"),
    **dict.fromkeys(("b", "black"), "seat=2"),
}
# Anyone may take a seat on this hub, and the clock alone says what kind of game it is.
_IGNORED = re.compile(r"r|rated|a|auto|m|manual|f|formula|\d+-\d+|chess|lightning|blitz|standard")
_HUB_CLOCK = re.compile(r".*\+.*|\d+d|clock=.*")
_VARIANT = re.compile(r"w\d+|wild.*|fr|zh|crazyhouse|bughouse|suicide|losers|atomic")
_SECONDS_FOR_NO_MINUTES = 10


def to_hub_terms(text: str, default_minutes: int, default_increment: int) -> str:
    """The hub's own words, such as ``3d`` and ``private``, pass through."""
    words = [word for word in text.lower().split() if not _IGNORED.fullmatch(word)]
    if any(map(_VARIANT.fullmatch, words)):
        raise Refused(Cause.BAD_REQUEST, "This hub has no variants of chess.")
    numbers = [int(word) for word in words if word.isdecimal()]
    terms = [_WORDS.get(word, word) for word in words if not word.isdecimal()]
    if len(numbers) > 2:
        raise Refused(Cause.BAD_REQUEST, "Both players have the same clock: MINUTES INCREMENT.")
    if "untimed" in terms or any(map(_HUB_CLOCK.fullmatch, terms)):
        return " ".join(term for term in terms if term != "untimed")
    minutes, increment = (*numbers, 0)[:2] if numbers else (default_minutes, default_increment)
    if minutes or increment:
        terms.append(f"{minutes or round(_SECONDS_FOR_NO_MINUTES / 60, 3)}+{increment}")
    return " ".join(terms)


@dataclass(frozen=True, slots=True)
class GameType:
    rated: bool
    minutes: int
    increment: int

    @classmethod
    def of(cls, control: TimeControl | None, rated: bool) -> Self:
        """The protocol has only whole minutes here. The clocks themselves are exact."""
        if control is None:
            return cls(rated, 0, 0)
        return cls(rated, ceil(control.seconds / 60), control.increment)

    @property
    def rating(self) -> str:
        return "rated" if self.rated else "unrated"

    @property
    def speed(self) -> str:
        expected = self.minutes + self.increment * 2 / 3
        if not expected:
            return "untimed"
        return "lightning" if expected < 3 else "blitz" if expected < 15 else "standard"

    def __str__(self) -> str:
        return f"{self.rating} {self.speed} {self.minutes} {self.increment}"
