"""A full hub: a rush on all doors, steady play beside a shout a second, and a mass exit."""

import itertools
import random
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from benchmarks.speed.loop import Loop, Script
from benchmarks.speed.material import chat_line, random_game
from benchmarks.speed.peers import PEERS, ROOMS, Peer, Relay, Web
from benchmarks.speed.servers import Server, gamehub
from benchmarks.speed.work import Game, cpu_micros, cpu_share, percentile, print_table

ACCOUNTS = 20
BOT_GAMES = 4
LOGINS_PER_SECOND = 2
CHURN_PER_SECOND = 20
# One generator would take longer over all the handshakes than the hub allows for each.
TLS_ARRIVALS_AT_ONCE = 1500


class Crowd:
    """A third of the clients play. Each game moves once a second."""

    def __init__(self, server: Server, loop: Loop, seed: int, clients: int, plies: range) -> None:
        self.server, self.loop, self.rng = server, loop, random.Random(seed)
        self._serials = itertools.count()
        self._scripts = {
            key: [random_game(self.rng, key, self.rng.choice(plies)) for _ in range(40)]
            for key in ("chess", "martian")
        }
        kinds = itertools.cycle(PEERS)
        self.games = [self._new_game(next(kinds)) for _ in range(clients // 6)]
        self.idlers = [self._new_peer(next(kinds)) for _ in range(clients - 2 * len(self.games))]
        self.latencies: list[float] = []

    def rush(self) -> int:
        arrivals = [p.enter(ROOMS[p.games[0]]) for game in self.games for p in game.players]
        arrivals += [idler.enter() for idler in self.idlers]
        at_once = TLS_ARRIVALS_AT_ONCE if self.server.tls else len(arrivals)
        for first in range(0, len(arrivals), at_once):
            self.loop.run(*arrivals[first : first + at_once])
        return len(arrivals)

    def sit(self) -> int:
        self.loop.run(*map(self._sit, self.games))
        return len(self.games)

    def begin(self, churn: bool) -> None:
        self.loop.run_in_turn(self._register(f"member{n}x") for n in range(ACCOUNTS))
        for index in range(len(self.games)):
            self.loop.start(self._play(index))
        for script in (
            self._shout(),
            self._log_in(),
            *(self._face_bot() for _ in range(BOT_GAMES)),
        ):
            self.loop.start(script)
        if churn:
            self.loop.start(self._churn())

    def watch(self, label: str, seconds: float) -> list[object]:
        self.latencies.clear()
        busy = cpu_share(self.server, self.loop, seconds)
        millis = [latency * 1000 for latency in self.latencies]
        figures = [
            len(millis) / seconds,
            percentile(millis, 50),
            percentile(millis, 99),
            max(millis),
        ]
        row = [label, *figures, busy * 100, self.server.memory_mib(children=False)]
        self.loop.idle(1)  # Reading the memory has held up the generator.
        return row

    def drop_half(self) -> list[object]:
        """Another process takes the sockets and is killed, so that the generator is not busy."""
        games = self.rng.sample(self.games, len(self.games) // 2)
        doomed = self.rng.sample(self.idlers, len(self.idlers) // 2)
        for game in games:
            doomed += game.players
            game.moves = []
        self.loop.idle(1.5)
        links = {link for peer in doomed for link in (peer.link, peer.board)}
        holder = subprocess.Popen(["sleep", "60"], pass_fds=[k.socket.fileno() for k in links])
        for link in links:
            link.close()
        self.loop.idle(1.5)
        holder.kill()
        row = self.watch("Half drop at once", 3)
        holder.wait()
        return row

    def _new_peer(self, kind: type[Peer]) -> Peer:
        return kind(self.loop, self.server, f"p{next(self._serials)}")

    def _new_game(self, kind: type[Peer]) -> Game:
        moves = self.rng.choice(self._scripts[kind.games[0]])
        return Game((self._new_peer(kind), self._new_peer(kind)), moves)

    def _sit(self, game: Game) -> Script:
        yield from game.sit(game.players[0].games[0])
        for player in game.players:
            player.board.read_first()

    def _ticks(self, per_second: float) -> Iterator[float]:
        due = time.perf_counter() + self.rng.random() / per_second
        while True:
            yield due
            due += 1 / per_second
            # Missed ticks are skipped whole, so that games do not fall into step.
            while due < time.perf_counter():
                due += 1 / per_second

    def _play(self, index: int) -> Script:
        for due in self._ticks(1):
            yield due
            game = self.games[index]
            if not game.moves:
                return
            if game.ply < len(game.moves):
                yield from game.step(self.latencies)
                continue
            host, guest = game.players
            guest.close()
            yield from host.leave()
            host.close()
            game = self.games[index] = self._new_game(type(host))
            for player in game.players:
                yield from player.enter(ROOMS[player.games[0]])
            yield from self._sit(game)

    def _shout(self) -> Script:
        crier = self._new_peer(Relay)
        yield from crier.enter()
        for due in self._ticks(1):
            yield due
            crier.command(f"/shout {chat_line(self.rng)}")

    def _register(self, name: str) -> Script:
        member = Relay(self.loop, self.server, name)
        yield from member.enter()
        yield from member.register()
        member.close()

    def _log_in(self) -> Script:
        for number, due in enumerate(self._ticks(LOGINS_PER_SECOND)):
            yield due
            member = Relay(self.loop, self.server, f"member{number % ACCOUNTS}x")
            yield from member.enter(password="secret")
            member.close()

    def _face_bot(self) -> Script:
        player = self._new_peer(Web)
        yield from player.enter()
        while True:
            yield from player.open("chess")
            player.command("/bot hard")
            while move := (yield player.link.expect(rb'"moves":\{"(\w+)"|"verdict"'))[1]:
                player.move(move.decode())

    def _churn(self) -> Script:
        for due in self._ticks(CHURN_PER_SECOND):
            yield due
            index = self.rng.randrange(len(self.idlers))
            self.idlers[index].close()
            self.idlers[index] = self._new_peer(type(self.idlers[index]))
            yield from self.idlers[index].enter()


HEADINGS = ["", "Moves/s", "p50, ms", "p99, ms", "Worst, ms", "Hub CPU, %", "Memory, MiB"]


@contextmanager
def _full_hub(seed: int, clients: int, plies: range, tls: bool) -> Iterator[Crowd]:
    with gamehub(tls=tls) as server, closing(Loop()) as loop:
        crowd = Crowd(server, loop, seed, clients, plies)
        rows: list[list[object]] = [["", "Seconds", "CPU each, µs", "Memory, MiB"]]
        arrive = f"{clients:,} log in"
        if tls:
            players = [player for game in crowd.games for player in game.players]
            encrypted = sum(peer.tls for peer in players + crowd.idlers)
            arrive += f", {TLS_ARRIVALS_AT_ONCE:,} at a time, {encrypted:,} of them over TLS"
        steps = {arrive: crowd.rush, f"{len(crowd.games):,} games start": crowd.sit}
        for label, step in steps.items():
            began = time.perf_counter()
            cpu = cpu_micros(server, loop, step)
            rows.append(
                [label, time.perf_counter() - began, cpu, server.memory_mib(children=False)]
            )
        print_table(rows)
        yield crowd


def run(seed: int, clients: int, tls: bool) -> None:
    with _full_hub(seed, clients, plies=range(60, 100), tls=tls) as crowd:
        crowd.begin(churn=False)
        crowd.loop.idle(8)
        print_table([HEADINGS, crowd.watch("Steady play", 30), crowd.drop_half()])


def soak(seed: int, clients: int, minutes: int, tls: bool) -> None:
    with _full_hub(seed, clients, plies=range(30, 130), tls=tls) as crowd:
        crowd.begin(churn=True)
        crowd.loop.idle(8)
        rows = [crowd.watch(f"Minutes {n}-{n + 2}", 119) for n in range(0, minutes, 2)]
        print_table([HEADINGS, *rows])
