"""A seat is one of four values. A change puts a new one in its place."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from gamehub.games.interface import Level
from gamehub.lobby.identity.names import bot_name
from gamehub.lobby.identity.players import Player


class Presence(Enum):
    AT_TABLE = auto()
    ELSEWHERE = auto()
    """No session of theirs is at the table, but nothing is lost by that."""
    AWAY = auto()
    """No session that can show the game is left, and the seat is held only for a time."""


@dataclass(frozen=True, slots=True)
class Open:
    name: str = ""


@dataclass(frozen=True, slots=True)
class Reserved:
    name: str
    key: str | None = None
    """Without one, the seat is for whoever has the name."""
    engine: bool = field(default=False, compare=False)

    @classmethod
    def for_player(cls, player: Player) -> "Reserved":
        return cls(player.name, player.key, player.engine)

    @property
    def claim(self) -> str:
        return self.key or self.name.lower()


@dataclass(frozen=True, slots=True)
class Bot:
    level: Level
    name: str = ""
    """Given by the table."""


@dataclass(frozen=True, slots=True)
class Taken:
    player: Player
    name: str = ""
    """Given by the table."""
    presence: Presence = Presence.ELSEWHERE


Seat = Open | Reserved | Bot | Taken
OPEN = Open()


def is_engine(seat: Seat) -> bool:
    if isinstance(seat, Taken):
        return seat.player.engine
    return isinstance(seat, Reserved) and seat.engine


def claims_of(player: Player) -> tuple[str, ...]:
    """What a reservation or an invitation for them is filed under."""
    return (*player.keys, player.name.lower())


def named(seat: Seat, others: tuple[Seat, ...]) -> Seat:
    """With the name that the table shows for it."""
    if isinstance(seat, Taken):
        return seat if seat.name == seat.player.name else replace(seat, name=seat.player.name)
    if isinstance(seat, Bot) and not seat.name:
        taken = {other.name for other in others}
        names = (bot_name(seat.level, ordinal) for ordinal in range(1, len(others) + 2))
        return Bot(seat.level, next(name for name in names if name not in taken))
    return seat
