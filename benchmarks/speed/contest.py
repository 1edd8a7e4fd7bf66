"""Servers that do the same work in turn, and the table of their medians."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence

from benchmarks.speed.loop import Loop
from benchmarks.speed.peers import Peer
from benchmarks.speed.servers import Server
from benchmarks.speed.work import Game, cpu_micros, percentile, print_table


class Contestant:
    def __init__(self, server: Server, loop: Loop, kind: type[Peer]) -> None:
        self.server, self.loop, self.kind = server, loop, kind
        self.figures: dict[str, list[float]] = defaultdict(list)

    def peer(self, name: str) -> Peer:
        return self.kind(self.loop, self.server, name)

    def time(self, label: str, work: Callable[[], int]) -> None:
        self.figures[label].append(cpu_micros(self.server, self.loop, work))

    def play_at_once(self, games: Sequence[Game], plies: int) -> int:
        for _ in range(plies):
            self.loop.run(*(game.step([]) for game in games))
        return plies * len(games)

    def play_in_turn(self, games: Sequence[Game], plies: int, latencies: list[float]) -> int:
        self.loop.run_in_turn(game.step(latencies) for _ in range(plies) for game in games)
        return plies * len(games)

    def median(self, label: str) -> float | None:
        return statistics.median(self.figures[label]) if label in self.figures else None

    def note_latencies(self, label: str, seconds: Sequence[float]) -> None:
        for percent in (50, 99):
            self.figures[f"{label}, p{percent}: µs"].append(percentile(seconds, percent) * 1e6)


def report(contestants: Sequence[Contestant], title: str = "Work") -> None:
    """The first is gamehub."""
    hub, *others = contestants
    rows: list[list[object]] = [[title, "gamehub"]]
    for other in others:
        rows[0] += [other.server.name, "÷ gamehub"]
    for label in hub.figures:
        own = hub.median(label)
        rows.append([label, own])
        for other in others:
            theirs = other.median(label)
            rows[-1] += [theirs, theirs and theirs / own]
    print_table(rows)
