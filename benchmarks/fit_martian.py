"""Fit the hard Martian Chess bot's evaluation by self-play, starting from the score alone.

    pip install -e '.[fit]'
    python -m benchmarks.fit_martian [--seed 0] [--scale 1] [--output FILE]

Each round plays games at a small fixed depth with the latest weights, and then fits the network to
the recent rounds' positions. A position's target is its TD(λ) return: a blend of what the search
made of it and of the positions that followed, and of the result. No outside engine takes part.

Nothing is timed, so a seed gives the same weights wherever numpy's arithmetic is the same.
"""

import argparse
import math
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

# Threads would only slow down matrices this small. It is read when numpy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from gamehub.games.martian import MartianPosition
from gamehub.games.martian.hard_bot import evaluation, features
from gamehub.games.martian.hard_bot.evaluation import (
    LEAD_POINT,
    LEVEL,
    LOGIT,
    MAX_LEVEL,
    SIGNS,
    UNITS,
)
from gamehub.games.martian.hard_bot.search import Search
from gamehub.games.martian.hard_bot.zones import (
    CANAL_LINES,
    SQUARES,
    Moves,
    census,
    fillings,
    mask_of,
    pack,
    piece_on,
    zones_of,
)

ROUNDS = ((100, 2), (150, 2), (200, 2), (250, 2), (375, 3), (375, 3), (500, 3), (500, 3))
"""How many games each has, and how deep they are searched."""
ROUNDS_KEPT = 4
RANDOM_TURNS = (5, 10)
"""The fewest and the most that open a game."""
EXPLORATION = 0.05
"""The share of later moves that are random."""
LAMBDA = 0.8

EPOCHS = 12
BATCH = 512
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.02
MOMENTUM, SMOOTHING = 0.9, 0.999
UNIT_SCALE = 16
"""The levels in 1.0 of a unit's input, as it is fitted."""
SOFT_LIMIT = 0.6 * MAX_LEVEL / UNIT_SCALE
LIMIT_PENALTY = 0.02

HEADER = """\
# Written by `python -m benchmarks.fit_martian`. A row is a feature (see features.py) and its weight
# in each hidden unit. The first, third and so on count for the player to move, the others against.
"""


class Sample(NamedTuple):
    mine: int
    theirs: int
    lead: int
    target: float
    """The mover's chance of winning."""


def self_play(search: Search, depth: int, random: Random, endings: Counter[str]) -> list[Sample]:
    """One game's positions, but for those where a capture is best: a search looks past them."""
    position, seen = MartianPosition(2), []
    for _ in range(random.randint(*RANDOM_TURNS)):
        position.play(random.choice(position.legal_moves()))
    while not position.outcome:
        moves, seat, scores = position.legal_moves(), position.turn, position.scores
        best, value = search.best(position, random.sample(moves, len(moves)), depth)
        chance = (1 + math.tanh(value / LOGIT / 2)) / 2
        sample = Sample(*zones_of(position), scores[seat] - scores[1 - seat], chance)
        explores = random.random() < EXPLORATION
        seen.append((sample, explores, "x" in position.describe(best)))
        position.play(random.choice(moves) if explores else best)

    endings[position.outcome.reason] += 1
    winners, samples = position.outcome.winners, []
    target = float(position.turn in winners) if winners else 0.5
    for sample, explores, captures in reversed(seen):
        # What followed a random move says nothing of the position before it.
        trust = 0 if explores else LAMBDA
        target = (1 - trust) * sample.target + trust * (1 - target)
        if not captures:
            samples.append(sample._replace(target=target))
    return samples


def with_mirror_images(samples: list[Sample]) -> Iterator[Sample]:
    def mirrored(zone: int) -> int:
        return pack([piece_on(zone, square ^ 3) for square in SQUARES])

    for sample in samples:
        yield sample
        yield sample._replace(mine=mirrored(sample.mine), theirs=mirrored(sample.theirs))


