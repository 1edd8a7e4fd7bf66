"""The built-in game streams."""

from gamehub.streams.ggz.cards.hearts import hearts_stream
from gamehub.streams.ggz.cards.spades import spades_stream
from gamehub.streams.ggz.chess import chess_stream
from gamehub.streams.ggz.chinese import chinese_stream
from gamehub.streams.ggz.connectx import connectx_stream
from gamehub.streams.ggz.dots import dots_stream
from gamehub.streams.ggz.reversi import reversi_stream
from gamehub.streams.ggz.tictactoe import bare_tictactoe_stream, tictactoe_stream
from gamehub.streams.martian.stream import MartianStreamType

chess_2 = chess_stream("2", protocol=6)
chess_3 = chess_stream("3", protocol=10)
martian = MartianStreamType()
tictactoe_2 = bare_tictactoe_stream()
tictactoe = tictactoe_stream()
reversi_2 = reversi_stream("2", protocol=6)
reversi_4 = reversi_stream("4", protocol=10)
connectx = connectx_stream()
hearts = hearts_stream()
spades = spades_stream()
chinese = chinese_stream()
dots_2 = dots_stream("2", protocol=6)
dots_4 = dots_stream("4", protocol=10)
