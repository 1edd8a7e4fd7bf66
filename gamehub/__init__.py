"""A game server with one lobby for browsers and ICS, mchess, chess-tui and GGZ clients."""

__version__ = "0.4.0"
