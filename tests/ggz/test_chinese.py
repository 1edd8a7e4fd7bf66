"""Chinese Checkers, which only protocol 10 offers."""

import pytest

from gamehub.games.chinese.star import HEIGHT, WIDTH
from tests.support.games import account
from tests.support.ggz import Ggz10Client
from tests.support.web import WebClient

ROOM, TABLE = "Chinese Checkers", 1
BOT, PLAYER, RESERVED = 2, 3, 4
SYNC, TURN, ACCEPTED = ("SYNC",), ("REQ_MOVE",), ("RSP_MOVE", 0)
TIPS = (16, 12), (12, 0), (4, 0), (0, 12), (4, 24), (12, 24)
OPENINGS = (14, 10, 12, 8), (4, 4, 4, 8), (4, 20, 4, 16)
"""At a table of three."""


@pytest.fixture
def ggz():
    return Ggz10Client


@pytest.fixture
def trio(hub, ada, bea):
    clients = ada, bea, Ggz10Client.enter(hub, "cy")
    ada.launch(ROOM, ["open"] * 3)
    for client in clients[1:]:
        client.join(TABLE, ROOM)
    for client in clients:
        client.game.take()
    return clients


def play_a_round(clients):
    for client, ends in zip(clients, OPENINGS, strict=True):
        client.game.move(*ends)
    for client in clients:
        client.game.take()


