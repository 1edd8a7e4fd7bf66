"""A large tournament, whose page every idle browser is watching."""

import itertools

from benchmarks.speed.peers import Ics, Relay, Web
from benchmarks.speed.wide.survey import Survey

NUMBERS = {"chess": 1, "martian": 2}
"""The second is never started. It is for the doors that have no chess to enter."""
TIMES = 12
PAGE = {"type": "follow", "number": 1, "standings": 0, "pairings": 0, "miniatures": 0}
FEED_SECONDS = 2
"""Long enough for most of the page to be sent again."""


class Tournament:
    def __init__(self, survey: Survey) -> None:
        self._survey, loop = survey, survey.loop
        (self._organiser,) = survey.peers(Relay, 1)
        kinds = itertools.cycle((Web, Relay, Ics))
        self._field = [survey.peers(next(kinds), 1)[0] for _ in range(survey.size.online // 30 * 2)]
        loop.run(*(peer.enter() for peer in (self._organiser, *self._field)))
        loop.run(self._organiser.register())
        martians = [peer for peer in survey.crowd.idlers if "martian" in peer.games]
        for game, field in ("chess", self._field), ("martian", martians[: len(self._field)]):
            loop.run(self._organiser.ask(f"/tournament new swiss {game} 5+3 rounds=3", b"join"))
            join = f"/tournament join {NUMBERS[game]}"
            loop.run(*(peer.ask(join, b"You are in") for peer in field))

    def measure(self) -> None:
        survey, field = self._survey, self._field
        watchers = [peer for peer in survey.crowd.idlers if isinstance(peer, Web)]
        survey.each("Open a tournament's page", "web", (peer.request(**PAGE) for peer in watchers))
        start = [peer.await_start() for peer in field]
        start.append(self._organiser.ask("/tournament start 1", b"running"))
        survey.together("Start a round, per board", "web", start, len(field) // 2)
        survey.settle()
        results = [
            peer.ask("/resign", b"(?i)resign|forfeit|error|sorry|refusal") for peer in field[:TIMES]
        ]

        def show_results() -> None:
            survey.loop.run_in_turn(results)
            survey.loop.idle(FEED_SECONDS)

        survey.time(
            f"{TIMES} results and {FEED_SECONDS} s, per watcher", "web", show_results, len(watchers)
        )
        asks = {
            "Its crosstable": ("/tournament crosstable 1", rb"\b%d \w+ " % len(field)),
            "Its pairings": ("/tournament pairings 1", rb"1\.%d " % (len(field) // 2)),
        }
        for row, (line, answer) in asks.items():
            survey.each(row, "relay", (self._organiser.ask(line, answer) for _ in range(3)))
        for extension in ("csv", "pgn"):
            files = (w.request(type="download", number=1, format=extension) for w in watchers[:3])
            survey.each(f"Export it as {extension}", "web", files)
