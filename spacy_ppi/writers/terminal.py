"""A table for people, printed as the findings come."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..core.records import Json
from .results import finding_rows

_WIDTHS = {"id": 9, "source": 9, "action": 16, "target": 9, "score": 5}


def plain(text: object) -> str:
    """Control characters in an article must not reach the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\s]+", " ", str(text))


class TerminalTable:
    def __init__(self, console: Console) -> None:
        self._console, self._has_header = console, False

    def add(self, results: Iterable[Json]) -> None:
        rows = [row for result in results for row in finding_rows(result)]
        if not rows:
            return
        table = Table(box=None, show_header=not self._has_header, expand=True, pad_edge=False)
        for name, width in _WIDTHS.items():
            table.add_column(name, width=width, overflow="fold")
        table.add_column("evidence", ratio=1, overflow="fold")
        for row in rows:
            flags = [row["assertion"]] * (row["assertion"] != "asserted") + ["retracted"] * row[
                "retracted"
            ]
            shown = row | {
                "action": row["action"] + "".join(f" ({flag})" for flag in flags),
                "score": f"{row['score']:.2f}",
            }
            evidence = Text(plain(row["evidence"]))
            evidence.highlight_words([plain(row["source_text"]), plain(row["target_text"])], "bold")
            table.add_row(
                *(Text(plain(shown[name])) for name in _WIDTHS),
                evidence,
                style="dim" if flags else None,
            )
        self._console.print(table)
        self._has_header = True


def print_table(console: Console, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*header, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(plain("" if cell is None else cell)) for cell in row))
    console.print(table)
