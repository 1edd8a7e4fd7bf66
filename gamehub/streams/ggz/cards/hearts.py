"""Hearts on GGZCards. It has no message for a pass, so each card of one is asked for as a bid."""

from collections.abc import Sequence

from gamehub.games.hearts import Hearts, HeartsPosition
from gamehub.games.hearts.rules import PASS_SIZE, points
from gamehub.games.tricks.cards import CARDS, label, names_of
from gamehub.games.tricks.layout import SEATS, Phase
from gamehub.streams.ggz.base import GgzStreamType
from gamehub.streams.ggz.cards.messages import Offer, Question, pack_bid
from gamehub.streams.ggz.cards.stream import CardStream, card_stream


class HeartsStream(CardStream[HeartsPosition]):
    teams = SEATS
    questions = (
        Question("target", "How many points end the game?", "Play to {}", (20, 50, 100, 200)),
        Question("passing", "Is there a pass?", "Pass three cards before play"),
    )

    _picked = 0
    """The cards of a pass that is still being chosen."""

    def offers(self, position: HeartsPosition) -> Sequence[Offer]:
        # Java makes each button as wide as the widest, and a row with a "10" would not fit.
        return [
            Offer(
                name, label(name).replace("10", "T"), f"Pass {label(name)}", pack_bid(CARDS[name])
            )
            for name in names_of(self.own_cards(position, position.turn))
        ]

    def choose(self, position: HeartsPosition, offer: Offer) -> None:
        self._picked |= 1 << CARDS[offer.move]
        if self._picked.bit_count() < PASS_SIZE:
            self.show_hand(position, position.turn)
            self.prompt(position)
        else:
            picked, self._picked = self._picked, 0
            self.move("".join(names_of(picked)))

    def own_cards(self, position: HeartsPosition, seat: int) -> int:
        passed = position.phase is Phase.PASS and seat < len(position.passes)
        return position.hands[seat] & ~(position.passes[seat] if passed else self._picked)

    def show_preparation(self, position: HeartsPosition, seat: int) -> None:
        if seat == self._seat:
            self._picked = 0  # Their other session may have passed meanwhile.
        if self._seat is not None and (seat == self._seat or position.phase is Phase.PLAY):
            self.show_hand(position, self._seat)

    def scores_after(self, position: HeartsPosition, hand: int | None) -> Sequence[Sequence[int]]:
        scores = (0,) * SEATS if hand is None else position.score_sheet[hand]
        return [(-score,) for score in scores]

    def label(self, position: HeartsPosition, seat: int) -> str:
        return f"Score: {-position.scores[seat]}\nThis hand: {points(position.taken[seat])}"

    def note(self, position: HeartsPosition, names: Sequence[str]) -> str:
        seat = self._seat
        if seat is None or not position.pass_offset or position.last_trick:
            return ""
        if position.phase is Phase.PASS:
            taker = names[(seat + position.pass_offset) % SEATS]
            return f"On your turn, choose three cards to pass to {taker}, one at a time."
        giver = position.giver(seat)
        cards = " ".join(map(label, names_of(position.passes[giver])))
        return f"{names[giver]} passed you {cards}."


def hearts_stream() -> GgzStreamType:
    return card_stream(HeartsStream, Hearts.key)
