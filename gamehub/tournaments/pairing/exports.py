"""The standings as CSV."""

from collections.abc import Sequence

from gamehub.spreadsheet_text import csv_lines, write_csv
from gamehub.tournaments.pairing.standings import Standing
from gamehub.tournaments.pairing.steps import Steps, at_once, batches

CELLS_PER_ROW = 10
"""About as much work as so many cells of a crosstable."""


def standings_csv(rows: Sequence[Standing]) -> str:
    return at_once(csv_in_steps(rows))


def csv_in_steps(rows: Sequence[Standing]) -> Steps[str]:
    """For any system. Encode it as UTF-8."""
    tie_breaks = rows[0].tie_breaks if rows else ()
    heading = ["place", "name", "rating", "games", "points", *tie_breaks]
    text = write_csv([heading])
    for batch in batches(rows, CELLS_PER_ROW):
        yield
        text += csv_lines(map(_cells, batch))
    return text


def _cells(row: Standing) -> list[str]:
    games = sum(cell.played for cell in row.cells)
    figures = [row.entrant.rating, games, row.points, *row.tie_breaks.values()]
    return [str(row.place), row.entrant.name, *(f"{figure:.10g}" for figure in figures)]
