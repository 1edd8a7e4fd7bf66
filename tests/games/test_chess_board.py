"""The quick board must agree with the `chess` package in everything."""

from random import Random

import chess
import pytest

from gamehub.games.chess.board import MOVES, FastBoard

# The standard positions for testing move generators, from the Chess Programming Wiki.
TRICKY = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
]


def assert_same(fast, plain):
    legal = list(plain.legal_moves)
    assert fast.fen(en_passant="fen") == plain.fen(en_passant="fen")
    assert fast.occupied == plain.occupied
    assert fast.cells == [str(plain.piece_at(square) or "") for square in chess.SQUARES]
    assert sorted(fast.moves()) == sorted(move.uci() for move in legal)
    assert fast.can_move() == bool(legal)
    assert [fast.label(move) for move in legal] == [plain.san(move) for move in legal]


@pytest.mark.parametrize("fen", TRICKY)
def test_every_position_two_moves_on(fen):
    plain = chess.Board(fen)

    def walk(fast, depth):
        assert_same(fast, plain)
        for move in list(plain.legal_moves) if depth else ():
            after = fast.copy()
            after.make(move)
            plain.push(move)
            walk(after, depth - 1)
            plain.pop()

    walk(FastBoard(fen), 2)


@pytest.mark.parametrize("fen", TRICKY)
def test_every_conceivable_move_of_a_random_game(fen):
    rng, fast, plain = Random(fen), FastBoard(fen), chess.Board(fen)
    while not plain.is_game_over() and plain.ply() < 150:
        assert list(filter(fast.allows, MOVES.values())) == list(
            filter(plain.is_legal, MOVES.values())
        )
        move = rng.choice(list(plain.legal_moves))
        fast.make(move)
        plain.push(move)
        assert_same(fast, plain)
        assert not fast.move_stack
