"""Delimited tables as people save them: any separator, header case, empty rows or title rows."""

from __future__ import annotations

import csv
import io
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from .errors import InputError
from .files import MAX_RECORD_BYTES, naming_errors, open_bytes

_SEPARATORS = "\t,;|"
_HEADER_SEARCH = 30  # lines
IsHeader = Callable[[list[str]], bool]


class Row(NamedTuple):
    line: int
    cells: list[str]

    def get(self, column: int | None) -> str:
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


class Table(NamedTuple):
    header: list[str]  # as written; empty if the table has none
    rows: Iterator[Row]

    def column(self, *names: str) -> int | None:
        """The first of `names` that the table has. They are written as `column_key` gives them."""
        keys = [column_key(cell) for cell in self.header]
        return next((keys.index(name) for name in names if name in keys), None)


def column_key(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).lower()


def whole_number(cell: str) -> str:
    """A spreadsheet may have saved 12345 as 12345.0, 12,345 or 1.2345E+04."""
    if scientific := re.fullmatch(r"(\d)[.,](\d+)[Ee]\+(\d\d?)", cell):
        if len(scientific[2]) < int(scientific[3]):
            raise InputError(
                f"a spreadsheet has rounded the number {cell}; format its column as text"
            )
        return (scientific[1] + scientific[2])[: int(scientific[3]) + 1]
    number = re.fullmatch(r"(\d{1,3}(?:[,.' \xa0\u202f]\d{3})+|\d+)(?:[.,]00?)?", cell)
    return re.sub(r"\D", "", number[1]) if number else cell


def is_mangled_symbol(cell: str) -> bool:
    """Spreadsheets turn SEPT2 and MARCH1 into dates."""
    return (
        re.fullmatch(
            r"(?i)\d\d?-(?:Mar|Sep|Dec|Oct)(?:-\d+)?|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}", cell
        )
        is not None
    )


def find_header(lines: Iterable[str], is_header: IsHeader) -> tuple[int, str] | None:
    """The index of the header line and its separator. `is_header` is given column keys."""
    for index, line in enumerate(islice(lines, _HEADER_SEARCH)):
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            if is_header([column_key(cell) for cell in line.split(separator)]):
                return index, separator
    return None


@contextmanager
def open_table(path: Path, is_header: IsHeader) -> Iterator[Table]:
    with naming_errors(path), open_bytes(path) as stream, read_table(stream, is_header) as table:
        yield table


@contextmanager
def read_table(stream: IO[bytes], is_header: IsHeader) -> Iterator[Table]:
    csv.field_size_limit(MAX_RECORD_BYTES)
    with tempfile.TemporaryFile() as copy:  # it is read twice, and may come from a pipe
        shutil.copyfileobj(stream, copy)
        text = io.TextIOWrapper(copy, encoding="utf-8-sig")

        def lines(first: int = 0) -> Iterator[str]:
            text.seek(0)
            return islice(text, first, None)

        if not any(line.strip() for line in lines()):
            raise InputError("the file is empty")
        if any("\0" in line for line in islice(lines(), _HEADER_SEARCH)):
            raise InputError("the file is not UTF-8 text; save it as CSV in UTF-8")
        found = find_header(lines(), is_header)
        first, separator = found or (0, _usual_separator(lines()))
        # Databases write tabs with bare quotation marks, and spreadsheets quote.
        problem = _quoting_problem(lines(first), separator)
        if problem is not None and separator != "\t":
            raise InputError(
                f"line {first + problem}: a quoted cell is not closed; the file may be truncated"
            )
        quoting: Any = csv.QUOTE_MINIMAL if problem is None else csv.QUOTE_NONE
        reader = csv.reader(
            lines(first), delimiter=separator, quoting=quoting, skipinitialspace=True
        )
        rows = (
            Row(first + reader.line_num, cells) for cells in reader if any(map(str.strip, cells))
        )
        header = [cell.strip() for cell in next(rows).cells] if found else []
        yield Table(header, (row for row in rows if row.cells != header))


def _usual_separator(lines: Iterable[str]) -> str:
    sample: Sequence[str] = list(islice(lines, 200))
    counts = Counter(
        {separator: sum(separator in line for line in sample) for separator in _SEPARATORS}
    )
    return counts.most_common(1)[0][0]


def _quoting_problem(lines: Iterable[str], separator: str) -> int | None:
    """The line of the first row that misuses a quotation mark, which could swallow later rows."""
    unpadded = (re.sub(f'" +(?={re.escape(separator)}|$)', '"', line) for line in lines)
    reader, line = csv.reader(unpadded, delimiter=separator, strict=True, skipinitialspace=True), 0
    try:
        for _ in reader:
            line = reader.line_num
    except csv.Error:
        return line + 1
    return None
