"""How the real chess-tui differs from its published page."""

from collections.abc import Sequence

from gamehub.doors.relay.bare import COLOURS
from gamehub.games.chess.castling import BY_UCI
from gamehub.games.interface import IPosition
from gamehub.lobby import Event, Moved, Player, Seated, Started, Table, Topic

_WARNING = (
    "plays on chess-tui, which cannot show a move between two squares that an earlier move "
    "went between, by either side. Avoid those. The game is unrated."
)


def colour_for(seat: int) -> bytes:
    """It reads the colour as its opponent's."""
    return COLOURS[1 - seat]


def spell(move: str, after: IPosition) -> str:
    """Given the king's two squares, it may castle on the wrong wing."""
    if (castling := BY_UCI.get(move)) and after.board().cells[castling.king_cell] in ("K", "k"):
        return castling.onto_rook
    return move


def loses(moves: Sequence[str], move: str) -> bool:
    """It discards a move between two squares that an earlier move went between."""
    squares = move[:4]
    return any(
        earlier.startswith(squares) or (earlier in BY_UCI and BY_UCI[earlier].onto_rook == squares)
        for earlier in moves
    )


def allow_for_lost_moves(event: Event, table: Table | None, player: Player) -> None:
    """Have the bots avoid the moves that this player's board would discard, and warn the rest."""
    match = None if table is None else table.match
    if table is None or match is None or (seat := match.seat_of(player)) is None:
        return
    if isinstance(event, Started | Seated):
        match.bots.move_filters[loses] = lambda moves, _, move: not loses(moves, move)
    if isinstance(event, Started):
        table.inform(Topic.WARNING, f"{player.name} {_WARNING}", but_not=player)
    if isinstance(event, Moved) and event.seat != seat and loses(match.moves[:-1], event.move):
        text = f"{player.name}'s board will not show {event.move}: the game may stall."
        table.inform(Topic.WARNING, text)
