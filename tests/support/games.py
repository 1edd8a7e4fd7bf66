"""Scripted games, and tables at which to play them."""

import random

from gamehub.games.martian import MartianChess
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient

FOOLS_MATE = ["f2f3", "e7e5", "g2g4", "d8h4"]

# En passant, castling on both wings, an underpromotion, then mate by White. No two moves join the
# same squares, so chess-tui can show them all.
EVERY_SPECIAL_MOVE = (  # noqa: SIM905
    "e2e4 b8c6 e4e5 d7d5 e5d6 c8f5 g1f3 d8d7 f1c4 e8c8 e1g1 c8b8 d6e7 a7a6 e7f8n b8a8 "
    "f8d7 c6a5 d2d4 h7h6 c1f4 d8b8 f4c7 b7b5 c4b5 a5b7 d7b6 a8a7 d4d5 h6h5 "
    "d1d4 h5h4 b6c8 a7a8 d4a7"
).split()


def random_martian_game(seed, seats=2):
    """Returns the moves, and the final position."""
    chooser, position, moves = random.Random(seed), MartianChess().start(seats, {}), []
    while position.outcome is None:
        moves.append(chooser.choice(position.legal_moves()))
        position.play(moves[-1])
    return moves, position


def account(hub, name, kind=NamedClient):
    """A client that has just registered, with the password "pw"."""
    client = kind.enter(hub, name)
    client.command(f"/register {name} pw")
    client.expect_info("registered")
    return client


def chess_table(hub, options="", white=None, black=None):
    """Two named relay clients at a game that has started."""
    white, black = white or NamedClient.enter(hub, "ada"), black or NamedClient.enter(hub, "bea")
    white.command(f"/new chess {options}")
    white.line("w")
    black.command(f"/play chess {options}")
    black.line("b")
    white.line("s")
    black.line("s")
    return white, black


def play_lines(white, black, moves, first=0):
    for ply, move in enumerate(moves, first):
        mover, other = (black, white) if ply % 2 else (white, black)
        mover.move(move)
        other.line(move)


def martian_table(hub, names=("ada", "bea")):
    """mchess clients at a game that has started. Its opening frames are still in their inboxes."""
    host, *others = clients = [MchessClient.enter(hub, name) for name in names]
    number = host.ask("NEWG", host.name, "NEWG").split()[0]
    for other in others:
        other.ask("JOIN", f"{number} {other.name}", "JOIN")
    host.send("STRT")
    return clients
