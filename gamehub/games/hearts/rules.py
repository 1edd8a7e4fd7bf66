"""The rules of Hearts.

A pass is one move, of three cards in the order of a sorted hand: "2cqsah". Seats pass in turn from
seat 0, and no cards change hands until all have. Others observe "??????".

The move after which play begins, be it the last pass or a deal with no pass, is observed with two
more fields: "??????;2;5dkhah" says that seat 2 leads, and which cards the observer was given.

`scores` are penalty points below zero, since the hub ranks the highest score first.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random
from typing import Self

from gamehub.games.base import highest_score_wins
from gamehub.games.grid import cells_in
from gamehub.games.interface import IllegalMove, Outcome, Remark
from gamehub.games.tricks.cards import (
    CARDS,
    FACE_DOWN,
    HEARTS,
    PACK,
    cards_named,
    label,
    names_of,
    parse_cards,
    rank,
)
from gamehub.games.tricks.layout import (
    HAND_SIZE,
    SEATS,
    Phase,
    SeatColumn,
    TableColumn,
    hand_cell,
)
from gamehub.games.tricks.rules import NOT_HELD, Duty, TrickPosition

QUEEN = 1 << CARDS["qs"]
TWO_OF_CLUBS = 1 << CARDS["2c"]
PENALTIES = HEARTS | QUEEN
QUEEN_POINTS = 13
ALL_POINTS = 26
PASS_SIZE = 3
PASS_OFFSETS = (1, 3, 2, 0)
"""Hand by hand, how many seats further on a pass goes."""
DIRECTIONS = {1: "left", 2: "across", 3: "right"}

FEWEST_POINTS = "fewest points"
ENDINGS: Mapping[str, str] = {FEWEST_POINTS: "a player has reached the target"}

MOON = Remark("moon", "One player took all 26 points, so each of the others scores 26 instead.")

OPEN = Duty(TWO_OF_CLUBS, "The two of clubs must lead the first trick.")
SPARE_FIRST_TRICK = Duty(
    PACK ^ PENALTIES, "Neither a heart nor the queen of spades may go on the first trick."
)
LEAD_NO_HEART = Duty(
    PACK ^ HEARTS, "Hearts may not be led until a heart or the queen of spades has been played."
)


def points(cards: int) -> int:
    return (cards & HEARTS).bit_count() + (QUEEN_POINTS if cards & QUEEN else 0)


class HeartsPosition(TrickPosition):
    def __init__(self, target: int, passing: bool) -> None:
        super().__init__(target)
        self.passing = passing
        self.passes: tuple[int, ...] = ()
        """By seat so far, and empty if unseen. The cards stay in `hands` until all have passed."""

    @property
    def pass_offset(self) -> int:
        dealt = self.passing and self.hand_number
        return PASS_OFFSETS[(self.hand_number - 1) % len(PASS_OFFSETS)] if dealt else 0

    def giver(self, seat: int) -> int:
        return (seat - self.pass_offset) % SEATS

    def _begin_hand(self) -> None:
        self.passes = ()
        self.turn, self.phase = 0, Phase.PASS

    def _duties(self) -> Sequence[Duty]:
        if not self.played:
            return (OPEN,)
        if not self.trick:
            return () if self.played & PENALTIES else (LEAD_NO_HEART,)
        if self.last_trick:
            return (self._follow_suit(),)
        return self._follow_suit(), SPARE_FIRST_TRICK

    def _score_hand(self) -> Outcome | None:
        taken = [points(cards) for cards in self.taken]
        moon = ALL_POINTS in taken
        self.last_hand = [ALL_POINTS - each for each in taken] if moon else taken
        self._scoring_remark = MOON if moon else None
        self.scores = tuple(a - b for a, b in zip(self.scores, self.last_hand, strict=True))
        if -min(self.scores) < self.target:
            return None
        return highest_score_wins(self.scores, FEWEST_POINTS)

    def legal_moves(self) -> Sequence[str]:
        if self.phase is not Phase.PASS:
            return super().legal_moves()
        return ["".join(each) for each in combinations(names_of(self.hands[self.turn]), PASS_SIZE)]

    def check(self, move: str) -> str:
        if self.phase is not Phase.PASS:
            return super().check(move)
        cards = parse_cards(move)
        if not len(cards) == len(set(cards)) == PASS_SIZE:
            raise IllegalMove("Choose three cards to pass, such as qs,ah,10d.")
        chosen = sum(1 << card for card in cards)
        if chosen & ~self.hands[self.turn]:
            raise IllegalMove(NOT_HELD)
        return "".join(names_of(chosen))

    def play(self, move: str) -> None:
        if self.phase is Phase.PLAY:
            super().play(move)
            return
        move, *revealed = move.split(";")
        if self.phase is Phase.DEAL:
            super().play(move)
        else:
            self._scoring_remark = None
            self.passes += (cards_named(move),)
            self.turn += 1
        if self.pass_offset and len(self.passes) < SEATS:
            return
        if self.passes:
            self._exchange(cards_named(revealed[1]) if revealed else 0)
        holders = (seat for seat, hand in enumerate(self.hands) if hand & TWO_OF_CLUBS)
        self._lead(int(revealed[0]) if revealed else next(holders))
        self._place(TWO_OF_CLUBS, self.leader)

    def _exchange(self, given: int) -> None:
        """`given` is what an observer is only now shown of the pass that comes to them."""
        passes = list(self.passes)
        for seat, hand in enumerate(self.hands):
            giver = self.giver(seat)
            if hand:
                passes[giver] |= given
                self.hands[seat] = hand ^ passes[seat] | passes[giver]
            self._place(passes[giver], seat)
        self.passes = tuple(passes)

    def _place(self, cards: int, holder: int) -> None:
        for seat in range(SEATS):
            if seat != holder:
                self.lacks[seat] |= cards

    def observe(self, move: str, seat: int | None) -> str:
        if self.phase is Phase.PLAY:
            return move
        if self.phase is Phase.DEAL:
            seen = super().observe(move, seat)
        else:
            seen = move if seat == self.turn else FACE_DOWN * PASS_SIZE
        after = self.copy()
        after.play(move)
        if after.phase is not Phase.PLAY:
            return seen
        given = after.passes[after.giver(seat)] if after.passes and seat is not None else 0
        return f"{seen};{after.leader};{''.join(names_of(given))}"

    def sample(self, random: Random) -> Self:
        """Those who have passed unseen are taken to be passing their highest cards."""
        world = super().sample(random)
        if self.phase is Phase.PASS:
            world.passes = tuple(
                seen or sum(1 << card for card in sorted(cells_in(hand), key=rank)[-PASS_SIZE:])
                for seen, hand in zip(self.passes, world.hands, strict=False)
            )
        return world

    def path(self, move: str) -> tuple[int, ...]:
        if self.phase is not Phase.PASS:
            return super().path(move)
        hand = self._shown_hand(self.turn)
        places = [hand.index(name) for name in _passed(move)]
        last = range(HAND_SIZE - PASS_SIZE, HAND_SIZE)
        return tuple(hand_cell(self.turn, place) for place in places or last)

    def describe(self, move: str) -> str:
        if self.phase is not Phase.PASS:
            return super().describe(move)
        return f"passes {' '.join(map(label, _passed(move))) or '3 cards'}"

    def _shown_hand(self, seat: int) -> list[str]:
        if self.phase is not Phase.PASS or seat >= len(self.passes):
            return super()._shown_hand(seat)
        kept = self.hands[seat] ^ self.passes[seat]
        return names_of(kept) or [FACE_DOWN] * (HAND_SIZE - PASS_SIZE)

    def _seat_facts(self, seat: int) -> dict[int, object]:
        facts = super()._seat_facts(seat)
        facts[SeatColumn.TOTAL] = -self.scores[seat]
        facts[SeatColumn.POINTS] = points(self.taken[seat])
        giver = seat if self.phase is Phase.PASS else self.giver(seat)
        if giver < len(self.passes) and not self.last_trick:
            names = names_of(self.passes[giver]) or [FACE_DOWN] * PASS_SIZE
            facts.update(enumerate(names, SeatColumn.PASSED))
        return facts

    def _table_facts(self) -> dict[int, object]:
        facts = super()._table_facts()
        facts[TableColumn.BROKEN] = "h" if self.played & PENALTIES else None
        facts[TableColumn.DIRECTION] = DIRECTIONS.get(self.pass_offset)
        return facts


def _passed(move: str) -> list[str]:
    return names_of(cards_named(move.partition(";")[0]))
