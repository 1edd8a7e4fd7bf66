"""Choosing a move when some of the game is unknown, by Monte Carlo sampling.

Each try deals what is hidden afresh, and plays every move out from there at random.
"""

from collections.abc import Callable, Sequence
from random import Random

from gamehub.games.base import copier
from gamehub.games.interface import CHANCE, IChance, IHidden, IPosition, Level

TRIES = {Level.EASY: 2, Level.MEDIUM: 30, Level.HARD: 2000}
MAX_PLAYOUT_MOVES = 200


def best_over_samples(
    root: IPosition,
    choices: Sequence[str],
    level: Level,
    random: Random,
    out_of_time: Callable[[], bool],
) -> str:
    hidden = IHidden(root, None)
    totals = dict.fromkeys(random.sample(choices, len(choices)), 0)
    for _ in range(TRIES[level]):
        world = root if hidden is None else hidden.sample(random)
        for move in totals:
            position = copier(world)(world)
            position.play(move)
            totals[move] += _play_out(position, root.turn, random)
        if out_of_time():
            break
    return max(totals, key=totals.__getitem__)


def _play_out(position: IPosition, seat: int, random: Random) -> int:
    """1 for a win, -1 for a loss. A playout that is cut short goes by the scores."""
    for _ in range(MAX_PLAYOUT_MOVES):
        if (outcome := position.outcome) is not None:
            return 0 if not outcome.winners else 1 if seat in outcome.winners else -1
        if position.turn == CHANCE:
            position.play(IChance(position).draw(random))
        else:
            position.play(random.choice(position.legal_moves()))
    scores = position.scores
    return 0 if not scores else 1 if scores[seat] == max(scores) else -1
