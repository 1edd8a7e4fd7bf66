"""The search behind most bots: alpha-beta, deepened a turn at a time until the budget is spent.

There are two sides: the bot's team, and the rest. That is exact for two players and cautious for
more, and it lets a side move twice running, as after a pass. Values are those of the side to move.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from gamehub.games.base import Game, copier
from gamehub.games.interface import IChance, IGame, IHidden, IPosition, Level, Outcome, teams_of
from gamehub.games.playouts import best_on_average
from gamehub.games.sampling import best_over_samples
from gamehub.games.strategy import POINT, Playouts, Skill, Strategy

WIN = 10**9
DELAY = 10**6
"""What a win loses for each turn that it takes. More than any evaluation or noise."""
DECIDED = WIN // 2
INFINITY = 2 * WIN
MAX_EXCHANGE = 8
MAX_TABLE_ENTRIES = 200_000
MIN_NODES = 256
"""Even with no time at all, a bot looks before it moves."""
NODES_PER_TIME_CHECK = 32
LONG_GAME = 80


def choose_move(
    game: IGame,
    position: IPosition,
    choices: Sequence[str],
    level: Level,
    random: Random,
    out_of_time: Callable[[], bool],
    seats: int = 2,
) -> str:
    """The best of these legal moves that a bot of this level finds. The position is unchanged."""
    strategy = game.strategy if isinstance(game, Game) else Game.strategy
    if move := strategy.choose(position, choices, level, random, out_of_time):
        return move
    if IChance.providedBy(position) or IHidden.providedBy(position):
        return best_over_samples(position, choices, level, random, out_of_time)
    skill = strategy.skill(position, level)
    if isinstance(skill, Playouts):
        return best_on_average(strategy, skill, position, choices, random, out_of_time)
    side = next((team for team in teams_of(game, seats) if position.turn in team), (position.turn,))
    return _Search(strategy, skill, position, side, out_of_time).choose(choices, random)


def accepts_draw(game: IGame, position: IPosition, seat: int, plies: int) -> bool:
    """When it is clearly behind, or is not ahead after a long game."""
    strategy = game.strategy if isinstance(game, Game) else Game.strategy
    value = strategy.standing(position, seat)
    return value <= -2 * POINT or (plies >= LONG_GAME and value < POINT // 2)


class _BudgetSpent(Exception):
    pass


class TableEntry(NamedTuple):
    depth: int
    at_least: int
    at_most: int
    best_move: str


class _Search:
    def __init__(
        self,
        strategy: Strategy[Any],
        skill: Skill,
        root: IPosition,
        side: Sequence[int],
        out_of_time: Callable[[], bool],
    ) -> None:
        self._strategy = strategy
        self._skill = skill
        self._root = root
        self._seat = root.turn
        self._side = side
        self._out_of_time = out_of_time
        self._copy = copier(root)
        self._last_depth = -MAX_EXCHANGE if skill.follows_captures else 0
        self._nodes = 0
        self._transpositions: dict[Hashable, TableEntry] = {}
        self._history: defaultdict[int, defaultdict[str, int]] = defaultdict(
            lambda: defaultdict(int)
        )
        """By seat, how well each move has served elsewhere in the tree."""

    def choose(self, choices: Sequence[str], random: Random) -> str:
        errors = {move: random.randint(0, self._skill.noise) for move in choices}
        ranking = random.sample(choices, len(choices))
        with suppress(_BudgetSpent):
            for depth in range(1, self._skill.depth + 1):
                if len(ranking) == 1 or abs(self._promote_best(ranking, errors, depth)) > DECIDED:
                    break
        return ranking[0]

    def _promote_best(self, ranking: list[str], errors: dict[str, int], depth: int) -> int:
        """Bring each better move to the front as it is found, so that a part-done pass counts."""
        best = -INFINITY
        for move in ranking.copy():
            error = errors[move]
            value = error + self._try(self._root, move, depth, best - error, INFINITY, 0)
            if value > best:
                best = value
                ranking.remove(move)
                ranking.insert(0, move)
        return best

    def _try(
        self, position: IPosition, move: str, depth: int, alpha: int, beta: int, turns: int
    ) -> int:
        """The value of a move to the side that makes it."""
        self._nodes += 1
        if self._nodes >= MIN_NODES and not self._nodes % NODES_PER_TIME_CHECK:
            self._check_budget()
        after = self._copy(position)
        after.play(move)
        bots_move = position.turn in self._side
        if after.outcome:
            value = self._final_value(after.outcome, turns)
            return value if bots_move else -value
        search = self._explore if depth > 1 else self._quiesce
        if bots_move == (after.turn in self._side):
            return search(after, depth - 1, alpha, beta, turns + 1)
        return -search(after, depth - 1, -beta, -alpha, turns + 1)

    def _explore(self, position: IPosition, depth: int, alpha: int, beta: int, turns: int) -> int:
        identity = self._strategy.identity(position)
        known = self._transpositions.get(identity)
        if known and known.depth >= depth:
            if known.at_least >= beta or known.at_least == known.at_most:
                return known.at_least
            if known.at_most <= alpha:
                return known.at_most

        best, best_move, floor = -INFINITY, "", alpha
        for move in self._likeliest_first(position, known):
            if best_move and depth > 1 and beta - floor > 1:
                # Proving that a later move is no better is cheaper than valuing it.
                value = self._try(position, move, depth, floor, floor + 1, turns)
                if floor < value < beta:
                    value = self._try(position, move, depth, floor, beta, turns)
            else:
                value = self._try(position, move, depth, floor, beta, turns)
            if value > best:
                best, best_move, floor = value, move, max(floor, value)
                if value >= beta:
                    self._history[position.turn][move] += depth * depth
                    break

        if identity is not None and (known or len(self._transpositions) < MAX_TABLE_ENTRIES):
            at_least = best if best > alpha else -INFINITY
            at_most = best if best < beta else INFINITY
            self._transpositions[identity] = TableEntry(depth, at_least, at_most, best_move)
        return best

    def _quiesce(self, position: IPosition, depth: int, alpha: int, beta: int, turns: int) -> int:
        """Evaluate, but only once nobody gains by a further capture."""
        best = self._strategy.evaluate(position, self._seat)
        if position.turn not in self._side:
            best = -best
        if best >= beta or depth <= self._last_depth:
            return best
        for move in self._strategy.captures(position, alpha - best):
            best = max(best, self._try(position, move, depth, max(alpha, best), beta, turns))
            if best >= beta:
                break
        # A capture that was left out may be worth as much as alpha.
        return max(best, alpha)

    def _likeliest_first(self, position: IPosition, known: TableEntry | None) -> Iterator[str]:
        """In stages, since an early move often makes it needless to list the rest."""
        tried = []
        if known:
            tried.append(known.best_move)
            yield known.best_move
        for move in self._strategy.captures(position, 0):
            if move not in tried:
                tried.append(move)
                yield move
        merit = self._history[position.turn]
        for move in sorted(position.legal_moves(), key=merit.__getitem__, reverse=True):
            if move not in tried:
                yield move

    def _final_value(self, outcome: Outcome, turns: int) -> int:
        if not outcome.winners:
            return 0
        value = WIN - DELAY * turns
        return value if self._seat in outcome.winners else -value

    def _check_budget(self) -> None:
        skill = self._skill
        if (skill.nodes and self._nodes >= skill.nodes) or (skill.timed and self._out_of_time()):
            raise _BudgetSpent
