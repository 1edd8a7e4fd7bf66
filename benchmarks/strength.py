"""Seeded matches between bots: each level against the one below, and Martian Chess against a
plain alpha-beta. `martian-deadlocks` counts the deadlocks in 100 games between medium bots.

    python -m benchmarks.strength [MATCH ...] [--games 40] [--seconds 1]

Thinking time is CPU time, so other work on the machine does not change the result. Each random
opening is played twice, with the sides swapped. The exit status is 1 if a match misses its target.
"""

import argparse
import math
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from gamehub.games.base import Game, Position
from gamehub.games.chess import Chess
from gamehub.games.connectx import ConnectX
from gamehub.games.interface import Level, Outcome
from gamehub.games.martian import Ending, MartianChess
from gamehub.games.reversi import Reversi
from gamehub.games.search import choose_move

TARGET = 0.75
OPENING_TURNS = 2
PLAIN_DEPTH = 4
PLAIN_WIN = 1000
DEADLOCKS = "martian-deadlocks"
DEADLOCK_GAMES = 100
MAX_DEADLOCKS = 20

Player = Callable[[Game, Position, Random, float], str]


def bot(level: Level) -> Player:
    def choose(game: Game, position: Position, random: Random, seconds: float) -> str:
        deadline = time.process_time() + seconds
        moves = position.legal_moves()
        return choose_move(
            game, position, moves, level, random, lambda: time.process_time() > deadline
        )

    return choose


def plain_alpha_beta(game: Game, position: Position, random: Random, seconds: float) -> str:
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

    moves = position.legal_moves()
    best, best_move = -math.inf, ""
    for move in random.sample(moves, len(moves)):
        if (found := value(position, move, PLAIN_DEPTH, best, math.inf)) > best:
            best, best_move = found, move
    return best_move


@dataclass(frozen=True)
class Match:
    game: Game
    favourite: Player
    underdog: Player
    seats: int = 2
    """With four, the favourite has two opposite seats, each playing for itself."""

    def play(self, number: int, seconds: float, thinking: list[float]) -> str:
        """One game's result for the favourite, whose times are added to `thinking`."""
        winning_sides = {seat % 2 for seat in self.outcome(number, seconds, thinking).winners}
        side = number % 2
        return "drawn" if len(winning_sides) != 1 else "won" if side in winning_sides else "lost"

    def outcome(self, number: int, seconds: float, thinking: list[float]) -> Outcome:
        options = {option.name: option.default for option in self.game.options}
        opening, side = divmod(number, 2)
        position = self.game.start(self.seats, options)
        random = Random(opening)
        for _ in range(OPENING_TURNS):
            position.play(random.choice(position.legal_moves()))
        while not position.outcome:
            favourites_turn = position.turn % 2 == side
            player = self.favourite if favourites_turn else self.underdog
            started = time.process_time()
            move = player(self.game, position, random, seconds)
            if favourites_turn:
                thinking.append(time.process_time() - started)
            position.play(position.check(move))
        return position.outcome


MATCHES = {
    f"{game.key}-{upper}": Match(game, bot(upper), bot(lower))
    for game in (Chess(), MartianChess(), Reversi(), ConnectX())
    for upper, lower in ((Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM))
} | {
    "martian-plain": Match(MartianChess(), bot(Level.HARD), plain_alpha_beta),
    "martian4-medium": Match(MartianChess(), bot(Level.MEDIUM), bot(Level.EASY), seats=4),
    "martian4-hard": Match(MartianChess(), bot(Level.HARD), bot(Level.MEDIUM), seats=4),
}


def count_deadlocks(games: int, seconds: float) -> int:
    match = Match(MartianChess(), bot(Level.MEDIUM), bot(Level.MEDIUM))
    # Swapping equal sides would give the same game again.
    outcomes = (match.outcome(2 * opening, seconds, []) for opening in range(games))
    return sum(outcome.reason == Ending.DEADLOCK for outcome in outcomes)


def run(name: str, games: int, seconds: float) -> bool:
    if name == DEADLOCKS:
        deadlocks = count_deadlocks(DEADLOCK_GAMES, seconds)
        print(f"{name:16} {deadlocks} of {DEADLOCK_GAMES} games", flush=True)
        return deadlocks <= MAX_DEADLOCKS
    thinking: list[float] = []
    results = Counter(MATCHES[name].play(number, seconds, thinking) for number in range(games))
    share = (results["won"] + results["drawn"] / 2) / games
    print(
        f"{name:16} won {results['won']:2}, drew {results['drawn']:2}, lost {results['lost']:2}:"
        f" {share:6.1%}; {len(thinking)} moves at {1000 * sum(thinking) / len(thinking):.1f} ms",
        flush=True,
    )
    return share >= TARGET


def main() -> int:
    names = [*MATCHES, DEADLOCKS]
    parser = argparse.ArgumentParser(description="Play seeded matches between bots.")
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(names))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=1.0, help="CPU time for a move")
    arguments = parser.parse_args()
    if unknown := set(arguments.matches) - set(names):
        parser.error(f"no such match: {', '.join(sorted(unknown))}")
    met = [run(name, arguments.games, arguments.seconds) for name in arguments.matches or names]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
