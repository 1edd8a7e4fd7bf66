"""The steps that the benchmarks share, and how they are measured."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from benchmarks.speed.loop import Loop, Script
from benchmarks.speed.material import chat_line
from benchmarks.speed.peers import ROOMS, Peer, Relay
from benchmarks.speed.servers import Server

PING_SECONDS = 0.005


def cpu_micros(server: Server, loop: Loop, work: Callable[[], int], settle: float = 0.05) -> float:
    """The server's CPU for each of the operations that `work` counts, and for what it put off."""
    before = server.cpu_seconds()
    operations = work()
    loop.idle(settle)
    return (server.cpu_seconds() - before) / operations * 1e6


def cpu_micros_each(
    server: Server, loop: Loop, scripts: Sequence[Script], settle: float = 0.05
) -> float:
    """The same for each of these scripts, run one after another."""

    def work() -> int:
        loop.run_in_turn(scripts)
        return len(scripts)

    return cpu_micros(server, loop, work, settle)


def cpu_share(server: Server, loop: Loop, seconds: float) -> float:
    """The part of a core that the server uses in the next seconds, without its children."""
    before = server.cpu_seconds(children=False)
    loop.idle(seconds)
    return (server.cpu_seconds(children=False) - before) / seconds


def percentile(samples: Sequence[float], percent: int) -> float:
    return statistics.quantiles(samples, n=100, method="inclusive")[percent - 1]


def chat(
    loop: Loop, rng: random.Random, speakers: Sequence[Peer], deliveries: int, prefix: str = ""
) -> int:
    """The speakers each say a line at once. Returns when each line has had its deliveries."""
    lines = [chat_line(rng) for _ in speakers]
    goal = loop.marks + deliveries * len(speakers)
    for speaker, line in zip(speakers, lines, strict=True):
        (speaker.command if prefix else speaker.say)(prefix + line)
    loop.until(lambda: loop.marks >= goal)
    return deliveries * len(speakers)


@dataclass
class Game:
    players: tuple[Peer, Peer]
    moves: list[str]
    ply: int = 0

    def arrive(self, game: str) -> Script:
        for player in self.players:
            yield from player.enter(ROOMS[game])
        yield from self.sit(game)

    def sit(self, game: str) -> Script:
        host, guest = self.players
        yield from host.open(game)
        yield from guest.join(host)

    def step(self, latencies: list[float]) -> Script:
        """Make the next move, and time it to the opponent."""
        move = self.moves[self.ply]
        mover, opponent = self.players[self.ply % 2], self.players[1 - self.ply % 2]
        self.ply += 1
        opponent.board.unread = b""
        shown = opponent.shown(move)
        sent = time.perf_counter()
        mover.move(move)
        yield shown
        latencies.append(time.perf_counter() - sent)


class Bystander:
    """Logs in, and pings the hub until it is stopped."""

    def __init__(self, loop: Loop, server: Server) -> None:
        self._loop, self._peer = loop, Relay(loop, server, "bystander")
        self._pings: list[tuple[float, float]] = []
        """When each was sent, and when it was answered."""
        self._stopped = False
        loop.run(self._peer.enter())
        self._peer.link.read_first()
        loop.start(self._ping())

    def millis_since(self, moment: float) -> list[float]:
        """Its waits from then until now. It awaits the ping that is under way, and one more."""
        goal = len(self._pings) + 2
        self._loop.until(lambda: len(self._pings) >= goal)
        return [(answered - sent) * 1000 for sent, answered in self._pings if answered > moment]

    def stop(self) -> None:
        self._stopped = True

    def _ping(self) -> Script:
        while not self._stopped:
            sent = time.perf_counter()
            yield from self._peer.ask("ping", b"pong")
            self._pings.append((sent, time.perf_counter()))
            yield time.perf_counter() + PING_SECONDS


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[_figure(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        print("| " + " | ".join(map(str.ljust, row, widths)) + " |")
    print(flush=True)


def _figure(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:,.0f}" if abs(cell) >= 100 else f"{cell:.3g}"
    return "" if cell is None else str(cell)
