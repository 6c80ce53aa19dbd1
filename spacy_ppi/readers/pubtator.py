"""PubTator's text format."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from .items import Item, Problem, annotated_article, is_gene_type, place_annotation, truncated

TEXT_LINE = re.compile(r"([^\s|]+)\|([ta])\|(.*)")
_MENTION = re.compile(r"[^\t]+\t(\d{1,9})\t(\d{1,9})\t([^\t]*)\t([^\t]*)(?:\t([^\t]*))?")


def read_pubtator(lines: Iterable[str]) -> Iterator[Item]:
    id_, parts, rows, line = "", {}, [], ""  # type: ignore[var-annotated]
    for number, line in enumerate(lines, start=1):
        if text := TEXT_LINE.match(line):
            if parts and (text[1] != id_ or text[2] in parts):
                yield from _article(id_, parts, rows)
                parts, rows = {}, []
            id_, parts[text[2]] = text[1], text[3]
        elif parts and line.startswith(id_ + "\t") and line.count("\t") >= 3:
            rows.append(line.rstrip("\n"))
        elif line.strip() and not line.endswith("\n"):
            raise truncated(f"line {number} breaks off")
        elif line.strip():
            yield Problem(
                f"line {number} is neither text nor an annotation of the article above", False
            )
    if "a" not in parts and not line.endswith("\n"):
        raise truncated(f"article {id_} breaks off in its title")
    yield from _article(id_, parts, rows)


def _article(id_: str, parts: dict[str, str], rows: list[str]) -> Iterator[Item]:
    article = annotated_article(id_, parts.get("t", ""), parts.get("a", ""))
    article.mentions = []
    for row in rows:
        if (found := _MENTION.match(row)) and is_gene_type(found[4]):
            start, end, written, _, gene = found.groups()
            if mention := place_annotation(
                article.text, int(start), int(end), written, (gene or "").strip()
            ):
                article.mentions.append(mention)
            else:
                yield Problem(f"article {id_}: {written!r} is not at offset {start}", is_lost=False)
    yield article
