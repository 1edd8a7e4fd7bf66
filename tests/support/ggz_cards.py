"""GGZCards, as the GTK and Java programs keep it. It fails where either of them would."""

import io
import struct

from tests.support.client import Client

RANKS, SUITS = "23456789tjqka", "cdhs"
FACE_DOWN = "??"
OPS = {
    1: "newgame", 2: "gameover", 3: "players", 4: "scores", 5: "tricks", 6: "req_options",
    7: "newhand", 9: "hand", 10: "status", 11: "req_bid", 12: "bid", 13: "req_play", 14: "badplay",
    15: "play", 16: "trick", 17: "table", 18: "text", 19: "label", 20: "cards",
}  # fmt: skip


def packet(kinds, *values):
    body = struct.pack(f"!{kinds}", *values)
    return struct.pack("!h", len(body) + 2) + body


def play_packet(card):
    return packet("bbbb", 3, RANKS.index(card[0]) + 2, SUITS.index(card[1]), 0)


class Cards(Client):
    """`inbox` holds the names of messages. Lists are by place, and cards have the hub's names."""

    def __init__(self, link):
        super().__init__(link)
        self.raw = self._pending = b""
        self.players, self.teams = [], 0  # Each is a seat's type, name, number and team.
        self.game = self.hand_number = self.dealer = self.winners = self.awaited = None
        self.questions, self.offers, self.playable, self.last_trick = [], [], [], []
        self.scores, self.texts, self.labels = [], {}, {}
        self.hands = [[], [], [], []]
        self.table, self.bids, self.tricks = [None] * 4, [None] * 4, [0] * 4
        self._laid = None

    def message(self, name):
        self.expect(lambda message: message == name)

    def choose_options(self, **answers):
        """By their order, the values to pick, or 0 or 1 for a tick box. The rest keep defaults."""
        self.message("req_options")
        chosen = [default for default, _ in self.questions]
        for n, answer in enumerate(answers.values()):
            labels = self.questions[n][1]
            chosen[n] = (
                answer if len(labels) == 1 else [x.split()[-1] for x in labels].index(str(answer))
            )
        self.link.send(packet(f"bi{len(chosen)}i", 2, len(chosen), *chosen))

    def bid(self, index):
        self.offers = []
        self.link.send(packet("bi", 4, index))

    def play(self, card):
        self._laid, self._could_play, self.playable = card, self.playable, []
        self.link.send(play_packet(card))

    def sync(self):
        self.link.send(packet("b", 5))

    def parse(self, data):
        self.raw += data
        self._pending += data
        while 2 <= (length := int.from_bytes(self._pending[:2])) <= len(self._pending):
            self._source, self._pending = (
                io.BytesIO(self._pending[2:length]),
                self._pending[length:],
            )
            name = OPS[self._field("b")]
            assert self.players or name == "players", "the counts of places and teams come first"
            getattr(self, f"_on_{name}")()
            assert not self._source.read()
            yield name

    def _field(self, kind):
        return struct.unpack(f"!{kind}", self._source.read(struct.calcsize(kind)))[0]

    def _string(self):
        text = self._field(f"{self._field('i')}s")
        assert text.endswith(b"\0")
        return text[:-1].decode()

    def _card(self):
        face, suit, deck = (self._field("b") for _ in range(3))
        if face == suit == -1:
            return {0: FACE_DOWN, -1: None}[deck]
        assert (face in range(2, 15), suit in range(4), deck) == (True, True, 0)
        return RANKS[face - 2] + SUITS[suit]

    def _list(self, read):
        return [read() for _ in range(self._field("i"))]

    def _place(self):
        place = self._field("b")
        assert place in range(4)
        return place

    def _on_players(self):
        places, people, self.teams = (self._field("i") for _ in range(3))
        assert places == people == 4
        self.players = [
            (self._field("i"), self._string(), self._field("i"), self._field("i")) for _ in range(4)
        ]

    def _on_req_options(self):
        def question():
            assert self._string()
            assert self._string()
            count, default = self._field("i"), self._field("i")
            return default, [self._string() for _ in range(count)]

        self.questions = self._list(question)

    def _on_newgame(self):
        assert self.scores, "Java reads the scores now"
        self.game = self._string()
        assert self._field("i") == 0

    def _on_gameover(self):
        self.winners, self.offers, self.playable = self._list(self._place), [], []

    def _on_scores(self):
        hand, extras = self._field("i"), self._field("i")
        assert 0 <= hand <= len(self.scores), "Java takes them only in order"
        teams = [[self._field("i") for _ in range(1 + extras)] for _ in range(self.teams)]
        self.scores[hand : hand + 1] = [teams]

    def _on_tricks(self):
        self.tricks = [self._field("i") for _ in range(4)]

    def _on_newhand(self):
        self.hand_number, self.dealer = self._field("i"), self._place()
        self.hands, self.bids, self.tricks = [[], [], [], []], [None] * 4, [0] * 4

    def _on_hand(self):
        assert self.game, "GTK has no pictures yet"
        place = self._place()
        self.hands[place] = self._list(self._card)
        assert self.hands[place], "Java fails on an empty hand"

    def _on_status(self):
        masks = self._field("i"), self._field("i")
        self.awaited = max(masks).bit_length() - 1 if any(masks) else None
        if self.awaited != 0:
            self.offers, self.playable = [], []

    def _on_req_bid(self):
        offers = self._list(lambda: (self._field("4s"), self._string(), self._string()))
        self.offers = [label for _, label, _ in offers]
        assert self.offers

    def _on_bid(self):
        place = self._place()
        value, suit, kind, _ = (self._field("b") for _ in range(4))
        assert suit == -2
        self.bids[place] = {0: value, 1: "nil"}[kind]

    def _on_req_play(self):
        assert self._place() == 0
        self.offers, self.playable, self._laid = [], self._list(self._card), None
        assert self.playable
        assert set(self.playable) <= set(self.hands[0])

    def _on_badplay(self):
        assert self._string()
        assert self._laid
        self.playable, self._laid = self._could_play, None

    def _on_play(self):
        place, card = self._place(), self._card()
        hand = self.hands[place]
        if card in hand:
            assert card == self._laid, "both take it for the echo of a card of their own"
        hand.remove(card if card in hand else FACE_DOWN)
        self.table[place] = card

    def _on_trick(self):
        assert all(self.table)
        self.tricks[self._place()] += 1
        self.table = [None] * 4

    def _on_table(self):
        self.table = [self._card() for _ in range(4)]

    def _on_text(self):
        key = self._string()
        assert key in ("", "game"), "Java prints any key that it does not know"
        self.texts[key] = self._string()

    def _on_label(self):
        place = self._place()
        self.labels[place] = self._string()

    def _on_cards(self):
        assert self._string() == "Last Trick"
        self.last_trick = [card for _ in range(4) for card in self._list(self._card)]
