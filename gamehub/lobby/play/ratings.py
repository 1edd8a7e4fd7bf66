"""How a result moves its players' ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import BradleyTerryFull

from gamehub.games.interface import Teams
from gamehub.lobby.play.results import Result

# Every pair of seats is a contest. Plackett-Luce would pay a shared first place no more than third.
_MODEL = BradleyTerryFull()
_FIRST_RATING = 1500
# As on Elo's scale, 400 points between two settled players are then odds of about ten to one.
_POINTS_PER_MU = 30


@dataclass(frozen=True, slots=True)
class Skill:
    """An estimate of a player's strength, and how unsure it is. By default, a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(_FIRST_RATING + _POINTS_PER_MU * (self.mu - _MODEL.mu))


def rate(skills: Sequence[Skill], result: Result, teams: Teams = ()) -> list[Skill]:
    """Each seat's skill after a decided game. A side takes the place of its best seat."""
    sides = teams or [(seat,) for seat in range(len(skills))]
    places = result.ranks(len(skills))
    rivals = [
        [_MODEL.rating(skills[seat].mu, skills[seat].sigma) for seat in side] for side in sides
    ]
    ranks = [float(min(places[seat] for seat in side)) for side in sides]
    rated = {
        seat: Skill(player.mu, player.sigma)
        for side, team in zip(sides, _MODEL.rate(rivals, ranks=ranks), strict=True)
        for seat, player in zip(side, team, strict=True)
    }
    return [rated[seat] for seat in range(len(skills))]
