"""A tournament's settings as they are typed: ``5+3 rounds=5 casual in=15``."""

import re
from datetime import UTC, datetime

from gamehub.commands.terms import parse_clock
from gamehub.games.interface import IGame
from gamehub.lobby import DAY, Cause, Refused
from gamehub.tournaments.pairing import System
from gamehub.tournaments.settings import DEFAULT_WAIT, Settings

HELP = (
    "rounds=N, cycles=N, minutes=N, pause=SECONDS, wait=SECONDS, casual, private, "
    "in=MINUTES, at=19:30 (UTC), at=2030-01-31T19:30+01:00"
)

_NUMBER = re.compile(r"([a-z]+)=([0-9]{1,9})")
_TIME_OF_DAY = re.compile(r"[0-9]{2}:.*")


def parse_settings(system: str, game: IGame, clock: str, words: str, now: float) -> Settings:
    if system.lower() not in tuple(System):
        raise Refused(Cause.BAD_REQUEST, f"The systems are: {', '.join(System)}.")
    if (time_control := parse_clock(clock.lower())) is None:
        raise Refused(Cause.BAD_REQUEST, "A clock looks like 5+3: minutes, and seconds a move.")
    numbers: dict[str, int] = {}
    flags: set[str] = set()
    starts_at = None
    known = {"rounds", "cycles", "minutes", "pause", "wait", *(o.name for o in game.options)}
    for word in words.lower().split():
        number = _NUMBER.fullmatch(word)
        if word in ("casual", "private"):
            flags.add(word)
        elif word.startswith("at="):
            starts_at = _parse_time(word.removeprefix("at=").upper(), now)
        elif number and number[1] == "in":
            starts_at = now + 60 * int(number[2]) + 1  # It must not be past when it is checked.
        elif number and number[1] in known:
            numbers[number[1]] = int(number[2])
        else:
            own = "".join(f", {option.name}={option.default}" for option in game.options)
            raise Refused(Cause.BAD_REQUEST, f"Settings look like: {HELP}{own}.")
    return Settings(
        System(system.lower()),
        game.key,
        time_control,
        rounds=numbers.pop("rounds", None),
        cycles=numbers.pop("cycles", None),
        minutes=numbers.pop("minutes", None),
        pause=numbers.pop("pause", None),
        wait=numbers.pop("wait", DEFAULT_WAIT),
        options=numbers,
        casual="casual" in flags,
        by_invitation="private" in flags,
        starts_at=starts_at,
    )


def _parse_time(text: str, now: float) -> float:
    """A time of day is the next such. Without an offset, it is UTC."""
    daily = _TIME_OF_DAY.fullmatch(text)
    today = f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}T" if daily else ""
    try:
        moment = datetime.fromisoformat(today + text)
        time = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        raise Refused(Cause.BAD_REQUEST, f"Settings look like: {HELP}.") from None
    return now + (time - now) % DAY if daily else time
