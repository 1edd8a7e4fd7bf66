"""Seeded matches between bots: each level against the one below, and Martian Chess against a
plain alpha-beta. `martian-deadlocks` counts the deadlocks in 100 games between medium bots.

    python -m benchmarks.strength [MATCH ...] [--games 40] [--seconds 1] [--samples N] [--seed 0]
                                  [--opening-turns 2] [--engine COMMAND]

Thinking time is CPU time, so other work on the machine does not change the result. Each random
opening is played twice, with the sides swapped, and so is each deal. A match of
cards, marbles or dots also gives the favourite's mean lead in points, with a 95% interval over
those pairs of games, and its target is an interval above zero. A game of cards is one hand, since
many short games tell more than a few long ones. The exit status is 1 if a match misses its target.

`--engine` puts another program in the weaker side's place: see `benchmarks.outside_engine`.
"""

import argparse
import math
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from typing import NamedTuple

from benchmarks import outside_engine
from gamehub.games.base import Game, Position
from gamehub.games.chess import Chess
from gamehub.games.chinese import ChineseCheckers
from gamehub.games.connectx import ConnectX
from gamehub.games.dots import Dots
from gamehub.games.hearts import Hearts
from gamehub.games.interface import CHANCE, IChance, Level, Options
from gamehub.games.martian import Ending, MartianChess
from gamehub.games.reversi import Reversi
from gamehub.games.search import choose_move
from gamehub.games.spades import Spades
from gamehub.lobby.play.state import GameState, View

TARGET = 0.75
ENGINE_TARGET = 0.67
OPENING_TURNS = 2
PLAIN_DEPTH = 4
PLAIN_WIN = 1000
DEADLOCKS = "martian-deadlocks"
DEADLOCK_GAMES = 100
MAX_DEADLOCKS = 20
ONE_HAND_OF_HEARTS = {"target": 1}
ONE_HAND_OF_SPADES = {"hands": 1}


@dataclass(frozen=True)
class Budget:
    """For one move."""

    seconds: float
    samples: int | None = None
    """In place of the time. A card bot asks whether its time is up once for each deal it tries."""

    def start(self) -> Callable[[], bool]:
        deadline, asked, samples = time.process_time() + self.seconds, count(1), self.samples
        return lambda: time.process_time() > deadline if samples is None else next(asked) >= samples


Player = Callable[[Game, View, Random, Budget], str]


def bot(level: Level) -> Player:
    def choose(game: Game, view: View, random: Random, budget: Budget) -> str:
        position = view.position
        return choose_move(game, position, position.legal_moves(), level, random, budget.start())

    return choose


def plain_alpha_beta(game: Game, view: View, random: Random, budget: Budget) -> str:
    """Four turns deep, however long that takes, on the score alone. It knows who has won."""

    def value(before: Position, move: str, depth: int, alpha: float, beta: float) -> float:
        mover, after = before.turn, before.copy()
        after.play(move)
        if after.outcome:
            winners = after.outcome.winners
            return 0 if not winners else PLAIN_WIN if mover in winners else -PLAIN_WIN
        if depth == 1:
            return after.scores[mover] - after.scores[1 - mover]
        for reply in after.legal_moves():
            beta = min(beta, -value(after, reply, depth - 1, -beta, -alpha))
            if beta <= alpha:
                break
        return beta

    position = view.position
    moves = position.legal_moves()
    best, best_move = -math.inf, ""
    for move in random.sample(moves, len(moves)):
        if (found := value(position, move, PLAIN_DEPTH, best, math.inf)) > best:
            best, best_move = found, move
    return best_move


def rule_of_thumb(game: Game, view: View, random: Random, budget: Budget) -> str:
    """Cards by the first advice that a beginner is given, with no looking ahead."""
    return game.strategy.usual_move(view.position)


class Result(NamedTuple):
    """Of one game, for the favourite."""

    points: float
    """1 for a win, and a half for a draw."""
    lead: float
    ending: str
    thinking: list[float]
    """The CPU time of each of its moves."""
    replies: int
    """How many moves the underdog chose."""


