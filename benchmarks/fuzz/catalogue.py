"""Every parser, with its targets. The first byte of a fuzzer's input picks among them."""

from benchmarks.fuzz import ggz, ics, targets

PARSERS = {
    "mchess": [targets.MCHESS],
    "relay": [targets.RELAY],
    "commands": [targets.COMMAND_LINES],
    "web": [targets.WEB, targets.HTTP],
    "ggz": [ggz.GGZ6, ggz.GGZ10],
    "streams": [ggz.CHESS, ggz.TICTACTOE, ggz.REVERSI, ggz.CONNECTX],
    "boards": [ggz.CHINESE, ggz.DOTS],
    "cards": [ggz.HEARTS, ggz.SPADES],
    "ics": [ics.LOGIN, ics.SESSION],
    "proxy": [targets.PROXY],
}
