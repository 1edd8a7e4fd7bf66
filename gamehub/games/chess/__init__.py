"""Chess. Seat 0 is White, and moves are in UCI notation, such as "e2e4" and "e7e8q"."""

from zope.interface import implementer

from gamehub.games.base import Game
from gamehub.games.chess import pgn, pointing
from gamehub.games.chess.rulebook import RULES
from gamehub.games.chess.rules import ENDINGS, ChessPosition, Ending
from gamehub.games.chess.strategy import ChessStrategy
from gamehub.games.interface import IDetailedExporter, IEndings, IPointing, IRules, Options, Reach

__all__ = ["Chess", "ChessPosition", "Ending"]


@implementer(IDetailedExporter, IEndings, IPointing, IRules)
class Chess(Game):
    key = "chess"
    title = "Chess"
    description = "Checkmate your opponent's king."
    rules = RULES
    endings = ENDINGS
    compound_moves = pointing.COMPOUND_MOVES
    strategy = ChessStrategy()
    extension = "pgn"
    media_type = "application/x-chess-pgn"
    export = staticmethod(pgn.write)

    def start(self, seats: int, options: Options) -> ChessPosition:
        return ChessPosition()

    def reach(self, seats: int, seat: int) -> Reach:
        return pointing.reach(seat)
