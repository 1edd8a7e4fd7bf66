"""mchess moves in two steps, and shows the table the piece that is in the mover's hand."""

from dataclasses import dataclass

from gamehub.lobby import Event, Match


@dataclass(slots=True)
class PieceLifted(Event):
    cell: int


@dataclass(slots=True)
class PiecePutDown(Event):
    cell: int


def piece_in_hand(match: Match) -> int | None:
    return match.last_signal.cell if isinstance(match.last_signal, PieceLifted) else None
