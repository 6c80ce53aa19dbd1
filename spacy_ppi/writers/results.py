"""What `extract` says of each article: one JSON object, or a row for each finding."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from ..core.labels import verb
from ..core.records import RESULT_FORMAT, Analysis, Article, Interaction, Json

COLUMNS = (
    "id",
    "source",
    "action",
    "target",
    "type",
    "effect",
    "assertion",
    "score",
    "sites",
    "source_id",
    "target_id",
    "source_text",
    "target_text",
    "section",
    "cites",
    "retracted",
    "organisms",
    "date",
    "journal",
    "title",
    "evidence",
)


def as_result(article: Article, analysis: Analysis) -> Json:
    if article.deleted:
        return {"id": article.id, "deleted": True} | (
            {"version": article.version} if article.version != 1 else {}
        )
    return {
        "id": article.id,
        "format": RESULT_FORMAT,
        "pmid": article.pmid,
        "version": article.version,
        "title": article.title,
        "journal": article.journal,
        "date": article.date,
        "full_text": article.full_text,
        "retracted": article.retracted,
        "organisms": analysis.organisms,
        "proteins": [mention.to_json() for mention in analysis.proteins],
        "interactions": [
            finding.to_json() | _provenance(article, finding) for finding in analysis.interactions
        ],
        "cats": analysis.cats,
    }


def _provenance(article: Article, finding: Interaction) -> Json:
    passage = (
        bisect_right(article.passages, finding.evidence_start, key=lambda passage: passage.start)
        - 1
    )
    first, last = (
        bisect_left(article.citations, offset, key=lambda citation: citation.offset)
        for offset in (finding.evidence_start, finding.evidence_end)
    )
    return {
        "section": article.passages[passage].section if passage >= 0 else None,
        "cites": last > first,
        "cited_pmids": list(
            dict.fromkeys(
                pmid for citation in article.citations[first:last] for pmid in citation.pmids
            )
        ),
        "retracted": article.retracted,
    }


def finding_rows(result: Json) -> Iterator[Json]:
    for finding in result.get("interactions", ()):
        row = result | finding | {"action": verb(finding["type"], finding["effect"])}
        for end in "source", "target":
            mention = finding[end]
            row |= {
                end: mention["symbol"] or mention["text"],
                f"{end}_id": mention["id"],
                f"{end}_text": mention["text"],
            }
        yield {column: row[column] for column in COLUMNS}
