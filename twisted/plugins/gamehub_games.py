"""The built-in games. They are marked as plugins here, since games do not import Twisted."""

from twisted.plugin import IPlugin
from zope.interface import alsoProvides

from gamehub.games.chess import Chess
from gamehub.games.chinese import ChineseCheckers
from gamehub.games.connectx import ConnectX
from gamehub.games.dots import Dots
from gamehub.games.hearts import Hearts
from gamehub.games.interface import IGame
from gamehub.games.martian import MartianChess
from gamehub.games.reversi import Reversi
from gamehub.games.spades import Spades
from gamehub.games.tictactoe import TicTacToe


def _plugin(game: IGame) -> IGame:
    alsoProvides(game, IPlugin)
    return game


chess = _plugin(Chess())
martian = _plugin(MartianChess())
tictactoe = _plugin(TicTacToe())
reversi = _plugin(Reversi())
connectx = _plugin(ConnectX())
chinese = _plugin(ChineseCheckers())
dots = _plugin(Dots())
hearts = _plugin(Hearts())
spades = _plugin(Spades())
