"""A large Swiss: how soon a round has all its boards, and how long a bystander waits meanwhile."""

import itertools
import time
from contextlib import closing

from benchmarks.speed.loop import Loop, Script
from benchmarks.speed.peers import Peer, Relay, Web
from benchmarks.speed.servers import gamehub
from benchmarks.speed.work import Bystander, percentile, print_table

ROUNDS = 3
PAUSE_SECONDS = 30
HEADINGS = ["", "Seconds to the last board", "p99 wait meanwhile, ms", "Worst, with the pause, ms"]


def _resign(player: Peer) -> Script:
    """Of the two at a board, the second is too late."""
    yield from player.ask("/resign", rb"by forfeit|error|refusal")


def run(players: int) -> None:
    with gamehub() as server, closing(Loop()) as loop:
        organiser = Relay(loop, server, "org")
        kinds = itertools.cycle((Web, Relay))
        field = [next(kinds)(loop, server, f"p{n}x") for n in range(players // 2 * 2)]
        loop.run(*(peer.enter() for peer in (organiser, *field)))
        loop.run(organiser.register())
        settings = f"swiss chess 5+3 rounds={ROUNDS} pause={PAUSE_SECONDS}"
        loop.run(organiser.ask(f"/tournament new {settings}", b"join"))
        loop.run(*(peer.ask("/tournament join 1", b"You are in") for peer in field))
        bystander = Bystander(loop, server)
        rows: list[list[object]] = [HEADINGS]
        for number in range(1, ROUNDS + 1):
            order = organiser.ask(f"/tournament {'resume' if number > 1 else 'start'}", b"running")
            loop.idle(1)
            ordered = time.perf_counter()
            due = ordered + (PAUSE_SECONDS if number > 1 else 0)
            loop.run(*(peer.await_start() for peer in field), order)
            late = time.perf_counter() - due
            p99 = percentile(bystander.millis_since(due), 99)
            rows.append([f"Round {number}", late, p99, max(bystander.millis_since(ordered))])
            loop.run(organiser.ask("/tournament pause", b"paused"))
            loop.run_in_turn(map(_resign, field))
        print_table(rows)
