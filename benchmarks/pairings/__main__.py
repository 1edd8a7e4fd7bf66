"""python -m benchmarks.pairings agreement PATH_TO_BBPPAIRINGS, or timing."""

import argparse
import sys

from twisted.internet.task import react
from twisted.logger import globalLogBeginner, textFileLogObserver

from benchmarks.pairings import agreement, timing


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pairings")
    commands = parser.add_subparsers(dest="command", required=True)
    compare = commands.add_parser("agreement", help=agreement.__doc__)
    compare.add_argument("program", help="the path of bbpPairings 6")
    compare.add_argument("--tournaments", type=int, default=300)
    compare.add_argument("--max-players", type=int, default=60)
    compare.add_argument("--trouble", type=float, default=0.04, help="the chance of each mishap")
    clock = commands.add_parser("timing", help=timing.__doc__)
    clock.add_argument("--players", type=int, nargs="+", default=[10, 100, 1000])
    options = parser.parse_args()
    if options.command == "agreement":
        field = (options.max_players, options.trouble)
        sys.exit(not agreement.run(options.program, options.tournaments, *field))
    # The log says if the Dutch system ran out of time.
    globalLogBeginner.beginLoggingTo([textFileLogObserver(sys.stderr)], redirectStandardIO=False)
    react(timing.run, [options.players])


main()
