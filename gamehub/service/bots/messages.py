"""What the hub and a worker say to each other, as a line of JSON each."""

from msgspec import Struct

from gamehub.lobby import BotTurn


class Question(Struct, frozen=True):
    turn: BotTurn
    seconds: float
    uci_engine: str


class Answer(Struct, frozen=True):
    chosen_move: str | None
    """None if the game's code failed."""
