"""The hub's game, and how a board compares with it."""

from dataclasses import dataclass, field

from gamehub.client.bridge.board import Board


@dataclass(slots=True)
class Game:
    """A table as the hub has described it."""

    table: int
    correspondence: bool
    seat: int | None = None
    """None for a spectator."""
    sought: bool = False
    """The bridge found this table, so the player has no attachment to it."""
    requested: bool = False
    """The player came here from this bridge, and was not brought by another of their clients."""
    arranged: bool = False
    """It is a tournament's."""
    started: bool = False
    moves: list[str] = field(default_factory=list)
    sent_ply: int | None = None
    """Of the last move that was sent on this connection."""
    moved_elsewhere: bool = False
    """The player's last move came from another of their clients."""

    @property
    def own_turn(self) -> bool:
        return len(self.moves) % 2 == self.seat

    def agrees_with(self, board: Board) -> bool:
        """The board is level or behind, or ahead by one move of its own."""
        shared = min(len(board.moves), len(self.moves))
        lead = len(board.moves) - shared
        return board.moves[:shared] == self.moves[:shared] and lead <= int(self.own_turn)

    def is_given_up_by(self, board: Board) -> bool:
        """Whether going back to chess-tui's menu is meant as a forfeit."""
        if self.correspondence or self.moved_elsewhere or board.table != self.table:
            return False
        # It means nothing on a board that is behind, or that may show a win.
        return len(board.moves) >= len(self.moves) and not board.moves_it_would_not_send()

    def advice_for(self, board: Board) -> str:
        """What the player must do by hand, if anything."""
        own_turn = board.position.turn == self.seat
        if len(board.moves) < len(self.moves):
            move = self.moves[len(board.moves)]
            if own_turn:
                return f"To catch up, play {move} on the board."
            typed = board.as_typed(move)
            return f"chess-tui would drop your opponent's {move}. Press m there, and type {typed}"
        if own_turn and (moves := board.moves_it_would_not_send()):
            typed = " or ".join(map(board.as_typed, moves))
            return (
                f"chess-tui does not send a promotion that ends the game. Press m, and type {typed}"
            )
        return ""
