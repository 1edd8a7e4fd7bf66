"""What a command is, and what many of them need."""

from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from gamehub.lobby import Cause, Refused, Session, Topic

Handler = Callable[..., Coroutine[Any, Any, None] | None]
"""Takes the lobby, the session, and each argument that was given, as text."""


class Who(Enum):
    ANYONE = auto()
    """Even those who are not yet admitted."""
    PLAYERS = auto()
    MODERATORS = auto()


@dataclass(frozen=True, slots=True)
class Command:
    usage: str
    """Its name, then a word for each argument. Brackets mark an optional one, and ``...`` one
    that takes the rest of the line. Lines that do not fit are refused before `run` is called."""
    summary: str
    run: Handler
    who: Who = Who.PLAYERS
    urgent: bool = False
    """It does not count against the address, so that a neighbour's flood cannot cost a game."""
    split: Callable[[str], list[str]] | None = None
    """Cuts the arguments apart, if that is not simply at spaces."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def arguments(self, text: str) -> list[str]:
        slots = self.usage.split()[1:]
        takes_rest = bool(slots) and "..." in slots[-1]
        maxsplit = len(slots) - 1 if takes_rest else -1
        words = text.split(maxsplit=maxsplit) if self.split is None else self.split(text)
        if not sum(not slot.startswith("[") for slot in slots) <= len(words) <= len(slots):
            raise Refused(Cause.BAD_REQUEST, f"Usage: /{self.usage}")
        return words


def answer(session: Session, lines: Iterable[str]) -> None:
    for line in lines:
        session.inform(Topic.ANSWER, line)


def parse_number(word: str, advice: str) -> int:
    if not word.isdecimal():
        raise Refused(Cause.BAD_REQUEST, advice)
    return int(word)


def table_number(word: str | None) -> int | None:
    advice = "A table is given by its number, as /games lists it."
    return None if word is None else parse_number(word, advice)
