"""A curated table checked against what the papers say."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..core import labels
from ..core.edges import Claim
from .database import create_table, script, stream_rows
from .shards import load_findings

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
_SURE = 0.6  # a contradiction costs a curator's time, so it needs this score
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
        cited = list(dict.fromkeys(pmid for claim in claims for pmid in claim.pmids))
        create_table(database, "pairs", ("low", "high"), pairs)
        create_table(database, "cited", ("pmid",), ([pmid] for pmid in cited))
        database.execute(script("audit"))
        by_pair = defaultdict(list)
        for row in stream_rows(
            database, "FROM relevant ORDER BY score DESC, paper, sentence, type"
        ):
            by_pair[frozenset(row[:2])].append(Finding(*row))
        query = "SELECT pmid FROM articles SEMI JOIN cited USING (pmid)"
        read = {pmid for (pmid,) in stream_rows(database, query)}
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
        against = (
            (finding.paper, finding.source, finding.target, finding.sentence)
            for verdict, findings in self.verdicts
            if verdict in (WRONG_SIGN, WRONG_DIRECTION)
            for finding in findings
        )
        create_table(self._database, "against", ("paper", "source", "target", "sentence"), against)
        return stream_rows(self._database, script("triage"))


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
        agreeing = heard[is_cited, SUPPORTED]
        if heard[is_cited, WRONG_SIGN]:  # a sentence with no sign does not outweigh the opposite
            agreeing = [finding for finding in agreeing if finding.effect]
        if agreeing:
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
