"""The positions that a game's rules and its guided game show. Every move on the way is checked."""

from collections.abc import Iterable, Sequence

from gamehub.games.interface import CHANCE, Diagram, IGame, IPosition, Options, options_for


def opening(game: IGame, seats: int | None = None, options: Options | None = None) -> IPosition:
    return game.start(seats or game.seat_counts[0], options_for(game, options or {}))


def play(position: IPosition, moves: Iterable[str]) -> list[str]:
    """Returns the moves in their usual spelling, or raises `IllegalMove`."""
    made = []
    for move in moves:
        made.append(move if position.turn == CHANCE else position.check(move))
        position.play(made[-1])
    return made


def shown_paths(diagram: Diagram, position: IPosition) -> list[Sequence[int]]:
    """Those of the legal moves that a diagram of this position marks."""
    if diagram.shows is None:
        return []
    return [position.path(m) for m in position.legal_moves() if m.startswith(diagram.shows)]
