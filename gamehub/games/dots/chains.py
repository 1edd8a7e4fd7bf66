"""The endgame of Dots, in which each line gives away a chain of boxes.

Whoever is given a long chain may take it all and open the next, or leave its last two boxes (four
of a loop) so that the opponent must. A position here is its set of undrawn lines.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gamehub.games.dots.lattice import Lattice
from gamehub.games.grid import cells_in

CHAIN_END, LOOP_END = 2, 4


class OutOfTime(Exception):
    pass


class Offer(NamedTuple):
    """A line, and what it gives away."""

    boxes: int
    handout: int
    """How many of them the taker can hand back to keep control, or 0 if that cannot be done."""
    line: int
    rest: int
    """The position once they are all taken."""


class Chains:
    def __init__(self, lattice: Lattice, out_of_time: Callable[[], bool]) -> None:
        self._boxes, self._sides = lattice.boxes, lattice.sides
        self._out_of_time = out_of_time
        self._values: dict[tuple[int, bool], int] = {}

    def open_sides(self, box: int, undrawn: int) -> int:
        return (self._sides[box] & undrawn).bit_count()

    def take(self, box: int, undrawn: int) -> tuple[list[int], int, int]:
        """Close this box if it can be, and those that it leads to: lines, boxes, what is left."""
        lines, boxes = [], 0
        while (side := self._sides[box] & undrawn).bit_count() == 1:
            line = side.bit_length() - 1
            lines.append(line)
            undrawn ^= side
            boxes += sum(not self._sides[each] & undrawn for each in self._boxes[line])
            box = next((each for each in self._boxes[line] if each != box), box)
        return lines, boxes, undrawn

    def offers(self, undrawn: int) -> Iterator[Offer]:
        """Every line, in a position with no box to take; but only one for each long chain."""
        untried = undrawn
        while untried:
            line = untried.bit_length() - 1
            rest, total, handout = undrawn ^ 1 << line, 0, 0
            for box in self._boxes[line]:
                lines, boxes, rest = self.take(box, rest)
                total += boxes
                if boxes >= CHAIN_END:
                    handout = LOOP_END if boxes > len(lines) else CHAIN_END
            alike = total > CHAIN_END and not self._takes_junction(undrawn, rest)
            untried &= rest if alike else ~(1 << line)
            yield Offer(total, handout, line, rest)

    def _takes_junction(self, before: int, after: int) -> bool:
        """As when a loop with a tail is opened. A line of the tail would give away less."""
        boxes = (box for line in cells_in(before ^ after) for box in self._boxes[line])
        return any(not self._sides[b] & after and self.open_sides(b, before) > 2 for b in boxes)

    def candidates(self, undrawn: int, thorough: bool) -> list[Offer]:
        """Unless thorough, just the cheapest. Sacrifices wait until no line is safe."""
        offers = sorted(self.offers(undrawn))
        if not offers[0].boxes:
            return [offer for offer in offers if not offer.boxes]
        return offers if thorough else offers[:1]

    def gain(self, offer: Offer, thorough: bool) -> int:
        """The boxes by which its maker will win the rest of the game. May raise `OutOfTime`."""
        rest = self.value(offer.rest, thorough)
        if not offer.handout:
            return -offer.boxes - rest
        return -offer.boxes - max(rest, -rest - 2 * offer.handout)

    def value(self, undrawn: int, thorough: bool) -> int:
        """The same for whoever is to move."""
        if not undrawn:
            return 0
        if (known := self._values.get((undrawn, thorough))) is None:
            offers = self.candidates(undrawn, thorough)
            if len(offers) > 1 and self._out_of_time():
                raise OutOfTime
            known = max([self.gain(offer, thorough) for offer in offers])
            self._values[undrawn, thorough] = known
        return known
