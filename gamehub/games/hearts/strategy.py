"""The rule of thumb in Hearts: stay under the trick, and be rid of high cards when that is free."""

from collections.abc import Sequence
from itertools import combinations

from gamehub.games.grid import cells_in
from gamehub.games.hearts.rules import PASS_SIZE, PENALTIES, QUEEN, HeartsPosition
from gamehub.games.tricks.cards import (
    HEARTS,
    PACK,
    SPADES,
    SUIT_MASKS,
    SUIT_OF,
    above,
    below,
    highest,
    highest_ranked,
    lowest,
    names_of,
    rank,
)
from gamehub.games.tricks.layout import SEATS, Phase
from gamehub.games.tricks.strategy import TrickStrategy

OVER_QUEEN = above(highest(QUEEN))
PASS_CANDIDATES = 5
WIN = 15
"""What winning the game is worth beside the points."""
CLEAR_LEAD = 15


class HeartsStrategy(TrickStrategy[HeartsPosition]):
    def standing(self, position: HeartsPosition, seat: int) -> int:
        return super().evaluate(position, seat) // CLEAR_LEAD

    def worth(self, position: HeartsPosition, seat: int) -> float:
        won = position.outcome is not None and seat in position.outcome.winners
        return position.scores[seat] - sum(position.scores) / SEATS + WIN * won

    def trust(self, position: HeartsPosition) -> float:
        return 20 if position.phase is Phase.PASS else 4

    def preparations(self, position: HeartsPosition) -> Sequence[str]:
        hand = position.hands[position.turn]

        def danger(card: int) -> int:
            length = (hand & SUIT_OF[card]).bit_count()
            if SUIT_OF[card] == SPADES:
                # Low spades guard against the queen.
                return 30 - 5 * length if 1 << card >= QUEEN else -20
            return rank(card) - length - (hand & below(card)).bit_count() + (HEARTS >> card & 1)

        worst = sorted(cells_in(hand), key=danger, reverse=True)[:PASS_CANDIDATES]
        passes = combinations([1 << card for card in worst], PASS_SIZE)
        return ["".join(names_of(sum(cards))) for cards in passes]

    def usual_card(self, position: HeartsPosition) -> int:
        cards = position.playable()
        if not cards & cards - 1:
            return highest(cards)
        trick = position.trick
        if not trick:
            return _lead(cards, PACK ^ position.played ^ position.hands[position.turn])
        if not cards & SUIT_OF[trick[0]]:
            dangers = cards & QUEEN or (0 if position.played & QUEEN else cards & OVER_QUEEN)
            return highest(dangers) if dangers else highest_ranked(cards)
        losers = cards & ~position.winning
        if losers & QUEEN:
            return highest(QUEEN)
        last = len(trick) == SEATS - 1
        harmless = not (position.played ^ sum(position.taken)) & PENALTIES
        if not position.last_trick or (last and (harmless or not losers)):
            return highest(cards & ~QUEEN)
        return highest(losers) if losers else lowest(cards & ~QUEEN)


def _lead(cards: int, others: int) -> int:
    """The card that is least likely to take its trick. Low spades also draw out the queen."""

    def risk(card: int) -> float:
        rivals = others & SUIT_OF[card]
        if not rivals:
            return 3
        share = (rivals & below(card)).bit_count() / rivals.bit_count()
        if SUIT_OF[card] != SPADES or not (others | cards) & QUEEN:
            return share
        return share + (1 if cards & (QUEEN | OVER_QUEEN) else -0.5)

    return min([lowest(held) for suit in SUIT_MASKS if (held := cards & suit)], key=risk)
