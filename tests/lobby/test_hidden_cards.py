"""A game with views by seat, chance, teams and takebacks, with no change to the hub."""

import random
from types import SimpleNamespace

import pytest
from twisted.plugin import getPlugins

from gamehub.games.interface import CHANCE, IGame, Level
from gamehub.games.search import choose_move
from gamehub.lobby import Cause, Moved, Verdict
from tests.support.cards import Deal, Tricks
from tests.support.lobby import guest, register
from tests.support.web import WebClient

DEAL = "AMBCDEFG"


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    def plugins(interface):
        return [*getPlugins(interface), *([Tricks()] if interface is IGame else [])]

    monkeypatch.setattr("gamehub.service.assembly.getPlugins", plugins)


def stack_the_deck(hub, deal):
    hub.lobby.matches.random = SimpleNamespace(sample=lambda *_: list(deal))


def table_of(hub, terms="", enter=register):
    members = [enter(hub, name) for name in ("north", "east", "south", "west")]
    for member in members:
        member.say(f"/play tricks {terms}")
    return members


def test_each_seat_sees_its_own_cards_and_a_spectator_none(hub):
    stack_the_deck(hub, DEAL)
    members, watcher = table_of(hub), guest(hub, "watcher")
    watcher.say("/watch 1")
    deals = [(moved.seat, moved.move) for member in members for moved in member.take(Moved)]
    seen = ["AM??????", "??BC????", "????DE??", "??????FG"]
    assert deals == [(CHANCE, cards) for cards in seen]
    match = watcher.table.match
    assert (match.moves, set(match.position.board().cells)) == (["????????"], {"?"})


def test_the_deal_is_drawn_by_the_system_and_stored_like_a_move(hub):
    assert isinstance(hub.lobby.matches.random, random.SystemRandom)
    north, *_ = table_of(hub)
    hands = [north.table.match.view(seat).moves for seat in range(4)]
    hub.restart()
    assert [hub.lobby.tables.find(1).match.view(seat).moves for seat in range(4)] == hands


def test_partners_win_and_are_rated_together(hub):
    stack_the_deck(hub, DEAL)
    members = table_of(hub)
    for seat, card in zip([0, 1, 2, 3, 0, 1, 2, 3], "MCEGABDF", strict=True):
        members[seat].move(card)
    assert members[0].result().winners == (0, 2)
    ratings = [hub.store.standings(account)[0].rating for account in (1, 2, 3, 4)]
    assert ratings[0] == ratings[2] > 1500 > ratings[1] == ratings[3]
    assert hub.store.finished_game(1).moves[0] == DEAL


def test_a_partnership_loses_once_both_have_gone(hub):
    stack_the_deck(hub, DEAL)
    members = table_of(hub)
    for member, card in zip(members, "MCEG", strict=True):
        member.move(card)
    members[2].say("/resign")
    assert members[1].result() is None
    members[0].say("/resign")
    result = members[1].result()
    assert (result.verdict, result.winners) == (Verdict.WON, (1, 3))


def test_only_what_the_game_allows_is_taken_back(hub):
    stack_the_deck(hub, DEAL)
    north, east, *_ = members = table_of(hub, "casual")
    north.move("A")
    for member in members:
        member.say("/takeback")
    assert east.table.match.view(1).moves == ["??BC????"]
    north.move("M")
    east.move("B")
    assert {member.refused("/takeback") for member in (north, east)} == {Cause.NOT_ALLOWED}


def test_a_bot_is_given_no_more_than_its_seat_may_see(hub):
    stack_the_deck(hub, DEAL)
    north = guest(hub, "north")
    for line in ("/new tricks", "/bot", "/bot", "/bot"):
        north.say(line)
    north.move("M")
    hub.advance(1)
    assert [turn.moves[0] for turn in hub.bots.turns] == ["??BC????", "????DE??", "??????FG"]


def test_a_bot_finds_the_sure_trick_by_sampling():
    position = Deal()
    for move in ("??????AM", "L", "K", "J"):
        position.play(move)
    chooser = random.Random(1)
    assert choose_move(Tricks(), position, ["A", "M"], Level.MEDIUM, chooser, bool, 4) == "M"


@pytest.mark.parametrize("watching", [False, True])
def test_cards_that_a_browser_may_not_see_change_nothing_that_it_is_sent(make_hub, watching):
    def messages(deal):
        hub = make_hub()
        stack_the_deck(hub, deal)
        browser, others = WebClient.enter(hub, "browser"), [guest(hub, f"p{n}") for n in range(4)]
        if not watching:
            browser.ask("say", text="/play tricks")
        for member in others[: 4 if watching else 3]:
            member.say("/play tricks")
        if watching:
            browser.watch(1)
            others[0].move("M")
        else:
            browser.move("M")
        late = browser.come_back(hub)
        kinds = ("game", "moved", "choices", "table")
        return [m for client in (browser, late) for m in client.take() if m["type"] in kinds]

    assert messages(DEAL) == messages("AMHJKLCB") != []
    assert (messages(DEAL) == messages("HMBCDEFG")) is watching
