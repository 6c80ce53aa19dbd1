"""PSI-MITAB 2.8, with its causal columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..core import labels
from ..core.edges import Edge, Node

_COLUMNS = 46
_TYPES = {
    labels.BINDS: (915, "physical association"),
    labels.MODIFIES: (414, "enzymatic reaction"),
    **{
        verb: (id_, f"{labels.noun(verb)} reaction")
        for verb, id_ in zip(
            labels.CATALYSES, (217, 203, 220, 204, 192, 197, 213, 871, 566), strict=False
        )
    },
}
_STATEMENTS = {
    (labels.EXPRESSION, "up"): (2238, "up-regulates quantity by expression"),
    (labels.EXPRESSION, "down"): (2243, "down-regulates quantity by repression"),
    (labels.STABILITY, "up"): (2239, "up-regulates quantity by stabilization"),
    (labels.STABILITY, "down"): (2244, "down-regulates quantity by destabilization"),
}
_GENERAL_STATEMENTS = {"up": (2235, "up-regulates"), "down": (2240, "down-regulates")}
_DATABASES = {"ncbigene": "entrez gene/locuslink", "refseq": "refseq", "uniprot": "uniprotkb"}


def _term(id_: int, name: str) -> str:
    return f'psi-mi:"MI:{id_:04}"({name})'


def _quoted(text: str) -> str:
    return '"' + " ".join(text.split()).replace("\\", "/").replace('"', '\\"') + '"'


def _ids(node: Node) -> list[str]:
    space, _, number = (node.id or "").partition(":")
    own = (
        [f"{_DATABASES[space]}:{number}"]
        if space in _DATABASES and number.replace("_", "").isalnum()
        else []
    )
    return list(dict.fromkeys([f"uniprotkb:{node.uniprot}"] * bool(node.uniprot) + own))


def write_mitab(edges: Iterable[Edge], path: Path) -> Counter[str]:
    lost: Counter[str] = Counter()
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        for edge in edges:
            if not (_ids(edge.source) and _ids(edge.target)):
                lost["edges left out because a family or an unlinked name has no MITAB id"] += 1
                continue
            if edge.type == labels.MODIFICATION or (edge.type not in _TYPES and not edge.effect):
                lost[
                    "edges written as a functional association, with their type only in a comment"
                ] += 1
            cells = _cells(edge)
            stream.write(
                "\t".join(cells.get(column) or "-" for column in range(1, _COLUMNS + 1)) + "\n"
            )
    return lost


def _cells(edge: Edge) -> dict[int, str]:
    """By column number."""
    support = [evidence for evidence in edge.evidence if evidence.supports]
    organisms = sorted({name for evidence in support for name in evidence.organisms})
    comments = [labels.verb(edge.type, edge.effect), support[0].sentence]
    comments += [f"organisms: {', '.join(organisms)}"] * bool(organisms) + [
        "conflicting evidence"
    ] * edge.conflicting
    cells = {
        7: _term(110, "text mining"),
        9: "|".join(
            dict.fromkeys(f"pubmed:{evidence.pmid}" for evidence in support if evidence.pmid)
        ),
        12: _term(*_TYPES.get(edge.type, (2286, "functional association"))),
        13: _term(489, "source database"),
        15: f"author-score:{edge.confidence}",
        28: "|".join(f"comment:{_quoted(comment)}" for comment in comments),
        36: "false",
    }
    roles = [(2274, "regulator"), (2275, "regulator target")]
    if edge.type in _TYPES:
        roles = (
            [(499, "unspecified role")] * 2
            if edge.type == labels.BINDS
            else [(501, "enzyme"), (502, "enzyme target")]
        )
    else:
        cells[45] = _term(
            2245, "causal regulatory mechanism"
        )  # required, and no narrower term is known
    if edge.effect and edge.type != labels.MODIFICATION:
        cells[46] = _term(
            *_STATEMENTS.get((edge.type, edge.effect), _GENERAL_STATEMENTS[edge.effect])
        )
    for side, (node, role) in enumerate(zip((edge.source, edge.target), roles, strict=True)):
        first, *others = _ids(node)
        is_viral = first.startswith("refseq:")
        cells |= {
            1 + side: first,
            3 + side: "|".join(others),
            5 + side: (
                f"psi-mi:{node.label if node.label.isalnum() else _quoted(node.label)}(gene name)"
            ),
            10 + side: "taxid:11676(HIV-1)"
            if is_viral
            else "taxid:9606(human)"
            if node.uniprot and others
            else "",
            17 + side: _term(*role),
            19 + side: _term(499, "unspecified role"),
            21 + side: _term(326, "protein"),
        }
    return cells
