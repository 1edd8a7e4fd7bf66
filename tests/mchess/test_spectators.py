"""Martian Chess's spectators, on both doors that carry its frames."""

import pytest

from tests.support.games import chess_table, martian_table
from tests.support.ggz import Ggz10Client
from tests.support.mchess import MchessClient, frame
from tests.support.relay import NamedClient

ROOM = "Martian Chess"


def on_mchess(hub):
    client = MchessClient.enter(hub, "eve")
    client.command("/watch 1")
    return client.link


def on_ggz(hub):
    client = Ggz10Client.enter(hub, "eve")
    client.join(1, ROOM, spectator=True)
    return client.channel


def is_sent_ahead_of_a_later_move(hub, link, mover):
    white, black = (NamedClient.enter(hub, name) for name in ("cy", "di"))
    chess_table(hub, white=white, black=black)
    order = []
    for each in (link, black.link):
        each.write = lambda _, each=each: order.append(each)
    mover.link.protocol.dataReceived(frame("MOVE", "1 2"))
    white.link.protocol.dataReceived(b"e2e4\n")
    hub.settle()
    return order.index(link) < order.index(black.link)


@pytest.mark.parametrize("watch", [on_mchess, on_ggz])
def test_a_move_at_another_table_passes_a_spectator(hub, watch):
    ada, _ = martian_table(hub)
    assert not is_sent_ahead_of_a_later_move(hub, watch(hub), ada)


def test_but_not_one_who_has_since_taken_a_seat(hub):
    ada, eve = MchessClient.enter(hub, "ada"), Ggz10Client.enter(hub, "eve")
    ada.ask("NEWG", "", "NEWG")
    eve.join(1, ROOM, spectator=True)
    assert eve.ask("<RESEAT ACTION='sit'/>", "reseat") == "ok"
    ada.send("STRT")
    assert is_sent_ahead_of_a_later_move(hub, eve.channel, ada)
