"""An open seat, in each of the forms that clients read."""

from collections.abc import Iterable
from dataclasses import dataclass

from gamehub.doors.ics.wire.games import Person
from gamehub.doors.ics.wire.terms import GameType

CLEAR = "<sc>"
_UNREGISTERED, _COMPUTER = 0x1, 0x2
_COLOURS = {None: "", 0: "[white]", 1: "[black]"}


@dataclass(frozen=True, slots=True)
class Seek:
    number: int
    seeker: Person
    type: GameType
    seat: int | None
    """The seeker's; None if they did not choose it."""

    def advertisement(self) -> str:
        kind = self.type
        terms = f"{kind.minutes} {kind.increment} {kind.rating} {kind.speed} {_COLOURS[self.seat]}"
        seeker = f"{self.seeker.in_seeks} ({self.seeker.rating_text})"
        return f'{seeker} seeking {terms.rstrip()} ("play {self.number}" to respond)'

    def row(self) -> str:
        kind, seeker = self.type, self.seeker
        return (
            f"{self.number:>3} {seeker.rating_text:>4} {seeker.in_seeks:<17} {kind.minutes:>3} "
            f"{kind.increment:>3} {kind.rating:<7} {kind.speed:<10} {_COLOURS[self.seat]:<7} 0-9999"
        )

    def info(self) -> str:
        kind, seeker = self.type, self.seeker
        titles = _COMPUTER if seeker.engine else 0 if seeker.registered else _UNREGISTERED
        rating = "0P" if seeker.rating is None else f"{seeker.rating} "
        return (
            f"<s> {self.number} w={seeker.handle} ti={titles:02x} rt={rating} "
            f"t={kind.minutes} i={kind.increment} r={kind.rating[0]} tp={kind.speed} "
            f"c={'?' if self.seat is None else 'WB'[self.seat]} rr=0-9999 a=t f=f"
        )


def removal(numbers: Iterable[int], as_info: bool) -> str:
    return " ".join(("<sr>" if as_info else "Ads removed:", *map(str, numbers)))
