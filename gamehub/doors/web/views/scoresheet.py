"""A game as a series of changes to a board, so that the browser needs no rules."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import compress, count
from operator import ne
from typing import Self

from msgspec import Raw, json

from gamehub.doors.web.protocol.messages import Game, Step
from gamehub.games.interface import IGame, IHighlights, IPosition, IRemarks
from gamehub.lobby import GameRecord


class Scoresheet:
    """It has a position of its own, since a move can be described only before it is made."""

    def __init__(self, position: IPosition) -> None:
        self._position = position
        self._highlights = IHighlights(position, None)
        self._remarks = IRemarks(position, None)
        board = position.board()
        self._cells = tuple(board.cells)
        self._opening = replace(board, cells=self._cells)
        self._opening_scores = tuple(self._position.scores)
        self._steps: list[Raw] = []

    @classmethod
    def of(cls, game: IGame, record: GameRecord) -> Self:
        return cls(game.start(len(record.seats), record.options))

    def __len__(self) -> int:
        return len(self._steps)

    def follow(self, moves: Sequence[str]) -> Generator[None, None, None]:
        """Catch up a move at a time, though more be made meanwhile."""
        while len(self._steps) < len(moves):
            self._add(moves[len(self._steps)])
            yield

    def whole(self, moves: Sequence[str]) -> Game:
        self._catch_up(moves)
        return Game(self._opening, self._opening_scores, self._steps)

    def last_step(self, moves: Sequence[str]) -> Raw:
        self._catch_up(moves)
        return self._steps[-1]

    def _catch_up(self, moves: Sequence[str]) -> None:
        for move in moves[len(self._steps) :]:
            self._add(move)

    def _add(self, move: str) -> None:
        position = self._position
        seat, label, path = position.turn, position.describe(move), position.path(move)
        position.play(move)
        cells = tuple(position.board().cells)
        changes = [(cell, cells[cell]) for cell in compress(count(), map(ne, cells, self._cells))]
        self._cells = cells
        step = Step(seat, label, path, changes, position.scores)
        if self._highlights is not None:
            step.highlights = self._highlights.highlights() or ()
        if self._remarks is not None:
            step.remark = self._remarks.remark()
        self._steps.append(Raw(json.encode(step)))


def replay(game: IGame, record: GameRecord, moves: Sequence[str]) -> Generator[None, None, Game]:
    sheet = Scoresheet.of(game, record)
    yield from sheet.follow(moves)
    return sheet.whole(moves)
