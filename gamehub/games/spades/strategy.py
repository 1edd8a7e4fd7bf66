"""The rule of thumb in Spades: bid the likely winners, take them cheaply, and then avoid bags."""

from collections.abc import Sequence

from gamehub.games.grid import cells_in
from gamehub.games.spades.rules import BIDS, NIL, SpadesPosition, partner
from gamehub.games.strategy import POINT
from gamehub.games.tricks.cards import (
    PACK,
    RANKS,
    SPADES,
    SUIT_MASKS,
    SUIT_OF,
    above,
    highest,
    highest_ranked,
    lowest,
    lowest_ranked,
    rank,
)
from gamehub.games.tricks.layout import SEATS, Phase
from gamehub.games.tricks.strategy import TrickStrategy

SIDE_SUITS = tuple(suit for suit in SUIT_MASKS if suit != SPADES)
SIDE_HONOURS = {"a": 0.95, "k": 0.65, "q": 0.3}
TRUMP_HONOURS = {"a": 1.0, "k": 0.9, "q": 0.65, "j": 0.35}
"""The tricks that each is worth, if it has enough lower cards to guard it."""
BAG_COST = 8
WIN = 100
"""What winning the game is worth beside the points."""
CLEAR_LEAD = 50


class SpadesStrategy(TrickStrategy[SpadesPosition]):
    def standing(self, position: SpadesPosition, seat: int) -> int:
        return POINT * (position.scores[seat] - position.scores[1 - seat % 2]) // CLEAR_LEAD

    def worth(self, position: SpadesPosition, seat: int) -> float:
        ours, theirs = seat % 2, 1 - seat % 2
        lead = position.scores[ours] - position.scores[theirs]
        if position.outcome:
            return lead + WIN * ((lead > 0) - (lead < 0))
        return lead - BAG_COST * (position.bags[ours] - position.bags[theirs])

    def trust(self, position: SpadesPosition) -> float:
        return 300 if position.phase is Phase.BID else 20

    def preparations(self, position: SpadesPosition) -> Sequence[str]:
        hand = position.hands[position.turn]
        tricks = max(1, round(_likely_tricks(hand)))
        bids = [tricks, tricks + 1, max(1, tricks - 1)]
        if tricks <= 2 and position.bids[partner(position.turn)] != NIL:
            bids.insert(0 if _can_duck(hand) else len(bids), NIL)
        limit = len(position.legal_moves()) - 1
        return list(dict.fromkeys(BIDS[min(bid, limit)] for bid in bids))

    def usual_card(self, position: SpadesPosition) -> int:
        cards = position.playable()
        if not cards & cards - 1:
            return highest(cards)
        seat, trick = position.turn, position.trick
        mate, winner = partner(seat), position.winner
        if _on_nil(position, seat):
            return _duck(position, cards)
        if _on_nil(position, mate):
            if not trick:
                return highest_ranked(cards)
            if len(trick) == 1 or winner == mate:
                return _cover(position, cards)
        elif trick and winner != mate and _on_nil(position, winner):
            return _duck(position, cards)
        if position.tricks_needed(seat % 2) <= 0:
            theirs = position.tricks_needed(1 - seat % 2)
            if theirs <= 0 or position.sizes[seat] - theirs > 2:
                return _duck(position, cards)
        others = PACK ^ position.played ^ position.hands[seat]
        return _contest(position, cards, others) if trick else _lead(cards, others)


def _likely_tricks(hand: int) -> float:
    tricks, ruffs = 0.0, 0
    for suit in SUIT_MASKS:
        length = (hand & suit).bit_count()
        honours = TRUMP_HONOURS if suit == SPADES else SIDE_HONOURS
        for card in cells_in(hand & suit):
            higher = above(card).bit_count()
            if length > higher and (suit == SPADES or length + higher < 7):
                tricks += honours.get(RANKS[rank(card)], 0)
        if suit != SPADES:
            ruffs += max(0, 2 - length)
    trumps = (hand & SPADES).bit_count()
    return tricks + 0.9 * max(0, trumps - 3) + 0.6 * min(ruffs, trumps, 2)


def _can_duck(hand: int) -> bool:
    """Whether the trumps are few and low, and each suit starts low enough to stay under."""
    trumps = hand & SPADES
    if trumps.bit_count() > 3 or (trumps and rank(highest(trumps)) > RANKS.index("t")):
        return False
    return all(
        rank(card) <= RANKS.index(limit)
        for suit in SUIT_MASKS
        for card, limit in zip(cells_in(hand & suit), "7tq", strict=False)
    )


def _on_nil(position: SpadesPosition, seat: int) -> bool:
    return position.bids[seat] == NIL and not position.tricks[seat]


def _cheapest(cards: int) -> int:
    return lowest_ranked(cards & ~SPADES or cards)


def _duck(position: SpadesPosition, cards: int) -> int:
    if not position.trick:
        return lowest_ranked(cards)
    if losers := cards & ~position.winning:
        return highest_ranked(losers & SPADES or losers)
    return highest(cards) if len(position.trick) == SEATS - 1 else lowest(cards)


def _cover(position: SpadesPosition, cards: int) -> int:
    """Keep the trick from a partner who bid nil."""
    if not (winners := cards & position.winning):
        return _cheapest(cards)
    to_come = len(position.trick) == 1 and winners & SUIT_OF[position.trick[0]]
    return highest(winners) if to_come else lowest(winners)


def _lead(cards: int, others: int) -> int:
    """A card that is the best left in its suit, or else a low one from the shortest side suit."""
    for suit in SIDE_SUITS:
        if cards & suit > others & suit > 0:
            return highest(cards & suit)
    if cards & SPADES > others & SPADES:
        return highest(cards & SPADES)
    sides = [held for suit in SIDE_SUITS if (held := cards & suit)]
    return lowest(min(sides, key=int.bit_count, default=cards))


def _contest(position: SpadesPosition, cards: int, others: int) -> int:
    led, place = SUIT_OF[position.trick[0]], len(position.trick)
    last, winners = place == SEATS - 1, cards & position.winning
    partner_has_it = position.winner == partner(position.turn) and (
        last or not others & led & position.winning
    )
    if partner_has_it or not winners:
        return _cheapest(cards)
    if last or not winners & led:
        return lowest(winners)
    # Second hand plays low unless it has the best card, and third hand high.
    return highest(winners) if winners > others & led or place == 2 else lowest(cards)
