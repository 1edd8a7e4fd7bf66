import json

import pytest
from zope.interface import implementer

from gamehub.games.interface import CHANCE, Board, IChance, IGame, IHidden, IllegalMove, IPosition
from gamehub.lobby import Room
from gamehub.service import assembly
from tests.support.tournaments import Club
from tests.support.web import WebClient

CARDS = ("<first card>", "<second card>")


@implementer(IPosition, IChance, IHidden)
class Hands:
    """Each seat is dealt a card. A move names one's own, which the others do not see."""

    outcome, scores = None, ()

    def __init__(self):
        self.turn, self.cards = CHANCE, ["", ""]

    def draw(self, random):
        return ",".join(CARDS)

    def observe(self, move, seat):
        if self.turn == CHANCE:
            return ",".join(card if n == seat else "?" for n, card in enumerate(move.split(",")))
        return move if seat == self.turn else "?"

    def legal_moves(self):
        return [self.cards[self.turn]]

    def check(self, move):
        if move not in self.legal_moves():
            raise IllegalMove("That is not your card.")
        return move

    def play(self, move):
        if self.turn == CHANCE:
            self.cards = move.split(",")
        self.turn = (self.turn + 1) % 2

    def board(self):
        return Board(2, 1, self.cards)

    def path(self, move):
        return ()

    def describe(self, move):
        return move


@implementer(IGame)
class Cards:
    key = title = description = "cards"
    seat_counts, options = (2,), ()

    def start(self, seats, options):
        return Hands()


@pytest.fixture
def hub(make_hub, monkeypatch):
    monkeypatch.setattr(
        assembly, "build_rooms", lambda _: [Room(0, "Lobby", ""), Room(1, "Cards", "", Cards())]
    )
    return make_hub()


def cards_seen(client):
    received = json.dumps(client.take())
    return [card for card in CARDS if card in received]


def test_each_reader_gets_only_its_own_seats_view(hub, ada, bob):
    eve = WebClient.enter(hub, "eve")
    number = ada.open("cards")
    eve.watch(number)
    bob.join(number)
    for player, card in zip((ada, bob), CARDS, strict=True):
        assert player.await_turn() == [card]
        player.move(card)
    assert eve.labels() == ["?,?", "?", "?"]
    assert [step["seat"] for step in eve.steps] == [CHANCE, 0, 1]
    for reader, cards in ((ada, [CARDS[0]]), (bob, [CARDS[1]]), (eve, [])):
        copy = reader.come_back(hub)
        assert copy.labels() == reader.labels()
        assert cards_seen(reader) == cards_seen(copy) == cards


def test_a_tournaments_miniatures_show_no_card_even_to_its_holder(hub):
    Club(hub, 2, "swiss cards 5+3").order("start")
    ada = WebClient.enter(hub, "ada", "pw")
    assert cards_seen(ada)
    ada.ask("follow", number=1, miniatures=0)
    assert ada.unread("miniatures")[0]["boards"][0]["position"]["board"]["cells"] == ["?", "?"]
    assert cards_seen(ada) == []


def test_nobody_has_the_turn_while_chance_does(ada, bob):
    bob.join(ada.open("cards"))
    states = [each for each in ada.unread("table") if each["table"]["state"] == "playing"]
    assert (states[0]["turn"], ada.message("choices")["moves"]) == (None, {})
    assert ada.message("moved")["turn"] == 0
