"""The pack. A card is a number below 52, and a set of cards an integer with a bit for each.

A card's name is its rank and its suit: "2c", "th", "qs". A higher number in a suit is a higher
card, and the suits alternate in colour, so counting upwards sorts a hand.
"""

import re
from collections.abc import Sequence
from random import Random

from gamehub.games.grid import cells_in

RANKS = "23456789tjqka"
SUITS = "cdsh"
SUIT_SIZE = len(RANKS)
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
CARDS = {name: card for card, name in enumerate(NAMES)}
PACK = (1 << len(NAMES)) - 1
SUIT_MASKS = tuple((1 << SUIT_SIZE) - 1 << SUIT_SIZE * suit for suit in range(len(SUITS)))
CLUBS, DIAMONDS, SPADES, HEARTS = SUIT_MASKS
SUIT_OF = tuple(suit for suit in SUIT_MASKS for _ in RANKS)
"""By card, all the cards of its suit."""
FACE_DOWN = "??"

_NAME = re.compile("..")
_SYMBOLS = str.maketrans({"C": "♣", "D": "♦", "S": "♠", "H": "♥", "T": "10"})
_TYPED = str.maketrans("♣♦♠♥", SUITS, " ,")


def names_of(cards: int) -> list[str]:
    return [NAMES[card] for card in cells_in(cards)]


def cards_named(text: str) -> int:
    """The cards whose names are run together here, but for any that are face down."""
    return sum(1 << CARDS[name] for name in _NAME.findall(text) if name != FACE_DOWN)


def parse_cards(typed: str) -> list[int]:
    """The cards that a player means by "QS", "10h" or "2c, 3♦"; none unless all are cards."""
    text = typed.lower().replace("10", "t").translate(_TYPED)
    names = [text[start : start + 2] for start in range(0, len(text), 2)]
    return [CARDS[name] for name in names] if all(name in CARDS for name in names) else []


def label(name: str) -> str:
    return name.upper().translate(_SYMBOLS)


def rank(card: int) -> int:
    """From 0 for a two to 12 for an ace."""
    return card % SUIT_SIZE


def highest(cards: int) -> int:
    return cards.bit_length() - 1


def lowest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1


def highest_ranked(cards: int) -> int:
    """Of any suit."""
    return max([highest(held) for suit in SUIT_MASKS if (held := cards & suit)], key=rank)


def lowest_ranked(cards: int) -> int:
    return min([lowest(held) for suit in SUIT_MASKS if (held := cards & suit)], key=rank)


def below(card: int) -> int:
    """The lower cards of its suit."""
    return SUIT_OF[card] & (1 << card) - 1


def above(card: int) -> int:
    return SUIT_OF[card] & -(2 << card)


def deal(cards: int, sizes: Sequence[int], lacks: Sequence[int], random: Random) -> list[int]:
    """Share out all these cards at random, giving no hand a card that it is known to lack.

    By Hall's theorem a deal can be finished while every group of hands has room for the cards
    that can go nowhere else, so it never has to start again.
    """
    seats = range(len(sizes))
    hands, room = [0] * len(sizes), list(sizes)
    confined = []
    for bits in range(1, (1 << len(sizes)) - 1):
        theirs = cards
        for seat in seats:
            if sizes[seat] and not bits >> seat & 1:
                theirs &= lacks[seat]
        if theirs and theirs != cards:
            confined.append((list(cells_in(bits)), theirs))

    order = list(cells_in(cards))
    random.shuffle(order)
    for card in order:
        weights = [0 if lacks[seat] >> card & 1 else room[seat] for seat in seats]
        cards ^= 1 << card
        for group, theirs in confined:
            if (cards & theirs).bit_count() == sum(room[seat] for seat in group):
                for seat in group:
                    weights[seat] = 0
        (seat,) = random.choices(seats, weights)
        hands[seat] |= 1 << card
        room[seat] -= 1
    return hands
