"""A large Swiss: how soon a round has all its boards, and how long a bystander waits meanwhile."""

import itertools
import time
from contextlib import closing

from benchmarks.speed.loop import Loop, Script
from benchmarks.speed.peers import Peer, Relay, Web
from benchmarks.speed.servers import gamehub
from benchmarks.speed.work import percentile, print_table

ROUNDS = 3
PAUSE_SECONDS = 30
PING_SECONDS = 0.005


def _ping(bystander: Relay, millis: list[float]) -> Script:
    while True:
        began = time.perf_counter()
        yield from bystander.ask("ping", b"pong")
        millis.append((time.perf_counter() - began) * 1000)
        yield time.perf_counter() + PING_SECONDS


def _await_board(player: Peer) -> Script:
    player.link.unread = b""
    yield player.link.expect(player.started)


def _resign(player: Peer) -> Script:
    """Of the two at a board, the second is too late."""
    yield from player.ask("/resign", rb"by forfeit|error|refusal")


def run(players: int) -> None:
    with gamehub() as server, closing(Loop()) as loop:
        organiser, bystander = Relay(loop, server, "org"), Relay(loop, server, "bystander")
        kinds = itertools.cycle((Web, Relay))
        field = [next(kinds)(loop, server, f"p{n}x") for n in range(players // 2 * 2)]
        loop.run(*(peer.enter() for peer in (organiser, bystander, *field)))
        loop.run(organiser.ask("/register org secret", b"registered to you"))
        settings = f"swiss chess 5+3 rounds={ROUNDS} pause={PAUSE_SECONDS}"
        loop.run(organiser.ask(f"/tournament new {settings}", b"join"))
        loop.run(*(peer.ask("/tournament join 1", b"You are in") for peer in field))
        millis: list[float] = []
        bystander.link.read_first()
        loop.start(_ping(bystander, millis))
        rows: list[list[object]] = [["", "Seconds to the last board", "p99 wait, ms", "Worst, ms"]]

        for number in range(1, ROUNDS + 1):
            order = organiser.ask(f"/tournament {'resume' if number > 1 else 'start'}", b"running")
            loop.idle(1)
            millis.clear()
            due = time.perf_counter() + (PAUSE_SECONDS if number > 1 else 0)
            loop.run(*map(_await_board, field), order)
            late = time.perf_counter() - due
            rows.append([f"Round {number}", late, percentile(millis, 99), max(millis)])
            loop.run(organiser.ask("/tournament pause", b"paused"))
            loop.run_in_turn(map(_resign, field))
        print_table(rows)
