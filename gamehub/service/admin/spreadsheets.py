"""Lists of members as CSV, in the many forms that spreadsheets save."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gamehub.service.admin.messages import Member
from gamehub.service.errors import StartupError
from gamehub.spreadsheet_text import unescape_cell

DELIMITERS = ",;\t"

# Headings are compared by their letters alone. For each field, the first that is there wins.
_NAME = ("username", "login", "nickname", "nick", "handle", "account", "user", "name")
_FULL_NAME = ("fullname", "realname", "displayname", "name")
_GIVEN_NAME = ("firstname", "givenname", "forename")
_FAMILY_NAME = ("lastname", "surname", "familyname")
_PASSWORD = ("password",)
_ENGINE = ("engine",)
# A member may be called any other heading of a name, so it makes no header by itself.
_SURE_HEADINGS = ("username", "nickname", "name")

_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")

_EXCEL_DELIMITER = re.compile(r"\Asep=.(?=[\r\n])")


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    cells: Sequence[str]
    """Stripped, and without the empty ones at the end."""

    def text(self, columns: Iterable[int]) -> str:
        text = " ".join(self.cells[column] for column in columns if column < len(self.cells))
        if "\n" in text or "\r" in text:
            raise StartupError(f"line {self.line}: a cell has a line break, or an unclosed quote")
        return text.strip()

    def flag(self, columns: Iterable[int]) -> bool:
        text = self.text(columns)
        if text.lower() not in _YES + _NO:
            raise StartupError(f'line {self.line}: "{text}" is neither yes nor no')
        return text.lower() in _YES


@dataclass(frozen=True, slots=True)
class _Columns:
    """Where each field is. One that is made of no column is empty."""

    name: Sequence[int] = (0,)
    full_name: Sequence[int] = (1,)
    password: Sequence[int] = ()
    engine: Sequence[int] = ()

    @property
    def used(self) -> set[int]:
        return {*self.name, *self.full_name, *self.password, *self.engine}


@dataclass(frozen=True, slots=True)
class MemberList:
    members: list[Member]
    """A password that is not given is empty."""
    header_line: int | None = None
    title_lines: Sequence[int] = ()
    ignored_columns: Sequence[str] = ()


def read_members(data: bytes) -> MemberList:
    text = _EXCEL_DELIMITER.sub("", _decode(data))
    # With no header the name comes first, and a name has none of these.
    first = next((char for char in text if char in DELIMITERS), ",")
    tables = {delimiter: list(_rows(text, delimiter)) for delimiter in first + DELIMITERS}
    for rows in tables.values():
        if (start := _find_header(rows)) is not None:
            return _under_header(rows[:start], rows[start], rows[start + 1 :])
    return MemberList(_members(tables[first], _Columns(), 2))


def _decode(data: bytes) -> str:
    advice = 'save it from the spreadsheet as "CSV UTF-8"'
    if b"\0" in data:
        raise StartupError(f"the file is UTF-16 or a workbook, and not UTF-8 text; {advice}")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        raise StartupError(f"line {line}: the file's encoding is not UTF-8; {advice}") from None


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for raw in reader:
            cells = [unescape_cell(cell.strip()) for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield _Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise StartupError(f"line {line}: {error}") from None


def _find_header(rows: Sequence[_Row]) -> int | None:
    """Lines of one cell above it are a title."""
    start = next((index for index, row in enumerate(rows) if len(row.cells) > 1), 0)
    found = (index for index in (start, 0) if rows and _columns(rows[index].cells).name)
    return next(found, None)


def _under_header(titles: Sequence[_Row], header: _Row, rows: Sequence[_Row]) -> MemberList:
    cells, columns = header.cells, _columns(header.cells)
    name = header.text(columns.name)
    if len(columns.used) == 1 and _heading(name) not in _SURE_HEADINGS:
        raise StartupError(
            f'line {header.line}: "{name}" may be a heading or a member; if it is a heading, '
            'change it to "username", and if not, add a first line "name,full name"'
        )
    ignored = [cell for index, cell in enumerate(cells) if cell and index not in columns.used]
    members = _members(rows, columns, len(cells))
    return MemberList(members, header.line, [title.line for title in titles], ignored)


def _heading(cell: str) -> str:
    return re.sub(r"[\s_-]", "", cell.lower())


def _columns(header: Sequence[str]) -> _Columns:
    headings = [_heading(cell) for cell in header]

    def take(known: Sequence[str]) -> list[int]:
        found = [headings.index(heading) for heading in known if heading in headings][:1]
        for index in found:
            headings[index] = ""
        return found

    name, given_name = take(_NAME), take(_GIVEN_NAME)
    # Beside a first name, "name" is the family name.
    parts = given_name + take((*_FAMILY_NAME, "name") if given_name else _FAMILY_NAME)
    return _Columns(name, take(_FULL_NAME) or parts, take(_PASSWORD), take(_ENGINE))


def _members(rows: Sequence[_Row], columns: _Columns, width: int) -> list[Member]:
    if not rows:
        raise StartupError("the file lists nobody")
    for row in rows:
        if len(row.cells) > width:
            raise StartupError(
                f"line {row.line} has {len(row.cells)} cells, and {width} are expected; quote a "
                "cell that has a comma, or head the columns name, full name and password"
            )
    return [
        Member(
            row.text(columns.name),
            row.text(columns.full_name),
            row.text(columns.password),
            row.line,
            row.flag(columns.engine),
        )
        for row in rows
    ]
