"""Write docs/rules.md from the rules that the games carry: python -m docs.make_rules"""

from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from textwrap import fill

from gamehub.games.chess import Chess
from gamehub.games.chinese import ChineseCheckers
from gamehub.games.connectx import ConnectX
from gamehub.games.dots import Dots
from gamehub.games.examples import opening, play, shown_paths
from gamehub.games.hearts import Hearts
from gamehub.games.interface import Diagram, IGame, IRules
from gamehub.games.martian import MartianChess
from gamehub.games.reversi import Reversi
from gamehub.games.spades import Spades
from gamehub.games.tictactoe import TicTacToe

PAGE = Path(__file__).with_name("rules.md")
ON_SQUARES = (Chess(), MartianChess(), TicTacToe(), Reversi(), ConnectX())
"""Only their diagrams can be drawn as text."""
GAMES = (*ON_SQUARES, Hearts(), Spades(), ChineseCheckers(), Dots())
WIDTH = 100
INTRODUCTION = """\
<!-- Written by `make rules` from the text in gamehub/games. Edit that, not this. -->

# Rules

This is the text that `/rules GAME` and the browser show. In a diagram, brackets mark where a move
can end. Pieces are shown by their initials; in chess a knight is N, and Black's are in lower case.
In Martian Chess each zone is a block of four squares by four. [Games and bots](games.md) has the
notation and the options."""


def page() -> str:
    return "\n\n".join([INTRODUCTION, *(block for game in GAMES for block in _blocks(game))]) + "\n"


def _blocks(game: IGame) -> Iterator[str]:
    yield f"## {game.title}"
    for section in IRules(game).rules:
        yield f"### {section.title}"
        yield from (fill(paragraph, WIDTH) for paragraph in section.paragraphs)
        drawings = [_drawing(game, diagram) for diagram in section.diagrams if game in ON_SQUARES]
        for first in range(0, len(drawings), 3):
            yield f"```\n{_side_by_side(drawings[first : first + 3])}\n```"


def _drawing(game: IGame, diagram: Diagram) -> list[str]:
    position = opening(game, diagram.seats, diagram.options)
    play(position, diagram.moves.split())
    board, targets = position.board(), {path[-1] for path in shown_paths(diagram, position)}
    cells = [
        f"[{piece or '.'}]" if cell in targets else f" {piece or '.'} "
        for cell, piece in enumerate(board.cells)
    ]
    rows = (
        f"{y + 1} {''.join(cells[y * board.width : (y + 1) * board.width])}"
        for y in reversed(range(board.height))
    )
    return [diagram.caption, *rows, "   " + "  ".join(ascii_lowercase[: board.width])]


def _side_by_side(drawings: list[list[str]]) -> str:
    padded = [[line.ljust(max(map(len, lines))) for line in lines] for lines in drawings]
    return "\n".join("    ".join(parts).rstrip() for parts in zip(*padded, strict=True))


if __name__ == "__main__":
    PAGE.write_text(page())
