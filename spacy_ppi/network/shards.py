"""Result files and folders as a table of articles, each in its latest version."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..files import naming_errors, open_bytes
from ..records import RESULT_FORMAT, Json

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Database

SETTINGS_FILE = "settings.json"
SHARD_SUFFIX = ".jsonl.gz"
_MEMORY = "1100MB"  # beyond this, DuckDB works on disk
_MENTION = 'STRUCT("start" INTEGER, "end" INTEGER, text VARCHAR, symbol VARCHAR, id VARCHAR, uniprot VARCHAR)'
_COLUMNS = {
    **dict.fromkeys(("id", "pmid", "title", "date"), "VARCHAR"),
    **dict.fromkeys(("deleted", "retracted", "full_text"), "BOOLEAN"),
    **dict.fromkeys(("version", "format"), "INTEGER"),
    "organisms": "VARCHAR[]",
    "interactions": f"""STRUCT(source {_MENTION}, target {_MENTION}, type VARCHAR, effect VARCHAR,
        assertion VARCHAR, score DOUBLE, evidence VARCHAR, evidence_start INTEGER, section VARCHAR,
        cites BOOLEAN, sites VARCHAR[])[]""",
}


def _check_format(found: int | None) -> None:
    if (found or 1) > RESULT_FORMAT:
        raise InputError(f"the results have format {found}; upgrade spacy_ppi to open them")


def read_settings(folder: Path) -> Json:
    with naming_errors(folder / SETTINGS_FILE):
        try:
            settings = json.loads((folder / SETTINGS_FILE).read_text("utf-8"))
            _check_format(settings["format"])
        except (json.JSONDecodeError, KeyError, TypeError):
            raise InputError("it is not a result folder's settings file") from None
        return dict(settings)


def result_files(paths: Iterable[Path]) -> list[Path]:
    """In the order given, and a folder's in order of name: a later file revises an earlier one."""
    files = []
    for path in paths:
        if (path / SETTINGS_FILE).exists():
            read_settings(path)
        if not (
            own := sorted(f for f in path.glob("[!.]*.jsonl*") if f.suffix in (".jsonl", ".gz"))
            if path.is_dir()
            else [path]
        ):
            raise InputError(f"{path}: the folder holds no results")
        files += own
    return [file for file in dict.fromkeys(files) if _has_results(file)]


def _has_results(file: Path) -> bool:
    with naming_errors(file), open_bytes(file) as stream:
        first = stream.readline(2**20)
        if not first and not file.name.endswith(SHARD_SUFFIX):
            raise InputError("the file is empty")
        if first and not (
            first.startswith(b"{")
            and any(key in first for key in (b'"format"', b'"interactions"', b'"deleted"'))
        ):
            raise InputError("it is not JSON Lines from `spacy-ppi extract`")
        return bool(first)


@contextmanager
def connect() -> Iterator[Database]:
    import duckdb

    with tempfile.TemporaryDirectory(prefix="spacy_ppi.") as scratch:
        options: Json = {
            "memory_limit": _MEMORY,
            "temp_directory": scratch,
            "autoinstall_known_extensions": False,
        }
        with duckdb.connect(config=options) as database:
            database.execute("SET enable_progress_bar = false")
            yield database


def stream_rows(database: Database, query: str) -> Iterator[tuple[Any, ...]]:
    """On a cursor of its own, so that other queries may run meanwhile."""
    cursor = database.cursor().execute(query)
    while rows := cursor.fetchmany(2048):
        yield from rows


def _load(database: Database, files: Sequence[Path], columns: dict[str, str]) -> None:
    import duckdb

    definitions = ", ".join(f'"{name}" {type_}' for name, type_ in columns.items())
    database.execute(f"CREATE TABLE lines ({definitions})")
    # DuckDB would read "[" and "*" in a name as a pattern.
    names = ["".join(f"[{c}]" if c in "[*?" else c for c in str(file.absolute())) for file in files]
    read = "INSERT INTO lines FROM read_json(?, columns = ?, format = 'newline_delimited', hive_partitioning = false, maximum_object_size = 67108864)"
    try:
        database.execute(read, [names, columns]) if names else None
    except (duckdb.InvalidInputException, duckdb.IOException, duckdb.ConversionException) as error:
        raise InputError(
            f"the results are truncated or damaged: {str(error).splitlines()[0]}"
        ) from None


def load_articles(database: Database, paths: Iterable[Path]) -> None:
    """Makes the view `articles`: the highest version of each, less those deleted afterwards.

    Among equals a full text wins over an abstract, and then the later line.
    """
    _load(database, result_files(paths), _COLUMNS)
    _check_format(database.sql("SELECT max(format) FROM lines").fetchall()[0][0])
    database.execute("""
        CREATE TABLE repeated AS
        SELECT rowid AS line, id, version, deleted, retracted, full_text FROM lines
        WHERE id IN (SELECT id FROM lines GROUP BY id HAVING count(*) > 1 OR bool_or(deleted));

        CREATE TABLE winners AS
        SELECT arg_max(line, (coalesce(version, 1), coalesce(full_text, false), line)) AS line,
               bool_or(retracted) AS retracted
        FROM repeated kept
        WHERE deleted IS NOT true AND NOT EXISTS (
            SELECT 1 FROM repeated gone
            WHERE gone.deleted AND gone.id = kept.id AND gone.line > kept.line
              AND coalesce(gone.version = kept.version, true))
        GROUP BY id;

        CREATE VIEW articles AS
        SELECT lines.rowid AS line, id, coalesce(pmid, CASE WHEN regexp_full_match(id, '[0-9]{1,9}') THEN id END) AS pmid,
               title, date, coalesce(organisms, []) AS organisms, interactions,
               coalesce(lines.retracted, false) OR lines.rowid IN (SELECT line FROM winners WHERE retracted) AS retracted
        FROM lines ANTI JOIN (SELECT line FROM repeated EXCEPT SELECT line FROM winners) lost ON lost.line = lines.rowid
    """)


def pmids_not_in(folder: Path, pmids: Sequence[str]) -> list[str]:
    """Those that no shard of a result folder has read."""
    with connect() as database:
        _load(
            database,
            [file for file in sorted(folder.glob(f"*{SHARD_SUFFIX}")) if _has_results(file)],
            {"id": "VARCHAR"},
        )
        rows = database.execute(
            "SELECT id FROM lines WHERE id IN (SELECT unnest(?::VARCHAR[]))", [list(pmids)]
        ).fetchall()
    known = {id_ for (id_,) in rows}
    return [pmid for pmid in pmids if pmid not in known]