@dataclass(frozen=True)
class Match:
    game: Game
    favourite: Player
    underdog: Player
    seats: int = 2
    """With more than two, the favourite has every other seat."""
    by_lead: bool = False
    options: Options = field(default_factory=dict)
    opening_turns: int = OPENING_TURNS

    def play(self, number: int, budget: Budget) -> Result:
        defaults = {option.name: option.default for option in self.game.options}
        opening, side = divmod(number, 2)
        state = GameState(self.game, self.seats, {**defaults, **self.options})
        position = state.truth.position
        random, dealer = Random(opening), Random(f"deals {opening}")
        for _ in range(0 if position.turn == CHANCE else self.opening_turns):
            if not position.outcome:
                state.play(random.choice(position.legal_moves()))
        thinking, replies = [], 0
        while not position.outcome:
            if position.turn == CHANCE:
                state.play(IChance(position).draw(dealer))
                continue
            favourites_turn = position.turn % 2 == side
            player = self.favourite if favourites_turn else self.underdog
            started = time.process_time()
            move = player(self.game, state.view(position.turn), random, budget)
            if favourites_turn:
                thinking.append(time.process_time() - started)
            else:
                replies += 1
            state.play(position.check(move))

        sides = {seat % 2 for seat in position.outcome.winners}
        scores = position.scores or (0, 0)
        lead = statistics.mean(scores[side::2]) - statistics.mean(scores[1 - side :: 2])
        points = float(side in sides) if len(sides) == 1 else 0.5
        return Result(points, lead, position.outcome.reason, thinking, replies)


STEPS = ((Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM))
MATCHES = {
    f"{game.key}-{upper}": Match(game, bot(upper), bot(lower))
    for game in (Chess(), MartianChess(), Reversi(), ConnectX())
    for upper, lower in STEPS
} | {
    "martian-plain": Match(MartianChess(), bot(Level.HARD), plain_alpha_beta),
    "martian4-medium": Match(MartianChess(), bot(Level.MEDIUM), bot(Level.EASY), seats=4),
    "martian4-hard": Match(MartianChess(), bot(Level.HARD), bot(Level.MEDIUM), seats=4),
}
MATCHES |= {
    f"{name}-{upper}": Match(game, bot(upper), bot(lower), seats, by_lead=True, options=options)
    for name, game, seats, options in (
        ("hearts", Hearts(), 4, ONE_HAND_OF_HEARTS),
        ("spades", Spades(), 4, ONE_HAND_OF_SPADES),
        ("chinese", ChineseCheckers(), 2, {}),
        ("chinese6", ChineseCheckers(), 6, {}),
        ("dots", Dots(), 2, {}),
    )
    for upper, lower in STEPS
} | {
    f"{game.key}-beginner": Match(game, rule_of_thumb, bot(Level.EASY), 4, True, options)
    for game, options in ((Hearts(), ONE_HAND_OF_HEARTS), (Spades(), ONE_HAND_OF_SPADES))
}


def margin_of_error(samples: list[float]) -> float:
    """Half the 95% interval of their mean. Student's t is by its series, good from five samples."""
    if (freedom := len(samples) - 1) < 4:
        return math.inf
    t = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    return t * statistics.stdev(samples) / math.sqrt(len(samples))


def count_deadlocks(games: int, budget: Budget) -> int:
    match = Match(MartianChess(), bot(Level.MEDIUM), bot(Level.MEDIUM))
    # Swapping equal sides would give the same game again.
    endings = (match.play(2 * opening, budget).ending for opening in range(games))
    return sum(ending == Ending.DEADLOCK for ending in endings)


