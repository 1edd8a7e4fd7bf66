"""Chess. Seat 0 is White, and moves are in UCI notation, such as "e2e4" and "e7e8q"."""

from zope.interface import implementer

from gamehub.games.base import Game
from gamehub.games.chess import pgn
from gamehub.games.chess.rules import ENDINGS, ChessPosition, Ending
from gamehub.games.chess.strategy import ChessStrategy
from gamehub.games.interface import IDetailedExporter, IEndings, Options

__all__ = ["Chess", "ChessPosition", "Ending"]


@implementer(IDetailedExporter, IEndings)
class Chess(Game):
    key = "chess"
    title = "Chess"
    description = "Checkmate your opponent's king."
    endings = ENDINGS
    strategy = ChessStrategy()
    extension = "pgn"
    media_type = "application/x-chess-pgn"
    export = staticmethod(pgn.write)

    def start(self, seats: int, options: Options) -> ChessPosition:
        return ChessPosition()
