"""An arena: no rounds, and whoever is free is paired again. It scores as lichess does."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from gamehub.tournaments.pairing.cells import Cell
from gamehub.tournaments.pairing.crosstable import Entrant, Pairing, seed_order
from gamehub.tournaments.pairing.neighbours import pair_neighbours
from gamehub.tournaments.pairing.standings import Standing
from gamehub.tournaments.pairing.tie_breaks import TieBreak

WIN_POINTS = 2
STREAK_WINS = 2
PERFORMANCE_SPREAD = 500
"""How far above the opponent's rating a win counts, and a loss below."""
COLOUR_CLASH_POINTS = 2.5
"""An opponent who is due the same colour is as bad as one so many points further away."""


@dataclass(slots=True, eq=False)
class _Card:
    entrant: Entrant
    cells: list[Cell] = field(default_factory=list)
    points: float = 0.0
    wins_running: int = 0
    played: int = 0
    performance_sum: float = 0.0
    extra_whites: int = 0
    had_white: bool = False
    last_opponent: int | None = None

    @property
    def on_streak(self) -> bool:
        return self.wins_running >= STREAK_WINS

    @property
    def performance(self) -> float:
        return max(0, round(self.performance_sum / self.played)) if self.played else 0

    def add(self, opponent: Entrant, score: float, white: bool, played: bool) -> None:
        points = score * WIN_POINTS * (2 if self.on_streak else 1)
        self.cells.append(Cell(points, opponent.id, white, played))
        self.points += points
        self.wins_running = self.wins_running + 1 if score == 1 else 0
        self.last_opponent = opponent.id
        if played:
            self.played += 1
            self.performance_sum += opponent.rating + (2 * score - 1) * PERFORMANCE_SPREAD
            self.extra_whites += 1 if white else -1
            self.had_white = white


class Arena:
    """A running tally. To correct a result, or after a restart, make a new one."""

    def __init__(self, entrants: Iterable[Entrant] = (), games: Iterable[Pairing] = ()) -> None:
        """`games` are in the order in which each player played them."""
        self._cards = {entrant.id: _Card(entrant) for entrant in entrants}
        for game in games:
            self.record(game)

    def enter(self, entrant: Entrant) -> None:
        """Add an entrant, or replace the one with that id and keep their score."""
        self._cards.setdefault(entrant.id, _Card(entrant)).entrant = entrant

    def record(self, game: Pairing) -> None:
        """Count a game, if it is over."""
        if game.outcome:
            white, black = self._cards[game.white], self._cards[game.black]
            white_score, black_score = game.outcome.points
            white.add(black.entrant, white_score, True, game.outcome.played)
            black.add(white.entrant, black_score, False, game.outcome.played)

    def pair(self, waiting: Collection[int], playing: int) -> list[Pairing]:
        """Pair whom it can of `waiting`, who are given longest wait first. Changes nothing.

        `playing` counts those now in a game. Only if there are none, and just two wait, do the
        same two meet again at once. Quick enough for the reactor.
        """
        cards = [
            card for entrant in waiting if not (card := self._cards[entrant]).entrant.withdrawn
        ]
        if len(cards) == 2 and not playing:
            return [_with_colours(*cards)]
        newest = [cards.pop()] if len(cards) % 2 else []
        pairs, left = pair_neighbours(sorted(cards, key=_rank), _may_meet, _cost)
        more, _ = pair_neighbours(left + newest, _may_meet, _cost)
        return [_with_colours(*pair) for pair in pairs + more]

    def standings(self) -> list[Standing]:
        ranked: list[Standing] = []
        for place, card in enumerate(sorted(self._cards.values(), key=_rank), 1):
            tie_breaks = {TieBreak.PERFORMANCE: card.performance}
            if ranked and (ranked[-1].points, ranked[-1].tie_breaks) == (card.points, tie_breaks):
                place = ranked[-1].place
            ranked.append(Standing(place, card.entrant, card.points, tie_breaks, tuple(card.cells)))
        return ranked


def _rank(card: _Card) -> tuple[float, ...]:
    return -card.points, -card.performance, *seed_order(card.entrant)


def _may_meet(one: _Card, other: _Card) -> bool:
    return one.last_opponent != other.entrant.id and other.last_opponent != one.entrant.id


def _cost(one: _Card, other: _Card) -> float:
    clash = one.extra_whites * other.extra_whites > 0
    return abs(one.points - other.points) + clash * COLOUR_CLASH_POINTS


def _with_colours(one: _Card, other: _Card) -> Pairing:
    white, black = sorted((one, other), key=lambda card: (card.extra_whites, card.had_white))
    return Pairing(white.entrant.id, black.entrant.id)
