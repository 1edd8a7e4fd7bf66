"""Seeks, challenges, lists and chat."""

import pytest

from gamehub.doors.ics.session.commands import ALIASES, BY_NAME
from gamehub.doors.ics.wire.moves import MOVE
from tests.support.games import account
from tests.support.ics import IcsClient
from tests.support.web import WebClient


def test_a_table_on_another_door_is_a_seek_in_each_form_until_it_is_taken(hub, ada, bea):
    ada.send("iset seekinfo 1")
    bea.send("iset seekremove 1")
    account(hub, "cy").command("/new chess 15+10 seat=2")
    info = "<s> 1 w=cy ti=00 rt=0P t=15 i=10 r=r tp=standard c=B rr=0-9999 a=t f=f"
    ada.line(info)
    bea.line('cy (----) seeking 15 10 rated standard [black] ("play 1" to respond)')
    row, count = bea.answer("sought")
    assert row.split() == ["1", "----", "cy", "15", "10", "rated", "standard", "[black]", "0-9999"]
    assert count == "1 ad displayed."
    assert IcsClient.enter(hub, "dee").answer("iset seekinfo 1")[1:] == ["<sc>", info]
    bea.send("play 1")
    ada.line("<sr> 1")
    bea.line("Ads removed: 1")


@pytest.mark.parametrize("line", ["/new chess private", "/new reversi", "/challenge bea chess"])
def test_what_is_no_seek(hub, ada, bea, line):
    ada.take()
    WebClient.enter(hub, "cy").command(line)
    assert ada.take() == []
    assert ada.answer("sought") == ["0 ads displayed."]


def test_a_seek_follows_its_table_and_its_player(hub, ada):
    cy = WebClient.enter(hub, "cy")
    cy.command("/new chess")

    def seekers():
        return [row.split()[1:3] for row in ada.answer("sought")[:-1]]

    assert seekers() == [["++++", "cy"]]
    cy.command("/register cy pw")
    cy.expect_info("registered")
    assert seekers() == [["----", "cy"]]
    cy.command("/lock")
    assert seekers() == []
    cy.command("/unlock")
    assert seekers() == [["----", "cy"]]


def test_those_who_follow_the_seeks_hear_of_a_change_to_a_seeker(hub, ada):
    cy = WebClient.enter(hub, "cy")
    cy.command("/new chess")
    ada.answer("iset seekinfo 1")
    cy.command("/register cy pw")
    cy.expect_info("registered")
    ada.line("<sr> 1")
    ada.match("<s> 1 w=cy ti=00 .* r=r .*")


def test_seeks_that_fit_are_paired(hub, ada):
    WebClient.enter(hub, "cy").command("/play chess 3+2")
    ada.send("set time 3\nset inc 2\nseek")
    assert (ada.board.handles, ada.board.clock) == (["cy", "ada"], (3, 2))


def test_unseek_closes_a_seek_but_never_costs_a_game(hub, start, ada):
    ada.send("seek\nunseek")
    assert len(hub.lobby.tables) == 0
    start("e4 e5")
    ada.send("unseek\nunobserve")
    assert [table.in_play for table in hub.lobby.tables] == [True]


def test_a_challenge_is_declined_and_another_withdrawn(hub, ada):
    bea = IcsClient.enter(hub, "bea_2", setup=["iset pendinfo 1"])
    ada.send("match beaXqDIW 5 0 u b")
    bea.line("<pf> 1 w=ada t=match p=ada (++++) beaXqDIW (++++) unrated blitz 5 0")
    assert "<pr> 1" in bea.answer("decline 1")
    ada.line("beaXqDIW declines the match offer.")
    ada.send("match bea_2\nwithdraw")
    bea.line("<pr> 2")
    assert len(hub.lobby.tables) == 0


def test_a_private_game_is_in_no_list(hub, ada, bea):
    ada.send("match bea private")
    bea.send("accept")
    cy = IcsClient.enter(hub, "cy")
    assert cy.answer("games") == ["  0 games displayed."]
    assert "^" not in "".join(cy.answer("who"))
    assert not any("table" in line for line in cy.answer("finger ada"))
    assert {cy.refused(line) for line in ("games 1", "observe 1", "observe ada")} == {"no_table"}
    assert "[pbu  5   3]" in ada.answer("games")[0]


