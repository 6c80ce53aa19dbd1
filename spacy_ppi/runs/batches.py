"""One batch of records, from reading to the bytes of its results. This is what a worker runs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import orjson

from ..core.errors import InputError
from ..core.records import Article
from ..readers.items import Item, Problem, Unparsed, parsed
from ..writers.delimited import delimited
from ..writers.results import as_result, finding_rows
from .analyser import Settings, analyser_for

_BATCH_CHARACTERS = 400_000


class Outcome(NamedTuple):
    source: str
    output: bytes
    counts: Counter[str]
    problems: list[str]


class Batch(NamedTuple):
    source: str
    items: list[Item]


def batched(source: str, items: Iterable[Item]) -> Iterator[Batch]:
    batch, size = Batch(source, []), 0
    for item in items:
        batch.items.append(item)
        size += 300 + (
            item.size
            if isinstance(item, Unparsed)
            else len(item.text)
            if isinstance(item, Article)
            else 0
        )
        if size > _BATCH_CHARACTERS:
            yield batch
            batch, size = Batch(source, []), 0
    if batch.items:
        yield batch


def process(settings: Settings, format_: str, batch: Batch) -> Outcome:
    """`format_` is "jsonl", "tsv" or "csv"."""
    items = list(parsed(batch.items))
    articles = [item for item in items if isinstance(item, Article)]
    problems = [item for item in items if isinstance(item, Problem)]
    analyser = analyser_for(settings)
    try:
        results = list(map(as_result, articles, analyser.analyse(articles)))
    except InputError as error:
        raise InputError(f"{batch.source}: {error}") from None
    kept = [article for article in articles if not article.deleted]
    counts = Counter(
        read=len(kept),
        without_abstract=sum(not article.has_abstract for article in kept),
        notices=sum(article.retraction_notice for article in kept),
        deleted=len(articles) - len(kept),
        failed=sum(problem.is_lost for problem in problems),
        findings=sum(len(result.get("interactions", ())) for result in results),
    )
    if format_ == "jsonl":
        output = b"".join(
            [orjson.dumps(result, option=orjson.OPT_APPEND_NEWLINE) for result in results]
        )
    else:
        output = delimited(
            (row.values() for result in results for row in finding_rows(result)), format_
        )
    return Outcome(
        batch.source, output, counts, [f"{batch.source}: {problem.message}" for problem in problems]
    )
