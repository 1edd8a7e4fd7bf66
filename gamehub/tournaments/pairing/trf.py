"""FIDE's Tournament Report File: TRF-16, with the two lines that pairing programs add to it."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date
from typing import Any

from msgspec.structs import replace

from gamehub.tournaments.pairing.cells import Cell
from gamehub.tournaments.pairing.crosstable import Bye, Crosstable, System
from gamehub.tournaments.pairing.standings import Standing, standings_in_steps
from gamehub.tournaments.pairing.steps import Steps, at_once, batches

NAME_COLUMNS = 33
MAX_RATING = 9999

_SYSTEMS = {System.SWISS: "Individual: Swiss-System", System.ROUND_ROBIN: "Individual: Round-Robin"}
_BYES = {Bye.ALLOCATED: "U", Bye.HALF: "H", Bye.ZERO: "Z"}
_RESULTS: Mapping[float | None, str] = {1.0: "1", 0.5: "=", 0.0: "0"}
_PUNCTUATION = {
    **dict.fromkeys((*range(0x2010, 0x2016), 0x2212), "-"),
    **dict.fromkeys(range(0x2018, 0x201C), "'"),
    **dict.fromkeys((*range(0x201C, 0x2020), 0xAB, 0xBB), '"'),
}


def write_trf(table: Crosstable, **header: Any) -> str:
    return at_once(trf_in_steps(table, **header))


def trf_in_steps(
    table: Crosstable,
    *,
    name: str = "",
    site: str = "",
    started: date | None = None,
    ended: date | None = None,
    organiser: str = "",
    time_control: str = "",
) -> Steps[str]:
    """The finished rounds of a Swiss or a round robin, in ASCII."""
    table = replace(table, rounds=tuple(round_ for round_ in table.rounds if round_.finished))
    header = {
        "012": name,
        "022": site,
        "042": f"{started:%Y/%m/%d}" if started else "",
        "052": f"{ended:%Y/%m/%d}" if ended else "",
        "062": str(len(table.entrants)),
        "092": _SYSTEMS[table.system],
        "102": organiser,
        "122": time_control,
        "XXR": str(table.total_rounds),
        "XXC": "white1",
    }
    lines = [f"{code} {text}" for code, value in header.items() if (text := _ascii(value))]
    entrants = table.seeded()
    numbers = {entrant.id: f"{number:4}" for number, entrant in enumerate(entrants, 1)}
    ranked = yield from standings_in_steps(table)
    rows = {row.entrant.id: row for row in ranked}
    for batch in batches(entrants, len(table.rounds)):
        yield
        lines += [_player(rows[entrant.id], numbers) for entrant in batch]
    return "".join(f"{line}\r\n" for line in lines)


def _player(row: Standing, numbers: Mapping[int, str]) -> str:
    entrant = row.entrant
    player = _ascii(entrant.name)[:NAME_COLUMNS]
    rating = min(entrant.rating, MAX_RATING) if entrant.rating > 0 else ""
    points = f"{row.points:4.1f}"[:4]  # There is no column for a half past 100.
    # The gaps are for sex and title, then federation, FIDE number and date of birth.
    return (
        f"001 {numbers[entrant.id]} {'':4} {player:{NAME_COLUMNS}} {rating:>4} {'':26} "
        f"{points} {row.place:4}" + "".join([_round(cell, numbers) for cell in row.cells])
    )


def _round(cell: Cell, numbers: Mapping[int, str]) -> str:
    if cell.opponent is None:
        return f"  0000 - {_BYES[cell.bye or Bye.ZERO]}"
    result = _RESULTS[cell.points] if cell.played else "+" if cell.points else "-"
    return f"  {numbers[cell.opponent]} {'w' if cell.white else 'b'} {result}"


def _ascii(text: str) -> str:
    """Some readers count columns in bytes and some in characters. In ASCII they agree."""
    if text.isascii() and text.isprintable():
        return text
    letters = unicodedata.normalize("NFKD", " ".join(text.split())).translate(_PUNCTUATION)
    return re.sub("[^ -~]", "?", "".join(c for c in letters if not unicodedata.combining(c)))
