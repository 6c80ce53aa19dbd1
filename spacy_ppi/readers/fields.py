"""Articles as named fields: the rows of a CSV or TSV file, and JSON records."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

import orjson

from ..core.errors import InputError
from ..core.files import check_size
from ..core.records import Article, Json
from ..core.tables import column_key, read_table, whole_number
from .bioc import convert_document
from .items import (
    Item,
    Problem,
    annotated_article,
    iso_date,
    labelled_passages,
    pmid_or_none,
    truncated,
)

_TEXT = ("text", "fulltext", "sentence", "body", "content")
_ABSTRACT = ("abstract", "abstracttext", "abstractnote", "ab", "summary")
_TITLE = ("title", "articletitle", "documenttitle", "ti")
PMID_COLUMNS = ("pmid", "pubmedid", "pubmed", "entrezuid", "medlinepmid")
_ID = ("id", "docid", "documentid", "articleid")
_JOURNAL = ("journal", "journalbook", "sourcetitle", "publicationtitle")
_DATE = ("date", "pubdate", "publicationdate", "year", "publicationyear")


def is_article_header(keys: list[str], text_column: str | None = None) -> bool:
    if text_column:
        return column_key(text_column) in keys
    return (
        len(keys) > 1
        and not {*_TEXT, *_ABSTRACT, *PMID_COLUMNS}.isdisjoint(keys)
        and max(map(len, keys)) < 60
    )


def read_rows(stream: IO[bytes], name: str, text_column: str | None) -> Iterator[Item]:
    def is_header(keys: list[str]) -> bool:
        return is_article_header(keys, text_column) or keys[0] in (*_TEXT, *_ABSTRACT)

    with read_table(stream, is_header) as table:
        keys = [column_key(cell) for cell in table.header]
        _check_has_text(keys, text_column)
        for number, row in enumerate(table.rows, start=1):
            if any(map(str.strip, row.cells[len(keys) :])):
                yield Problem(
                    f"line {row.line} has more cells than the header; is a separator unquoted?"
                )
            elif len(row.cells) <= max(
                keys.index(key) for key in keys if key in _text_keys(text_column)
            ):
                yield Problem(f"line {row.line} ends before its text")
            else:
                fields = {key: row.get(column) for column, key in reversed(list(enumerate(keys)))}
                yield _article(fields, f"{name}:{number}", text_column)


def _text_keys(text_column: str | None) -> tuple[str, ...]:
    return (column_key(text_column),) if text_column else (*_TEXT, *_ABSTRACT)


def _check_has_text(keys: Iterable[str], text_column: str | None) -> None:
    if set(keys).isdisjoint(_text_keys(text_column)):
        if text_column:
            raise InputError(f"it has no column named {text_column!r}")
        if set(keys).intersection(PMID_COLUMNS):
            raise InputError("it has PMIDs but no abstracts; fetch them with --pmids and this file")
        raise InputError('it has no column named "text" or "abstract"; name one with --text-column')


def read_json(lines: Iterator[str], name: str, text_column: str | None) -> Iterator[Item]:
    """JSON Lines, or one JSON value laid out over many lines."""
    first = next(line for line in lines if line.strip())
    if first.rstrip().endswith(("{", "[", ",")):
        size, parts = 0, []
        for line in chain([first], lines):
            check_size(size := size + len(line))
            parts.append(line)
        first = "".join(parts)
    number = 0
    for line_number, line in enumerate(chain([first], lines), start=1):
        try:
            records = _records(orjson.loads(line)) if line.strip() else []
        except orjson.JSONDecodeError as error:
            if not line.endswith("\n") or line.count("\n") > 1:
                raise truncated(f"its JSON breaks off or is malformed ({error.msg})") from None
            yield Problem(f"line {line_number} is not valid JSON ({error.msg})")
            continue
        for record in records:
            number += 1
            try:
                yield from _json_articles(record, f"{name}:{number}", text_column)
            except InputError as error:
                yield Problem(
                    f"record {number}: {str(error).replace('column named', 'field named')}"
                )
            except (TypeError, ValueError, KeyError, AttributeError):
                yield Problem(f"record {number} is not laid out as an article")


def _records(value: Any) -> list[Any]:
    values = value if isinstance(value, list) else [value]
    nested = (
        v.get("documents") or v.get("PubTator3") if isinstance(v, dict) else None for v in values
    )
    return [
        record
        for v, inner in zip(values, nested, strict=True)
        for record in (inner if isinstance(inner, list) else [v])
    ]


def _json_articles(
    record: Json, fallback_id: str, text_column: str | None
) -> list[Article | Problem]:
    if "passages" in record and not text_column:
        return convert_document(record)
    fields = {column_key(key): value for key, value in record.items()}
    if "title" not in fields or text_column:
        _check_has_text(fields, text_column)
    if not all(
        isinstance(fields.get(key) or "", str) for key in (*_text_keys(text_column), *_TITLE)
    ):
        raise InputError("its text is not a string")
    return [_article(fields, fallback_id, text_column)]


def _article(fields: Json, fallback_id: str, text_column: str | None) -> Article:
    def first(*keys: str) -> str:
        return next((str(fields[key]) for key in keys if fields.get(key) not in (None, "")), "")

    pmid = pmid_or_none(whole_number(first(*PMID_COLUMNS)))
    id_ = first(*_ID) or pmid or first("doi") or fallback_id
    text = first(column_key(text_column)) if text_column else first(*_TEXT)
    if text or text_column or not first(*_TITLE):
        text = text or ("" if text_column else first(*_ABSTRACT))
        article = Article(
            id_, text, labelled_passages(text, section=None), title=first(*_TITLE) or None
        )
    else:
        article = annotated_article(id_, first(*_TITLE), first(*_ABSTRACT))
    article.pmid = pmid
    article.journal, article.date = first(*_JOURNAL) or None, iso_date(first(*_DATE))
    return article
