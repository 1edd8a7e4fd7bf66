"""How bots judge Martian Chess.

The hard bot for two is in `hard_bot`. The others go by the score. On the score alone, though, most
games for two drift into deadlock. So there a leader works to empty its zone, and both bots grow
impatient as turns pass without a capture. Games for four seldom deadlock, and need neither.
"""

from collections.abc import Callable, Hashable, Sequence
from random import Random

from gamehub.games.interface import Level
from gamehub.games.martian.layout import EMPTY
from gamehub.games.martian.rules import MartianPosition
from gamehub.games.strategy import POINT, Playouts, Skill, Strategy

PIECE_AT_HOME = POINT // 10
"""What a leader would give to be rid of one."""
PATIENT_TURNS = 10
QUIET_TURN = 3 * POINT // 10
"""What each further turn without a capture costs."""
MIN_LEAD = POINT // 20
"""Neither cost takes a lead below this, so no bot gives its lead up to hurry the game."""


def _impatience(position: MartianPosition) -> int:
    return QUIET_TURN * max(0, position.turns_since_capture - PATIENT_TURNS)


def _lead(scores: Sequence[int], seat: int) -> int:
    if len(scores) == 2:
        return POINT * (scores[seat] - scores[1 - seat])
    # Chase the leader, but let nobody else score for free.
    others = (*scores[:seat], *scores[seat + 1 :])
    rivals = (POINT * max(others) + POINT * sum(others) // len(others)) // 2
    return POINT * scores[seat] - rivals


class MartianStrategy(Strategy[MartianPosition]):
    easy = Skill(depth=1, noise=3 * POINT, follows_captures=False)
    medium = Skill(depth=2, nodes=3000)
    hard_for_four = Playouts(turns=8, tries=200)

    def skill(self, position: MartianPosition, level: Level) -> Skill | Playouts:
        if level is Level.HARD and len(position.scores) > 2:
            return self.hard_for_four
        return super().skill(position, level)

    def choose(
        self,
        position: MartianPosition,
        choices: Sequence[str],
        level: Level,
        random: Random,
        out_of_time: Callable[[], bool],
    ) -> str | None:
        if level is not Level.HARD or len(position.scores) > 2:
            return None
        # Only a worker searches, so the hub itself need not load this.
        from gamehub.games.martian.hard_bot.evaluation import fitted
        from gamehub.games.martian.hard_bot.search import Search

        move, _ = Search(fitted(), out_of_time).best(position, random.sample(choices, len(choices)))
        return move

    def evaluate(self, position: MartianPosition, seat: int) -> int:
        lead = _lead(position.scores, seat)
        if len(position.scores) > 2:
            return lead
        if lead <= MIN_LEAD:
            return lead - _impatience(position)
        zone = position.zone(seat)
        at_home = PIECE_AT_HOME * (len(zone) - zone.count(EMPTY))
        return max(MIN_LEAD, lead - at_home - _impatience(position))

    def standing(self, position: MartianPosition, seat: int) -> int:
        return _lead(position.scores, seat)

    def captures(self, position: MartianPosition, wanted: int) -> Sequence[str]:
        if len(position.scores) == 2:
            # A capture also starts the count again, and takes a piece out of the zone.
            wanted -= _impatience(position) + PIECE_AT_HOME
        cells, layout = position.cells, position.layout
        found = []
        for origin in layout.zones[position.turn]:
            if piece := cells[origin]:
                for ray in layout.crossing_rays[origin][piece]:
                    for target, move, crosses in ray:
                        if victim := cells[target]:
                            worthwhile = crosses and POINT * victim > wanted
                            if worthwhile and (origin, target) != position.undo:
                                found.append((-victim, piece, move))
                            break
        return [move for _, _, move in sorted(found)]

    def identity(self, position: MartianPosition) -> Hashable:
        return (
            position.cells,
            position.turn,
            position.scores,
            position.undo,
            position.turns_since_capture,
        )
