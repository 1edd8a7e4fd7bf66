"""What the file ``/rules/GAME.json`` holds."""

from collections.abc import Mapping, Sequence

from msgspec import Raw, Struct

from gamehub.doors.web.protocol.messages import Game
from gamehub.games.interface import Board


class Figure(Struct):
    caption: str
    board: Board
    turn: int
    step: Raw | None
    """The `Step` that led to it."""
    paths: Sequence[Sequence[int]]
    """Of the legal moves to mark."""


class RulesSection(Struct):
    title: str
    paragraphs: Sequence[str]
    figures: Sequence[Figure]


class Task(Struct):
    title: str
    text: str
    comment: str
    ply: int
    """How many of the game's steps come before the answer."""
    answer: str
    choices: Mapping[str, Sequence[int]]
    objections: Mapping[str, str]
    """What `Why` would answer, by the cells of a path with commas between."""


class Tutorial(Struct):
    game: Game
    seats: int
    tasks: Sequence[Task]


class Rulebook(Struct):
    sections: Sequence[RulesSection]
    tutorial: Tutorial | None
