"""The rules of Chinese Checkers. A move is its first hole and its last, such as "c1e5".

`board` is the grid that `star` describes, with seat 0's corner at the bottom. A cell is "-" where
there is no hole, "" for an empty hole, and otherwise its seat's letter in `COLOURS`. Draw a column
half a hole wide and a row 0.866 of one high. Cell n is opposite cell 424 - n, so the opening board
also tells where each colour is going.

`path` is the two ends. `describe` names every hole on a shortest way between them, "c1-e5-g5", and
after the move `highlights` is those holes in order, for a page that shows each jump. `scores` are
the steps by which each seat has advanced, out of 120.
"""

import re
from collections.abc import Mapping, Sequence

from zope.interface import implementer

from gamehub.games.base import GAME_OVER, FlatPosition, highest_score_wins, objection_to
from gamehub.games.chinese.star import (
    CORNERS,
    HEIGHT,
    HOLES,
    NAMES,
    TIPS,
    WIDTH,
    distance,
    opposite,
    reach,
    route,
)
from gamehub.games.interface import (
    Board,
    IHighlights,
    IllegalMove,
    IObjections,
    IRemarks,
    Outcome,
    Remark,
)

SEATING = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 6: (0, 1, 2, 3, 4, 5)}
"""The corners in use. GGZ's client sets these up by itself."""
COLOURS = "RBGYCP"
"""Red, blue, green, yellow, cyan and purple."""
NO_HOLE = "-"
MAX_IDLE_ROUNDS = 15
MAX_ROUNDS = 200
WARNING_ROUNDS = 5

FULL_CORNER = "filling the far corner"
DEADLOCK = "deadlock"
MOVE_LIMIT = "move limit"
ENDINGS: Mapping[str, str] = {
    DEADLOCK: f"nobody has gained ground in {MAX_IDLE_ROUNDS} rounds, so distance decides",
    MOVE_LIMIT: f"{MAX_ROUNDS} rounds have been played, so distance decides",
}

NO_MARBLE = "You have no marble there."

_HOLE = re.compile("[a-z][0-9]+")
_ROUTE = re.compile(f"{_HOLE.pattern}(?:[- ]?{_HOLE.pattern})+")
_EMPTY_BOARD = tuple("" if cell in NAMES else NO_HOLE for cell in range(WIDTH * HEIGHT))


@implementer(IHighlights, IObjections, IRemarks)
class ChinesePosition(FlatPosition):
    def __init__(self, seats: int) -> None:
        homes = [TIPS[corner] for corner in SEATING[seats]]
        self.goals = tuple(map(opposite, homes))
        """By seat, the tip of the corner that it must fill."""
        self.marbles = tuple(CORNERS[tip] for tip in homes)
        self.taken = frozenset[int]().union(*self.marbles)
        self.scores = self._best_scores = (0,) * seats
        self._turns = self._idle_turns = 0
        self._last_move: tuple[int, int] | None = None

    def legal_moves(self) -> Sequence[str]:
        origins = () if self.outcome else sorted(self.marbles[self.turn])
        return [NAMES[a] + NAMES[b] for a in origins for b in reach(a, self.taken)]

    def check(self, move: str) -> str:
        """A whole route may be given, but only its ends count."""
        if self.outcome:
            raise IllegalMove(GAME_OVER)
        move = move.lower()
        if not _ROUTE.fullmatch(move) or not all(name in HOLES for name in _HOLE.findall(move)):
            raise IllegalMove("Name the hole to move from and the hole to move to, such as d1e5.")
        origin, target = self.path(move)
        if origin not in self.marbles[self.turn]:
            raise IllegalMove(NO_MARBLE)
        if target in self.taken:
            raise IllegalMove("That hole is taken.")
        if target not in reach(origin, self.taken):
            raise IllegalMove("A marble takes one step, or jumps over one neighbour at a time.")
        return NAMES[origin] + NAMES[target]

    def play(self, move: str) -> None:
        origin, target = ends = self.path(move)
        marbles, scores, seat = list(self.marbles), list(self.scores), self.turn
        marbles[seat] = marbles[seat].symmetric_difference(ends)
        scores[seat] += distance(origin, self.goals[seat]) - distance(target, self.goals[seat])
        self.marbles, self.scores = tuple(marbles), tuple(scores)
        self.taken = self.taken.symmetric_difference(ends)
        self._last_move = ends
        self._turns += 1
        self._idle_turns = 0 if scores[seat] > self._best_scores[seat] else self._idle_turns + 1
        self._best_scores = tuple(map(max, scores, self._best_scores))
        self.outcome = self._ending()
        self.turn = (seat + 1) % len(marbles)
        while not self._can_move():
            self.turn = (self.turn + 1) % len(marbles)

    def _ending(self) -> Outcome | None:
        for seat, goal in enumerate(self.goals):
            # Anyone's marble helps to fill a corner, so that leaving one there blocks nobody.
            if CORNERS[goal] <= self.taken and CORNERS[goal] & self.marbles[seat]:
                return Outcome((seat,), FULL_CORNER)
        if self._idle_turns == MAX_IDLE_ROUNDS * len(self.goals):
            return highest_score_wins(self.scores, DEADLOCK)
        if self._turns == MAX_ROUNDS * len(self.goals):
            return highest_score_wins(self.scores, MOVE_LIMIT)
        return None

    def _can_move(self) -> bool:
        return any(reach(origin, self.taken) for origin in self.marbles[self.turn])

    def board(self) -> Board:
        cells = list(_EMPTY_BOARD)
        for colour, marbles in zip(COLOURS, self.marbles, strict=False):
            for hole in marbles:
                cells[hole] = colour
        return Board(WIDTH, HEIGHT, cells)

    def path(self, move: str) -> tuple[int, int]:
        first, *_, last = _HOLE.findall(move)
        return HOLES[first], HOLES[last]

    def describe(self, move: str) -> str:
        return "-".join(NAMES[hole] for hole in route(*self.path(move), self.taken))

    def highlights(self) -> Sequence[int]:
        if self._last_move is None:
            return ()
        return route(*self._last_move, self.taken.symmetric_difference(self._last_move))

    def objection_at(self, path: Sequence[int]) -> str | None:
        if not all(cell in NAMES for cell in path):
            return None
        if path[0] not in self.marbles[self.turn]:
            return NO_MARBLE
        if len(path) == 1:
            return None if reach(path[0], self.taken) else "That marble is hemmed in."
        return objection_to(self, NAMES[path[0]] + NAMES[path[-1]])

    def remark(self) -> Remark | None:
        seats = len(self.goals)
        if self.outcome:
            return None
        if self._turns == (MAX_ROUNDS - WARNING_ROUNDS) * seats:
            return Remark(
                "limit", f"The game stops in {WARNING_ROUNDS} rounds, and distance decides."
            )
        if self._idle_turns == (MAX_IDLE_ROUNDS - WARNING_ROUNDS) * seats:
            text = f"Unless someone gains ground, the game stops in {WARNING_ROUNDS} rounds."
            return Remark("deadlock", text)
        return None
