"""GGZCards' messages. Each is a packet, whose first byte is its opcode.

A place is a seat as its reader sees it: 0 is their own, and 1 plays next.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from gamehub.games.tricks.cards import NAMES, RANKS, SUITS
from gamehub.streams.ggz.fields import Fields, pack_bytes, pack_integers, pack_packet, pack_string


class Op(IntEnum):
    NEWGAME = 1
    GAMEOVER = 2
    PLAYERS = 3
    SCORES = 4
    TRICKS = 5
    REQ_OPTIONS = 6
    NEWHAND = 7
    HAND = 9
    STATUS = 10
    REQ_BID = 11
    BID = 12
    REQ_PLAY = 13
    BADPLAY = 14
    PLAY = 15
    TRICK = 16
    TABLE = 17
    TEXT = 18
    LABEL = 19
    CARDS = 20


class Request(IntEnum):
    OPTIONS = 2
    PLAY = 3
    BID = 4
    SYNC = 5


FRENCH_PACK = 0
NO_SUIT = -2
TICK_BOX = (0, 1)
WIRE_SUITS = "cdhs"
WIRE_CARDS = tuple(
    pack_bytes(RANKS.index(rank) + 2, WIRE_SUITS.index(suit), 0) for suit in SUITS for rank in RANKS
)
"""By card: its face, its suit and its pack."""
FACE_DOWN = pack_bytes(-1, -1, 0)
NO_CARD = pack_bytes(-1, -1, -1)

TITLE, NOTE, LAST_TRICK = "game", "", "Last Trick"
"""The keys of TEXT and CARDS."""

_NAMES = dict(zip(WIRE_CARDS, NAMES, strict=True))


class Offer(NamedTuple):
    """A button. Programs know no rules, and answer with its index."""

    move: str
    label: str
    tip: str
    bid: bytes


class Question(NamedTuple):
    """One of a game's options. GTK shows its text only as a tooltip, so each label stands alone."""

    option: str
    text: str
    label: str
    """With {} for the value."""
    values: Sequence[int] = TICK_BOX


class Occupant(NamedTuple):
    seat_type: int
    name: str
    seat: int
    team: int


def read_card(fields: Fields) -> str | None:
    return _NAMES.get(fields.take(len(NO_CARD)))


def pack_bid(value: int, kind: int = 0) -> bytes:
    return pack_bytes(value, NO_SUIT, kind, 0)


def _message(op: Op, *fields: bytes) -> bytes:
    return pack_packet(pack_bytes(op) + b"".join(fields))


def _counted(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return pack_integers(len(listed)) + b"".join(listed)


def _cards(cards: Iterable[int]) -> bytes:
    return _counted(WIRE_CARDS[card] for card in cards)


def players(occupants: Sequence[Occupant], teams: int) -> bytes:
    places = (
        pack_integers(seat_type) + pack_string(name) + pack_integers(seat, team)
        for seat_type, name, seat, team in occupants
    )
    return _message(Op.PLAYERS, pack_integers(len(occupants), len(occupants), teams), *places)


def ask_options(questions: Sequence[Question], defaults: Sequence[int]) -> bytes:
    def pack(question: Question, default: int) -> bytes:
        labelled = question.values[:1] if question.values is TICK_BOX else question.values
        labels = [question.label.format(value) for value in labelled]
        heading = pack_string("Game") + pack_string(question.text)
        counts = pack_integers(len(labels), question.values.index(default))
        return heading + counts + b"".join(map(pack_string, labels))

    return _message(Op.REQ_OPTIONS, _counted(map(pack, questions, defaults)))


def new_game(name: str) -> bytes:
    return _message(Op.NEWGAME, pack_string(name), pack_integers(FRENCH_PACK))


def game_over(places: Iterable[int]) -> bytes:
    return _message(Op.GAMEOVER, _counted(map(pack_bytes, places)))


def scores(hand: int, teams: Sequence[Sequence[int]]) -> bytes:
    """Each team has its total, and then any extras."""
    numbers = (number for team in teams for number in team)
    return _message(Op.SCORES, pack_integers(hand, len(teams[0]) - 1, *numbers))


def new_hand(hand: int, dealer: int) -> bytes:
    return _message(Op.NEWHAND, pack_integers(hand), pack_bytes(dealer))


def hand(place: int, cards: Iterable[int]) -> bytes:
    return _message(Op.HAND, pack_bytes(place), _cards(cards))


def hidden_hand(place: int, size: int) -> bytes:
    return _message(Op.HAND, pack_bytes(place), _counted([FACE_DOWN] * size))


def status(place: int | None, playing: bool) -> bytes:
    """Who is to bid, or else to play."""
    mask = 0 if place is None else 1 << place
    return _message(Op.STATUS, pack_integers(0, mask) if playing else pack_integers(mask, 0))


def ask_bid(offers: Iterable[Offer]) -> bytes:
    buttons = (each.bid + pack_string(each.label) + pack_string(each.tip) for each in offers)
    return _message(Op.REQ_BID, _counted(buttons))


def bid(place: int, packed: bytes) -> bytes:
    return _message(Op.BID, pack_bytes(place), packed)


def ask_play(cards: Iterable[int]) -> bytes:
    return _message(Op.REQ_PLAY, pack_bytes(0), _cards(cards))


def bad_play(reason: str) -> bytes:
    """It also asks for another card."""
    return _message(Op.BADPLAY, pack_string(reason))


def play(place: int, card: int) -> bytes:
    return _message(Op.PLAY, pack_bytes(place), WIRE_CARDS[card])


def table(cards: Iterable[int | None]) -> bytes:
    return _message(Op.TABLE, *(NO_CARD if card is None else WIRE_CARDS[card] for card in cards))


def trick(winner: int) -> bytes:
    return _message(Op.TRICK, pack_bytes(winner))


def last_trick(cards: Iterable[int]) -> bytes:
    return _message(Op.CARDS, pack_string(LAST_TRICK), *(_cards([card]) for card in cards))


def tricks(counts: Iterable[int]) -> bytes:
    return _message(Op.TRICKS, pack_integers(*counts))


def text(key: str, words: str) -> bytes:
    return _message(Op.TEXT, pack_string(key), pack_string(words))


def label(place: int, lines: str) -> bytes:
    return _message(Op.LABEL, pack_bytes(place), pack_string(lines))
