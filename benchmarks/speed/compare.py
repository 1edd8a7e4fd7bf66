"""The same work on gamehub, on another GGZ server and on InspIRCd, in one run."""

import random
from contextlib import ExitStack, closing
from functools import partial

from benchmarks.speed.contest import Contestant, report
from benchmarks.speed.loop import Loop, Script
from benchmarks.speed.material import random_game
from benchmarks.speed.peers import ROOMS, Ggz10, Irc, Peer
from benchmarks.speed.servers import Server, find_inspircd, gamehub, inspircd
from benchmarks.speed.work import Game, chat, cpu_micros_each, cpu_share

ROOM = 500
TABLES = 100
ROUNDS = 5
PLIES_AT_ONCE, PLIES_IN_TURN = 12, 8
SETTLE_SECONDS = 0.5
QUIET_CPU = 0.02


class NativeContestant(Contestant):
    def __init__(self, server: Server, loop: Loop, seed: int) -> None:
        super().__init__(server, loop, Irc if "irc" in server.ports else Ggz10)
        self.rng = random.Random(seed)
        self.crowd: list[Peer] = []
        self.games: list[Game] = []

    def seat_games(self) -> None:
        plies = ROUNDS * (PLIES_AT_ONCE + PLIES_IN_TURN)
        for number in range(TABLES):
            pair = self.peer(f"w{number}"), self.peer(f"b{number}")
            self.games.append(Game(pair, random_game(self.rng, "chess", plies)))
        self._grow("Two logins and a chess table", [game.arrive("chess") for game in self.games])

    def fill_room(self) -> None:
        self.crowd = [self.peer(f"p{number}") for number in range(ROOM)]
        scripts = [peer.enter() for peer in self.crowd]
        if self.kind is Irc:  # It lets newcomers in once a second.
            self.loop.run(*scripts)
        else:
            self._grow(f"Log in and enter a room of {ROOM}", scripts)

    def refill_room(self) -> None:
        """As real clients do. gamehub tells only those who have listed a room who enters it."""

        def arrive(peer: Ggz10) -> Script:
            yield from peer.enter()
            yield from peer.list("player")

        for peer in self.crowd:
            peer.close()
        while cpu_share(self.server, self.loop, SETTLE_SECONDS) > QUIET_CPU:
            pass
        scripts = [arrive(Ggz10(self.loop, self.server, f"q{number}")) for number in range(ROOM)]
        cpu = cpu_micros_each(self.server, self.loop, scripts, SETTLE_SECONDS)
        self.figures[f"Log in, enter a room of {ROOM} and list it: CPU, µs"].append(cpu)

    def play(self) -> None:
        latencies: list[float] = []
        at_once = partial(self.play_at_once, self.games, PLIES_AT_ONCE)
        in_turn = partial(self.play_in_turn, self.games, PLIES_IN_TURN, latencies)
        self.time(f"Chess move, {TABLES} tables at once: CPU, µs", at_once)
        self.time("Chess move, one at a time: CPU, µs", in_turn)
        self.note_latencies("Move to opponent", latencies)

    def talk(self) -> None:
        def lines(speakers: int, times: int) -> int:
            hearers = ROOM - (self.kind is Irc)  # IRC does not echo.
            return sum(
                chat(self.loop, self.rng, self.rng.sample(self.crowd, speakers), hearers)
                for _ in range(times)
            )

        self.time("Chat, one speaker: CPU per delivery, µs", lambda: lines(1, 60))
        self.time("Chat, 20 speakers at once: CPU per delivery, µs", lambda: lines(20, 20))

    def _grow(self, label: str, scripts: list[Script]) -> None:
        memory = self.server.memory_mib()
        cpu = cpu_micros_each(self.server, self.loop, scripts, SETTLE_SECONDS)
        self.figures[f"{label}: CPU, µs"].append(cpu)
        grown = self.server.memory_mib() - memory
        self.figures[f"{label}: memory, KiB"].append(grown * 1024 / len(scripts))


def run(seed: int, ggz: Server | None) -> None:
    with ExitStack() as stack:
        servers = [stack.enter_context(gamehub()), *filter(None, [ggz])]
        if program := find_inspircd():
            servers.append(stack.enter_context(inspircd(program)))
        else:
            print("InspIRCd is not installed, so it is left out.")
        loop = stack.enter_context(closing(Loop()))
        contestants = [NativeContestant(server, loop, seed) for server in servers]
        players = [contestant for contestant in contestants if contestant.kind is Ggz10]
        # What a server sets up once, on its first login, is not charged to the tables.
        loop.run_in_turn(each.peer("first").enter(ROOMS["chess"]) for each in players)
        for contestant in players:
            contestant.seat_games()
        # Taking turns, so that a drifting machine treats all alike.
        for contestant in players * ROUNDS:
            contestant.play()
        for contestant in contestants:
            contestant.fill_room()
        for contestant in contestants * ROUNDS:
            contestant.talk()
        for contestant in players:
            contestant.refill_room()
    report(contestants)
