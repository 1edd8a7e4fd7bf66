"""The CPU cost of every feature through every door, at its usual size and at ten times that.

A cost that grows faster than its job shows work hidden somewhere.
"""

from benchmarks.speed.peers import PEERS
from benchmarks.speed.wide import admin, games
from benchmarks.speed.wide.requests import Door
from benchmarks.speed.wide.survey import Size, Survey, survey_of
from benchmarks.speed.wide.tournaments import Tournament
from benchmarks.speed.work import print_table

MIN_CLIENTS = 4500
"""A tenth of them must fill the first page of each list, since the steps wait for its last line."""


def _survey(seed: int, size: Size) -> Survey:
    with survey_of(seed, size) as survey:
        tournament = Tournament(survey)
        survey.loop.idle(6)  # For the first pings, and the lists that the rush has held up.
        survey.begin("Request")
        for kind in PEERS:
            Door(survey, kind).measure()
        tournament.measure()
        survey.begin("Move")
        for kind in PEERS:
            games.measure(survey, kind)
        games.against_bots(survey)
        survey.begin("gamehub admin")
        admin.measure(survey)
    return survey


def run(seed: int, clients: int) -> None:
    if clients < MIN_CLIENTS:
        raise SystemExit(f"wide needs at least {MIN_CLIENTS:,} clients.")
    sizes = Size(clients // 10, 1), Size(clients, 10)
    small, large = (_survey(seed, size).tables for size in sizes)
    print(f"Usual: {sizes[0]}.\nTen times: {sizes[1]}.\nEach cell is usual / ten times.\n")
    for title, rows in small.items():
        rows.pop("", None)  # Steps that only prepare for others.
        columns = list(dict.fromkeys(column for row in rows.values() for column in row.micros))
        lines = [[f"{title}: CPU in µs", *columns, "Longest tick, ms"]]
        for label, usual in rows.items():
            both = usual, large[title][label]
            cells = (
                " / ".join(f"{row.micros[column]:,.0f}" for row in both if column in row.micros)
                for column in columns
            )
            lines.append([label, *cells, " / ".join(f"{row.tick_millis:.0f}" for row in both)])
        print_table(lines)
