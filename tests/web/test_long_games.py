from random import Random

import chess.pgn
import pytest

from gamehub.games.chess import ChessPosition
from gamehub.lobby import MOVES_PER_TICK
from tests.games.helpers import random_game
from tests.support.games import chess_table, play_lines
from tests.support.web import HttpClient, WebClient

*MOVES, NEXT = list(random_game(ChessPosition(), Random(5)))[: 4 * MOVES_PER_TICK + 1]


def long_game(hub):
    white, black = chess_table(hub)
    play_lines(white, black, MOVES)
    return white


@pytest.fixture
def ticks(monkeypatch):
    """Given a hub, returns the number of moves that were replayed in each tick from then on."""

    def count(hub):
        counts, call_later = [0], hub.clock.callLater

        def count_calls(kind, name):
            method = getattr(kind, name)

            def counting(*args):
                counts[-1] += 1
                return method(*args)

            monkeypatch.setattr(kind, name, counting)

        def in_a_new_tick(delay, action, *args):
            return call_later(delay, lambda: (counts.append(0), action(*args)))

        count_calls(ChessPosition, "describe")
        count_calls(chess.pgn.StringExporter, "visit_move")
        monkeypatch.setattr(hub.clock, "callLater", in_a_new_tick)
        return counts

    return count


def test_no_way_of_asking_replays_a_game_in_one_tick(hub, ticks):
    cy = WebClient.enter(hub, "cy")
    long_game(hub).command("/resign")
    counts = ticks(hub)
    assert len(cy.ask("replay", id=1)["game"]["steps"]) == len(MOVES)
    cy.ask("say", text="/pgn 1")
    link = hub.connect("web")
    link.send(b"GET /games/1 HTTP/1.1\r\nHost: hub.test\r\n\r\n" * 3)
    assert link.receive().count(b"wins by resignation.") == 3
    assert (sum(counts), max(counts)) == (5 * len(MOVES), MOVES_PER_TICK)


def test_a_game_is_replayed_once_for_all_who_come_to_watch(hub, ticks):
    cy = WebClient.enter(hub, "cy")
    white = long_game(hub)
    counts = ticks(hub)
    hub.clock.callLater(0, white.link.protocol.dataReceived, f"{NEXT}\n".encode())
    for _ in range(3):
        cy.watch(1)
        assert len(cy.steps) == len(MOVES) + 1
        assert [m["type"] for m in cy.take() if m["type"] in ("game", "moved")] == ["game"]
        cy.ask("say", text="/leave")
    # The last move is described as it is made, and again by the replay that was then under way.
    assert (sum(counts), max(counts)) == (len(MOVES) + 2, MOVES_PER_TICK)


def test_the_work_stops_when_its_reader_goes(hub, ticks):
    long_game(hub).command("/resign")
    link, counts = hub.connect("web"), ticks(hub)
    link.protocol.dataReceived(b"GET /games/1 HTTP/1.1\r\nHost: hub.test\r\n\r\n")
    link.close()
    assert sum(counts) == 0


def test_an_address_has_one_allowance_for_all_its_replays(make_hub):
    hub = make_hub(limits={"replayed_moves": {"burst": len(MOVES), "per_minute": 1}})
    long_game(hub).command("/resign")
    WebClient.enter(hub, "cy").ask("replay", id=1)
    again = WebClient.enter(hub, "di")
    assert again.refused("replay", id=1) == again.refused("say", text="/pgn 1") == "too_fast"
    assert HttpClient(hub).request("/games/1").status == 429
    assert HttpClient(hub, "192.0.2.1").request("/games/1").status == 200


def test_an_export_is_no_proof_of_a_password(hub):
    long_game(hub).command("/resign")
    cy = WebClient(hub.connect("web"))
    cy.ask("hello", name="cy", password="secret", register=True)
    cy.take()
    cy.ask("say", text="/pgn 1")
    assert "welcome" not in [message["type"] for message in cy.take()]


@pytest.mark.parametrize("unseen", [0, 1, 2, 2 * MOVES_PER_TICK])
def test_a_game_reads_the_same_however_much_of_it_was_watched(hub, unseen):
    cy = WebClient.enter(hub, "cy")
    players = chess_table(hub)

    def play(start, stop):
        play_lines(*players[:: -1 if start % 2 else 1], MOVES[start:stop])

    cy.watch(1)
    play(0, 20)
    cy.ask("say", text="/leave")
    play(20, 20 + unseen)
    cy.watch(1)
    play(20 + unseen, None)
    cy.pump()
    watched = cy.steps
    players[0].command("/resign")
    assert watched == cy.ask("replay", id=1)["game"]["steps"]
