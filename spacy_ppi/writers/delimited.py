"""CSV and TSV that open safely in a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

SEPARATORS = {"csv": ",", "tsv": "\t"}
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d*(?:[eE][-+]?\d+)?")


def cell_text(value: object) -> str:
    """One line, behind an apostrophe if a spreadsheet would run it as a formula."""
    if isinstance(value, list | tuple):
        value = "|".join(map(str, value))
    if not isinstance(value, str):
        return (
            "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
        )
    text = re.sub(r"[\t\r\n]+", " ", value)
    return (
        "'" + text
        if text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text)
        else text
    )


def delimited(rows: Iterable[Iterable[object]], format_: str) -> bytes:
    lines = io.StringIO()
    writer = csv.writer(lines, delimiter=SEPARATORS[format_], lineterminator="\n")
    writer.writerows(map(cell_text, row) for row in rows)
    return lines.getvalue().encode("utf-8", "replace")
