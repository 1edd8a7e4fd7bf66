"""Work that yields every few milliseconds, so that the reactor can do it over several ticks."""

from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Steps: TypeAlias = Generator[None, None, T]

CELLS_PER_STEP = 1500


def batches(rows: Iterable[T], cells_per_row: int) -> Iterator[list[T]]:
    """A step's worth of rows at a time."""
    rest, size = iter(rows), 1 + CELLS_PER_STEP // (1 + cells_per_row)
    while batch := list(islice(rest, size)):
        yield batch


def at_once(steps: Steps[T]) -> T:
    """For a small field, or a worker."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            product: T = end.value
            return product
