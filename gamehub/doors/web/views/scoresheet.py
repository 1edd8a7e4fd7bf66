"""A game as a series of changes to a board, so that the browser needs no rules."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import compress, count
from operator import ne
from typing import Self

from msgspec import Raw, json

from gamehub.doors.web.protocol.messages import Game, Step
from gamehub.games.interface import IGame, IHighlights, IPosition, IRemarks
from gamehub.lobby import GameRecord, View


class Scoresheet:
    """It follows a game as it is played, and replays on a position of its own what it missed."""

    def __init__(self, position: IPosition) -> None:
        self._own = View(position)
        self._highlights = IHighlights(position, None) is not None
        self._remarks = IRemarks(position, None) is not None
        board = position.board()
        self._cells = tuple(board.cells)
        self._opening = replace(board, cells=self._cells)
        self._opening_scores = tuple(position.scores)
        self._steps: list[Raw] = []

    @classmethod
    def of(cls, game: IGame, record: GameRecord) -> Self:
        return cls(game.start(len(record.seats), record.options))

    def note(self, live: View) -> None:
        """Take its last move from it, if that is the only one that is missing."""
        if len(self._steps) == len(live.moves) - 1 and live.last_move is not None:
            self._add(live)

    def to_replay(self, moves: Sequence[str]) -> int:
        return 0 if len(self._steps) == len(moves) else len(moves) - len(self._own.moves)

    def follow(self, moves: Sequence[str]) -> Generator[None, None, None]:
        """Catch up a move at a time, though more be made meanwhile."""
        while len(self._steps) < len(moves):
            self._replay_next(moves)
            yield

    def whole(self, moves: Sequence[str]) -> Game:
        self._catch_up(moves)
        return Game(self._opening, self._opening_scores, self._steps)

    def last_step(self, moves: Sequence[str]) -> Raw:
        self._catch_up(moves)
        return self._steps[-1]

    def _catch_up(self, moves: Sequence[str]) -> None:
        while len(self._steps) < len(moves):
            self._replay_next(moves)

    def _replay_next(self, moves: Sequence[str]) -> None:
        own = self._own
        own.describing = len(own.moves) == len(self._steps)
        own.play(moves[len(own.moves)])
        if own.describing:
            self._add(own)

    def _add(self, view: View) -> None:
        assert view.last_move is not None
        position = view.position
        cells = tuple(position.board().cells)
        changes = [(cell, cells[cell]) for cell in compress(count(), map(ne, cells, self._cells))]
        self._cells = cells
        step = Step(*view.last_move, changes, position.scores)
        if self._highlights:
            step.highlights = IHighlights(position).highlights() or ()
        if self._remarks:
            step.remark = IRemarks(position).remark()
        self._steps.append(Raw(json.encode(step)))


def replay(game: IGame, record: GameRecord, moves: Sequence[str]) -> Generator[None, None, Game]:
    sheet = Scoresheet.of(game, record)
    yield from sheet.follow(moves)
    return sheet.whole(moves)
