"""Asking for the moves of one match's bots."""

import random
from collections.abc import Callable, Hashable, Sequence

from twisted.internet.defer import Deferred

from gamehub.games.interface import IGame, IPosition, IRuleOfThumb, Level
from gamehub.lobby.play.bots import BotTurn, IBots
from gamehub.lobby.play.records import GameRecord
from gamehub.lobby.play.state import View

MoveFilter = Callable[[Sequence[str], int, str], bool]
"""Takes the moves so far, the seat to move, and a legal move."""


class BotTurns:
    def __init__(self, bots: IBots, game: IGame) -> None:
        self.site = ""
        """The address that they play for."""
        self.move_filters: dict[Hashable, MoveFilter] = {}
        """A door may add one. Bots prefer the moves that pass them all."""
        self._bots = bots
        self._game = game
        self._answer: Deferred[str] | None = None

    @property
    def thinking(self) -> bool:
        return self._answer is not None and not self._answer.called

    def ask(
        self, record: GameRecord, view: View, level: Level, seconds_left: float | None
    ) -> Deferred[str]:
        """`view` is that of the seat to move."""
        legal = choices = view.position.legal_moves()
        for allows in self.move_filters.values():
            choices = [move for move in choices if allows(view.moves, view.position.turn, move)]
        game = record.game, len(record.seats), record.options, tuple(view.moves)
        turn = BotTurn(*game, level, choices or legal, seconds_left, self.site)
        self._answer = self._bots.choose(turn).addCallback(
            lambda move: move or self._fallback(view.position, turn.choices)
        )
        return self._answer

    def cancel(self) -> None:
        answer, self._answer = self._answer, None
        if answer is not None:
            answer.cancel()

    def _fallback(self, position: IPosition, choices: Sequence[str]) -> str:
        rule = IRuleOfThumb(self._game, None)
        if rule is not None and (move := rule.usual_move(position)) in choices:
            return move
        return random.choice(choices)
