"""Findings merged into edges, out of core."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.edges import Edge, Evidence, Node
from ..core.labels import verb
from .database import create_table, script, stream_rows
from .shards import load_findings

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Database

_ORDER = "papers DESC, confidence DESC, source, target, type, effect"
_TEXT_COLUMNS = (
    "source",
    "action",
    "target",
    "type",
    "effect",
    "source_id",
    "target_id",
    "via_family",
    "best_paper",
    "evidence",
)


@dataclass(frozen=True)
class Filters:
    """Proteins are given by id, or as "text:" and a name in lower case. None is no restriction."""

    either: Sequence[str] | None = None
    both: Sequence[str] | None = None
    sources: Sequence[str] | None = None
    targets: Sequence[str] | None = None
    families: Mapping[str, str] = field(
        default_factory=dict
    )  # a note for each that stands in for a gene
    types: Sequence[str] | None = None
    organisms: Sequence[str] | None = None
    min_score: float = 0.0
    min_papers: int = 0
    since: str | None = None
    until: str | None = None


def _conditions(database: Database, filters: Filters) -> Iterator[str]:
    """Users' values go in as parameters, never as SQL."""

    def within(end: str, name: str) -> str:
        key = f"regexp_replace({end}_key, '^(text:.*):.*$', '\\1')"  # less its organisms
        return f"{key} IN (SELECT unnest(value) FROM wanted_{name})"

    undirected = "type = 'binds' AND"
    conditions = {
        "either": f"{within('source', 'either')} OR {within('target', 'either')}",
        "both": f"{within('source', 'both')} AND {within('target', 'both')}",
        "sources": f"{within('source', 'sources')} OR {undirected} {within('target', 'sources')}",
        "targets": f"{within('target', 'targets')} OR {undirected} {within('source', 'targets')}",
        "types": "list_contains((FROM wanted_types), type)",
        "organisms": (
            "list_has_any(list_transform(organisms, lambda name: lower(name)), (FROM "
            "wanted_organisms))"
        ),
        "min_score": "score >= (FROM wanted_min_score)",
        # A date that gives only a year is kept if any of the year is in range.
        "since": "date >= left((FROM wanted_since), length(date))",
        "until": "left(date, length((FROM wanted_until))) <= (FROM wanted_until)",
    }
    for name, condition in conditions.items():
        if (value := getattr(filters, name)) not in (None, 0):
            database.execute(
                f"CREATE TABLE wanted_{name} AS SELECT ? AS value",
                [value if isinstance(value, str | float | int) else list(value)],
            )
            yield f"({condition})"


class Network:
    """Edges with support, most papers first. It is valid while its database is open."""

    def __init__(self, database: Database, results: Iterable[Path], filters: Filters) -> None:
        self._database, self._min_papers = database, int(filters.min_papers)
        self.unmatched: list[str] = []  # names in the filters that no lexicon knows
        load_findings(database, results)
        database.execute("SET preserve_insertion_order = false")
        wanted = " AND ".join(_conditions(database, filters)) or "true"
        database.execute(
            f"CREATE MACRO chosen_of(own) AS TABLE FROM findings_of(own) WHERE {wanted}"
        )
        create_table(database, "families", ("key", "note"), filters.families.items())
        database.execute(script("edges"))
        types = [type_ for (type_,) in stream_rows(database, "SELECT DISTINCT type FROM merged")]
        verbs = [(*pair, verb(*pair)) for pair in product(types, ("up", "down", None))]
        create_table(database, "verbs", ("type", "effect", "action"), verbs)
        database.execute(script("exports"))

    def _where(self, supported: bool = True) -> str:
        return f"sentences > 0 AND papers >= {self._min_papers}" if supported else "sentences = 0"

    def count(self, supported: bool = True) -> int:
        """With `supported` false: the edges that are only denied, supposed or retracted."""
        return int(
            self._database.sql(
                f"SELECT count(*) FROM merged WHERE {self._where(supported)}"
            ).fetchall()[0][0]
        )

    def __len__(self) -> int:
        return self.count()

    def __iter__(self) -> Iterator[Edge]:
        return self.edges()

    def edges(self, limit: int | None = None, supported: bool = True) -> Iterator[Edge]:
        query = script("evidence").format(where=self._where(supported), limit=limit or "rank")
        rows = stream_rows(self._database, query)
        for head, own in groupby(rows, key=lambda row: row[:13]):
            yield Edge(
                Node(*head[1:4]), Node(*head[4:7]), *head[7:], [Evidence(*row[13:]) for row in own]
            )  # type: ignore[call-arg]

    def write_table(self, path: Path, format_: str) -> None:
        """One row for each edge, as "tsv", "csv" or "parquet". DuckDB writes it, for speed."""
        table = self._database.sql(f"FROM edge_table WHERE {self._where()} ORDER BY {_ORDER}")
        self._database.execute("SET preserve_insertion_order = true")
        if format_ == "parquet":
            table.write_parquet(str(path))
        else:
            cells = ", ".join(f"as_cell({column}) AS {column}" for column in _TEXT_COLUMNS)
            separator = "\t" if format_ == "tsv" else ","
            table.select(f"* REPLACE ({cells})").write_csv(str(path), sep=separator, header=True)
