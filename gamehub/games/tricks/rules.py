"""Four players, thirteen cards each, and hand after hand of tricks.

Playing a card is its name: "qs". A deal is the four hands, from seat 0, with "/" between them and
each hand's names run together. An observer gets "??" in place of a hand that is not theirs.

One class serves for the true position and for each observer's, in which the hands of others are
empty, and only their sizes are known. `layout` says how a position is shown.
"""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Self

from zope.interface import implementer

from gamehub.games.base import GAME_OVER, Position, objection_to
from gamehub.games.interface import (
    CHANCE,
    Board,
    IChance,
    IHidden,
    IHighlights,
    IllegalMove,
    IObjections,
    IRemarks,
    Outcome,
    Remark,
)
from gamehub.games.tricks.cards import (
    CARDS,
    FACE_DOWN,
    NAMES,
    PACK,
    SUIT_MASKS,
    SUIT_OF,
    SUIT_SIZE,
    above,
    cards_named,
    deal,
    label,
    names_of,
    parse_cards,
)
from gamehub.games.tricks.layout import (
    HAND_SIZE,
    SEATS,
    Phase,
    SeatColumn,
    TableColumn,
    hand_cell,
    lay_out,
    seat_cell,
)

NOT_HELD = "You do not hold that card."


class Duty(NamedTuple):
    """A player who holds any of these cards must play one of them."""

    cards: int
    objection: str


FOLLOW_SUIT = tuple(
    Duty(suit, f"A {name} was led and you hold one, so you must follow suit.")
    for suit, name in zip(SUIT_MASKS, ("club", "diamond", "spade", "heart"), strict=True)
)


