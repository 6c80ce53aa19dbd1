"""Corpora that label gene and protein names. A mention's id is its NCBI Gene id, if it has one."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ...core.files import open_bytes, text_lines
from ...core.gold import LabelledText
from ...core.records import Mention
from ...lexicon.spelling import RNA
from ...readers import read


def read_linked_names(path: Path) -> Iterator[LabelledText]:
    """BioRED, NLM-Gene or GNormPlus, less their RNAs, which make no protein."""
    for article in read(path, on_problem=lambda message: None):  # a few offsets are known to be off
        yield LabelledText(
            article.pmid, article.text, [m for m in article.mentions or () if not RNA.match(m.text)]
        )


def read_bc2gm(folder: Path) -> Iterator[LabelledText]:
    ranges = defaultdict(list)
    for line in (folder / "GENE.eval").read_text("utf-8").splitlines():
        sentence, first, last = re.split(r"[| ]", line)[:3]
        ranges[sentence].append((int(first), int(last)))
    with open_bytes(next(folder.glob("train.in*"))) as stream:
        for sentence, _, text in (line.rstrip().partition(" ") for line in text_lines(stream)):
            visible = [
                index for index, letter in enumerate(text) if letter != " "
            ]  # offsets skip spaces
            spans = [(visible[first], visible[last] + 1) for first, last in ranges[sentence]]
            mentions = [Mention(start, end, text[start:end]) for start, end in spans]
            yield LabelledText(str(int(sentence[1:9])), text, mentions)
