"""Curated database rows with their sentences. The name finder places the two proteins.

A row supervises only its own pair, and only the labels that its curators judged.
"""

from __future__ import annotations

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...core import labels
from ...core.files import open_bytes, text_lines
from ...core.gold import Gold, LabelledText
from ...core.records import Mention
from ...lexicon.finder import NameFinder
from .regulatome import locate

Row = dict[str, str]
_CUES = {verb: re.compile(labels.stem(verb), re.I) for verb in labels.CATALYSES}
_SYMBOLS = {"NFKB": "NFkappaB"}
_ENZYME_TYPES = {labels.noun(verb).capitalize(): verb for verb in labels.CATALYSES}
_INDRA_TYPES = {
    "Complex": (labels.BINDS, None),
    "Activation": (labels.REGULATES, "up"),
    "Inhibition": (labels.REGULATES, "down"),
    "IncreaseAmount": (labels.EXPRESSION, "up"),
    "DecreaseAmount": (labels.EXPRESSION, "down"),
}


class _Claim(NamedTuple):
    """A row's two proteins, each as a symbol and then other spellings, and how to record it."""

    source: tuple[str, ...]
    target: tuple[str, ...]
    record: Callable[[Gold, str, str, Row], None]
    row: Row


def read_rows(path: Path) -> Iterator[Row]:
    with open_bytes(path) as stream:
        yield from csv.DictReader(text_lines(stream), delimiter="\t", quoting=csv.QUOTE_NONE)


def _clean(sentence: str) -> str:
    return re.sub(r" ?[(\[]?(?:XREF_[A-Z]+[ ,;-]*)+[)\]]?", "", sentence).replace("|", " ").strip()


def _label(
    claims: dict[tuple[str, str], list[_Claim]], finder: NameFinder
) -> Iterator[LabelledText]:
    found = finder.find([text for _, text in claims])
    for ((pmid, text), own), (mentions, _) in zip(claims.items(), found, strict=True):
        spellings = {
            name
            for claim in own
            for name in (*claim.source, *claim.target)
            if name and name in text
        }
        mentions += [
            mention
            for mention in locate(text, sorted(spellings))
            if not any(
                mention.start < other.end and other.start < mention.end for other in mentions
            )
        ]
        gold = Gold()
        for claim in own:
            source, target = (_entity(names, mentions) for names in (claim.source, claim.target))
            if source and target and source != target:
                claim.record(gold, source, target, claim.row | {"text": text})
        if gold.facts:
            yield LabelledText(pmid or None, text, mentions, gold)


def _entity(names: tuple[str, ...], mentions: list[Mention]) -> str | None:
    symbol = _SYMBOLS.get(names[0], names[0])
    return next((m.entity for m in mentions if m.symbol == symbol or m.text in names), None)


def read_signor(path: Path, finder: NameFinder) -> Iterator[LabelledText]:
    claims = defaultdict(list)
    for row in read_rows(path):
        claim = _Claim((row["ENTITYA"],), (row["ENTITYB"],), _record_signor, row)
        claims[row["PMID"], _clean(row["SENTENCE"])].append(claim)
    return _label(claims, finder)


def _record_signor(gold: Gold, source: str, target: str, row: Row) -> None:
    """Its signs come from the whole paper, so they are left unknown."""
    if row["MECHANISM"] == "binding" and re.search("bind|bound|interact|associat", row["text"]):
        gold.state(source, target, labels.BINDS)
    elif verb := _ENZYME_TYPES.get(row["MECHANISM"].capitalize()):
        _record_enzyme(gold, source, target, verb, row["text"])


def _record_enzyme(gold: Gold, source: str, target: str, verb: str, text: str) -> None:
    if _CUES[verb].search(text):
        gold.mark(source, target, labels.CATALYSES[:-1], 0.0)
        gold.mark(target, source, labels.CATALYSES, 0.0)
        gold.state(source, target, verb)
    gold.mark(source, target, [labels.RELATED], 1.0)


def read_ubibrowser(path: Path, finder: NameFinder) -> Iterator[LabelledText]:
    def record(gold: Gold, source: str, target: str, row: Row) -> None:
        _record_enzyme(gold, source, target, "ubiquitinates", row["text"])

    claims = defaultdict(list)
    for row in read_rows(path):
        claim = _Claim((row["e3"].upper(),), (row["substrate"].upper(),), record, row)
        claims[row["pmid"], row["sentence"]].append(claim)
    return _label(claims, finder)


def read_extri(path: Path, finder: NameFinder) -> Iterator[LabelledText]:
    claims = defaultdict(list)
    for row in read_rows(path):
        claims[row["pmid"], row["sentence"]].append(
            _Claim((row["tf"],), (row["target"],), _record_extri, row)
        )
    return _label(claims, finder)


def _record_extri(gold: Gold, source: str, target: str, row: Row) -> None:
    effect = {"activation": "up", "repression": "down"}.get(row["label"])
    if row["label"] == "invalid":
        gold.mark(source, target, [labels.EXPRESSION], 0.0)
    elif row["negated"] == "1":
        gold.state(source, target, labels.EXPRESSION, None, "negated")
    else:
        gold.mark(source, target, (*labels.SIGNS, *labels.CATALYSES, labels.NEGATED), 0.0)
        gold.mark(target, source, [labels.EXPRESSION], 0.0)
        gold.state(source, target, labels.EXPRESSION, effect)


def read_indra(path: Path, finder: NameFinder) -> Iterator[LabelledText]:
    claims = defaultdict(list)
    for row in read_rows(path):
        ends = (row["a_name"], row["a_text"]), (row["b_name"], row["b_text"])
        claims[row["pmid"], _clean(row["sentence"])].append(_Claim(*ends, _record_indra, row))
    return _label(claims, finder)


def _record_indra(gold: Gold, source: str, target: str, row: Row) -> None:
    verdict = row["tag"]
    assertion = {"hypothesis": "hypothetical", "negative_result": "negated"}.get(
        verdict, "asserted"
    )
    if verdict == "no_relation":
        gold.mark(source, target, labels.STATEMENTS, 0.0)
    elif verdict in ("correct", "hypothesis", "negative_result"):
        if row["type"] in _INDRA_TYPES:
            type_, effect = _INDRA_TYPES[row["type"]]
            gold.mark(source, target, labels.SIGNS if effect else (), 0.0)
            gold.state(source, target, type_, effect, assertion)
        else:  # its modifications do not tell an enzyme from an upstream cause
            gold.mark(source, target, [labels.RELATED], 1.0)
            gold.mark(target, source, (*labels.CATALYSES, labels.MODIFICATION), 0.0)
            gold.mark(source, target, [labels.NEGATED], float(assertion == "negated"))
            gold.mark(source, target, [labels.HYPOTHETICAL], float(assertion == "hypothetical"))
