"""The terms of a game as they are typed: ``5+3 casual seat=2``."""

import re

from gamehub.games.interface import IGame, Level
from gamehub.lobby import (
    DAY,
    Cause,
    Player,
    Refused,
    TablePlan,
    Terms,
    TimeControl,
)

HELP = "5+3 (minutes, and seconds a move), 3d (days a move), casual, private, seat=1|any, seats=4"

_CLOCK = re.compile(r"(?:clock=|(?=.*\+))([0-9]{1,5}(?:\.[0-9]+)?)(?:\+([0-9]{1,5}))?")
_DAYS = re.compile(r"(?:clock=)?([0-9]{1,3})d")
_NUMBER = re.compile(r"(?:([a-z]+)=)?([0-9]{1,4})")


def parse_plan(game: IGame, words: str, player: Player, any_seat: bool = False) -> TablePlan:
    """With `any_seat`, a seat that is not chosen is drawn."""
    numbers: dict[str, int] = {}
    flags: set[str] = set()
    time_control = None
    for word in words.lower().split():
        if word in ("private", "casual", "seat=any"):
            flags.add(word)
        elif (clock := parse_clock(word)) is not None:
            time_control = clock
        elif number := _NUMBER.fullmatch(word):
            if not number[1] and int(word) not in game.seat_counts:
                raise _unclear_number(game, int(word))
            numbers[number[1] or "seats"] = int(number[2])
        else:
            own = "".join(f", {option.name}={option.default}" for option in game.options)
            raise Refused(Cause.BAD_REQUEST, f"Options look like: {HELP}{own}.")
    size = numbers.pop("seats", None)
    seat = numbers.pop("seat") - 1 if "seat" in numbers else None
    terms = Terms(game, numbers, time_control, "casual" in flags, "private" in flags)
    return TablePlan.for_people(terms, player, size, seat, any_seat or "seat=any" in flags)


def parse_clock(word: str) -> TimeControl | None:
    if days := _DAYS.fullmatch(word):
        return TimeControl(int(days[1]) * DAY, correspondence=True)
    if clock := _CLOCK.fullmatch(word):
        return TimeControl(round(float(clock[1]) * 60), int(clock[2] or 0))
    return None


def parse_level(word: str) -> Level:
    if word.lower() not in tuple(Level):
        raise Refused(Cause.BAD_REQUEST, f"The levels are: {', '.join(Level)}.")
    return Level(word.lower())


def _unclear_number(game: IGame, number: int) -> Refused:
    """A bare number counts the seats, but one that cannot was most likely meant as minutes."""
    minutes, counts = number or 5, " or ".join(map(str, game.seat_counts))
    return Refused(
        Cause.BAD_REQUEST,
        f"For a {minutes}-minute clock, write {minutes}+0. "
        f"A number alone is the number of players, and {game.title} is for {counts}.",
    )
