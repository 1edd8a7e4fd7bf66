"""Card bots: deal the unseen cards many times, and play each choice out to the end of the hand.

In a playout everyone follows the game's rule of thumb, which looks only at its own seat's cards.
So a bot never counts on a line that needs a look at another hand.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from gamehub.games.interface import Level
from gamehub.games.strategy import Strategy
from gamehub.games.tricks.cards import NAMES
from gamehub.games.tricks.layout import Phase
from gamehub.games.tricks.rules import TrickPosition

P = TypeVar("P", bound=TrickPosition)


class Care(NamedTuple):
    samples: int
    """The most deals to try."""
    slips: float = 0
    """How often it plays any legal card."""


CARE = {Level.EASY: Care(1, slips=0.5), Level.MEDIUM: Care(2), Level.HARD: Care(600)}
FIRST_CUT = 16
"""After this many samples, and each time that they double, the worst third of the choices go."""
FINALISTS = 2


class TrickStrategy(Strategy[P], ABC):
    @abstractmethod
    def usual_card(self, position: P) -> int:
        """The rule of thumb."""

    @abstractmethod
    def preparations(self, position: P) -> Sequence[str]:
        """The bids or passes that are worth trying, with the rule of thumb's first."""

    @abstractmethod
    def worth(self, position: P, seat: int) -> float:
        """In points, how the seat stands at the end of a hand."""

    @abstractmethod
    def trust(self, position: P) -> float:
        """By how many points, over all samples, a move must beat the rule of thumb's."""

    def usual_move(self, position: P) -> str:
        if position.phase is Phase.PLAY:
            return NAMES[self.usual_card(position)]
        return self.preparations(position)[0]

    def choose(
        self,
        position: P,
        choices: Sequence[str],
        level: Level,
        random: Random,
        out_of_time: Callable[[], bool],
    ) -> str:
        care, playing = CARE[level], position.phase is Phase.PLAY
        if len(choices) == 1:
            return choices[0]
        if playing and random.random() < care.slips:
            return random.choice(choices)
        likely = () if playing else [m for m in self.preparations(position) if m in choices]
        ranking = list(likely or choices)
        totals = dict.fromkeys(ranking, 0.0) | {self.usual_move(position): self.trust(position)}
        for samples in range(1, care.samples + 1):
            world = position.sample(random)
            for move in ranking:
                totals[move] += self._play_out(world, move)
            ranking.sort(key=totals.__getitem__, reverse=True)
            if out_of_time():
                break
            if samples >= FIRST_CUT and samples.bit_count() == 1:
                del ranking[max(FINALISTS, len(ranking) * 2 // 3) :]
        return ranking[0]

    def _play_out(self, world: P, move: str) -> float:
        position = world.copy()
        position.play(move)
        while position.phase in (Phase.PASS, Phase.BID):
            position.play(self.usual_move(position))
        for _ in range(sum(position.sizes)):
            position.play_card(self.usual_card(position))
        return self.worth(position, world.turn)
