"""Principal variation search over pairs of zones, with late moves reduced or pruned.

It is kept apart from the hub's general search, which copies a position for each move and prunes
only what cannot matter. Values are those of the side to move.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter

from gamehub.games.martian.hard_bot.evaluation import LOGIT, Evaluation, Zone
from gamehub.games.martian.hard_bot.zones import Move, zones_of
from gamehub.games.martian.rules import DEADLOCK_TURNS, MartianPosition

WIN = 10_000
DECIDED = WIN // 2
INFINITY = 2 * WIN
MAX_DEPTH = 64
MAX_TABLE_ENTRIES = 100_000
MIN_NODES = 64
"""Even with no time at all, a bot looks before it moves."""
NODES_PER_TIME_CHECK = 16

MARGIN = LOGIT // 2
"""How far one turn is taken to shift the evaluation, at most."""
MAX_PRUNING_DEPTH = 3
QUIET_MOVES = (0, 8, 16)
"""By depth, how many moves that capture nothing are tried. Half as many if far behind."""
REDUCTIONS = (2, 6)
"""Past each of these numbers of such moves, the rest are first searched a turn less deep."""

PATIENT_TURNS = 10
QUIET_TURN = LOGIT // 16
"""What each further turn without a capture costs the bot, which prefers a real ending."""

_IMPATIENCE = [QUIET_TURN * max(0, quiet - PATIENT_TURNS) for quiet in range(DEADLOCK_TURNS)]
_gain = attrgetter("gain")


class _OutOfTime(Exception):
    pass


class Search:
    """In its methods, `quiet` counts the turns since a capture, `undo` is the crossing that the
    mover may not make, and `side` is 1 when the bot is to move and -1 when it is not."""

    def __init__(self, evaluation: Evaluation, out_of_time: Callable[[], bool]) -> None:
        self._moves = evaluation.moves
        self._new_zone = evaluation.zone
        self._evaluate = evaluation.value
        self._out_of_time = out_of_time
        self._nodes = 0
        self._zones: dict[int, Zone] = {}
        self._transpositions: dict[tuple[int, ...], tuple[int, int, int, Move | None]] = {}
        """The depth, the least and the most that the value can be, and the best move."""
        self._history: defaultdict[Move, int] = defaultdict(int)

    def best(
        self, position: MartianPosition, choices: Sequence[str], max_depth: int = MAX_DEPTH
    ) -> tuple[str, int]:
        """A move and its value. Of equal moves, it takes the first."""
        seat, quiet = position.turn, position.turns_since_capture
        mine, theirs = map(self._zone, zones_of(position))
        lead = position.scores[seat] - position.scores[1 - seat]
        moves = {move.name(seat): move for move in self._likeliest_first(mine, theirs, 0, None)}

        def attempt(name: str, depth: int, alpha: int, beta: int) -> int:
            return self._try(mine, theirs, lead, quiet, 1, moves[name], depth, alpha, beta)

        glance = {name: attempt(name, 1, -INFINITY, INFINITY) for name in choices}
        ranking = sorted(choices, key=glance.__getitem__, reverse=True)
        best = glance[ranking[0]]
        with suppress(_OutOfTime):
            for depth in range(2, max_depth + 1):
                if len(ranking) == 1 or abs(best) > DECIDED:
                    break
                best = attempt(ranking[0], depth, -INFINITY, INFINITY)
                for place, name in enumerate(ranking[1:], 1):
                    late = place > REDUCTIONS[0] and depth > 2 and not moves[name].gain
                    if late and attempt(name, depth - 1, best, best + 1) <= best:
                        continue
                    if attempt(name, depth, best, best + 1) > best:
                        value = attempt(name, depth, best, INFINITY)
                        if value > best:
                            # At once, so that a part-done pass counts.
                            best = value
                            ranking.insert(0, ranking.pop(place))
        return ranking[0], best

    def _zone(self, pieces: int) -> Zone:
        zone = self._zones[pieces] = self._new_zone(pieces)
        return zone

    def _try(
        self,
        mine: Zone,
        theirs: Zone,
        lead: int,
        quiet: int,
        side: int,
        move: Move,
        depth: int,
        alpha: int,
        beta: int,
    ) -> int:
        """The value of a move to the side that makes it."""
        quiet += 1
        if move.undo:
            if move.gain:
                lead += move.gain
                quiet = 0
            if mine.lone:
                return WIN + depth if lead >= 0 else -WIN - depth
            pieces = theirs.pieces + move.theirs
            theirs = self._zones.get(pieces) or self._zone(pieces)
        if quiet >= DEADLOCK_TURNS:
            return WIN if lead > 0 else -WIN if lead else 0
        pieces = mine.pieces + move.mine
        mine = self._zones.get(pieces) or self._zone(pieces)
        if theirs.lone and lead <= 0 and theirs.attacks & ~move.undo:
            # Their last piece crosses, and a tie goes to them.
            return -WIN - depth + 1
        if depth > 1:
            return -self._explore(
                theirs, mine, -lead, quiet, -side, move.undo, depth - 1, -beta, -alpha
            )
        return -self._quiesce(theirs, mine, -lead, quiet, -side, move.undo, -beta, -alpha)

    def _quiesce(
        self,
        mine: Zone,
        theirs: Zone,
        lead: int,
        quiet: int,
        side: int,
        undo: int,
        alpha: int,
        beta: int,
    ) -> int:
        best = self._evaluate(mine, theirs, lead) - side * _IMPATIENCE[quiet]
        if best >= beta or not mine.attacks & theirs.targets & ~undo:
            return best
        for move in self._captures(mine, theirs, undo):
            floor = best if best > alpha else alpha
            value = self._try(mine, theirs, lead, quiet, side, move, 0, floor, beta)
            if value > best:
                best = value
                if value >= beta:
                    break
        return best

    def _explore(
        self,
        mine: Zone,
        theirs: Zone,
        lead: int,
        quiet: int,
        side: int,
        undo: int,
        depth: int,
        alpha: int,
        beta: int,
    ) -> int:
        self._nodes += 1
        if not self._nodes % NODES_PER_TIME_CHECK:
            self._check_budget()
        identity = mine.pieces, theirs.pieces, lead, quiet, side, undo
        first = None
        if known := self._transpositions.get(identity):
            known_depth, at_least, at_most, first = known
            if known_depth >= depth:
                if at_least >= beta or at_least == at_most:
                    return at_least
                if at_most <= alpha:
                    return at_most

        null_window = beta - alpha == 1
        max_tried = INFINITY
        near_the_end = mine.lone or theirs.lone or quiet + depth >= DEADLOCK_TURNS
        if null_window and depth <= MAX_PRUNING_DEPTH and not near_the_end:
            guess = self._evaluate(mine, theirs, lead) - side * _IMPATIENCE[quiet]
            safe = not theirs.attacks & mine.targets
            if guess - MARGIN * (depth - safe) >= beta:
                return guess
            if depth < len(QUIET_MOVES):
                max_tried = QUIET_MOVES[depth] // (2 if guess + MARGIN * depth <= alpha else 1)

        best, best_move, floor, tried = -INFINITY, None, alpha, 0
        for move in self._likeliest_first(mine, theirs, undo, first):
            reduction = 0
            if not move.gain:
                tried += 1
                if tried > max_tried and best > -DECIDED:
                    break
                if depth > 2 and tried > REDUCTIONS[0]:
                    reduction = 2 if depth > 3 and tried > REDUCTIONS[1] else 1
            # Each cheaper search must find the move promising before the next is made.
            value = INFINITY
            if reduction:
                less = depth - reduction
                value = self._try(mine, theirs, lead, quiet, side, move, less, floor, floor + 1)
            if value > floor and best_move and depth > 1 and not null_window:
                value = self._try(mine, theirs, lead, quiet, side, move, depth, floor, floor + 1)
            if value > floor:
                value = self._try(mine, theirs, lead, quiet, side, move, depth, floor, beta)
            if value > best:
                best, best_move = value, move
                if value >= beta:
                    self._history[move] += depth * depth
                    break
                if value > floor:
                    floor = value

        at_least = best if best > alpha else -INFINITY
        at_most = best if best < beta else INFINITY
        self._transpositions[identity] = depth, at_least, at_most, best_move
        return best

    def _captures(self, mine: Zone, theirs: Zone, undo: int) -> list[Move]:
        crossings = mine.attacks & theirs.targets & ~undo
        moves = self._moves.crossings(mine.pieces, theirs.pieces, crossings)
        if len(moves) > 1:
            moves.sort(key=_gain, reverse=True)
        return moves

    def _likeliest_first(
        self, mine: Zone, theirs: Zone, undo: int, first: Move | None
    ) -> Iterator[Move]:
        """In stages, since an early move often makes it needless to list the rest."""
        if first:
            yield first
        if mine.attacks & theirs.targets:
            for move in self._captures(mine, theirs, undo):
                if move is not first:
                    yield move
        if mine.steps is None:
            mine.steps = self._moves.steps(mine.pieces)
        crossings = mine.attacks & theirs.vacant & ~undo
        moves = mine.steps + self._moves.crossings(mine.pieces, theirs.pieces, crossings)
        moves.sort(key=self._history.__getitem__, reverse=True)
        for move in moves:
            if move is not first:
                yield move

    def _check_budget(self) -> None:
        if self._nodes >= MIN_NODES and self._out_of_time():
            raise _OutOfTime
        for table in self._zones, self._transpositions:
            if len(table) > MAX_TABLE_ENTRIES:
                table.clear()