@implementer(IChance, IHidden, IHighlights, IObjections, IRemarks)
class TrickPosition(Position):
    """A subclass adds what comes between the deal and the first lead, and the scoring."""

    trumps = 0

    def __init__(self, target: int) -> None:
        self.target = target
        self.turn, self.phase = CHANCE, Phase.DEAL
        self.scores = (0,) * SEATS
        self.hand_number = 0
        self.last_hand: Sequence[int] = ()
        """By seat, what the last finished hand scored."""
        self.score_sheet: tuple[tuple[int, ...], ...] = ()
        """The `scores` after each finished hand."""
        self._scoring_remark: Remark | None = None
        """On that hand, until a player moves in the next."""
        self._gather()

    def _gather(self) -> None:
        self.hands = [0] * SEATS
        self.sizes = [0] * SEATS
        self.lacks = [0] * SEATS
        """By seat, cards that it is known not to hold."""
        self.played = 0
        self.trick: tuple[int, ...] = ()
        """In the order of play."""
        self.last_trick: tuple[int, ...] = ()
        self.leader = self.last_leader = self.winner = 0
        self.winning = 0
        """The cards that would take the trick from `winner`, who has it so far."""
        self.tricks = [0] * SEATS
        self.taken = [0] * SEATS
        """By seat, the cards in its tricks."""

    @abstractmethod
    def _begin_hand(self) -> None:
        """The cards have been dealt."""

    @abstractmethod
    def _duties(self) -> Sequence[Duty]:
        """What limits the card to be played. The first that the player can meet is binding."""

    @abstractmethod
    def _score_hand(self) -> Outcome | None:
        """Set `scores` and `last_hand`, and say whether that ends the game."""

    @property
    def dealer(self) -> int:
        return (self.hand_number - 2) % SEATS

    def draw(self, random: Random) -> str:
        hands = deal(PACK, [HAND_SIZE] * SEATS, [0] * SEATS, random)
        return "/".join("".join(names_of(hand)) for hand in hands)

    def observe(self, move: str, seat: int | None) -> str:
        if self.phase is not Phase.DEAL:
            return move
        hands = enumerate(move.split("/"))
        return "/".join(hand if holder == seat else FACE_DOWN for holder, hand in hands)

    def sample(self, random: Random) -> Self:
        unknown = [0 if hand else size for hand, size in zip(self.hands, self.sizes, strict=True)]
        dealt = deal(PACK ^ self.played ^ sum(self.hands), unknown, self.lacks, random)
        world = self.copy()
        world.hands = [known or guess for known, guess in zip(self.hands, dealt, strict=True)]
        return world

    def playable(self) -> int:
        hand = self.hands[self.turn]
        for cards, _ in self._duties():
            if hand & cards:
                return hand & cards
        return hand

    def legal_moves(self) -> Sequence[str]:
        return names_of(self.playable()) if self.phase is Phase.PLAY else ()

    def check(self, move: str) -> str:
        if self.phase is not Phase.PLAY:
            raise IllegalMove(GAME_OVER if self.outcome else "The cards are being dealt.")
        cards, hand = parse_cards(move), self.hands[self.turn]
        if len(cards) != 1:
            raise IllegalMove("Play one card, by its rank and its suit, such as qs or 10h.")
        (card,) = cards
        if not hand >> card & 1:
            raise IllegalMove(NOT_HELD)
        if not self.playable() >> card & 1:
            raise IllegalMove(next(duty for duty in self._duties() if hand & duty.cards).objection)
        return NAMES[card]

    def play(self, move: str) -> None:
        if self.phase is Phase.DEAL:
            self._gather()
            self.hands = [cards_named(hand) for hand in move.split("/")]
            self.sizes = [HAND_SIZE] * SEATS
            self.hand_number += 1
            self._begin_hand()
            return
        card, self._scoring_remark = CARDS[move], None
        for cards, _ in self._duties():
            if cards >> card & 1:
                break
            self.lacks[self.turn] |= cards
        self.play_card(card)

    def _lead(self, seat: int) -> None:
        self.phase = Phase.PLAY
        self.turn = self.leader = seat

    def play_card(self, card: int) -> None:
        """As `play`, for a bot's playouts: it notes nothing about what the player lacks."""
        seat, bit = self.turn, 1 << card
        self.hands[seat] &= ~bit
        self.sizes[seat] -= 1
        self.played |= bit
        if not self.trick or self.winning & bit:
            self.winner = seat
            self.winning = above(card) | self.trumps & ~SUIT_OF[card]
        self.trick += (card,)
        if len(self.trick) < SEATS:
            self.turn = (seat + 1) % SEATS
        else:
            self._take_trick()

    def _take_trick(self) -> None:
        self.tricks[self.winner] += 1
        self.taken[self.winner] |= self.played ^ sum(self.taken)
        self.last_trick, self.last_leader, self.trick = self.trick, self.leader, ()
        self.turn = self.leader = self.winner
        if self.played == PACK:
            self.outcome = self._score_hand()
            self.score_sheet += (tuple(self.scores),)
            if self.outcome:
                self.phase = Phase.OVER
            else:
                self.turn, self.phase = CHANCE, Phase.DEAL

    def _follow_suit(self) -> Duty:
        return FOLLOW_SUIT[self.trick[0] // SUIT_SIZE]

    def board(self) -> Board:
        seats = range(SEATS)
        hands = [self._shown_hand(seat) for seat in seats]
        return lay_out(hands, [self._seat_facts(seat) for seat in seats], self._table_facts())

    def path(self, move: str) -> tuple[int, ...]:
        if self.phase is not Phase.PLAY:
            return ()
        hand = self._shown_hand(self.turn)
        return (hand_cell(self.turn, hand.index(move) if move in hand else len(hand) - 1),)

    def describe(self, move: str) -> str:
        return f"Hand {self.hand_number + 1}" if self.phase is Phase.DEAL else label(move)

    def objection_at(self, path: Sequence[int]) -> str | None:
        seat, place = divmod(path[-1], HAND_SIZE)
        hand = self._shown_hand(self.turn)
        if seat != self.turn or place >= len(hand):
            return None
        if self.phase is Phase.BID:
            return "Bid first: the cards are played once everyone has."
        return objection_to(self, hand[place]) if self.phase is Phase.PLAY else None

    def remark(self) -> Remark | None:
        """It waits for the deal, which would at once take it off the page."""
        return None if self.phase is Phase.DEAL else self._scoring_remark

    def highlights(self) -> Sequence[int]:
        if self.trick:
            return (seat_cell(self.winner, SeatColumn.TRICK),)
        return (seat_cell(self.winner, SeatColumn.LAST_TRICK),) if self.last_trick else ()

    def _shown_hand(self, seat: int) -> list[str]:
        return names_of(self.hands[seat]) or [FACE_DOWN] * self.sizes[seat]

    def _seat_facts(self, seat: int) -> dict[int, object]:
        def card_in(trick: Sequence[int], leader: int) -> str | None:
            place = (seat - leader) % SEATS
            return NAMES[trick[place]] if place < len(trick) else None

        return {
            SeatColumn.TRICK: card_in(self.trick, self.leader),
            SeatColumn.LAST_TRICK: card_in(self.last_trick, self.last_leader),
            SeatColumn.TRICKS: self.tricks[seat],
            SeatColumn.TOTAL: self.scores[seat],
            SeatColumn.LAST_HAND: self.last_hand[seat] if self.last_hand else None,
        }

    def _table_facts(self) -> dict[int, object]:
        return {
            TableColumn.PHASE: self.phase,
            TableColumn.HAND: self.hand_number or None,
            TableColumn.DEALER: self.dealer if self.hand_number else None,
            TableColumn.LEADER: self.leader if self.played or self.phase is Phase.PLAY else None,
            TableColumn.LAST_LEADER: self.last_leader if self.last_trick else None,
            TableColumn.TARGET: self.target,
        }

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: value.copy() if isinstance(value, list) else value
            for name, value in self.__dict__.items()
        }
        return twin
