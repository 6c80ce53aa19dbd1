"""Result files and folders as a table of articles, each in its latest version."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..core.files import naming_errors, open_bytes
from ..core.records import RESULT_FORMAT, Json
from .database import connect, create_table, script, stream_rows

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Database

SETTINGS_FILE = "settings.json"
SHARD_SUFFIX = ".jsonl.gz"
_MENTION = (
    'STRUCT("start" INTEGER, "end" INTEGER, text VARCHAR, symbol VARCHAR, id VARCHAR, uniprot '
    "VARCHAR)"
)
COLUMNS = {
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


def _load(database: Database, files: Sequence[Path], columns: dict[str, str]) -> None:
    import duckdb

    definitions = ", ".join(f'"{name}" {type_}' for name, type_ in columns.items())
    database.execute(f"CREATE TABLE lines ({definitions})")
    # DuckDB would read "[" and "*" in a name as a pattern.
    names = ["".join(f"[{c}]" if c in "[*?" else c for c in str(file.absolute())) for file in files]
    read = (
        "INSERT INTO lines FROM read_json(?, columns = ?, format = 'newline_delimited', "
        "hive_partitioning = false, maximum_object_size = 67108864)"
    )
    try:
        if names:
            database.execute(read, [names, columns])
    except (duckdb.InvalidInputException, duckdb.IOException, duckdb.ConversionException) as error:
        raise InputError(
            f"the results are truncated or damaged: {str(error).splitlines()[0]}"
        ) from None


def load_findings(database: Database, paths: Iterable[Path]) -> None:
    """Makes the view `articles` and the macro `findings_of`."""
    _load(database, result_files(paths), COLUMNS)
    _check_format(database.sql("SELECT max(format) FROM lines").fetchall()[0][0])
    database.execute(script("findings"))


def pmids_not_in(folder: Path, pmids: Sequence[str]) -> list[str]:
    """Those that no shard of a result folder has read."""
    with connect() as database:
        shards = filter(_has_results, sorted(folder.glob(f"*{SHARD_SUFFIX}")))
        _load(database, list(shards), {"id": "VARCHAR"})
        create_table(database, "asked", ("id",), ([pmid] for pmid in pmids))
        known = {id_ for (id_,) in stream_rows(database, "FROM asked SEMI JOIN lines USING (id)")}
    return [pmid for pmid in pmids if pmid not in known]
