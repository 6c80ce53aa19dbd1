"""SIF and GraphML, for Cytoscape."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..core.edges import Edge
from ..core.labels import BINDS, verb

_PMIDS_SHOWN = 20


def _clean(text: str) -> str:
    """XML forbids control characters, and SIF ends a name at a tab."""
    return re.sub(r"[\x00-\x20\ufffe\uffff]+", " ", text)


def write_sif(edges: Iterable[Edge], path: Path) -> Counter[str]:
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for edge in edges:
            action = verb(edge.type, edge.effect).replace(" ", "_")
            stream.write(
                "\t".join(map(_clean, (edge.source.label, action, edge.target.label))) + "\n"
            )
    return Counter()


def write_graphml(edges: Iterable[Edge], path: Path) -> Counter[str]:
    """One directed graph, since readers refuse a mixed one. Binding has `directed` false."""
    import networkx

    graph = networkx.MultiDiGraph()
    for number, edge in enumerate(edges):
        for node in edge.source, edge.target:
            graph.add_node(
                _clean(node.label),
                name=_clean(node.label),
                identifier=_clean(node.id or ""),
                uniprot=node.uniprot or "",
            )
        support = [evidence for evidence in edge.evidence if evidence.supports]
        graph.add_edge(
            _clean(edge.source.label),
            _clean(edge.target.label),
            key=f"e{number}",
            interaction=verb(edge.type, edge.effect),
            type=edge.type,
            effect=edge.effect or "",
            directed=edge.type != BINDS,
            weight=float(max(edge.papers, 1)),
            papers=edge.papers,
            confidence=edge.confidence,
            conflicting=edge.conflicting,
            via_family=edge.via_family or "",
            organisms="|".join(
                sorted({name for evidence in support for name in evidence.organisms})
            ),
            pmids="|".join(list(dict.fromkeys(e.pmid for e in support if e.pmid))[:_PMIDS_SHOWN]),
            evidence=_clean(support[0].sentence),
        )
    with path.open("wb") as stream:
        networkx.write_graphml(graph, stream, named_key_ids=True)
    return Counter()
