"""The standings as CSV."""

from collections.abc import Sequence

from gamehub.spreadsheet_text import write_csv
from gamehub.tournaments.pairing.standings import Standing


def standings_csv(rows: Sequence[Standing]) -> str:
    """For any system. Encode it as UTF-8."""
    tie_breaks = rows[0].tie_breaks if rows else ()
    heading = ["place", "name", "rating", "games", "points", *tie_breaks]
    return write_csv([heading, *map(_cells, rows)])


def _cells(row: Standing) -> list[str]:
    games = sum(cell.played for cell in row.cells)
    figures = [row.entrant.rating, games, row.points, *row.tie_breaks.values()]
    return [str(row.place), row.entrant.name, *(f"{figure:.10g}" for figure in figures)]
