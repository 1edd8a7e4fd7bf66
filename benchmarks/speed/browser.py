"""Chess over WebSockets: the web door beside Colyseus and boardgame.io, in one run."""

import itertools
import random
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from benchmarks.speed.contest import Contestant, report
from benchmarks.speed.frameworks import find_frameworks, framework
from benchmarks.speed.loop import Loop, Script
from benchmarks.speed.material import random_game
from benchmarks.speed.peers import Peer, Web
from benchmarks.speed.servers import Server, gamehub
from benchmarks.speed.work import Game

PLIES = 60
TABLES_AT_ONCE, TABLES_IN_TURN = 100, 25
WARM_UPS, ROUNDS = 2, 5
ILLEGAL_MOVE = "e2e5"

Games = Sequence[list[str]]

_serials = itertools.count()


class ChessContestant(Contestant):
    """Plays whole games, each between two new players."""

    def new_game(self, moves: list[str]) -> Game:
        return Game((self.new_peer(), self.new_peer()), moves)

    def new_peer(self) -> Peer:
        return self.peer(f"p{next(_serials)}x")

    def seat(self, games: Sequence[Game]) -> int:
        self.loop.run_in_turn(game.arrive("chess") for game in games)
        return len(games)

    def unseat(self, games: Sequence[Game]) -> None:
        """They leave first, so that no held seat runs out during a later measurement."""
        for game in games:
            self.loop.run_in_turn(player.leave() for player in game.players)
            for player in game.players:
                player.close()
        self.loop.idle(0.05)

    def check_refereeing(self) -> None:
        """Raises TimeoutError if an illegal move is not refused."""

        def cheat(player: Peer) -> Script:
            player.link.unread = b""
            player.move(ILLEGAL_MOVE)
            yield player.link.expect(player.refused)

        game = self.new_game([])
        self.seat([game])
        self.loop.run(cheat(game.players[0]))
        self.unseat([game])

    def play_round(self, scripts: Games) -> None:
        games, latencies = [self.new_game(moves) for moves in scripts], []
        few, many = games[:TABLES_IN_TURN], games[TABLES_IN_TURN:]
        self.time("Two connect and sit at a table: CPU, µs", lambda: self.seat(games))
        self.loop.idle(0.1)
        self.time("Move, one at a time: CPU, µs", lambda: self.play_in_turn(few, PLIES, latencies))
        self.time(
            f"Move, {len(many)} tables at once: CPU, µs", lambda: self.play_at_once(many, PLIES)
        )
        self.note_latencies("Move to opponent", latencies)
        self.figures["Whole process: memory, MiB"].append(self.server.memory_mib())
        self.unseat(games)


def chess_games(rng: random.Random, count: int) -> Games:
    return [random_game(rng, "chess", PLIES) for _ in range(count)]


@contextmanager
def web_servers(node: Path | None, tls: bool) -> Iterator[list[tuple[Server, type[Peer]]]]:
    with ExitStack() as stack:
        servers = [(stack.enter_context(gamehub(tls=tls)), Web)]
        for kind in find_frameworks(node):
            servers.append((stack.enter_context(framework(kind, node, tls)), kind))
        yield servers


def run(seed: int, node: Path | None, tls: bool) -> None:
    rng = random.Random(seed)
    with web_servers(node, tls) as servers, closing(Loop()) as loop:
        contestants = [ChessContestant(server, loop, kind) for server, kind in servers]
        for contestant in contestants:
            contestant.check_refereeing()
            print(f"{contestant.server.name} refused {ILLEGAL_MOVE}.", flush=True)
        for number in range(-WARM_UPS, ROUNDS):
            # New games each round, so that no cache is warmer than it would be in real play.
            scripts = chess_games(rng, TABLES_IN_TURN + TABLES_AT_ONCE)
            for contestant in contestants:
                contestant.play_round(scripts)
                if number < 0:
                    contestant.figures.clear()
    print()
    report(contestants, "Chess over TLS" if tls else "Chess")