class Inputs:
    """Turns samples into rows of a matrix, with a column for each feature."""

    def __init__(self) -> None:
        self._on_lines = on_lines = {
            mask_of(line): {zone: [*features.of_line(zone, line)] for zone in fillings(line)}
            for line in CANAL_LINES
        }
        of_a_zone = {name for table in on_lines.values() for row in table.values() for name in row}
        for count in range(features.MAX_PIECES + 1):
            of_a_zone |= {*features.of_material([count] * 3), *features.of_material([count, 0, 0])}
        self._of_a_zone = {name: column for column, name in enumerate(sorted(of_a_zone))}
        leads = map(features.of_lead, range(-features.MAX_LEAD, features.MAX_LEAD + 1))
        self.names = [f"{role}:{name}" for role in features.ROLES for name in self._of_a_zone]
        self._leads = {name: column for column, name in enumerate(leads, len(self.names))}
        self.names += self._leads

    def matrix(self, samples: list[Sample]) -> np.ndarray:
        rows = np.zeros((len(samples), len(self.names)), np.uint8)
        for row, sample in zip(rows, samples, strict=True):
            columns = self._columns(sample.mine, 0)
            columns += self._columns(sample.theirs, len(self._of_a_zone))
            row[[*columns, self._leads[features.of_lead(sample.lead)]]] = 1
        return rows

    def _columns(self, zone: int, offset: int) -> list[int]:
        names = [*features.of_material(census(zone))]
        for mask, table in self._on_lines.items():
            names += table[zone & mask]
        return [offset + self._of_a_zone[name] for name in names]


def fit(
    weights: np.ndarray, rows: np.ndarray, samples: list[Sample], random: np.random.Generator
) -> tuple[np.ndarray, float]:
    """By AdamW, on the cross-entropy. Also gives the mean squared error of the last epoch."""
    leads, targets = np.array([(each.lead, each.target) for each in samples], np.float32).T
    signs, batches = np.array(SIGNS, np.float32), math.ceil(len(rows) / BATCH)
    mean, square, step = 0, 0, 0
    for _ in range(EPOCHS):
        squared_error = 0.0
        for batch in np.array_split(random.permutation(len(rows)), batches):
            inputs = rows[batch].astype(np.float32)
            units = inputs @ weights
            values = UNIT_SCALE * np.maximum(units, 0) @ signs + LEAD_POINT * leads[batch]
            errors = 1 / (1 + np.exp(-values / LOGIT)) - targets[batch]
            squared_error += float(errors @ errors)
            slopes = errors[:, None] * signs * (units > 0)
            slopes += LIMIT_PENALTY * (units - units.clip(-SOFT_LIMIT, SOFT_LIMIT))
            gradient = inputs.T @ slopes / len(batch)

            step += 1
            mean = MOMENTUM * mean + (1 - MOMENTUM) * gradient
            square = SMOOTHING * square + (1 - SMOOTHING) * gradient**2
            direction = mean / (np.sqrt(square / (1 - SMOOTHING**step)) + 1e-8)
            rate = LEARNING_RATE * (1 - step / (EPOCHS * batches))
            weights = weights - rate * (direction + WEIGHT_DECAY * weights)
    return weights, squared_error / len(rows)


def train(seed: int, scale: float) -> evaluation.Weights:
    random, generator = Random(f"self-play {seed}"), np.random.default_rng(seed)
    inputs, moves, rounded = Inputs(), Moves(), {}
    weights = generator.normal(0, 0.1, (len(inputs.names), UNITS)).astype(np.float32)
    recent: list[tuple[list[Sample], np.ndarray]] = []
    for number, (games, depth) in enumerate(ROUNDS, 1):
        judge, endings, played = evaluation.Evaluation(rounded, moves), Counter(), []
        for _ in range(math.ceil(games * scale)):
            played += self_play(Search(judge, lambda: False), depth, random, endings)
        played = list(with_mirror_images(played))
        recent = [*recent, (played, inputs.matrix(played))][-ROUNDS_KEPT:]
        samples = [sample for some, _ in recent for sample in some]
        weights, error = fit(weights, np.vstack([rows for _, rows in recent]), samples, generator)
        whole = np.rint(weights * UNIT_SCALE * LEVEL).astype(int).tolist()
        rounded = dict(zip(inputs.names, whole, strict=True))
        how = ", ".join(f"{count} by {ending}" for ending, count in endings.most_common())
        print(f"round {number}: {how}; error {error:.5f} on {len(samples)} positions", flush=True)
    return rounded


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the hard Martian Chess bot's evaluation.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of games")
    shipped = Path(evaluation.__file__).with_name("weights.txt")
    parser.add_argument("--output", type=Path, default=shipped)
    arguments = parser.parse_args()
    if arguments.scale <= 0:
        parser.error("--scale must be above 0")
    weights = train(arguments.seed, arguments.scale)
    rows = (f"{name:16}{''.join(f' {w:4}' for w in row)}\n" for name, row in weights.items())
    arguments.output.write_text(HEADER + "".join(rows), "ascii")


if __name__ == "__main__":
    main()
