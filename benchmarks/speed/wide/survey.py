"""A hub of one size, with a past and a crowd, and the costs that have been measured on it."""

import itertools
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import psutil

from benchmarks.speed.loop import Loop, Script
from benchmarks.speed.material import random_game
from benchmarks.speed.peers import Peer, Relay
from benchmarks.speed.scale import Crowd
from benchmarks.speed.servers import Server, gamehub
from benchmarks.speed.wide import ticks
from gamehub.lobby import FinishedGame, GameRecord, Penalty, Result, Sanction, SeatRecord, Verdict
from gamehub.store import SqliteStore

CROWD_PLIES = 10


@dataclass(frozen=True)
class Size:
    """Of the hub, and of whatever else a feature may depend on."""

    online: int
    factor: int
    """1 for the usual size, and 10 for ten times that."""

    def plies(self, game: str) -> int:
        """Random Martian Chess seldom lasts longer."""
        return (40 if game == "chess" else 12) * self.factor

    def __str__(self) -> str:
        return (
            f"{self.online:,} online and as many accounts, {self.online // 6:,} games in play, "
            f"{self.online // 50:,} seeks, {self.online // 15:,} bans, "
            f"{self.online // 15:,} entrants, {self.online // 15:,} games in a history, "
            f"{self.plies('chess')} moves in a game, {4 * self.factor} games at once"
        )


@dataclass
class Row:
    micros: dict[str, float] = field(default_factory=dict)
    """By column."""
    tick_millis: float = 0


class Survey:
    def __init__(self, server: Server, loop: Loop, seed: int, size: Size) -> None:
        self.server, self.loop, self.size, self.rng = server, loop, size, random.Random(seed)
        self.tables: dict[str, dict[str, Row]] = {}
        self._longest_tick = ticks.longest_tick(server.folder)
        self._process = psutil.Process(server.pid)
        self._serials = itertools.count()
        self.crowd = Crowd(server, loop, seed, size.online, range(CROWD_PLIES, CROWD_PLIES + 1))
        self.crowd.rush()
        self.crowd.sit()
        for _ in range(CROWD_PLIES):
            loop.run(*(game.step([]) for game in self.crowd.games))
        self.seekers = self.peers(Relay, size.online // 50)
        loop.run(*(peer.enter() for peer in self.seekers))
        clocks = (f"{1 + n % 60}+{5 + n // 60}" for n in itertools.count())
        loop.run(*(peer.ask(f"/play chess {next(clocks)}", b"You sit") for peer in self.seekers))

    def begin(self, title: str) -> None:
        self._rows = self.tables[title] = defaultdict(Row)

    def settle(self) -> None:
        """Read all that the last work has led to."""
        self._await_rest()
        self.loop.idle(0.1)

    def peers(self, kind: type[Peer], count: int) -> list[Peer]:
        return [kind(self.loop, self.server, f"s{next(self._serials)}") for _ in range(count)]

    def each(self, row: str, column: str, scripts: Iterable[Script]) -> None:
        """One at a time, so that each pays for a whole tick. The median leaves out the timers."""
        costs = [self._cost(row, partial(self.loop.run, script)) for script in scripts]
        self._rows[row].micros[column] = statistics.median(costs)

    def together(self, row: str, column: str, scripts: Iterable[Script], count: int) -> None:
        self.time(row, column, lambda: self.loop.run(*scripts), count)

    def time(self, row: str, column: str, work: Callable[[], object], count: int = 1) -> None:
        self._rows[row].micros[column] = self._cost(row, work) / count

    def _cost(self, row: str, work: Callable[[], object]) -> float:
        self._await_rest()
        self._longest_tick[0] = 0.0
        before = self.server.cpu_seconds(children=False)
        work()
        self._await_rest()
        figures = self._rows[row]
        figures.tick_millis = max(figures.tick_millis, self._longest_tick[0] * 1000)
        return (self.server.cpu_seconds(children=False) - before) * 1e6

    def _await_rest(self) -> None:
        """The hub may have more to send, and the kernel counts its time as it goes to sleep."""
        while self._process.status() == psutil.STATUS_RUNNING:
            time.sleep(0.0002)


def _write_past(store: SqliteStore, rng: random.Random, size: Size) -> None:
    """Accounts m0, m1 and so on, and a veteran with many games, of which the first is long."""
    names = ["veteran", *(f"m{n}" for n in range(size.online))]
    veteran, *members = (store.create_account(name, "no password") for name in names)
    moves = random_game(rng, "chess", size.plies("chess"))
    for n in range(size.online // 15):
        seats = tuple(SeatRecord(each.name, each.id) for each in (veteran, members[n]))
        number, now = store.new_game_id(), time.time()
        record = GameRecord(number, "chess", 1, "Chess", False, True, {}, None, seats, now)
        result = Result(Verdict.WON, "resignation", (n % 2,))
        store.finish_game(FinishedGame(record, moves[:40] if n else moves, result, now))
        store.add_sanction(Sanction(Penalty.BAN, f"198.18.{n // 250}.{n % 250}/32", None, ""))
    store.commit()


@contextmanager
def survey_of(seed: int, size: Size) -> Iterator[Survey]:
    with tempfile.TemporaryDirectory() as name:
        with closing(SqliteStore(Path(name, "data"))) as store:
            store.open()
            _write_past(store, random.Random(seed), size)
        program = [sys.executable, "-P", ticks.__file__]
        with closing(Loop()) as loop, gamehub(Path(name), program=program) as server:
            yield Survey(server, loop, seed, size)
