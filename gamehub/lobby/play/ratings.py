"""How a result moves its players' ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean

from openskill.models import BradleyTerryFull

from gamehub.games.interface import Teams
from gamehub.lobby.play.clocks import DAY
from gamehub.lobby.play.results import Result

# Every pair of seats is a contest. Plackett-Luce would pay a shared first place no more than third.
_MODEL = BradleyTerryFull()
_FIRST_RATING = 1500
# As on Elo's scale, 400 points between two settled players are then odds of about ten to one.
_POINTS_PER_MU = 30

MAX_ESTABLISHED_SIGMA = 6.5
"""Above this a rating is provisional. About ten even games bring a newcomer's down to it."""
LEADERBOARD_SIGMAS = 2
"""A leaderboard ranks by `mu` less this many `sigma`: the strength that a player has proved."""

MAX_RIVALRY_WEIGHT = 2.5
"""However often two players meet in one sitting, it counts as no more games than this."""
RIVALRY_HALF_LIFE = 3 * DAY
RIVALRY_LIFETIME = 10 * RIVALRY_HALF_LIFE

Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Skill:
    """An estimate of a player's strength, and how unsure it is. By default, a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(_FIRST_RATING + _POINTS_PER_MU * (self.mu - _MODEL.mu))

    @property
    def provisional(self) -> bool:
        return self.sigma > MAX_ESTABLISHED_SIGMA


@dataclass(frozen=True, slots=True)
class Rivalry:
    """Two accounts' recent games of one kind against each other."""

    counted: float = 0
    """The sum of those games' weights, as it stood after the last."""
    played: float = 0
    """The Unix time of the last."""

    def play(self, now: float) -> tuple[float, "Rivalry"]:
        """The weight of another game, from 0 to 1, and the rivalry after it."""
        counted = self.counted * 0.5 ** (max(0, now - self.played) / RIVALRY_HALF_LIFE)
        weight = 1 - counted / MAX_RIVALRY_WEIGHT
        return weight, Rivalry(counted + weight, now)


def opponents(sides: Teams) -> list[Pair]:
    """Each pair of seats that are on different sides."""
    return [pair for one, other in combinations(sides, 2) for pair in product(one, other)]


def rate(
    skills: Sequence[Skill],
    result: Result,
    teams: Teams = (),
    weights: Mapping[Pair, float] | None = None,
) -> list[Skill]:
    """Each seat's skill after a game. A side takes the place of its best seat.

    With `weights` for all `opponents`, a seat moves only by the mean weight of its own pairs.
    """
    sides = teams or tuple((seat,) for seat in range(len(skills)))
    places = result.ranks(len(skills))
    ranks = {side: min(places[seat] for seat in side) for side in sides}
    rated = _rate_sides(skills, ranks)
    for seat in result.dropouts:
        # A dropout is rated by their own place, and gains nothing by outlasting another.
        side = next(side for side in sides if seat in side)
        alone = _rate_sides(skills, ranks | {side: places[seat]})[seat]
        rated[seat] = Skill(min(alone.mu, skills[seat].mu), alone.sigma)
    if weights is not None:
        for seat, before in enumerate(skills):
            share = fmean(weight for pair, weight in weights.items() if seat in pair)
            rated[seat] = _between(before, rated[seat], share)
    return [rated[seat] for seat in range(len(skills))]


def _rate_sides(skills: Sequence[Skill], ranks: Mapping[tuple[int, ...], int]) -> dict[int, Skill]:
    rivals = [
        [_MODEL.rating(skills[seat].mu, skills[seat].sigma) for seat in side] for side in ranks
    ]
    rated = _MODEL.rate(rivals, ranks=[float(rank) for rank in ranks.values()])
    return {
        seat: Skill(player.mu, player.sigma)
        for side, team in zip(ranks, rated, strict=True)
        for seat, player in zip(side, team, strict=True)
    }


def _between(before: Skill, after: Skill, share: float) -> Skill:
    """Sigma is scaled too, or repeats that prove nothing would still establish a rating."""
    return Skill(
        before.mu + share * (after.mu - before.mu),
        before.sigma + share * (after.sigma - before.sigma),
    )
