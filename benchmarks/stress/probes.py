"""What else is measured beside a scenario. Each takes that many seconds, and gives a phrase."""

import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.stress.abuse import any_name
from benchmarks.stress.links import RemoteHub
from benchmarks.stress.one_address import ADDRESS
from tests.support.relay import NamedClient
from tests.support.web import WebClient


def _timed(what: str, action: Callable[[], object], seconds: float, rest: float = 0.25) -> str:
    end, delays = time.monotonic() + seconds, []
    while (started := time.monotonic()) < end:
        action()
        delays.append(1000 * (time.monotonic() - started))
        time.sleep(rest)
    return f"{what}: median {statistics.median(delays):.1f} ms, worst {max(delays):.0f}"


def data_growth(hub: RemoteHub, seconds: float) -> str:
    def size() -> int:
        return sum(file.stat().st_size for file in (hub.folder / "data").iterdir())

    before = size()
    time.sleep(seconds)
    return f"Data and its log grew by {(size() - before) / 1024:,.0f} KiB"


def kernel_memory(hub: RemoteHub, seconds: float) -> str:
    def queued() -> int:
        rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:])
        own = (row for row in rows if int(row[1].split(":")[1], 16) in hub.ports.values())
        return sum(int(count, 16) for row in own for count in row[4].split(":"))

    peak = 0
    for _ in range(int(seconds)):
        time.sleep(1)
        peak = max(peak, queued())
    return f"Kernel queues, both ways: {peak / 2**20:.0f} MiB at most"


def login_time(hub: RemoteHub, seconds: float) -> str:
    WebClient.register(hub, "bystander").drop()
    return _timed("A login", lambda: WebClient.enter(hub, "bystander", "secret").drop(), seconds)


def bot_time(hub: RemoteHub, seconds: float) -> str:
    player, chooser = WebClient.enter(hub, "bystander"), random.Random(1)

    def exchange() -> None:
        if player.table is None or not player.await_turn():
            player.command("/leave")
            player.open("chess", ["me", "hard"])
        player.move(chooser.choice(player.await_turn()))
        player.await_turn()

    return _timed("A hard bot's reply", exchange, seconds)


def neighbour_ping(hub: RemoteHub, seconds: float) -> str:
    neighbour = NamedClient.enter(hub, "neighbour", host=ADDRESS)

    def ping() -> None:
        neighbour.send("ping")
        neighbour.line("pong")

    return _timed("A ping from the same address", ping, seconds)


def newcomer_time(hub: RemoteHub, seconds: float) -> str:
    def enter() -> None:
        WebClient.enter(hub, any_name(), host=ADDRESS).drop()

    return _timed("Entering from the same address", enter, seconds, rest=1)
