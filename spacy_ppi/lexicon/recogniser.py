"""The learned part of name finding: which of the proposed spans are names."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core import archive
from ..core.resources import DATA
from ..core.runtime import Graph
from .scan import CONTEXT, NOTHING, SHAPES, SPACE, Flags, Ints, KeySet
from .spans import Reading, Spans
from .spelling import misleading_names

_ORDINARY = -2.5  # log odds


class Recogniser(NamedTuple):
    vocabulary: KeySet
    word_graph: Graph
    span_graph: Graph

    def score(self, reading: Reading) -> tuple[Spans, NDArray[np.float32]]:
        """The possible names, each with the log odds that it is one."""
        word_scores = reading.score_words(self.word_graph)
        spans = reading.propose(word_scores)
        if not len(spans.first):
            return spans, np.zeros(0, np.float32)
        odds = self.span_graph(**reading.describe(spans, word_scores))
        # In lower case, or amid capitals, nothing in the spelling of "set" or "KIT" marks a symbol.
        unmarked = np.flatnonzero((odds > -4) & reading.lacks_case(spans))
        odds[unmarked[self._are_ordinary(reading, spans.first[unmarked])]] = -20.0
        return spans, odds

    def _are_ordinary(self, reading: Reading, chosen: Ints) -> Flags:
        """Whether each is an everyday word, or alone in lower case is hardly ever in a name."""
        if not len(chosen):
            return np.zeros(0, bool)
        plain, scan = reading.words[chosen], reading.scan
        plain[:, 1] %= SHAPES // 6  # the shape, less its case
        plain[:, 3] = SPACE * 12 + NOTHING
        is_unlikely = (plain[:, 0] > 0) & (self.word_graph(words=plain)[:, 2] < _ORDINARY)
        written = (scan.text[scan.starts[word] : scan.ends[word]].lower() for word in chosen)
        return is_unlikely | [word in misleading_names()["word"] for word in written]

    def is_ordinary_word(self, word: str) -> bool:
        return bool(
            self._are_ordinary(Reading([word], self.vocabulary, []), np.array([CONTEXT]))[0]
        )

    def to_bytes(self) -> bytes:
        words, spans = (
            np.frombuffer(g.definition, np.uint8) for g in (self.word_graph, self.span_graph)
        )
        return archive.pack(
            {}, {"vocabulary": self.vocabulary.keys, "words": words, "spans": spans}
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Recogniser:
        _, arrays = archive.unpack(data)
        words, spans = (Graph(arrays[name].tobytes()) for name in ("words", "spans"))
        return cls(KeySet(arrays["vocabulary"]), words, spans)


@cache
def bundled_recogniser() -> Recogniser:
    return Recogniser.from_bytes((DATA / "recogniser.npz").read_bytes())
