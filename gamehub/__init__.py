"""One game server for mchess, GGZ, chess-tui and the browser."""

__version__ = "0.4.0"
