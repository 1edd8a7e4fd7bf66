"""Chess as it is really played: with clocks, over TLS, in several tabs, and before a crowd."""

import random
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks.speed.browser import PLIES, ChessContestant, Games, chess_games, web_servers
from benchmarks.speed.contest import Contestant, report
from benchmarks.speed.loop import Loop, Script
from benchmarks.speed.material import random_game
from benchmarks.speed.peers import ROOMS, Ggz6, Ggz10, Ics, Peer, Relay, Web
from benchmarks.speed.work import Game, print_table

TABLES = 10
SESSIONS = 3
SPECTATORS = 1000
ROUNDS = 3
WARM_UP_TABLES = 100
WARM_UP_PLIES, WATCHED_PLIES = 20, 40


def _await_move(onlooker: Peer, move: str) -> Script:
    onlooker.board.unread = b""
    yield onlooker.relayed(move)


class Workloads(ChessContestant):
    def warm_up(self, scripts: Games) -> None:
        games = [self.new_game(moves) for moves in scripts]
        self.seat(games)
        self.play_at_once(games, PLIES)
        self.unseat(games)

    def play(self, label: str, scripts: Games, clock: str = "", tls: bool = False) -> None:
        games = [self.new_game(moves) for moves in scripts]
        for game in games:
            for player in game.players:
                player.clock, player.tls = clock, player.tls or tls
        self.seat(games)
        self.loop.idle(0.05)
        self.time(label, lambda: self.play_in_turn(games, PLIES, []))
        self.unseat(games)

    def play_in_sessions(self, scripts: Games) -> None:
        def open_sessions(game: Game) -> list[Peer]:
            pairs = [(self.peer(first.name), first) for first in game.players * (SESSIONS - 1)]
            self.loop.run_in_turn(session.follow(first) for session, first in pairs)
            return [session for session, _ in pairs]

        def play() -> int:
            for _ in range(PLIES):
                for game, others in zip(games, sessions, strict=True):
                    self._move(game, others, [])
            return PLIES * len(games)

        games = [self.new_game(moves) for moves in scripts]
        self.seat(games)
        sessions = [open_sessions(game) for game in games]
        self.loop.idle(0.05)
        self.time(f"Move, {SESSIONS} sessions a player: CPU, µs", play)
        self.unseat(games)
        for others in sessions:
            for session in others:
                session.close()

    def gather_spectators(self, moves: list[str]) -> None:
        def arrive(spectator: Peer) -> Script:
            yield from spectator.enter(ROOMS["chess"])
            yield from spectator.watch(self._watched.players[0])

        def gather() -> int:
            self.loop.run_in_turn(map(arrive, self._spectators))
            return SPECTATORS

        self._watched = self.new_game(moves)
        self._spectators = [self.new_peer() for _ in range(SPECTATORS)]
        self._latencies: list[float] = []
        self.seat([self._watched])
        for player in self._watched.players:
            player.board.read_first()
        self.time("Connect and watch: CPU, µs", gather)
        self.loop.idle(0.5)
        for _ in range(WARM_UP_PLIES):
            self._move(self._watched, self._spectators, [])

    def play_to_spectators(self) -> None:
        def play() -> int:
            for _ in range(WATCHED_PLIES):
                self._move(self._watched, self._spectators, self._latencies)
            return WATCHED_PLIES * SPECTATORS

        self.time(f"{SPECTATORS:,} spectators: CPU per delivery, µs", play)

    def dismiss_spectators(self) -> None:
        self.note_latencies("Watched move to opponent", self._latencies)
        for spectator in self._spectators:
            spectator.close()
        self.loop.idle(0.5)
        self.unseat([self._watched])

    def _move(self, game: Game, onlookers: Sequence[Peer], latencies: list[float]) -> None:
        """Returns when everybody has it."""
        move = game.moves[game.ply]
        self.loop.run(*(_await_move(each, move) for each in onlookers), game.step(latencies))


def _watch(contestants: Sequence[Workloads], rng: random.Random) -> None:
    moves = random_game(rng, "chess", WARM_UP_PLIES + ROUNDS * WATCHED_PLIES)
    for contestant in contestants:
        contestant.gather_spectators(moves)
    for contestant in [*contestants] * ROUNDS:
        contestant.play_to_spectators()
    for contestant in contestants:
        contestant.dismiss_spectators()


def _report_doors(doors: Sequence[Contestant]) -> None:
    rows = [[label, *(door.median(label) for door in doors)] for label in doors[0].figures]
    print_table([["gamehub's doors", *(door.kind.door for door in doors)], *rows])


def run(seed: int, node: Path | None, tls: bool) -> None:
    rng = random.Random(seed)
    with web_servers(node, tls) as servers, closing(Loop()) as loop:
        rivals = [Workloads(server, loop, kind) for server, kind in servers]
        scripts = chess_games(rng, WARM_UP_TABLES)
        for rival in rivals:
            rival.warm_up(scripts)
        for _ in range(ROUNDS):
            scripts = chess_games(rng, TABLES)
            for rival in rivals:
                rival.play("Move, one session a player: CPU, µs", scripts)
                rival.play_in_sessions(scripts)
        _watch(rivals, rng)
        report(rivals, "Chess over TLS" if tls else "Chess")

        hub = replace(rivals[0].server, tls=False)  # Here TLS has a row of its own.
        doors = [Workloads(hub, loop, kind) for kind in (Web, Ics, Relay, Ggz10, Ggz6)]
        for _ in range(ROUNDS):
            scripts = chess_games(rng, TABLES)
            for door in doors:
                door.play("Move: CPU, µs", scripts)
                door.play("Move at 5+3: CPU, µs", scripts, clock="5+3")
                if door.kind.takes_tls:
                    door.play("Move over TLS: CPU, µs", scripts, tls=True)
        for door in doors:
            if not issubclass(door.kind, Ggz10):  # GGZ's Chess has no spectators.
                _watch([door], rng)
        _report_doors(doors)
