"""A hub that starts with many correspondence games: how soon it serves, and what they cost it."""

import itertools
import random
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from argon2 import PasswordHasher

from benchmarks.speed.loop import Loop, Script
from benchmarks.speed.material import GAMES, random_game
from benchmarks.speed.peers import ROOMS, Ggz6, Ggz10, Relay, Web
from benchmarks.speed.servers import Server, gamehub
from benchmarks.speed.work import Bystander, cpu_micros_each, cpu_share, percentile, print_table
from gamehub.games.interface import options_for
from gamehub.lobby import DAY, GameRecord, SeatRecord, TimeControl, Turn
from gamehub.store import SqliteStore

GAMES_PER_ACCOUNT = 25
MIX = {"chess": (16, 80), "martian": (2, 40), "reversi": (1, 50), "connectx": (1, 20)}
"""Each game's share, and the most moves that have been made in one."""
OPENINGS = 10
"""For each share."""
PASSWORD = "secret"
TIMES = 20
QUIET_CPU = 0.1


@dataclass
class Stored:
    record: GameRecord
    moves: list[str]
    next_move: str

    @property
    def mover(self) -> str:
        return self.record.names[len(self.moves) % 2]


def fill(folder: Path, rng: random.Random, count: int) -> list[Stored]:
    """The games' moves are interleaved, as they would be after weeks of play."""
    store = SqliteStore(folder / "data")
    store.open()
    # The cheapest hash, so that a login's figure is not argon2's.
    password = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)
    names = (f"p{n}x" for n in range(max(2, 2 * count // GAMES_PER_ACCOUNT)))
    seats = [SeatRecord(name, store.create_account(name, password).id) for name in names]
    lines = [
        (key, random_game(rng, key, plies + 1))
        for key, (share, plies) in MIX.items()
        for _ in range(share * OPENINGS)
    ]
    games = []
    for number in range(1, count + 1):
        key, line = rng.choice(lines)
        record = GameRecord(
            id=store.new_game_id(),
            game=key,
            table=number,
            room=GAMES[key].title,
            private=rng.random() < 0.1,
            rated=True,
            options=options_for(GAMES[key], {}),
            time_control=TimeControl(rng.choice((1, 3, 7, 14)) * DAY, correspondence=True),
            seats=tuple(rng.sample(seats, 2)),
            started=time.time(),
            token=f"{rng.getrandbits(64):016x}",
        )
        store.save_game(record)
        store.set_turn(record.id, 0, Turn(0, rng.uniform(0, DAY / 2)))
        plies = rng.randrange(len(line))
        games.append(Stored(record, line[:plies], line[plies]))
    for ply in range(max(plies for _, plies in MIX.values())):
        for game in games:
            if ply < len(game.moves) and (control := game.record.time_control):
                since = rng.uniform(0, DAY / 2)
                store.add_move(game.record.id, game.moves[ply], control.seconds, since)
        store.commit()
    store.close()
    return games


class Probe:
    """Measures a hub that has just started."""

    def __init__(self, server: Server, loop: Loop, games: Sequence[Stored]) -> None:
        self.server, self.loop = server, loop
        self.figures: dict[str, float] = {}
        chess = {game.mover: game for game in games if game.record.game == "chess"}
        self._games = iter(reversed(chess.values()))
        self._serials = itertools.count()

    def start(self, began: float) -> None:
        bystander = Bystander(self.loop, self.server)
        self.figures["Start to the first login, s"] = time.perf_counter() - began
        self.figures["CPU until then, s"] = self.server.cpu_seconds(children=False)
        for game in itertools.islice(self._games, 1):
            asked = time.perf_counter()
            self.loop.run(Relay(self.loop, self.server, game.mover).enter(password=PASSWORD))
            self.figures["A player's login just then, ms"] = (time.perf_counter() - asked) * 1e3
        while True:
            # Taken first, since the half second that shows the hub to be idle is not part of it.
            self.figures["Start to idle, s"] = time.perf_counter() - began
            self.figures["CPU until idle, s"] = self.server.cpu_seconds(children=False)
            waits = bystander.millis_since(began)
            if cpu_share(self.server, self.loop, 0.5) <= QUIET_CPU:
                break
        self.figures["A bystander's wait meanwhile, p99, ms"] = percentile(waits, 99)
        self.loop.idle(5)  # Long enough for a full garbage collection to fall due.
        self.figures["The worst, until 5 s later, ms"] = max(bystander.millis_since(began))
        bystander.stop()

    def idle(self) -> None:
        self.figures["Idle CPU, %"] = cpu_share(self.server, self.loop, 1) * 100
        self.figures["Memory, MiB"] = self.server.memory_mib(children=False)

    def guests(self) -> None:
        guests = [Relay(self.loop, self.server, self._name()) for _ in range(TIMES)]
        self._each("A guest's login", (guest.enter() for guest in guests))
        self._each("A ping", (guest.ask("ping", b"pong") for guest in guests * 50))
        self._each("/tables and a ping", (guest.ask("/tables\nping", b"pong") for guest in guests))
        self._each("Web login, with its lists", (self._browse() for _ in range(TIMES)))
        for kind in (Ggz6, Ggz10):
            peers = [kind(self.loop, self.server, self._name()) for _ in range(TIMES)]
            self.loop.run(*(peer.enter(ROOMS["chess"]) for peer in peers))
            self._each(f"LIST tables, {kind.door}", (peer.list("table") for peer in peers))
            for peer in peers:
                peer.close()

    def players(self) -> None:
        games = list(itertools.islice(self._games, TIMES))
        peers = [Relay(self.loop, self.server, game.mover) for game in games]
        pairs = list(zip(peers, games, strict=True))
        self._each("A player's login", (peer.enter(password=PASSWORD) for peer in peers))
        self._each("/games", (peer.ask("/games", b"your move") for peer in peers))
        self._each("/go", (p.ask(f"/go {g.record.table}", b"\nmoves") for p, g in pairs))
        self._each("The first move", (_move(peer, game.next_move) for peer, game in pairs))

    def _browse(self) -> Script:
        peer = Web(self.loop, self.server, self._name())
        yield from peer.enter()
        peer.close()

    def _name(self) -> str:
        return f"g{next(self._serials)}x"

    def _each(self, label: str, scripts: Iterable[Script]) -> None:
        if all_scripts := list(scripts):
            cost = cpu_micros_each(self.server, self.loop, all_scripts, settle=0.02)
            self.figures[f"{label}: CPU, µs"] = cost


def _move(peer: Relay, move: str) -> Script:
    peer.move(move)
    if (yield from peer.ask("ping", b"pong|error"))[0] != b"pong":
        raise ValueError(f"{move} was refused")


def _measure(seed: int, count: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        games = fill(Path(name), random.Random(seed), count)
        began = time.perf_counter()
        with gamehub(Path(name)) as server, closing(Loop()) as loop:
            probe = Probe(server, loop, games)
            probe.start(began)
            probe.idle()
            probe.players()
            probe.guests()
            stopping = time.perf_counter()
        return probe.figures | {"Stop, s": time.perf_counter() - stopping}


def run(seed: int, games: int) -> None:
    counts = 0, games // 10, games
    columns = [_measure(seed, count) for count in counts]
    rows = [[label, *(column.get(label) for column in columns)] for label in columns[-1]]
    print_table([["Games in play", *(f"{count:,}" for count in counts)], *rows])
