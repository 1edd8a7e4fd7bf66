"""The rules of Spades. Seats 0 and 2 play against 1 and 3, and partners have the same score.

A bid is "nil", or a number from "1" to "13". The seat after the dealer bids first and leads first.
"""

from collections.abc import Mapping, Sequence

from gamehub.games.base import highest_score_wins
from gamehub.games.interface import IllegalMove, Outcome, Remark
from gamehub.games.tricks.cards import PACK, SPADES
from gamehub.games.tricks.layout import HAND_SIZE, SEATS, Phase, SeatColumn, TableColumn
from gamehub.games.tricks.rules import Duty, TrickPosition

TEAMS = ((0, 2), (1, 3))
NIL = 0
BIDS = ("nil", *map(str, range(1, HAND_SIZE + 1)))
TRICK_POINTS = 10
NIL_POINTS = 100
MAX_BAGS = 10
BAG_PENALTY = 100
LOSING_SCORE = -200

TARGET_REACHED = "reaching the target"
COLLAPSE = "collapse"
HAND_LIMIT = "hand limit"
ENDINGS: Mapping[str, str] = {
    COLLAPSE: f"a side has fallen to {LOSING_SCORE} points",
    HAND_LIMIT: "the last hand has been played, so the scores decide",
}

BAGGED = Remark("bags", f"Collecting {MAX_BAGS} bags has cost a side {BAG_PENALTY} points.")

LEAD_NO_SPADE = Duty(PACK ^ SPADES, "Spades may not be led until one has been played.")


def partner(seat: int) -> int:
    return (seat + 2) % SEATS


class SpadesPosition(TrickPosition):
    trumps = SPADES

    def __init__(self, target: int, max_hands: int) -> None:
        super().__init__(target)
        self.max_hands = max_hands
        self.bids: list[int | None] = [None] * SEATS
        self.bags = [0] * len(TEAMS)
        self.bag_sheet: tuple[tuple[int, ...], ...] = ()
        """The `bags` after each finished hand."""

    def _begin_hand(self) -> None:
        self.bids = [None] * SEATS
        self.turn, self.phase = (self.dealer + 1) % SEATS, Phase.BID

    def _duties(self) -> Sequence[Duty]:
        if self.trick:
            return (self._follow_suit(),)
        return () if self.played & SPADES else (LEAD_NO_SPADE,)

    def tricks_needed(self, side: int) -> int:
        """To make its contract, towards which a nil bidder's tricks do not count."""
        needed = 0
        for seat in TEAMS[side]:
            if bid := self.bids[seat]:
                needed += bid - self.tricks[seat]
        return needed

    def _score_side(self, side: int) -> int:
        contract = TRICK_POINTS * sum(self.bids[seat] or 0 for seat in TEAMS[side])
        over = -self.tricks_needed(side)
        score, bags = (contract, over) if over >= 0 else (-contract, 0)
        for seat in TEAMS[side]:
            if self.bids[seat] == NIL:
                score += -NIL_POINTS if self.tricks[seat] else NIL_POINTS
                bags += self.tricks[seat]
        penalties, self.bags[side] = divmod(self.bags[side] + bags, MAX_BAGS)
        if penalties:
            self._scoring_remark = BAGGED
        return score + bags - BAG_PENALTY * penalties

    def _score_hand(self) -> Outcome | None:
        self.last_hand = (self._score_side(0), self._score_side(1)) * 2
        self.scores = tuple(a + b for a, b in zip(self.scores, self.last_hand, strict=True))
        self.bag_sheet += (tuple(self.bags),)
        worst, best = min(self.scores), max(self.scores)
        if worst < best and best >= self.target:
            return highest_score_wins(self.scores, TARGET_REACHED)
        if worst < best and worst <= LOSING_SCORE:
            return highest_score_wins(self.scores, COLLAPSE)
        if self.hand_number == self.max_hands:
            return highest_score_wins(self.scores, HAND_LIMIT)
        return None

    def legal_moves(self) -> Sequence[str]:
        if self.phase is not Phase.BID:
            return super().legal_moves()
        return BIDS[: len(BIDS) - (self.bids[partner(self.turn)] or 0)]

    def check(self, move: str) -> str:
        if self.phase is not Phase.BID:
            return super().check(move)
        bid = BIDS[NIL] if move == "0" else move.lower()
        if bid not in BIDS:
            raise IllegalMove("Bid the number of tricks that you expect to take, or nil.")
        if bid not in self.legal_moves():
            raise IllegalMove("You and your partner cannot bid more than 13 tricks between you.")
        return bid

    def play(self, move: str) -> None:
        if self.phase is not Phase.BID:
            super().play(move)
            return
        self._scoring_remark = None
        self.bids[self.turn] = BIDS.index(move)
        self.turn = (self.turn + 1) % SEATS
        if None not in self.bids:
            self._lead(self.turn)

    def describe(self, move: str) -> str:
        return f"bids {move}" if self.phase is Phase.BID else super().describe(move)

    def _seat_facts(self, seat: int) -> dict[int, object]:
        facts, bid = super()._seat_facts(seat), self.bids[seat]
        facts[SeatColumn.BID] = None if bid is None else BIDS[bid]
        facts[SeatColumn.BAGS] = self.bags[seat % 2]
        return facts

    def _table_facts(self) -> dict[int, object]:
        facts = super()._table_facts()
        facts[TableColumn.BROKEN] = "s" if self.played & SPADES else None
        return facts
