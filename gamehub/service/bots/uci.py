"""A chess engine, as a worker uses it."""

import sys

import chess
from chess.engine import EngineError, Limit, SimpleEngine

from gamehub.games.interface import Level
from gamehub.lobby import BotTurn

TIMEOUT_SECONDS = 4.0
"""For starting, and again for overrunning. Both fit in the grace that a worker is given."""
DEPTHS = {Level.EASY: 1, Level.MEDIUM: 5, Level.HARD: None}
SKILL_OPTION = "Skill Level"
SKILLS = {Level.EASY: 0.0, Level.MEDIUM: 0.3, Level.HARD: 1.0}
"""How far up that option's range, for an engine that has it."""


class Engine:
    """Starts when first needed, and again after a failure."""

    def __init__(self) -> None:
        self._running: SimpleEngine | None = None

    def choose(self, program: str, turn: BotTurn, seconds: float) -> str | None:
        """One of the choices, or None if the engine lets us down."""
        board = chess.Board()
        for move in turn.moves:
            board.push(chess.Move.from_uci(move))
        choices = [chess.Move.from_uci(move) for move in turn.choices]
        try:
            self._running = self._running or SimpleEngine.popen_uci(
                program, timeout=TIMEOUT_SECONDS
            )
            best = self._running.play(
                board,
                Limit(time=seconds, depth=DEPTHS[turn.level]),
                root_moves=choices,
                options=_handicap(self._running, turn.level),
            ).move
        except (EngineError, OSError) as error:
            print(f"The chess engine {program} failed: {error!r}", file=sys.stderr)
            if self._running:
                self._running.close()
                self._running = None
            return None
        # Not every engine heeds the list of choices.
        return best.uci() if best and best in choices else None


def _handicap(engine: SimpleEngine, level: Level) -> dict[str, int]:
    option = engine.options.get(SKILL_OPTION)
    if option is None or option.min is None or option.max is None:
        return {}
    return {SKILL_OPTION: round(option.min + SKILLS[level] * (option.max - option.min))}
