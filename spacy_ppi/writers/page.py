"""A network as one HTML page that works offline."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..core.edges import Edge, Evidence
from ..core.labels import BINDS, verb
from ..core.records import Json

MAX_EDGES, MAX_UNSUPPORTED = 10_000, 2_000
_SUPPORTING, _OTHER = 8, 4  # sentences shown for an edge


def write_page(edges: Iterable[Edge], path: Path, supported: int, unsupported: int) -> Counter[str]:
    """`supported` and `unsupported` count the whole network, of which `edges` may be a part."""
    import jinja2

    rows = [_row(edge) for edge in edges]
    left_out = supported + unsupported - len(rows)
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
    )
    page = environment.get_template("page.html").render(
        edges=rows, supported=supported, unsupported=unsupported, left_out=left_out
    )
    path.write_text(page, "utf-8")
    return +Counter({"edges with the least evidence left out of the page": left_out})


def _row(edge: Edge) -> Json:
    support, others = (
        [item for item in edge.evidence if item.supports == wanted] for wanted in (True, False)
    )
    return {
        "source": edge.source.label,
        "target": edge.target.label,
        "action": verb(edge.type, edge.effect),
        "kind": BINDS if edge.type == BINDS else edge.effect or "plain",
        "confidence": edge.confidence,
        "papers": edge.papers,
        "supported": bool(support),
        "notes": ["conflicting"] * edge.conflicting
        + sorted({item.status for item in others})
        + ["family"] * bool(edge.via_family),
        "family": edge.via_family,
        "total": len(edge.evidence),
        "evidence": [_sentence(item) for item in support[:_SUPPORTING] + others[:_OTHER]],
    }


def _sentence(evidence: Evidence) -> Json:
    """The sentence in five pieces, of which the second and fourth are the names."""
    text, cuts = evidence.sentence, sorted(evidence.ranges)
    pieces = [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    facts = [evidence.section, *evidence.organisms, *evidence.sites, f"score {evidence.score:.2f}"]
    return {
        "pieces": pieces,
        "paper": evidence.paper,
        "pmid": evidence.pmid,
        "status": evidence.status,
        "facts": " · ".join(filter(None, facts)),
    }