def marbles_of(hub):
    marbles = hub.lobby.tables.find(TABLE).match.position.marbles
    return {
        (HEIGHT - 1 - hole // WIDTH, hole % WIDTH): seat
        for seat, holes in enumerate(marbles)
        for hole in holes
    }


def players(*names):
    return "PLAYERS", tuple((PLAYER, name) if isinstance(name, str) else name for name in names)


@pytest.mark.parametrize("corners", [(0, 3), (0, 2, 4), (0, 1, 3, 4), (0, 1, 2, 3, 4, 5)])
def test_each_seat_has_the_corner_that_the_program_gives_it(make_hub, corners):
    hub = make_hub()
    ada = Ggz10Client.enter(hub, "ada")
    ada.launch(ROOM, ["open", *["bot"] * (len(corners) - 1)])
    game = ada.game
    assert game.message("SEAT") == (len(corners), 0)
    game.message("REQ_MOVE")
    assert [game.marbles[TIPS[corner]] for corner in corners] == list(range(len(corners)))
    game.move(*OPENINGS[0])
    game.message("REQ_MOVE")
    assert [m[1] for m in game.take() if m[0] == "MOVE"] == list(range(1, len(corners)))
    assert game.marbles == marbles_of(hub)


@pytest.mark.parametrize("ends", [(14, 10, 12, 8), (4, 4, 8, 8), (4, 4, 4, 9), (4, 29, -1, 127)])
def test_a_refused_move_is_undone_by_the_board(hub, trio, ends):
    ada, bea, cy = (client.game for client in trio)
    ada.move(*OPENINGS[0])
    assert bea.take() == [("MOVE", 0, *OPENINGS[0]), TURN]
    bea.move(*ends)
    cy.move(*OPENINGS[2])
    assert (ada.take(), bea.take(), cy.take()[1:]) == ([ACCEPTED], [SYNC, TURN], [SYNC])
    assert bea.marbles == cy.marbles == marbles_of(hub)


def test_a_table_that_starts_with_fewer_seats_is_set_up_afresh(hub, ada, bea):
    ada.launch(ROOM, ["open"] * 4)
    bea.join(TABLE, ROOM)
    bea.game.take()
    ada.command("start")
    blank = players(*[(RESERVED, " ")] * 4)
    assert bea.game.take()[:4] == [blank, ("SEAT", 2, 1), SYNC, players("ada", "bea")]
    assert bea.game.marbles == marbles_of(hub)


def test_a_move_of_the_players_other_session_is_drawn(hub, bea):
    ada = account(hub, "ada", Ggz10Client)
    bea.join(ada.launch(ROOM), ROOM)
    ada.game.take()
    tab = WebClient.enter(hub, "ada", "pw")
    tab.go(TABLE)
    tab.move("c1e5")
    assert ada.game.take() == [("MOVE", 0, *OPENINGS[0]), ACCEPTED]


def test_a_dropped_player_is_shown_as_away_and_comes_back_to_the_board(hub, ada):
    bea = account(hub, "bea", Ggz10Client)
    bea.join(ada.launch(ROOM), ROOM)
    ada.game.take()
    bea.drop()
    ada.game.move(*OPENINGS[0])
    assert ada.game.take() == [players("ada", (RESERVED, "bea")), ACCEPTED]
    bea = Ggz10Client.enter(hub, "bea", "pw")
    bea.join(TABLE, ROOM)
    assert bea.game.take() == [("SEAT", 2, 1), players("ada", "bea"), SYNC, TURN]
    assert bea.game.marbles == marbles_of(hub)


def test_a_bot_plays_on_under_its_own_name(hub, trio):
    ada, bea, cy = trio
    play_a_round(trio)
    ada.leave(force=True)
    bea.game.message("REQ_MOVE")
    *_, roster, (kind, seat, *_) = cy.game.take()
    assert (roster, kind, seat) == (players((BOT, "medium-bot"), "bea", "cy"), "MOVE", 0)
    assert cy.game.marbles == marbles_of(hub)


def test_each_who_shares_a_win_is_told_that_they_won(hub, trio):
    for client, ends in zip(trio, [(13, 9, 12, 8), *OPENINGS[1:]], strict=True):
        client.game.move(*ends)
    # After a step by one and a jump by the others, each goes to and fro until the deadlock.
    moves = [(12, 8, 12, 10), (4, 8, 5, 7), (4, 16, 5, 17)]
    match = hub.lobby.tables.find(TABLE).match
    while match.result is None:
        turn = match.turn
        trio[turn].game.move(*moves[turn])
        moves[turn] = moves[turn][2:] + moves[turn][:2]
        hub.advance(1)
    assert match.result.winners == (1, 2)
    assert [client.game.message("GAMEOVER") for client in trio] == [(1,), (1,), (2,)]


@pytest.mark.parametrize("commands", [["abort"], ["draw", "accept", "accept"]])
def test_a_void_or_drawn_game_is_won_by_nobody(trio, commands):
    if commands != ["abort"]:
        play_a_round(trio)
    for client, command in zip(trio, commands, strict=False):
        client.command(command)
    nobody, everyone = (RESERVED, "Nobody"), players("ada", "bea", "cy")
    assert trio[0].game.take()[:3] == [players("ada", nobody, "cy"), ("GAMEOVER", 1), everyone]
    assert trio[2].game.take()[:3] == [players(nobody, "bea", "cy"), ("GAMEOVER", 0), everyone]


SENT_BY_GTK = """
    000000000e0e0c0c 00000000100c0c10 000000000d090c08 000000000f0b0703 000000000d0d0b0b
    000000000e0c0a0c 000000000d0f090b 000000000c0c080c 000000000e0a0808 00000000080c070d
    000000000f0d0e0c 000000000e0c080a 000000000b0b030b 000000000a0c020c 000000000d0b0c0a
    000000000c0a040a 00000000090b0709 000000000808000c 00000000070d060e 00000000080a070b
    000000000709010b 000000000c100b0f 000000000b0f030f 000000000c080b07 000000000b07050d
    00000000060e020a 00000000030f020e 00000000050d010d 00000000040a0309 0000000007030705
    0000000007050606 0000000006060507 000000000309030d 0000000005070309 00000000070b060c
    00000000060c050d
"""
OTHER_MOVES = """
    g1g3 o1m7 m11m9 e1i1 q1m5 m13k9 e4e10 n4j9 m10m4 e2e8 p2l9 k10m6 f2f8 o2i8 m12m8 f3h3 n1l6
    k11i7 g2g4 n2l7 j10h7 g3g7 j9b1 h7f5 g4i6 l9h6 l11l5 h1j2 m7a1 m9g5 g7m9 o3g7 l10f7 i1k3
    m5i5 m6e2 f8j9 h6d1 m8e4 e8m10 g7c1 l12l11 e10m8 n3l8 k9k8 j2l4 l7f6 l5h2 k3o3 l8h7 i7e7
    m9m11 p1h9 l11l10 o3m9 l6h5 k8k6 m10m12 i5g7 k6g2 e3i3 f6d3 h2f2 h3l8 g7e9 m4k4 f1f3 h7g7
    f7h3 l4j6 h5g6 g5e1 m8k10 g7e5 l10j8 i6m10 i8c2 j8i7 m11m13 e9d4 f5f4 f3f5 d4b2 i7h7 m9m11
    g6f6 h7g7 f5h7 f6e6 h3h2 j9l11 e6d2 k4j3 i3m5 h9g9 g7g6 l8m9 g9f9 j3i2 m5m6 f9e9 e7e6 m6m7
    e5c3 e6e5 h7i7 e9d4
"""


def test_what_gtk_sent_in_a_whole_game_across_a_crash(hub):
    """Recorded from GTK Chinese Checkers 0.0.14. Web clients repeat the other seats' moves."""
    ada = account(hub, "ada", Ggz10Client)
    others = [WebClient.enter(hub, name) for name in ("bea", "cy", "dee")]
    ada.launch(ROOM, ["open"] * 4)
    for other in others:
        other.join(TABLE)
    replies = OTHER_MOVES.split()
    for turn, message in enumerate(SENT_BY_GTK.split()):
        if turn == 3:
            hub.crash()
            ada = Ggz10Client.enter(hub, "ada", "pw")
            others = [other.come_back(hub) for other in others]
            ada.join(TABLE, ROOM)
        ada.game.message("REQ_MOVE")
        assert ada.game.marbles == marbles_of(hub)
        ada.game.link.send(data := bytes.fromhex(message))
        ada.game.draw(0, *data[4:])
        for other, move in zip(others, replies[3 * turn :], strict=False):
            other.move(move)
        hub.advance(1)
    assert ada.game.message("GAMEOVER") == (2,)
    assert others[0].await_result()["winners"] == [2]
