"""A Doc's interactions, drawn by displaCy."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import groupby, pairwise
from typing import Any

from spacy import displacy
from spacy.tokens import Doc

from ..core.labels import BINDS, verb
from ..core.records import Interaction, Json
from .storage import get_interactions

_GAP = 22  # characters shown of the text between two names


def display(doc: Doc, **options: Any) -> Any:
    """An arc for each finding. It shows in a notebook, and elsewhere returns the markup."""
    by_sentence = groupby(get_interactions(doc), key=lambda finding: finding.evidence_start)
    sentences = [_arcs(list(findings)) for _, findings in by_sentence]
    return displacy.render(
        sentences, "dep", manual=True, options={"compact": True, "distance": 170}, **options
    )


def _arcs(findings: Sequence[Interaction]) -> Json:
    text, offset = findings[0].evidence, findings[0].evidence_start
    names = {
        mention.start: mention
        for finding in findings
        for mention in (finding.source, finding.target)
    }
    cuts = sorted(
        {offset, offset + len(text), *names, *(mention.end for mention in names.values())}
    )
    words: list[Json] = []
    index = {}
    for start, end in pairwise(cuts):
        if piece := text[start - offset : end - offset].strip():
            index[start] = len(words)
            shown = piece if len(piece) <= _GAP else f"{piece[: _GAP // 2]}…{piece[-_GAP // 2 :]}"
            words.append(
                {"text": shown, "tag": escape(names[start].symbol or "") if start in names else ""}
            )
    labels: dict[tuple[int, int], list[str]] = {}
    for finding in findings:
        label = verb(finding.type, finding.effect) + (
            f" ({finding.assertion})" if finding.assertion != "asserted" else ""
        )
        ends = index[finding.source.start], index[finding.target.start]
        labels.setdefault((min(ends), max(ends)) if finding.type == BINDS else ends, []).append(
            label
        )
    arcs = [
        {
            "start": min(ends),
            "end": max(ends),
            "label": escape(", ".join(dict.fromkeys(own))),
            "dir": "right" if ends[0] < ends[1] else "left",
        }
        for ends, own in labels.items()
    ]
    return {"words": words, "arcs": arcs}
