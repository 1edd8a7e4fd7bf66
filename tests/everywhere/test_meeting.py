"""Meeting someone, whichever doors the two come through."""

import pytest

from tests.support.ggz import Ggz6Client, GgzClient
from tests.support.mchess import MchessClient
from tests.support.people import PEOPLE
from tests.support.relay import ChessTui, NamedClient
from tests.support.web import WebClient


@pytest.fixture(params=PEOPLE)
def kind(request):
    return PEOPLE[request.param]


@pytest.fixture
def game(kind):
    return "martian" if kind is MchessClient else "chess"


@pytest.fixture
def ada(hub, kind):
    return kind.enter(hub, "ada", **({"room": "Chess"} if issubclass(kind, GgzClient) else {}))


@pytest.fixture
def bea(hub):
    return WebClient.enter(hub, "bea")


def come(person, number):
    """A GGZ client goes to a table only by its own request."""
    if isinstance(person, GgzClient):
        person.expect_info(f"join table {number}")
        person.join(number, "Chess")


def state(tab):
    tab.pump()
    return tab.table and tab.table["table"]["state"]


def challenges(tab):
    return tab.unread("challenges")[-1]


def test_a_challenge_is_shown_with_its_terms_and_accepted(ada, bea, game):
    bea.ask("challenge", name="ada", game=game, clock={"seconds": 300, "increment": 3}, seat=1)
    ada.expect_info("5+3")
    (row,) = challenges(bea)["sent"]
    assert (row["kind"], row["recipient"], row["seat"]) == ("challenge", "ada", 0)
    ada.command("/accept")
    come(ada, 1)
    assert (state(bea), bea.seat, challenges(bea)["sent"]) == ("playing", 1, [])


def test_a_challenge_is_made(ada, bea, game):
    ada.command(f"/challenge bea {game} casual")
    come(ada, 1)
    (row,) = challenges(bea)["received"]
    assert (row["sender"], row["table"]["casual"]) == ("ada", True)
    bea.command("/accept 1")
    assert (state(bea), challenges(bea)["received"]) == ("playing", [])


def test_declining_tells_the_sender(hub, ada, bea, game):
    bea.command(f"/challenge ada {game}")
    ada.command("/decline")
    bea.info("challenge_declined")
    ada.command(f"/challenge bea {game}")
    ada.pump()
    ada.infos.clear()
    bea.command("/decline")
    ada.expect_info("bea")
    assert len(hub.lobby.tables) == 0


def test_withdrawing_and_leaving_tell_the_recipient(hub, ada, bea, game):
    ada.command(f"/challenge bea {game}")
    ada.command("/withdraw")
    bea.info("challenge_withdrawn")
    ada.command(f"/challenge bea {game}")
    ada.drop()
    hub.advance(hub.lobby.limits.grace_seconds)
    bea.info("challenge_lapsed")
    assert (challenges(bea)["received"], len(hub.lobby.tables)) == ([], 0)


def test_a_latecomer_is_shown_recent_chat_but_not_as_new(hub, kind, bea):
    bea.say("anyone for chess?")
    ada = kind.enter(hub, "ada")
    if kind is WebClient:
        lines = ada.message("recent")["lines"]
        assert [(line["speaker"], line["text"]) for line in lines] == [("bea", "anyone for chess?")]
    else:
        ada.expect_info("anyone for chess?")
    assert ada.heard == []


def test_a_line_for_a_table_that_has_closed_reaches_no_room(hub, kind, ada, bea, game):
    bystander = Ggz6Client.enter(hub, "cy", room="Chess")
    ada.command(f"/challenge bea {game}")
    come(ada, 1)
    bea.command("/decline")
    if kind is PEOPLE["ggz10"]:
        ada.chat("table", "a secret")
    else:
        ada.say("a secret")
    for person in ada, bea, bystander:
        person.pump()
    assert bea.heard == bystander.heard == ada.heard == []


@pytest.mark.parametrize("pick", [0, 1])
def test_browsers_on_fitting_terms_are_paired(hub, bea, pick):
    hub.sides.pick = pick
    terms = {"game": "connectx", "clock": {"seconds": 300, "increment": 3}, "options": {"width": 9}}
    bea.ask("play", **terms)
    cy = WebClient.enter(hub, "cy")
    assert bea.seat == pick
    cy.ask("play", **terms, seat=0)
    assert (state(bea), cy.seat, bea.seat) == ("playing", 0, 1)


def test_an_mchess_player_who_waits_can_be_given_another_seat(hub, bea):
    ada = MchessClient.enter(hub, "ada")
    ada.command("/play martian")
    bea.ask("play", game="martian", seat=0)
    bea.move(bea.await_turn()[0])
    ada.move(hub.lobby.tables.find(1).match.position.legal_moves()[0])
    assert len(bea.labels()) == 2


def test_a_browser_can_open_a_table_with_any_seat(hub, bea):
    hub.sides.pick = 1
    bea.open("chess", any_seat=True)
    assert bea.seat == 1


@pytest.mark.parametrize(("line", "colour"), [("/play chess", "w"), ("/play chess 5+3", "b")])
def test_on_the_relay_only_a_bare_play_is_sure_of_white(hub, line, colour):
    hub.sides.pick = 1
    ada = NamedClient.enter(hub, "ada")
    ada.command(line)
    assert ada.take()[-1] == colour


def test_chess_tui_takes_the_side_that_is_left(hub, bea):
    hub.sides.pick = 1
    bea.ask("play", game="chess")
    board = ChessTui(hub)
    hub.advance(2)
    board.pump()
    board.move("e2e4")
    assert bea.await_turn()
    assert bea.labels() == ["e4"]


def test_a_private_table_is_counted_nowhere(hub, bea):
    ggz = PEOPLE["ggz10"].enter(hub, "ggz", room="Chess")
    NamedClient.enter(hub, "rex").command("/new chess private")
    hub.advance(1)
    assert bea.unread("census")[-1]["rooms"][1] == [1, 0]
    assert [room.get("PLAYERS") for room in ggz.list("room")][1] == "1"
    assert "rex" not in ggz.players()


def test_a_link_can_be_checked_before_hello_and_lets_nobody_in(hub, bea):
    number = bea.open("chess", private=True)
    visitor = WebClient(hub.connect("web"))
    link = visitor.ask("link", token=bea.invitation)
    assert (link["game"], link["players"], link["seat_open"]) == ("chess", ["bea"], True)
    assert {visitor.refused("link", token=each) for each in ("", str(number))} == {"no_table"}
    visitor.ask("hello", name="cy")
    visitor.ask("link", token=bea.invitation)
    assert visitor.refused("say", text=f"/join {number}") == "no_table"


def test_ignoring_takes_a_challenge_off_a_browser_s_list(hub, bea):
    NamedClient.enter(hub, "rex").command("/challenge bea chess")
    assert len(challenges(bea.new_tab(hub))["received"]) == 1
    bea.command("/ignore rex")
    assert challenges(bea)["received"] == []


@pytest.mark.parametrize("kind", [WebClient, MchessClient])
def test_one_who_waits_is_moved_to_a_table_that_comes_free(hub, ada, bea, game):
    bea.command(f"/new {game}")
    bea.command("/lock")
    ada.command(f"/play {game}")
    bea.command("/unlock")
    (table,) = hub.lobby.tables
    assert (state(bea), len(table.viewers)) == ("playing", 2)
