"""Corpora that label binding, or interaction of any type, between given mentions."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from ...core import labels
from ...core.files import open_bytes
from ...core.gold import Gold, LabelledText
from ...core.records import Mention

_PARTNERS = {
    "protein",
    "protein-family",
    "protein-complex",
    "protein-isoform",
    "fusion-protein",
    "gene",
}
_ASSERTIONS = {1: "asserted", 0: "hypothetical", -1: "negated"}


def read_biorelex(path: Path) -> Iterator[LabelledText]:
    with open_bytes(path) as stream:
        sentences = json.load(stream)
    for sentence in sentences:
        text, entities, gold = sentence["text"], sentence["entities"], Gold(complete={labels.BINDS})
        mentions = [
            Mention(start, end, text[start:end], id=str(index))
            for index, entity in enumerate(entities)
            if entity["label"] in _PARTNERS
            for name in entity["names"].values()
            for start, end in name["mentions"]
        ]
        for interaction in sentence["interactions"]:
            one, other = interaction["participants"][0], interaction["participants"][-1]
            if "gene" not in (entities[one]["label"], entities[other]["label"]):
                gold.state(
                    str(one), str(other), labels.BINDS, None, _ASSERTIONS[interaction["label"]]
                )
        pmid = re.search(r"pubmed/(\d+)", sentence["url"] or "")
        yield LabelledText(pmid[1] if pmid else None, text, mentions, gold, [(0, len(text))])


def read_unified(path: Path) -> Iterator[LabelledText]:
    """AIMed, BioInfer, HPRD50, IEPA or LLL, in the XML of Pyysalo and colleagues."""
    for document in etree.parse(path).iter("document"):
        pmid = document.get("PMID") or document.get("origId")
        for sentence in document.iter("sentence"):
            text, gold, mentions = sentence.get("text", ""), Gold(complete={labels.RELATED}), []
            for entity in sentence.iter("entity"):
                start, *_, end = map(int, re.findall(r"\d+", entity.get("charOffset", "")))
                mentions.append(Mention(start, end, text[start:end], id=entity.get("id")))
            for pair in sentence.iter("interaction"):
                gold.mark(pair.get("e1", ""), pair.get("e2", ""), [labels.RELATED], 1.0)
            yield LabelledText(pmid, text, mentions, gold, [(0, len(text))])
