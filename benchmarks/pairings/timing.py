"""Times pairing through the hub's own pairer, and the work that stays on the reactor."""

import resource
import time
from functools import partial

from msgspec.structs import replace
from twisted.internet.task import deferLater

from gamehub.service.pairing import ProcessPairer
from gamehub.tournaments.pairing import (
    Arena,
    SwissRules,
    pair_swiss,
    standings,
    standings_csv,
    write_trf,
)
from tests.support.swiss import Simulation

ROUNDS = 9
ARENA_GAMES = 20


def milliseconds(work):
    """The median CPU time of five runs."""
    times = []
    for _ in range(5):
        start = time.thread_time()
        work()
        times.append(time.thread_time() - start)
    return 1000 * sorted(times)[2]


def workers_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


async def swiss(reactor, players):
    pairer = ProcessPairer(reactor)
    event = Simulation(1, players, min(ROUNDS, players // 2), trouble=0.02)
    for number in range(1, event.table.total_rounds + 1):
        byes = event.before_round()
        table, start, before, own = event.table, time.monotonic(), workers_cpu(), time.thread_time()
        event.play(await pairer.pair(table, byes))
        elapsed, own = time.monotonic() - start, time.thread_time() - own
        await deferLater(reactor, 0.5)  # A worker's time is counted once it has been reaped.
        print(
            f"{players} players, round {number}: {elapsed:.2f} s; "
            f"CPU {workers_cpu() - before:.2f} s in the worker, {1000 * own:.1f} ms in the hub"
        )
    for what, work in {
        "the last round by Monrad": partial(pair_swiss, table, byes, SwissRules.MONRAD),
        "standings": partial(standings, event.table),
        "CSV": partial(standings_csv, standings(event.table)),
        "TRF": partial(write_trf, event.table),
    }.items():
        print(f"{players} players, {what}: {milliseconds(work):.2f} ms")


def arena(players):
    event = Simulation(1, players, 0, trouble=0.02)
    tally, everyone = Arena(event.table.entrants), range(players)
    for _ in range(ARENA_GAMES):
        for game in tally.pair(everyone, 0):
            tally.record(replace(game, outcome=event.outcome(game)))
    pairing = milliseconds(partial(tally.pair, everyone, 0))
    ranking = milliseconds(tally.standings)
    print(f"{players} players, arena: pairing {pairing:.2f} ms, standings {ranking:.2f} ms")


async def run(reactor, sizes):
    for players in sizes:
        await swiss(reactor, players)
        arena(players)
