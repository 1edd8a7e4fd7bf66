"""CSV in which a spreadsheet runs nothing that a player wrote."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = r"(?='*[=+\-@])"
_UNESCAPED = re.compile(f"^{_FORMULA}")
_ESCAPED = re.compile(f"^'{_FORMULA}")


def write_csv(rows: Iterable[Iterable[str]]) -> str:
    """The BOM says that it is UTF-8."""
    return "\ufeff" + csv_lines(rows)


def csv_lines(rows: Iterable[Iterable[str]]) -> str:
    """An apostrophe keeps a cell from being run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([_UNESCAPED.sub("'", cell) for cell in row] for row in rows)
    return text.getvalue()


def unescape_cell(cell: str) -> str:
    return _ESCAPED.sub("", cell)
