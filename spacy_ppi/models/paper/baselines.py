"""The paper's baselines: Key, KeyB and Base."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from ...core.resources import word_lists
from .sentences import Floats, Sentence, SentenceModel

VAGUE = "interacts with"


class Keywords(SentenceModel):
    """Key has triggers, KeyB also backs off to the most frequent type, Base only backs off.

    `triggers` maps each type to its words. By default they are data/triggers.tsv.
    """

    def __init__(
        self, triggers: Mapping[str, Sequence[str]] | None = None, back_off: bool = False
    ) -> None:
        super().__init__()
        self._triggers = word_lists("triggers.tsv") if triggers is None else triggers
        self._back_off = back_off

    def learn(self, sentences: Sequence[Sentence]) -> None:
        self.parameters = {
            "counts": np.bincount([s.label for s in sentences], minlength=len(self.labels))
        }

    def posteriors(self, sentences: Sequence[Sentence]) -> Floats:
        """A row of zeros is no answer."""
        # One line of triggers may serve several names for a type.
        triggers = {
            type_: set(words)
            for key, words in self._triggers.items()
            for type_ in key.split("|")
            if type_ in self.labels
        }
        rows = np.zeros((len(sentences), len(self.labels)))
        for row, sentence in zip(rows, sentences, strict=True):
            found = {
                type_ for type_, words in triggers.items() if not words.isdisjoint(sentence.words)
            }
            if len(found) == 2:
                found.discard(VAGUE)
            if len(found) == 1:
                row[self.labels.index(found.pop())] = 1
            elif self._back_off:
                row[self.parameters["counts"].argmax()] = 1
        return rows
