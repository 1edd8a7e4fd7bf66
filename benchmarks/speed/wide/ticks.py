"""The ``gamehub`` command, keeping in a file the most CPU time that any tick has taken.

Unlike a client's wait, that does not depend on what else the machine is doing.
"""

import mmap
import time
from pathlib import Path
from typing import Any

from gamehub.cli import main


def longest_tick(folder: Path) -> "memoryview[float]":
    """One figure, in seconds, which both processes read and write."""
    with (folder / "longest-tick").open("a+b") as file:
        file.truncate(8)
        return memoryview(mmap.mmap(file.fileno(), 8)).cast("d")


def _time_ticks(reactor: Any) -> None:
    longest, run_timers, last = longest_tick(Path()), reactor.runUntilCurrent, time.thread_time()

    def tick() -> None:
        nonlocal last
        run_timers()
        before, last = last, time.thread_time()
        if last - before > longest[0]:
            longest[0] = last - before

    reactor.runUntilCurrent = tick


if __name__ == "__main__":
    from twisted.internet import reactor

    _time_ticks(reactor)
    main()