def test_games_and_players_are_in_the_columns_that_clients_read(hub, start):
    start("e4 d5 ed5")
    cy = IcsClient.enter(hub, "cy")
    row = "  1 ++++ ada         ++++ bea         [ bu  5   3]   5:03 -   5:00 (39-38) B:  2"
    for line in ("games", "game 1", "games /bsu", "g be"):
        assert cy.answer(line) == [row, "  1 games displayed."]
    assert len(cy.answer("games cy")) == 1
    assert cy.answer("who")[0].split() == ["++++^ada(U)", "++++^bea(U)", "++++", "cy(U)"]
    first = cy.answer("who v")[1]
    assert (first[:9], first[9:].split()[:2]) == (" |  1  U ", ["ada(U)", "++++"])


def test_a_search_for_games_is_bounded_but_a_whole_name_is_found(hub, start, monkeypatch):
    start("e4 d5 ed5")
    monkeypatch.setattr("gamehub.doors.ics.session.listings.MAX_SEARCHED", 0)
    cy = IcsClient.enter(hub, "cy")
    assert (len(cy.answer("games be")), len(cy.answer("games bea"))) == (1, 2)


def test_queries_are_limited(make_hub):
    ada = IcsClient.enter(make_hub(limits={"commands": {"burst": 2, "per_minute": 1}}), "ada")
    ada.send("who\ngames")
    assert {ada.refused(line) for line in ("sought", "iset seekinfo 1")} == {"too_fast"}


def test_each_kind_of_chat_has_its_form(start, ada, bea):
    start()
    for line, heard in {
        "say a": "ada says: a",
        "kib b": "ada says: b",
        "t 1 c": "ada(1): c",
        ".d": "ada(1): d",
        "tell BEA e": "ada tells you: e",
        ". f": "ada tells you: f",
        "!g": "ada shouts: g",
    }.items():
        ada.send(line)
        assert bea.take() == [heard]


def test_after_a_game_say_reaches_only_the_opponent(hub, start, ada, bea):
    start("f3 e5 g4 Qh4")
    cy = IcsClient.enter(hub, "cy")
    ada.say("gg")
    bea.line("ada tells you: gg")
    cy.pump()
    assert cy.heard == []


def test_nor_does_it_reach_whoever_takes_the_opponent_s_name(hub, start, ada, bea):
    start("f3 e5 g4 Qh4")
    bea.send("quit")
    IcsClient.enter(hub, "bea")
    assert ada.refused("say gg") == "not_at_table"


def test_an_engine_s_whisper_does_not_reach_its_opponent(start, ada, bea):
    start()
    assert ada.refused("whisper mate in 3") == "not_allowed"
    assert bea.take() == []


def test_shouts_the_room_and_seeks_can_be_turned_off(ada, bea):
    bea.answer("set shout 0\nset chanoff 1\nset seek off")
    ada.send("shout a\ntell 1 b\nseek")
    assert bea.take() == []
    bea.answer("set shout")
    ada.shout("c")
    assert bea.take() == ["ada shouts: c"]


@pytest.mark.parametrize("line", ["secret", "r", "ab", "q", "tell", "set ms maybe", "promote k"])
def test_a_slip_is_refused_and_not_repeated(hub, start, ada, line):
    start()
    assert ada.refused(line) == "bad_request"
    assert "secret" not in ada.errors[0]
    assert hub.lobby.tables.find(1).in_play


def test_no_command_looks_like_a_move():
    assert not any(map(MOVE.fullmatch, [*BY_NAME, *ALIASES]))


@pytest.mark.parametrize("line", ["", "help", "/help", "nonsense", "date", "set bell 0", "vars"])
def test_an_answer_ends_with_one_prompt(ada, line):
    ada.link.receive()
    ada.send(line)
    answer = ada.link.receive()
    assert (answer.count(b"fics% "), answer.endswith(b"\r\nfics% ")) == (1, True)