def wilson_interval(share: float, games: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike a margin either way, it holds near 100% too."""
    prior = 1.96**2 / games
    middle, spread = share + prior / 2, math.sqrt(prior * share * (1 - share) + prior**2 / 4)
    return (middle - spread) / (1 + prior), (middle + spread) / (1 + prior)


def tally(results: Sequence[Result]) -> str:
    games = Counter(result.points for result in results)
    return f"won {games[1]:2}, drew {games[0.5]:2}, lost {games[0]:2}"


def report(name: str, results: Sequence[Result]) -> float:
    """Print a match's score, and return the favourite's share."""
    share = statistics.mean(result.points for result in results)
    low, high = wilson_interval(share, len(results))
    thinking = [seconds for result in results for seconds in result.thinking]
    print(
        f"{name:16} {tally(results)}: {share:6.1%} ({low:.0%} to {high:.0%});"
        f" {len(thinking)} moves at {1000 * statistics.mean(thinking or [0]):.1f} ms",
        flush=True,
    )
    return share


def run(name: str, match: Match, numbers: range, budget: Budget) -> bool:
    results = [match.play(number, budget) for number in numbers]
    share = report(name, results)
    if not match.by_lead:
        return share >= TARGET
    pairs = [(a.lead + b.lead) / 2 for a, b in zip(results[::2], results[1::2], strict=False)]
    lead, error = statistics.mean(pairs or [0]), margin_of_error(pairs)
    print(f"{'':16} ahead by {lead:.1f} ± {error:.1f} a game", flush=True)
    return lead > error


def run_against(command: str, name: str, match: Match, numbers: range, budget: Budget) -> bool:
    with outside_engine.running(command) as engine:
        match = replace(match, underdog=lambda _, view, *__: engine.choose(view, budget.seconds))
        results = [match.play(number, budget) for number in numbers]
        used = engine.cpu_seconds()
    share = report(name, results)
    replies = sum(result.replies for result in results)
    print(f"{'':16} the engine: {replies} moves at {1000 * used / max(replies, 1):.1f} ms")
    for ending in sorted({result.ending for result in results}):
        print(f"{'':16} {ending}: {tally([each for each in results if each.ending == ending])}")
    return share >= ENGINE_TARGET


def run_deadlocks(budget: Budget) -> bool:
    deadlocks = count_deadlocks(DEADLOCK_GAMES, budget)
    print(f"{DEADLOCKS:16} {deadlocks} of {DEADLOCK_GAMES} games", flush=True)
    return deadlocks <= MAX_DEADLOCKS


def main(argv: Sequence[str] | None = None) -> int:
    names = [*MATCHES, DEADLOCKS]
    parser = argparse.ArgumentParser(description="Play seeded matches between bots.")
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(names))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=1.0, help="CPU time for a move")
    parser.add_argument("--samples", type=int, help="deals that a card bot may try, however slowly")
    parser.add_argument("--seed", type=int, default=0, help="the first opening or deal")
    parser.add_argument("--opening-turns", type=int, default=OPENING_TURNS, help="made at random")
    parser.add_argument("--engine", metavar="COMMAND", help="a program to take the weaker side")
    arguments = parser.parse_args(argv)
    chosen, engine = arguments.matches or names, arguments.engine
    if unknown := set(chosen) - set(names):
        parser.error(f"no such match: {', '.join(sorted(unknown))}")
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    if engine and not all(name in MATCHES and MATCHES[name].seats == 2 for name in chosen):
        parser.error("name a match for two players, such as martian-hard, to use --engine")
    budget = Budget(arguments.seconds, arguments.samples)
    numbers = range(2 * arguments.seed, 2 * arguments.seed + arguments.games)

    def meets_target(name: str) -> bool:
        if name == DEADLOCKS:
            return run_deadlocks(budget)
        match = replace(MATCHES[name], opening_turns=arguments.opening_turns)
        if engine:
            return run_against(engine, name, match, numbers, budget)
        return run(name, match, numbers, budget)

    try:
        met = [meets_target(name) for name in chosen]
    except outside_engine.EngineFailed as error:
        parser.exit(2, f"{error}\n")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
