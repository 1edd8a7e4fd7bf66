"""Chinese Checkers is a race, so a bot plans its own next few moves, by a beam search.

Alpha-beta would spend its time on the others' moves, which seldom matter and are many.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from heapq import nsmallest
from random import Random
from typing import NamedTuple

from gamehub.games.chinese.rules import ChinesePosition
from gamehub.games.chinese.star import CORNERS, NAMES, TIPS, distance, reach
from gamehub.games.interface import Level
from gamehub.games.strategy import Strategy

STEP = 10
"""Roughly what a step forward saves in cost."""
FINISHED = -1000 * STEP
STRAGGLERS = 2
"""With no more marbles than this outside the corner, they make for its empty holes."""
CLEAR_LEAD = 8


class Foresight(NamedTuple):
    moves: int
    beam: int
    noise: int


FORESIGHT = {
    Level.EASY: Foresight(moves=1, beam=1, noise=4 * STEP),
    Level.MEDIUM: Foresight(moves=1, beam=1, noise=STEP // 2),
    Level.HARD: Foresight(moves=3, beam=60, noise=1),
}


class Plan(NamedTuple):
    total: float
    """The sum of the costs after each move, so that an early gain, being surer, counts for more."""
    first_move: str
    marbles: frozenset[int]


@cache
def _hole_costs(goal: int) -> dict[int, float]:
    """Distance, with more for a marble that lags or that strays from the middle."""
    corner = TIPS.index(goal)
    left, right = TIPS[corner - 1], TIPS[(corner + 1) % len(TIPS)]
    costs = {}
    for hole in NAMES:
        steps = distance(hole, goal)
        astray = 0 if steps <= 4 else abs(distance(hole, left) - distance(hole, right))
        costs[hole] = 0.7 * STEP * steps + 0.3 * steps**2 + 0.6 * astray
    return costs


class _Racer:
    """One seat's marbles, among others that stand still."""

    def __init__(self, position: ChinesePosition) -> None:
        goal = position.goals[position.turn]
        self._corner, self._costs = CORNERS[goal], _hole_costs(goal)
        self._others = position.taken - position.marbles[position.turn]

    def cost(self, marbles: frozenset[int]) -> float:
        cost, outside = sum(map(self._costs.__getitem__, marbles)), marbles - self._corner
        if len(outside) == len(marbles):
            return cost
        if not (empty := self._corner - marbles - self._others):
            return FINISHED
        if len(outside) <= STRAGGLERS:
            cost += sum(4 * min(distance(a, b) for b in empty) for a in outside) - 10 * STEP
        return cost

    def continuations(self, plan: Plan) -> Iterator[Plan]:
        taken = self._others | plan.marbles
        for origin in plan.marbles:
            for target in reach(origin, taken):
                if self._costs[target] < self._costs[origin] + STEP // 2:
                    marbles = plan.marbles ^ {origin, target}
                    yield Plan(plan.total + self.cost(marbles), plan.first_move, marbles)


class ChineseStrategy(Strategy[ChinesePosition]):
    def standing(self, position: ChinesePosition, seat: int) -> int:
        return super().evaluate(position, seat) // CLEAR_LEAD

    def choose(
        self,
        position: ChinesePosition,
        choices: Sequence[str],
        level: Level,
        random: Random,
        out_of_time: Callable[[], bool],
    ) -> str:
        foresight, racer, seat = FORESIGHT[level], _Racer(position), position.turn
        plans = []
        for move in choices:
            after = position.copy()
            after.play(move)
            if after.outcome and seat in after.outcome.winners:
                return move
            cost = racer.cost(after.marbles[seat]) + random.uniform(0, foresight.noise)
            plans.append(Plan(-FINISHED * 10 if after.outcome else cost, move, after.marbles[seat]))
        for _ in range(1, foresight.moves):
            if out_of_time() or min(plans).total < FINISHED / 2:
                break
            best: dict[frozenset[int], Plan] = {}
            for plan in nsmallest(foresight.beam, plans):
                for longer in racer.continuations(plan):
                    best[longer.marbles] = min(longer, best.get(longer.marbles, longer))
            plans = list(best.values()) or plans
        return min(plans).first_move
