"""The stream of a trick-taking game. It reads only its own seat's view, so it can leak no card."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar, cast

from gamehub.games.grid import cells_in
from gamehub.games.interface import CHANCE, options_for
from gamehub.games.tricks.cards import CARDS
from gamehub.games.tricks.layout import SEATS, Phase
from gamehub.games.tricks.rules import TrickPosition
from gamehub.lobby import Cause, Match, Moved, Refused, Result, Snapshot, Table
from gamehub.streams.ggz.base import GgzStreamType, seat_type
from gamehub.streams.ggz.cards import messages
from gamehub.streams.ggz.cards.messages import Occupant, Offer, Question, Request
from gamehub.streams.ggz.fields import Fields
from gamehub.streams.ggz.syncing import SyncingStream

P = TypeVar("P", bound=TrickPosition)
T = TypeVar("T")


class CardStream(SyncingStream, Generic[P]):
    """A subclass adds what comes between the deal and the first lead, and the scores."""

    follows_roster = True

    teams: ClassVar[int]
    """A seat's team is its number modulo this."""
    questions: ClassVar[Sequence[Question]]

    _labels: Sequence[str] = ("",) * SEATS
    _note = ""

    @abstractmethod
    def offers(self, position: P) -> Sequence[Offer]:
        """For the seat to move, before the first lead."""

    @abstractmethod
    def choose(self, position: P, offer: Offer) -> None: ...

    @abstractmethod
    def show_preparation(self, position: P, seat: int) -> None:
        """The seat has bid or passed."""

    @abstractmethod
    def scores_after(self, position: P, hand: int | None) -> Sequence[Sequence[int]]:
        """By team. With None, at the start of the game."""

    @abstractmethod
    def label(self, position: P, seat: int) -> str: ...

    def show_preparations(self, position: P) -> None:
        """Those of this hand so far, to a program that has just come."""

    def note(self, position: P, names: Sequence[str]) -> str:
        """For the program's status line."""
        return ""

    def own_cards(self, position: P, seat: int) -> int:
        return position.hands[seat]

    def read(self, fields: Fields) -> None:
        with fields.packet() as packet:
            # The rest are ignored: the game starts unasked, in English, and no hand may be shown.
            match packet.byte():
                case Request.PLAY:
                    self._play(messages.read_card(packet))
                case Request.BID:
                    self._bid(packet.integer())
                case Request.OPTIONS:
                    self._configure([packet.integer() for _ in range(packet.integer())])
                case Request.SYNC:
                    self._needs_sync = True

    def show_seat(self, seat: int) -> None:
        """The roster says which it is."""

    def show_roster(self, snapshot: Snapshot) -> None:
        occupants = [
            Occupant(seat_type(seat), seat.name or "Empty Seat", number, number % self.teams)
            for number, seat in enumerate(snapshot.seats)
        ]
        self._send(messages.players(self._by_place(occupants), self.teams))

    def show_setup(self, table: Table) -> None:
        options = options_for(table.game, table.terms.options)
        if table.needs_setup:
            defaults = [options[question.option] for question in self.questions]
            self._send(messages.ask_options(self.questions, defaults))
        else:
            self._send(messages.text(messages.TITLE, f"{table.game.title} to {options['target']}"))

    def show_game(self, match: Match) -> None:
        self._match, self._needs_sync = match, False
        position = self._position(match)
        # Java reads the scores as it starts a game, and takes each hand's only in order.
        self._send(messages.scores(0, self.scores_after(position, None)))
        self._send(messages.new_game(match.game.key))
        for hand in range(len(position.score_sheet)):
            self._send(messages.scores(hand, self.scores_after(position, hand)))
        if any(position.sizes):
            self._show_deal(position)
            self.show_preparations(position)
            self._show_tricks(position)
        self._show_turn(match)

    def show_move(self, moved: Moved) -> None:
        position, made_here = self._position(moved.match), self._moving
        self._moving = self._needs_sync = False  # The echo answers whatever was sent meanwhile.
        if moved.seat == CHANCE:
            self._show_deal(position)
        elif moved.move in CARDS:
            self._show_card(position, moved.seat, CARDS[moved.move], made_here)
        else:
            self.show_preparation(position, moved.seat)
        self._show_turn(moved.match)

    def show_end(self, result: Result) -> None:
        self._send(messages.game_over(map(self.place, result.winners)))

    def place(self, seat: int) -> int:
        """A spectator looks on from seat 0."""
        return (seat - (self._seat or 0)) % SEATS

    def show_hand(self, position: P, seat: int) -> None:
        # Java fails on an empty hand. The next deal clears the old one anyway.
        if seat == self._seat and (cards := self.own_cards(position, seat)):
            self._send(messages.hand(0, cells_in(cards)))
        elif size := position.sizes[seat]:
            self._send(messages.hidden_hand(self.place(seat), size))

    def prompt(self, position: P) -> None:
        if position.phase is Phase.PLAY:
            self._send(messages.ask_play(cells_in(position.playable())))
        else:
            self._send(messages.ask_bid(self.offers(position)))

    def refuse_move(self, refusal: Refused) -> None:
        if refusal.cause is Cause.ILLEGAL_MOVE:
            self._send(messages.bad_play(refusal.message))
        else:
            super().refuse_move(refusal)

    def sync(self, match: Match) -> None:
        if match.result is None:
            position = self._position(match)
            self._show_hands(position)
            self._show_tricks(position)
            self._show_turn(match)

    def _play(self, name: str | None) -> None:
        """A program lays its card down unasked, so one that is out of step is shown the table."""
        position = self._position_to_move()
        hand = position.hands[position.turn] if position and position.phase is Phase.PLAY else 0
        if name and hand >> CARDS[name] & 1:
            self.move(name)
        else:
            self._needs_sync = True

    def _bid(self, index: int) -> None:
        position = self._position_to_move()
        offers = self.offers(position) if position and position.phase is not Phase.PLAY else ()
        if position and 0 <= index < len(offers):
            self.choose(position, offers[index])
        else:
            self._needs_sync = True

    def _configure(self, answers: Sequence[int]) -> None:
        try:
            options = {
                question.option: question.values[answer]
                for question, answer in zip(self.questions, answers, strict=False)
                if 0 <= answer < len(question.values)
            }
            if not len(options) == len(answers) == len(self.questions):
                raise Refused(Cause.BAD_REQUEST, "Those options were not offered.")
            self._lobby.hosting.configure(self._session, options=options)
        except Refused as refusal:
            self._ask_again(refusal)

    def _show_deal(self, position: P) -> None:
        self._send(messages.new_hand(position.hand_number - 1, self.place(position.dealer)))
        self._show_hands(position)

    def _show_hands(self, position: P) -> None:
        for seat in range(SEATS):
            self.show_hand(position, seat)

    def _show_tricks(self, position: P) -> None:
        self._show_trick(position.trick, position.leader)
        self._send(messages.tricks(self._by_place(position.tricks)))

    def _show_trick(self, cards: Sequence[int], leader: int) -> None:
        in_order = [*cards, *[None] * (SEATS - len(cards))]
        self._send(messages.table(self._by_place(in_order, leader)))

    def _show_card(self, position: P, seat: int, card: int, made_here: bool) -> None:
        if seat != self._seat or made_here:
            self._send(messages.play(self.place(seat), card))
        else:
            # The player's other session played it. Java would take a PLAY for the echo of its own,
            # and GTK would then answer a click by reading outside its hands.
            self.show_hand(position, seat)
            if position.trick:
                self._show_trick(position.trick, position.leader)
            else:
                self._show_trick(position.last_trick, position.last_leader)
        if not position.trick:
            cards = self._by_place(position.last_trick, position.last_leader)
            self._send(messages.last_trick(cards))
            self._send(messages.trick(self.place(position.winner)))
        if position.phase is not Phase.PLAY:
            hand = position.hand_number - 1
            self._send(messages.scores(hand, self.scores_after(position, hand)))

    def _show_turn(self, match: Match) -> None:
        """GTK shows the scores from the labels, and Java whose turn it is from the status."""
        position, turn = self._position(match), match.turn
        shown, self._labels = self._labels, [self.label(position, seat) for seat in range(SEATS)]
        for seat, label in enumerate(self._labels):
            if label != shown[seat]:
                self._send(messages.label(self.place(seat), label))
        if (note := self.note(position, match.names)) != self._note:
            self._note = note
            self._send(messages.text(messages.NOTE, note))
        place = None if turn is None else self.place(turn)
        self._send(messages.status(place, position.phase is Phase.PLAY))
        if turn is not None and turn == self._seat:
            self.prompt(position)

    def _by_place(self, items: Sequence[T], first_seat: int = 0) -> list[T]:
        start = -self.place(first_seat) % SEATS
        return [*items[start:], *items[:start]]

    def _position(self, match: Match) -> P:
        return cast(P, match.view(self._seat).position)

    def _position_to_move(self) -> P | None:
        """None unless this program may move now."""
        match = self._match
        if match is None or self._moving or self._seat is None or match.turn != self._seat:
            return None
        return self._position(match)


def card_stream(stream: type[CardStream[P]], game: str) -> GgzStreamType:
    protocols = frozenset({6, 10})
    return GgzStreamType(
        stream, game, "GGZCards", "17", protocols, asks_setup=True, takes_spectators=True
    )
