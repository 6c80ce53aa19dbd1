"""A scratch DuckDB database with bounded memory, and the queries in sql/."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.errors import InputError
from ..core.records import Json

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Database

_MEMORY = "1100MB"  # beyond this, DuckDB works on disk
_MAX_THREADS = 4  # each needs its own buffers out of that memory


@contextmanager
def connect() -> Iterator[Database]:
    import duckdb

    with tempfile.TemporaryDirectory(prefix="spacy_ppi.") as scratch:
        options: Json = {"memory_limit": _MEMORY, "autoinstall_known_extensions": False}
        with duckdb.connect(config=options | {"temp_directory": scratch}) as database:
            threads = database.sql("SELECT current_setting('threads')").fetchall()[0][0]
            database.execute(
                f"SET threads = {min(threads, _MAX_THREADS)}; SET enable_progress_bar = false"
            )
            try:
                yield database
            except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
                raise InputError(f"the merge failed: {str(error).splitlines()[0]}") from None


def script(name: str) -> str:
    return (Path(__file__).with_name("sql") / f"{name}.sql").read_text("utf-8")


def create_table(
    database: Database, name: str, columns: Sequence[str], rows: Iterable[Sequence[str | None]]
) -> None:
    """A table of text. One JSON parameter is far quicker than a row at a time."""
    cells = ", ".join(
        f"cells[{number}] AS {column}" for number, column in enumerate(columns, start=1)
    )
    source = """SELECT unnest(from_json(?, '[["VARCHAR"]]')) AS cells"""
    database.execute(
        f"CREATE OR REPLACE TABLE {name} AS SELECT {cells} FROM ({source})",
        [json.dumps(list(rows))],
    )


def stream_rows(database: Database, query: str) -> Iterator[tuple[Any, ...]]:
    """On a cursor of its own, so that other queries may run meanwhile."""
    cursor = database.cursor().execute(query)
    while rows := cursor.fetchmany(2048):
        yield from rows
