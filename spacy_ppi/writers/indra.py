"""INDRA's statement JSON."""

from __future__ import annotations

import json
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..core import labels
from ..core.edges import Edge, Evidence, Node
from ..core.records import Json

_SPACES = {"ncbigene": "EGID", "fplx": "FPLX", "refseq": "REFSEQ_PROT"}
_AMOUNTS = {"up": "IncreaseAmount", "down": "DecreaseAmount"}
_ACTIVITIES = {"up": "Activation", "down": "Inhibition"}


def write_indra(edges: Iterable[Edge], path: Path) -> Counter[str]:
    lost: Counter[str] = Counter()
    with path.open("w", encoding="utf-8") as stream:
        stream.write("[")
        separator = "\n"
        for edge in edges:
            if not (statements := list(_statements(edge))):
                lost[
                    "edges left out because INDRA has no statement for "
                    f"{labels.verb(edge.type, edge.effect)!r}"
                ] += 1
            for statement in statements:
                id_ = uuid.uuid5(
                    uuid.NAMESPACE_OID, json.dumps([statement, edge.type, edge.effect])
                )
                evidence = [_evidence(item, edge) for item in edge.evidence if item.supports]
                stream.write(
                    separator
                    + json.dumps(
                        statement
                        | {"id": str(id_), "belief": edge.confidence, "evidence": evidence}
                    )
                )
                separator = ",\n"
        stream.write("\n]\n")
    return lost


def _statements(edge: Edge) -> Iterator[Json]:
    source, target = _agent(edge.source), _agent(edge.target)
    if edge.type == labels.BINDS:
        yield {"type": "Complex", "members": [source, target]}
    elif edge.type in labels.CATALYSES and edge.type != labels.MODIFIES:
        yield {"type": labels.noun(edge.type).capitalize(), "enz": source, "sub": target}
    if edge.effect and edge.type in (labels.EXPRESSION, labels.STABILITY):
        yield {"type": _AMOUNTS[edge.effect], "subj": source, "obj": target}
    elif edge.effect and edge.type in (labels.REGULATES, *labels.CATALYSES):
        yield {
            "type": _ACTIVITIES[edge.effect],
            "subj": source,
            "obj": target,
            "obj_activity": "activity",
        }


def _agent(node: Node) -> Json:
    space, _, number = (node.id or "").partition(":")
    references = {"TEXT": node.label, _SPACES.get(space): number, "UP": node.uniprot}
    return {
        "name": node.label,
        "db_refs": {key: value for key, value in references.items() if key and value},
    }


def _evidence(evidence: Evidence, edge: Edge) -> Json:
    fields = {
        "source_api": "spacy_ppi",
        "pmid": evidence.pmid,
        "text": evidence.sentence,
        "annotations": {
            "score": evidence.score,
            "organisms": evidence.organisms,
            "sites": evidence.sites,
            "cites": evidence.status == "cited",
        },
        "epistemics": {
            "direct": edge.type in (labels.BINDS, *labels.CATALYSES),
            "section_type": evidence.section,
        },
    }
    return {key: value for key, value in fields.items() if value is not None}
