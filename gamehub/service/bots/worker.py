"""The program that a worker process runs. It keeps nothing from one question to the next."""

import os
import time
import traceback
from random import Random

import msgspec
from twisted.plugin import getPlugins

from gamehub.games.chess import Chess
from gamehub.games.interface import IGame, IHidden, IPosition, Level
from gamehub.games.search import choose_move
from gamehub.lobby import BotTurn
from gamehub.service.bots.messages import Answer, Question
from gamehub.service.bots.uci import Engine
from gamehub.service.workers.child import listen, reply

NICENESS = 15
MIN_HIDDEN_SECONDS = 1.0
"""In a game with secrets, a hard bot that moved at once would show that it had no choice."""


class Thinker:
    def __init__(self) -> None:
        self._games = {game.key: game for game in getPlugins(IGame)}
        self._engine = Engine()
        self._random = Random()

    def choose(self, question: Question) -> str:
        started, turn = time.monotonic(), question.turn
        move = self._think(question, started + question.seconds)
        if turn.level is Level.HARD and IHidden.providedBy(self._start(turn)):
            due = started + min(question.seconds, MIN_HIDDEN_SECONDS)
            time.sleep(max(0, due - time.monotonic()))
        return move

    def _start(self, turn: BotTurn) -> IPosition:
        return self._games[turn.game].start(turn.seats, turn.options)

    def _think(self, question: Question, deadline: float) -> str:
        turn = question.turn
        if len(turn.choices) == 1:
            return turn.choices[0]
        uses_engine = question.uci_engine and turn.game == Chess.key
        if uses_engine and (
            best := self._engine.choose(question.uci_engine, turn, question.seconds)
        ):
            return best
        position = self._start(turn)
        for move in turn.moves:
            position.play(move)
        return choose_move(
            self._games[turn.game],
            position,
            turn.choices,
            turn.level,
            self._random,
            lambda: time.monotonic() > deadline,
            turn.seats,
        )


def main() -> None:
    questions = listen()
    thinker = Thinker()
    # Only now, so that a busy machine does not draw out the start. An engine inherits it.
    os.nice(NICENESS)
    while True:
        try:
            move = thinker.choose(msgspec.json.decode(questions.get(), type=Question))
        except Exception:
            traceback.print_exc()
            move = None
        reply(Answer(move))


if __name__ == "__main__":
    main()
