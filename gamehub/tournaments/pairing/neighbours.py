"""Quick pairing of players who are near each other in a ranking."""

from collections.abc import Callable, Iterable
from itertools import islice, product
from typing import TypeVar

T = TypeVar("T")

MAX_CANDIDATES = 4


def pair_neighbours(
    ranked: Iterable[T], may_meet: Callable[[T, T], bool], cost: Callable[[T, T], float]
) -> tuple[list[tuple[T, T]], list[T]]:
    """From the top, each takes the cheapest of the next few. Also returns those left over."""
    pairs: list[tuple[T, T]] = []
    left: list[T] = []
    rest = list(ranked)
    while rest:
        player = rest.pop(0)
        candidates = islice((other for other in rest if may_meet(player, other)), MAX_CANDIDATES)
        opponent = min(candidates, key=lambda other: cost(player, other), default=None)
        if opponent is not None:
            rest.remove(opponent)
            pairs.append((player, opponent))
        elif left and _exchange(pairs, left[-1], player, may_meet):
            left.pop()
        else:
            left.append(player)
    return pairs, left


def _exchange(pairs: list[tuple[T, T]], one: T, other: T, may_meet: Callable[[T, T], bool]) -> bool:
    """Find games for two who may not meet, by splitting the lowest pair that will do."""
    for index, step in product(reversed(range(len(pairs))), (1, -1)):
        first, second = pairs[index][::step]
        if may_meet(first, one) and may_meet(second, other):
            pairs[index : index + 1] = [(first, one), (second, other)]
            return True
    return False
