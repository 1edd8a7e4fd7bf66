"""A reader who is behind loses chat and lists, and nothing else."""

import random
import socket
import sys

import pytest

from gamehub.lobby import Topic
from gamehub.net.backlog import CHAT_QUEUE_BYTES, MAX_HELD_LINES
from gamehub.net.sockets import KERNEL_BUFFER_BYTES, tune, unacknowledged_bytes
from tests.net.stalling import TALKER, catch_up, fall_behind, stall
from tests.support.games import chess_table
from tests.support.ggz import Ggz6Client, Ggz10Client
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient
from tests.support.web import HttpClient, WebClient

TEXT = "x" * 480


@pytest.fixture
def hub(make_hub):
    return make_hub(limits={"exempt": [TALKER], "send_queue_bytes": 100_000})


@pytest.fixture
def talker(hub):
    return NamedClient.enter(hub, "talker", host=TALKER)


def flood(talker, start, count):
    talker.link.send("".join(f"{start} {number} {TEXT}\n" for number in range(count)).encode())
    talker.take()


def numbers_heard(client):
    return [int(text.split()[0]) for _, text in client.heard]


def test_chat_is_held_for_a_reader_who_is_briefly_behind(hub, talker, person):
    ada = person.enter(hub, "ada")
    stall(ada)
    ada.infos.clear()
    flood(talker, "say", 500)
    catch_up(hub, ada)
    assert (numbers_heard(ada), ada.infos) == (list(range(500)), [])
    assert not hub.context.network.outbox.backlogs


@pytest.mark.parametrize("start", ["say", "shout", "/msg ada"])
def test_the_oldest_chat_is_dropped_and_the_reader_is_told_once(hub, talker, person, start):
    ada, count = person.enter(hub, "ada"), MAX_HELD_LINES + 100
    stall(ada)
    ada.infos.clear()
    flood(talker, start, count)
    catch_up(hub, ada)
    heard = numbers_heard(ada)
    assert heard == sorted(set(heard))
    assert (len(heard) < count, heard[-1]) == (True, count - 1)
    assert (len(ada.infos), ada.link.closed) == (1, False)


def test_missed_chat_has_a_code(hub, talker):
    ada = WebClient.enter(hub, "ada")
    stall(ada)
    flood(talker, "/msg ada", 400)
    catch_up(hub, ada)
    assert ada.info(Topic.CHAT_MISSED)


@pytest.mark.parametrize("start", ["shout", "/msg bea", "say"])
def test_a_move_has_little_chat_ahead_of_it(hub, talker, start):
    white, black = chess_table(hub)
    talker.command("/watch 1")
    stall(black)
    flood(talker, start, 1000)
    white.move("e2e4")
    black.link.producer.resumeProducing()
    assert 0 < black.link.receive().index(b"\ne2e4\n") < 2 * CHAT_QUEUE_BYTES + 2 * len(TEXT)


@pytest.mark.parametrize("kind", [NamedClient, WebClient])
def test_an_opponents_fidgeting_does_not_drop_a_player(hub, talker, kind):
    bea = kind.enter(hub, "bea")
    talker.command("/new chess")
    bea.command("/join 1")
    stall(bea)
    for _ in range(2000):
        talker.link.send(b"/lock\n")
        talker.link.send(b"/unlock\n")
    talker.move("e2e4")
    assert not bea.link.closed
    catch_up(hub, bea)
    assert "e2e4" in bea.inbox if kind is NamedClient else bea.choices


def test_table_chat_never_follows_a_ggz_client_from_its_table(hub, talker):
    ada = Ggz10Client.enter(hub, "ada")
    talker.command(f"/join {ada.launch('Chess')}")
    stall(ada)
    flood(talker, "say", 100)
    ada.send("<LEAVE FORCE='true'/>")
    catch_up(hub, ada)
    assert not ada.at_table
    assert 0 < len(ada.heard) < 100


def test_mchess_gets_only_the_current_list(hub):
    ada, host = MchessClient.enter(hub, "ada"), MchessClient.enter(hub, "host")
    fall_behind(hub, ada)
    ada.take()
    for keyword in ("NEWG", "NEWC", "NEWC"):
        host.send(keyword)
    catch_up(hub, ada)
    assert [len(games.split()) for _, games in ada.take()] == [4]


def test_a_browser_gets_only_the_current_list(hub, talker):
    ada = WebClient.enter(hub, "ada")
    hub.advance(1)
    fall_behind(hub, ada)
    ada.take()
    for name in ("bea", "cyd", "dee"):
        NamedClient.enter(hub, name)
        hub.advance(1)
    catch_up(hub, ada)
    (people,) = ada.unread("people")
    assert "dee" in str(people)


@pytest.mark.parametrize("kind", [Ggz6Client, Ggz10Client])
@pytest.mark.parametrize("seed", range(12))
def test_a_ggz_client_catches_up_by_sound_updates(make_hub, kind, seed):
    """Its `lists` fail on any update that would break a real client."""
    hub, chooser = make_hub(limits={"exempt": [TALKER]}), random.Random(seed)
    others = [WebClient.enter(hub, f"p{number}", host=TALKER) for number in range(6)]
    ada = kind.enter(hub, "ada", room="Chess")
    chess = int(ada.lists.room)
    if seed % 2:
        ada.launch("Chess")

    def churn():
        for _ in range(40):
            other = chooser.choice(others)
            tables = [each.number for each in hub.lobby.tables] or [1]
            other.send("enter", room=chooser.choice([0, chess, chess]))
            commands = ["/new chess", "/new chess private", "/leave", "/leave", "/invite ada"]
            commands += [f"/{verb} {chooser.choice(tables)}" for verb in ("join", "watch")]
            other.command(chooser.choice([*commands, f"/name n{chooser.getrandbits(30)}"]))

    for _ in range(3):
        churn()
        fall_behind(hub, ada)
        churn()
        catch_up(hub, ada)
        players, tables = ada.lists.players, ada.lists.tables
        ada.list("player")
        ada.list("table")
        assert (players.keys(), tables) == (ada.lists.players.keys(), ada.lists.tables)


def test_list_updates_do_not_drop_a_ggz_client(hub, talker):
    ada = Ggz10Client.enter(hub, "ada", room="Chess")
    stall(ada)
    for _ in range(300):
        talker.command("/new chess")
        talker.command("/leave")
    talker.command("/new chess")
    catch_up(hub, ada)
    assert (list(ada.tables()), ada.link.closed) == ([301], False)


@pytest.mark.parametrize("connection", ["close", "keep-alive"])
def test_a_slow_download_is_not_cut_short(hub, connection):
    browser = HttpClient(hub)
    fall_behind(hub, browser)
    browser.link.send(f"GET / HTTP/1.1\r\nHost: h\r\nConnection: {connection}\r\n\r\n".encode())
    hub.advance(8)
    assert not browser.link.closed
    hub.advance(8)
    assert browser.link.closed


@pytest.mark.skipif(sys.platform != "linux", reason="other systems size their buffers otherwise")
def test_the_kernel_holds_little_for_a_peer_that_does_not_read():
    server = socket.create_server(("127.0.0.1", 0))
    with server, socket.create_connection(server.getsockname()), server.accept()[0] as near:
        tune(near)
        near.setblocking(False)
        with pytest.raises(BlockingIOError):  # noqa: PT012
            while True:
                near.send(bytes(4096))
        assert 0 < unacknowledged_bytes(near) <= KERNEL_BUFFER_BYTES
