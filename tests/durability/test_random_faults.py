"""Five games are played twice, the second time with faults. Nothing may depend on those.

GAMEHUB_SEEDS says how many scripts are tried with each kind of fault, from GAMEHUB_SEED on.
"""

import os
from random import Random

import pytest
from twisted.internet.defer import succeed
from twisted.internet.task import deferLater

from tests.durability.actors import Actor, run_together
from tests.durability.scripts import bot_move, draw_games
from tests.support import memory

FIRST_SEED = int(os.environ.get("GAMEHUB_SEED", 1))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("GAMEHUB_SEEDS", 6)))
FAULTS_PER_RUN = 6
MIN_GAP_SECONDS = 0.1
"""Before the next fault, so that players see what the last one held up."""

# The seconds that one fault may take from a player's clock, and those that it may give.
LIVE_SLACK = {"restart": (0, 0), "disk": (0, 0), "stall": (0, 0.1), "crash": (0, 2.1)}
CORRESPONDENCE_SLACK = {"restart": (0, 0), "disk": (0, 0), "stall": (60, 0.1), "crash": (0, 60)}
STORED_PRECISION = 0.1


class InstantPasswords(memory.SlowPlainPasswords):
    """So that no clock runs in one game while the players of another log in."""

    def hash(self, site, password):
        return succeed(password)

    def verify(self, site, password_hash, password):
        return succeed(password_hash == password)


class RepeatableBots(memory.RandomBots):
    def choose(self, turn):
        return deferLater(self.clock, 1, bot_move, turn.moves, turn.choices)


@pytest.fixture(autouse=True)
def _repeatable_hub(monkeypatch):
    monkeypatch.setattr(memory, "SlowPlainPasswords", InstantPasswords)
    monkeypatch.setattr(memory, "RandomBots", RepeatableBots)


class Faults(Actor):
    """One fault at a time. Nobody thinks on while the hub is stalled or down, or a game paused."""

    def __init__(self, hub, games, rng, kinds, times):
        super().__init__(hub)
        self.games, self.rng, self.kinds, self.times = games, rng, kinds, times

    def run(self):
        for time in self.times:
            yield max(0, time - self.now)
            kind = self.rng.choice(self.kinds)
            print(f"{kind} at {self.now:.2f} s")
            for game in self._under_way():
                game.faults.append(kind)
            yield from getattr(self, kind)()

    def restart(self):
        return self._go_down(self.hub.restart)

    def crash(self):
        return self._go_down(self.hub.crash)

    def stall(self):
        seconds = self._duration(1, 8, 200, 5000)
        self.hub.stall(seconds)
        self._delay([self, *self.games], seconds)
        if self.rng.random() < 0.5:  # Otherwise what a player has sent comes before the timers.
            self.hub.settle()
        yield MIN_GAP_SECONDS

    def disk(self):
        self.hub.store.broken = True
        yield self._duration(1, 10, 40, 200)
        self.hub.store.broken = False
        yield lambda: not self.hub.lobby.commit.failing
        yield MIN_GAP_SECONDS

    def _go_down(self, stop):
        """One player of each live game is back at once, and waits for the others."""
        downtime, wait = self._duration(1, 60, 100_000), self._duration(1, 30)
        stop(downtime)
        self._delay([self, *self.games], downtime)
        late = {}
        for game in self._under_way():
            chairs, game.online = self.rng.sample(game.online, len(game.online)), []
            if game.pace.correspondence:
                game.come_back(*chairs)
            else:
                game.come_back(*chairs[:1])
                late[game] = chairs[1:]
        self._delay(late, wait)
        yield wait
        for game, chairs in late.items():
            game.come_back(*chairs)

    def _under_way(self):
        return [game for game in self.games if game.record is not None and not game.done]

    def _duration(self, *scales):
        return self.rng.choice(scales) * self.rng.uniform(1, 1.5)

    def _delay(self, actors, seconds):
        for actor in actors:
            actor.delay(seconds)


def fault_times(rng, games):
    """Each is while some player thinks, or just as they act."""
    waits = rng.choices([wait for game in games for wait in game.waits], k=FAULTS_PER_RUN)
    return sorted(rng.choice([rng.uniform(start, end), end]) for start, end in waits)


def assert_within(times, expected, less, more):
    assert len(times) == len(expected)
    for time, wanted in zip(times, expected, strict=True):
        assert wanted - less - 1e-4 <= time <= wanted + more + 1e-4, (times, expected)


def assert_played_as_scripted(game):
    outcome = game.outcome
    if game.ending == game.no_first_move:
        assert outcome.result is None
    else:
        assert (outcome.result.reason, outcome.moves) == (game.expected_reason, game.script)
    assert_within(outcome.overruns, [0] * len(outcome.overruns), 0, 0)


def assert_unaffected(game, reference):
    got, wanted = game.outcome, reference.outcome
    assert got.result == wanted.result
    assert got.moves == wanted.moves
    assert got.standings == wanted.standings
    assert got.shown_the_end == wanted.shown_the_end

    slack = CORRESPONDENCE_SLACK if game.pace.correspondence else LIVE_SLACK
    less, more = (sum(slack[kind][side] for kind in game.faults) for side in (0, 1))
    assert_within(got.running_times, wanted.running_times, less, more)
    assert_within(got.overruns, wanted.overruns, less, more)
    assert_within(got.stored_times, wanted.stored_times, less, more and more + STORED_PRECISION)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kinds", [*LIVE_SLACK, "+".join(LIVE_SLACK)])
def test_no_result_and_no_clock_depends_on_a_fault(make_hub, kinds, seed):
    calm, troubled = make_hub(), make_hub()
    references, games = (draw_games(hub, f"{kinds} {seed}") for hub in (calm, troubled))
    run_together(calm, references)

    rng = Random(f"faults {kinds} {seed}")
    faults = Faults(troubled, games, rng, kinds.split("+"), fault_times(rng, references))
    run_together(troubled, [faults, *games])

    for game, reference in zip(games, references, strict=True):
        print(game, game.faults)
        assert_played_as_scripted(reference)
        assert_unaffected(game, reference)
