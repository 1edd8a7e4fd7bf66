"""The four castling moves, in each notation that a client may use."""

from typing import NamedTuple


class Castling(NamedTuple):
    seat: int
    san: str
    uci: str
    """The king's own move, which is how the hub spells it."""
    onto_rook: str
    king_cell: int
    """Where the king ends up on the `Board`."""


CASTLINGS = (
    Castling(0, "O-O", "e1g1", "e1h1", 6),
    Castling(0, "O-O-O", "e1c1", "e1a1", 2),
    Castling(1, "O-O", "e8g8", "e8h8", 62),
    Castling(1, "O-O-O", "e8c8", "e8a8", 58),
)
BY_UCI = {castling.uci: castling for castling in CASTLINGS}
BY_ONTO_ROOK = {castling.onto_rook: castling for castling in CASTLINGS}
BY_SEAT_AND_SAN = {(castling.seat, castling.san): castling for castling in CASTLINGS}
