"""Dots bots. All take boxes; medium gives away as few as it can; hard fights for control.

Alpha-beta would have to see dozens of lines ahead to find what counting the chains shows at once.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from gamehub.games.dots.chains import CHAIN_END, LOOP_END, Chains, Offer, OutOfTime
from gamehub.games.dots.rules import DotsPosition
from gamehub.games.interface import Level
from gamehub.games.strategy import Strategy

EASY_SLIPS = 0.25
"""How often the easy bot draws any line, while some are still safe. After that it always does."""
MAX_SAFE_LINES = 12
MAX_LINES = 80
"""With more of either left, a search would not finish."""


class DotsStrategy(Strategy[DotsPosition]):
    def choose(
        self,
        position: DotsPosition,
        choices: Sequence[str],
        level: Level,
        random: Random,
        out_of_time: Callable[[], bool],
    ) -> str:
        lattice, undrawn = position.lattice, position.undrawn
        chains = Chains(lattice, out_of_time)
        if ready := [box for box in lattice.sides if chains.open_sides(box, undrawn) == 1]:
            line = _capture(chains, undrawn, ready, may_decline=level is Level.HARD)
        else:
            offers = list(chains.offers(undrawn))
            random.shuffle(offers)
            offers.sort(key=lambda offer: (offer.boxes, offer.handout))
            if level is Level.EASY and (offers[0].boxes or random.random() < EASY_SLIPS):
                return random.choice(choices)
            line = (_best_offer(chains, undrawn, offers) if level is Level.HARD else offers[0]).line
        move = lattice.names[line]
        return move if move in choices else random.choice(choices)


def _best_offer(chains: Chains, undrawn: int, offers: Sequence[Offer]) -> Offer:
    best, safe = offers[0], [offer for offer in offers if not offer.boxes]
    if len(safe) <= MAX_SAFE_LINES and undrawn.bit_count() <= MAX_LINES:
        with suppress(OutOfTime):
            best = max(safe or offers, key=partial(chains.gain, thorough=False))
            best = max(offers, key=partial(chains.gain, thorough=False))
            best = max(offers, key=partial(chains.gain, thorough=True))
    return best


def _capture(chains: Chains, undrawn: int, ready: Sequence[int], may_decline: bool) -> int:
    """Take whatever costs no control. Then take the last boxes too, or hand them back."""
    ends = []
    for box in ready:
        lines, boxes, rest = chains.take(box, undrawn)
        if not may_decline or boxes != (LOOP_END if boxes > len(lines) else CHAIN_END):
            return lines[0]
        ends.append((boxes, rest, lines))
    boxes, rest, lines = max(ends)
    if any(other != rest for _, other, _ in ends):
        return lines[0]
    value = 0
    if sum(not offer.boxes for offer in chains.offers(rest)) <= MAX_SAFE_LINES:
        with suppress(OutOfTime):
            value = chains.value(rest, thorough=False)
            if rest.bit_count() <= MAX_LINES:
                value = chains.value(rest, thorough=True)
    return lines[1] if value < -boxes else lines[0]
