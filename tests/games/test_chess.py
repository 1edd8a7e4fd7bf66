from io import StringIO
from random import Random

import chess
import chess.pgn
import pytest
from zope.interface.verify import verifyObject

from gamehub.games.chess import Chess, ChessPosition, Ending
from gamehub.games.interface import IExporter, IllegalMove, Outcome
from tests.games.helpers import perft, play, random_game

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTING = "1n2k3/P7/8/8/8/8/7p/4K3 w - - 0 1"
FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"


def is_over(board):
    return board.is_game_over() or board.is_repetition() or board.is_fifty_moves()


def test_perft_with_every_special_move():
    kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
    assert perft(ChessPosition(kiwipete), 3) == 97862


@pytest.mark.parametrize(
    ("first", "sent", "usual"),
    [
        ("", "e1h1", "e1g1"),
        ("", "e1a1", "e1c1"),
        ("a1a2", "e8h8", "e8g8"),
        ("h1h2", "E8A8", "e8c8"),
    ],
)
def test_castling_has_two_spellings(first, sent, usual):
    position = play(ChessPosition(CASTLING), first)
    assert position.check(sent) == position.check(usual) == usual
    assert position.castles(usual)


def test_a_rook_that_leaves_e1_is_not_castling():
    position = ChessPosition("3k4/8/8/8/8/8/K7/4R3 w - - 0 1")
    assert position.check("e1h1") == "e1h1"
    assert not position.castles("e1g1")


@pytest.mark.parametrize(
    ("fen", "move", "why"),
    [
        (chess.STARTING_FEN, "0000", "two squares"),
        (chess.STARTING_FEN, "Q@e4", "two squares"),
        (chess.STARTING_FEN, "e2e4junk", "two squares"),
        (chess.STARTING_FEN, "a1a1", "cannot move"),
        (chess.STARTING_FEN, "e2e4q", "last row"),
        (chess.STARTING_FEN, "e1h1", "Castling is blocked"),
        (chess.STARTING_FEN, "e7e5", "no piece"),
        (PROMOTING, "a7a8", "letter"),
        (PROMOTING, "a7a8k", "two squares"),
        ("4k3/4r3/8/8/8/8/4B3/4K3 w - - 0 1", "e2d3", "in check"),
        # The pawn that would be taken shields the king.
        ("7k/5b2/8/3pP3/8/8/K7/8 w - d6 0 2", "e5d6", "in check"),
    ],
)
def test_a_refusal_says_why(fen, move, why):
    with pytest.raises(IllegalMove, match=why):
        ChessPosition(fen).check(move)


def test_promotes_looks_at_the_movers_pawns():
    position = ChessPosition(PROMOTING)
    asked = ["a7a8", "A7B8", "h2h1", "e1e8", "a7a6", "a7", "", "z9a8"]
    assert [squares for squares in asked if position.promotes(squares)] == ["a7a8", "A7B8"]
    assert position.describe("a7b8q") == "axb8=Q+"
    assert play(position, "a7b8n").promotes("h2h1")


@pytest.mark.parametrize(
    ("fen", "moves", "outcome"),
    [
        (chess.STARTING_FEN, FOOLS_MATE, Outcome((1,), Ending.CHECKMATE)),
        ("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "g5g6", Outcome((), Ending.STALEMATE)),
        ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "a1a2", Outcome((), Ending.INSUFFICIENT_MATERIAL)),
        (chess.STARTING_FEN, "g1f3 g8f6 f3g1 f6g8 " * 2, Outcome((), Ending.REPETITION)),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a2", Outcome((), Ending.FIFTY_MOVES)),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "a1a8", Outcome((0,), Ending.CHECKMATE)),
    ],
)
def test_endings(fen, moves, outcome):
    assert play(ChessPosition(fen), moves).outcome == outcome


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        (CASTLING, "e1e2 e8e7 e2e1 e7e8 " * 2),
        ("4k3/8/8/8/1p6/8/P7/4K3 w - - 0 1", "a2a4 " + "e8e7 e1e2 e7e8 e2e1 " * 2),
    ],
)
def test_a_position_that_lost_a_right_is_not_a_repetition(fen, moves):
    assert play(ChessPosition(fen), moves).outcome is None


@pytest.mark.parametrize("seed", range(8))
def test_games_end_when_the_library_says_so(seed):
    position, board = ChessPosition(), chess.Board()
    for move in random_game(position, Random(seed)):
        assert not is_over(board)
        assert len(position.repeatable) <= board.halfmove_clock + 1
        board.push_uci(move)
    assert is_over(board)


def test_a_lone_king_cannot_win():
    position = ChessPosition("7k/8/8/8/8/8/8/KR6 w - - 0 1")
    assert (position.can_win(0), position.can_win(1)) == (True, False)


@pytest.mark.parametrize(
    ("outcome", "result"),
    [
        (Outcome((0,), "resignation"), "1-0"),
        (Outcome((1,), "time"), "0-1"),
        (Outcome((), "agreement } 1-0"), "1/2-1/2"),
        (None, "*"),
    ],
)
@pytest.mark.parametrize("length", [0, 400])
def test_pgn_reads_back(outcome, result, length):
    moves = list(random_game(ChessPosition(), Random(5)))[:length]
    work = Chess().export(['a"d\\a', "name/zap"], moves, outcome, 'Club"]\n[X', 86400.0)
    for _ in moves:
        next(work)
    with pytest.raises(StopIteration) as finished:
        next(work)
    text = finished.value.value
    file = StringIO(text + "\n" + text)
    for _ in range(2):
        game = chess.pgn.read_game(file)
        assert not game.errors
        assert [move.uci() for move in game.mainline_moves()] == moves
        assert dict(game.headers) == {
            "Event": "?",
            "Site": 'Club"] [X',
            "Date": "1970.01.02",
            "Round": "-",
            "White": 'a"d\\a',
            "Black": "name/zap",
            "Result": result,
        }
    assert chess.pgn.read_game(file) is None
    assert verifyObject(IExporter, Chess())


def test_a_refused_move_leaves_nothing_behind():
    position = ChessPosition("3r3k/8/8/8/8/8/8/4K3 w - - 0 1")
    with pytest.raises(IllegalMove):
        position.check("e1d1")
    assert not position.referee.move_stack


def test_the_last_move_comes_with_the_board_that_it_was_made_on():
    rng, position = Random(3), ChessPosition()
    assert position.last_move() is None
    while position.outcome is None:
        before, move = position.referee.epd(), rng.choice(position.legal_moves())
        position.play(move)
        board, made = position.last_move()
        assert (board.epd(), made.uci()) == (before, move)
