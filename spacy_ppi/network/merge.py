"""Findings merged into edges, out of core."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, product
from pathlib import Path
from typing import TYPE_CHECKING

from ..edges import Edge, Evidence, Node
from ..labels import verb
from .shards import load_articles, stream_rows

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
_TABLE = """source, action, target, type, effect, confidence, papers, sentences, conflicting, citing, negated, hypothetical,
    retracted, source_id, target_id, via_family, best_paper, array_to_string(organisms, '|') AS organisms, evidence"""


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


def load_findings(database: Database, results: Iterable[Path]) -> None:
    load_articles(database, results)
    database.execute(_script("findings.sql"))


def _script(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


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
        "organisms": "list_has_any(list_transform(organisms, lambda name: lower(name)), (FROM wanted_organisms))",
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
        database.execute(
            f"CREATE VIEW chosen AS FROM findings WHERE {' AND '.join(_conditions(database, filters)) or 'true'}"
        )
        database.execute(
            "CREATE TABLE families AS SELECT unnest(?::VARCHAR[]) AS key, unnest(?::VARCHAR[]) AS note",
            [list(filters.families), list(filters.families.values())],
        )
        database.execute(_script("edges.sql"))
        types = [type_ for (type_,) in database.sql("SELECT DISTINCT type FROM merged").fetchall()]
        database.execute("CREATE TABLE verbs (type VARCHAR, effect VARCHAR, action VARCHAR)")
        for pair in product(types, ("up", "down", None)):
            database.execute("INSERT INTO verbs VALUES (?, ?, ?)", [*pair, verb(*pair)])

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
        rows = stream_rows(
            self._database,
            f"""
            WITH ranked AS (
                SELECT *, row_number() OVER (ORDER BY {_ORDER}) AS rank FROM edges WHERE {self._where(supported)}
                QUALIFY rank <= {"rank" if limit is None else int(limit)})
            SELECT rank, source, source_id, source_uniprot, target, target_id, target_uniprot,
                e.type, e.effect, confidence, papers, conflicting, via_family,
                paper, pmid, sentence, status, score,
                list_transform(
                    if(is_swapped, [found.target.start, found.target."end", found.source.start, found.source."end"],
                                   [found.source.start, found.source."end", found.target.start, found.target."end"]),
                    lambda place: coalesce(place - found.evidence_start, 0)),
                section, c.organisms, coalesce(found.sites, [])
            FROM ranked e JOIN chosen c ON c.source_key = e.source_key AND c.target_key = e.target_key AND c.type = e.type
                AND c.effect IS NOT DISTINCT FROM e.effect
            ORDER BY rank, status != 'asserted', status != 'cited', score DESC, paper, sentence
        """,
        )
        for head, own in groupby(rows, key=lambda row: row[:13]):
            yield Edge(
                Node(*head[1:4]), Node(*head[4:7]), *head[7:], [Evidence(*row[13:]) for row in own]
            )  # type: ignore[call-arg]

    def write_table(self, path: Path, format_: str) -> None:
        """One row for each edge, as "tsv", "csv" or "parquet". DuckDB writes it, for speed."""
        query = f"""SELECT {_TABLE} FROM edges JOIN verbs ON verbs.type = edges.type AND verbs.effect IS NOT DISTINCT FROM edges.effect
            WHERE {self._where()} ORDER BY {_ORDER}""".replace(
            "type, effect", "edges.type, edges.effect"
        )
        if format_ == "parquet":
            self._database.sql(query).write_parquet(str(path))
            return
        # One line for each cell, behind an apostrophe if a spreadsheet would run it as a formula.
        safe = r"regexp_replace(regexp_replace({0}, '[\t\r\n]+', ' ', 'g'), '^( *[=+@-])', '''\1') AS {0}"
        cells = ", ".join(safe.format(column) for column in _TEXT_COLUMNS)
        self._database.execute("SET preserve_insertion_order = true")
        self._database.sql(f"SELECT * REPLACE ({cells}) FROM ({query})").write_csv(
            str(path), sep="\t" if format_ == "tsv" else ",", header=True
        )
