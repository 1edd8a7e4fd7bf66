"""One account on three connections, with two games, on a real hub that is killed."""

from tests.support.games import account, chess_table, play_lines
from tests.support.relay import NamedClient
from tests.support.web import WebClient

LIVE = [
    "e2e4",
    "e7e5",
    "g1f3",
    "b8c6",
    "f1c4",
    "f8c5",
    "d2d3",
    "d7d6",
    "e1g1",
    "g8f6",
    "c2c3",
    "a7a6",
]


def by_turns(tabs, netcat, opponent, moves):
    """Each tab and then netcat makes one of White's moves."""
    for mover, move, reply in zip([*tabs, netcat], moves[::2], moves[1::2], strict=True):
        mover.move(move)
        opponent.line(move)
        if mover is not netcat:
            netcat.line(move)
        opponent.move(reply)
        netcat.line(reply)
        for tab in tabs:
            tab.until(lambda tab=tab: len(tab.steps) == LIVE.index(reply) + 1)  # noqa: B023


def test_two_tabs_and_netcat_share_a_game_beside_a_correspondence_game(real_hub):
    netcat, bea, cy = (account(real_hub, name) for name in ("ada", "bea", "cy"))
    play_lines(*chess_table(real_hub, "3d", netcat, cy), ["d2d4", "d7d5"])
    cy.send("quit")
    first = WebClient.enter(real_hub, "ada", "pw")
    tabs = [first, first.come_back(real_hub)]
    chess_table(real_hub, "5+3", netcat, bea)
    by_turns(tabs, netcat, bea, LIVE[:6])
    first.ask("move", move="c2c4", table=1)
    first.until(lambda: [m for m in first.inbox if m["type"] == "games"][-1]["games"][1:])
    netcat.send("ping")
    netcat.line("pong")

    real_hub.kill()
    real_hub.start()
    tabs = [tab.come_back(real_hub) for tab in tabs]
    netcat, bea, cy = (NamedClient.enter(real_hub, name, "pw") for name in ("ada", "bea", "cy"))
    assert netcat.rest_of("moves").split() == LIVE[:6]
    cy.command("/go 1")
    assert cy.rest_of("moves") == "d2d4 d7d5 c2c4"
    cy.move("e7e6")
    by_turns(tabs, netcat, bea, LIVE[6:])
    netcat.command("/go 1")
    assert netcat.rest_of("moves") == "d2d4 d7d5 c2c4 e7e6"
    bea.command("/resign")
    assert [tab.await_result()["winners"] for tab in tabs] == [[0], [0]]
