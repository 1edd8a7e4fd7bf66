"""python -m benchmarks.speed [BENCHMARK]; docs/performance.md says what each measures."""

import gc
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.speed import browser, compare, page, scale, startup, tournament, wide, workloads
from benchmarks.speed.servers import Server
from gamehub.service.process import raise_descriptor_limit

BENCHMARKS = ("compare", "browser", "workloads", "page", "wide")
BENCHMARKS += ("scale", "soak", "startup", "tournament")


def ggz_server(text: str) -> Server:
    port, pid = map(int, text.split(":"))
    return Server("ggzd", pid, {"ggz10": port})


parser = ArgumentParser(prog="python -m benchmarks.speed")
parser.add_argument("benchmark", nargs="?", default="compare", choices=BENCHMARKS)
parser.add_argument("--players", type=int, default=1000, help="for tournament")
parser.add_argument("--clients", type=int, default=15_000, help="for wide, scale and soak")
parser.add_argument("--minutes", type=int, default=20, help="for soak")
parser.add_argument("--tls", action="store_true", help="for browser, workloads, scale and soak")
parser.add_argument(
    "--node",
    type=lambda text: Path(text).absolute(),
    metavar="FOLDER",
    help="for browser and workloads: where npm has installed Colyseus and boardgame.io",
)
parser.add_argument("--games", type=int, default=50_000, help="for startup")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument(
    "--ggz",
    type=ggz_server,
    metavar="PORT:PID",
    help="a freshly started GGZ server on 127.0.0.1, whose room 1 plays Chess as game 0",
)
arguments = parser.parse_args()

raise_descriptor_limit()
gc.disable()  # A collection here would be timed as the server's delay.

match arguments.benchmark:
    case "compare":
        compare.run(arguments.seed, arguments.ggz)
    case "browser":
        browser.run(arguments.seed, arguments.node, arguments.tls)
    case "workloads":
        workloads.run(arguments.seed, arguments.node, arguments.tls)
    case "page":
        page.run()
    case "wide":
        wide.run(arguments.seed, arguments.clients)
    case "scale":
        scale.run(arguments.seed, arguments.clients, arguments.tls)
    case "soak":
        scale.soak(arguments.seed, arguments.clients, arguments.minutes, arguments.tls)
    case "startup":
        startup.run(arguments.seed, arguments.games)
    case "tournament":
        tournament.run(arguments.players)
