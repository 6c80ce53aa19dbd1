"""The learned part of name finding: which of the proposed spans are names."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core import archive
from ..core.resources import DATA
from ..core.runtime import Graph
from .scan import CONTEXT, KeySet
from .spans import Reading, Spans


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
        return spans, self.span_graph(**reading.describe(spans, word_scores))

    def is_ordinary_word(self, word: str) -> bool:
        """Whether abstracts use it in lower case, and the model finds that it is then no name."""
        reading = Reading([word.lower()], self.vocabulary, [])
        return bool(
            reading.words[CONTEXT, 0] and reading.score_words(self.word_graph)[CONTEXT, 2] < -2.5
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
