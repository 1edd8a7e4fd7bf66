"""Spades on GGZCards."""

from collections.abc import Sequence

from gamehub.games.spades import Spades, SpadesPosition
from gamehub.games.spades.rules import BIDS, NIL, TEAMS
from gamehub.games.tricks.layout import SEATS
from gamehub.streams.ggz.base import GgzStreamType
from gamehub.streams.ggz.cards import messages
from gamehub.streams.ggz.cards.messages import Offer, Question, pack_bid
from gamehub.streams.ggz.cards.stream import CardStream, card_stream

NIL_KIND = 1
OFFERS = (
    Offer(BIDS[NIL], "Nil", "Take no trick at all", pack_bid(0, NIL_KIND)),
    *(Offer(bid, bid, bid, pack_bid(int(bid))) for bid in BIDS[NIL + 1 :]),
)
"""By bid."""


class SpadesStream(CardStream[SpadesPosition]):
    teams = len(TEAMS)
    questions = (
        Question("target", "How many points win the game?", "Play to {}", (100, 250, 500, 1000)),
        Question("hands", "When does it end anyway?", "Stop after hand {}", (1, 3, 6, 10, 30)),
    )

    def offers(self, position: SpadesPosition) -> Sequence[Offer]:
        return OFFERS[: len(position.legal_moves())]

    def choose(self, position: SpadesPosition, offer: Offer) -> None:
        self.move(offer.move)

    def show_preparation(self, position: SpadesPosition, seat: int) -> None:
        if (bid := position.bids[seat]) is not None:
            self._send(messages.bid(self.place(seat), OFFERS[bid].bid))

    def show_preparations(self, position: SpadesPosition) -> None:
        for step in range(1, SEATS + 1):
            self.show_preparation(position, (position.dealer + step) % SEATS)

    def scores_after(self, position: SpadesPosition, hand: int | None) -> Sequence[Sequence[int]]:
        if hand is None:
            return [(0, 0)] * self.teams
        return list(zip(position.score_sheet[hand], position.bag_sheet[hand], strict=False))

    def label(self, position: SpadesPosition, seat: int) -> str:
        lines = f"Score: {position.scores[seat]} ({position.bags[seat % self.teams]})"
        if (bid := position.bids[seat]) is None:
            return lines
        return f"{lines}\nBid: {OFFERS[bid].label}\nTricks: {position.tricks[seat]}"


def spades_stream() -> GgzStreamType:
    return card_stream(SpadesStream, Spades.key)
