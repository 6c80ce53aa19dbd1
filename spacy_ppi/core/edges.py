"""The records of a merged network, and of a curated table that is checked against one."""

from __future__ import annotations

from typing import NamedTuple


class Node(NamedTuple):
    label: str  # unique in its network
    id: str | None
    uniprot: str | None


class Evidence(NamedTuple):
    paper: str
    pmid: str | None
    sentence: str
    status: str  # "asserted", "cited", "negated", "hypothetical" or "retracted"
    score: float
    ranges: list[int]  # the start and end of each name within the sentence
    section: str | None
    organisms: list[str]
    sites: list[str]

    @property
    def supports(self) -> bool:
        return self.status in ("asserted", "cited")


class Edge(NamedTuple):
    source: Node
    target: Node
    type: str
    effect: str | None
    confidence: float  # 0 if nothing supports it
    papers: int  # that support it independently
    conflicting: bool
    via_family: str | None  # why a family's edge answers a question about a gene
    evidence: list[Evidence]  # the best first


class Claim(NamedTuple):
    """What a row of a curated table says. Each protein is given by its ids, then its names."""

    source: tuple[str, ...]
    target: tuple[str, ...]
    phrase: str  # the table's own word for the type
    type: str | None  # ours, if there is one
    effect: str | None
    is_reversed: bool | None  # "inhibited by"; None if the row has no direction
    pmids: tuple[str, ...]
    description: str  # the curator's own words, or the passage they quote
    cells: list[str]
