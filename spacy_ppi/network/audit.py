"""A curated table checked against what the papers say."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .. import labels
from ..edges import Claim
from .merge import load_findings
from .shards import stream_rows

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Database

SUPPORTED, SUPPORTED_ELSEWHERE = "supported by the paper it cites", "supported by another paper"
WRONG_SIGN, WRONG_DIRECTION = "contradicted in sign", "contradicted in direction"
OTHER_TYPE, SILENT, NOT_READ, UNKNOWN_NAME = (
    "of another type",
    "read but silent",
    "paper not read",
    "name not recognised",
)
TRIAGE_COLUMNS = ("paper", "contradicted", "new_edges", "title", "date", "edges", "best_sentence")
_SURE = 0.7  # a contradiction costs a curator's time, so it needs this score
_SHOWN = 3


class Finding(NamedTuple):
    source: str
    target: str
    type: str
    effect: str | None
    score: float
    paper: str
    sentence: str


class Verdict(NamedTuple):
    verdict: str
    findings: Sequence[Finding] = ()  # the best first


class Audit:
    """`ends` holds the ids of each claim's two proteins, or None for one that is not known."""

    def __init__(
        self,
        database: Database,
        results: Iterable[Path],
        claims: Sequence[Claim],
        ends: Sequence[tuple[str | None, str | None]],
    ) -> None:
        self._database, self.claims = database, claims
        load_findings(database, results)
        pairs = {tuple(sorted((one, other))) for one, other in ends if one and other}
        database.execute(
            "CREATE TABLE pairs AS SELECT unnest(?::VARCHAR[]) AS low, unnest(?::VARCHAR[]) AS high",
            [[p[0] for p in pairs], [p[1] for p in pairs]],
        )
        database.execute("""CREATE VIEW facts AS SELECT *, least(source_key, target_key) AS low, greatest(source_key, target_key) AS high
            FROM findings WHERE status IN ('asserted', 'cited')""")
        by_pair = defaultdict(list)
        query = "SELECT source_key, target_key, type, effect, score, coalesce(pmid, paper), sentence FROM facts SEMI JOIN pairs USING (low, high) ORDER BY score DESC, paper, sentence, type"
        for row in database.sql(query).fetchall():
            by_pair[frozenset(row[:2])].append(Finding(*row))
        cited = list(dict.fromkeys(pmid for claim in claims for pmid in claim.pmids))
        read = {
            pmid
            for (pmid,) in database.execute(
                "SELECT pmid FROM articles WHERE pmid IN (SELECT unnest(?::VARCHAR[]))", [cited]
            ).fetchall()
        }
        self.unread = [pmid for pmid in cited if pmid not in read]
        self.verdicts = [
            _judge(claim, pair, by_pair[frozenset(pair)], read)
            for claim, pair in zip(claims, ends, strict=True)
        ]

    def confusion(self) -> Counter[tuple[str, str]]:
        """The table's type against the best finding's, for the rows whose papers were read."""
        counts: Counter[tuple[str, str]] = Counter()
        for claim, (verdict, findings) in zip(self.claims, self.verdicts, strict=True):
            own = [finding for finding in findings if finding.paper in claim.pmids]
            if own or verdict == SILENT:
                stated = labels.verb(claim.type, claim.effect) if claim.type else claim.phrase
                counts[
                    stated, labels.verb(own[0].type, own[0].effect) if own else "no finding"
                ] += 1
        return counts

    def triage(self) -> Iterator[tuple[object, ...]]:
        """Papers, by the rows that they contradict and then the pairs that the table lacks."""
        against = [
            f
            for verdict, findings in self.verdicts
            if verdict in (WRONG_SIGN, WRONG_DIRECTION)
            for f in findings
        ]
        self._database.execute(
            "CREATE OR REPLACE TABLE against AS SELECT unnest(?::VARCHAR[]) AS pmid, unnest(?::VARCHAR[]) AS source_key, unnest(?::VARCHAR[]) AS target_key, unnest(?::VARCHAR[]) AS sentence",
            [
                [getattr(finding, name) for finding in against]
                for name in ("paper", "source", "target", "sentence")
            ],
        )
        return stream_rows(
            self._database,
            """
            WITH marked AS (
                SELECT *, (coalesce(pmid, paper), source_key, target_key, sentence) IN (FROM against) AS contradicts,
                    status = 'asserted' AND (low, high) NOT IN (FROM pairs) AND NOT starts_with(low, 'text:') AND NOT starts_with(high, 'text:') AS is_new
                FROM facts)
            SELECT paper, count(DISTINCT (low, high)) FILTER (contradicts) AS contradicted, count(DISTINCT (low, high)) FILTER (is_new) AS new_edges,
                any_value(title), any_value(date),
                list_sort(list(DISTINCT concat_ws(' ', coalesce(found.source.symbol, found.source.text), type, coalesce(found.target.symbol, found.target.text)))),
                arg_max(sentence, (contradicts, score, sentence))
            FROM marked WHERE contradicts OR is_new GROUP BY paper
            ORDER BY 2 * contradicted + new_edges DESC, max(score) DESC, paper
        """,
        )


def _judge(
    claim: Claim, ends: tuple[str | None, str | None], findings: list[Finding], read: set[str]
) -> Verdict:
    """The paper that the row cites is heard first."""
    if None in ends:
        return Verdict(UNKNOWN_NAME)
    source = ends[bool(claim.is_reversed)]
    heard = defaultdict(list)
    for finding in findings:
        heard[finding.paper in claim.pmids, _compare(claim, source, finding)].append(finding)
    for is_cited, agreement in ((True, SUPPORTED), (False, SUPPORTED_ELSEWHERE)):
        if agreeing := heard[is_cited, SUPPORTED]:
            # A sentence with no sign does not outweigh one with the opposite sign.
            if not (
                heard[is_cited, WRONG_SIGN] and all(f.effect != claim.effect for f in agreeing)
            ):
                return Verdict(agreement, agreeing[:_SHOWN])
        for objection in WRONG_SIGN, WRONG_DIRECTION:
            if heard[is_cited, objection]:
                return Verdict(objection, heard[is_cited, objection][:_SHOWN])
    if others := heard[True, OTHER_TYPE] or (heard[False, OTHER_TYPE] if not claim.pmids else []):
        return Verdict(OTHER_TYPE, others[:_SHOWN])
    return Verdict(SILENT if not claim.pmids or read.intersection(claim.pmids) else NOT_READ)


def _compare(claim: Claim, source: str | None, finding: Finding) -> str | None:
    if not _is_compatible(claim, finding):
        return OTHER_TYPE
    if claim.is_reversed is not None and finding.source != source:
        return (
            WRONG_DIRECTION
            if finding.score >= _SURE and finding.type == claim.type
            else OTHER_TYPE
            if finding.type != claim.type
            else None
        )
    if claim.effect and finding.effect and claim.effect != finding.effect:
        return WRONG_SIGN if finding.score >= _SURE else None
    return SUPPORTED


def _is_compatible(claim: Claim, finding: Finding) -> bool:
    """A general type is borne out by a more specific one."""
    if claim.type is None:
        return not claim.phrase
    if claim.type == labels.REGULATES:
        return finding.type not in (labels.BINDS, labels.MODIFICATION) and (
            finding.type not in labels.CATALYSES or bool(finding.effect)
        )
    if claim.type in (labels.MODIFIES, labels.MODIFICATION) and finding.type in labels.CATALYSES:
        return True
    return claim.type == finding.type
