"""RegulaTome, from its brat files or from a copy that has strings in place of offsets."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from ...core import labels
from ...core.gold import Gold, LabelledText
from ...core.records import Mention
from .standoff import read_standoff

_LABELS = {
    "Complex_formation": labels.BINDS,
    "Regulation": labels.REGULATES,
    "Positive_regulation": labels.UP,
    "Negative_regulation": labels.DOWN,
    "Regulation_of_transcription": labels.EXPRESSION,
    "Regulation_of_translation": labels.EXPRESSION,
    "Regulation_of_gene_expression": labels.EXPRESSION,
    "Regulation_of_degradation": labels.STABILITY,
    **{f"Catalysis_of_{labels.noun(verb)}": verb for verb in labels.CATALYSES},
    "Catalysis_of_SUMOylation": "sumoylates",
}
_COMPLETE = {*_LABELS.values(), labels.RELATED}


def read_regulatome(folder: Path, split: str) -> Iterator[LabelledText]:
    strings = folder / f"{split}.jsonl"
    return _read_strings(strings) if strings.exists() else _read_brat(folder, split)


def _relate(gold: Gold, source: str, target: str, relation: str) -> None:
    if relation == "Out-of-scope":
        gold.uncertain.add(frozenset((source, target)))
    elif source != target:
        gold.mark(source, target, [_LABELS.get(relation, labels.MODIFIES), labels.RELATED], 1.0)


def _read_brat(folder: Path, split: str) -> Iterator[LabelledText]:
    for document in read_standoff(folder / "RegulaTome-corpus.tar.gz", f"/{split}-set/"):
        gold = Gold(complete=set(_COMPLETE))
        for relation, source, target in document.relations:
            _relate(gold, document.entity(source), document.entity(target), relation)
        mentions = document.mentions({"Protein", "Family", "Complex", "Chemical"})
        yield LabelledText(document.name.split("_")[0], document.text, mentions, gold)


def _read_strings(path: Path) -> Iterator[LabelledText]:
    with path.open(encoding="utf-8") as lines:
        for document in map(json.loads, lines):
            text, gold = document["text"], Gold(complete=set(_COMPLETE))
            found = locate(text, document["entity_strings"])
            ids = {name: name for name in document["entity_strings"]}
            for long, short in pairwise(found):  # only one form of "long (short)" has the relations
                if text[long.end : short.start].strip() == "(" and text.startswith(")", short.end):
                    kept, merged = ids[long.text], ids[short.text]
                    ids = {name: kept if id_ == merged else id_ for name, id_ in ids.items()}
            for row in document["relations"]:
                _relate(gold, ids[row["source"]], ids[row["target"]], row["type"])
            for row in document["uncertain"]:
                gold.uncertain.add(frozenset((ids[row["source"]], ids[row["target"]])))
            mentions = [Mention(m.start, m.end, m.text, id=ids[m.text]) for m in found]
            yield LabelledText(document["pmid"], text, mentions, gold)


def locate(text: str, names: Sequence[str]) -> list[Mention]:
    """Where the strings occur: longest first, and as whole words if they ever stand alone."""
    found: list[Mention] = []
    for name in sorted(names, key=len, reverse=True):
        pattern = re.escape(name)
        whole = list(re.finditer(rf"(?<![^\W_]){pattern}(?![^\W_])", text))
        for match in whole or re.finditer(pattern, text):
            if all(match.end() <= other.start or other.end <= match.start() for other in found):
                found.append(Mention(match.start(), match.end(), name, id=name))
    return sorted(found, key=lambda mention: mention.start)
