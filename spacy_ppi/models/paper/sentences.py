"""What the paper's models see: the words of a sentence, and in training its type and roles."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core import archive
from ...core.labels import QUALIFIERS
from ...core.words import split_words
from ..candidates import Candidate
from ..interface import PairModel, Scores, pair_offsets

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
DISCOUNTS = (0.1, 0.3, 0.5, 0.7, 0.9)
FOLDS = 10


class Sentence(NamedTuple):
    words: list[str]
    roles: list[int]  # 1 for a word of an interacting protein
    label: int = -1
    fold: int = 0


def as_sentence(candidate: Candidate, interacting: Iterable[int] | None = None) -> Sentence:
    """`interacting` are indices of names; by default, all of them."""
    chosen = set(range(len(candidate.names)) if interacting is None else interacting)
    gaps = candidate.gaps()
    words = split_words(gaps[0])
    roles = [0] * len(words)
    for index, (name, gap) in enumerate(zip(candidate.names, gaps[1:], strict=True)):
        own = [name.mask] if name.mask else split_words(candidate.text[name.start : name.end])
        after = split_words(gap)
        words += own + after
        roles += [int(index in chosen)] * len(own) + [0] * len(after)
    return Sentence(words, roles)


class SentenceModel(PairModel):
    """A classifier that is not told the pair, so every pair gets its sentence's posterior."""

    def __init__(self) -> None:
        self.vocabulary: dict[str, int] = {}
        self.parameters: archive.Arrays = {}

    @abstractmethod
    def learn(self, sentences: Sequence[Sentence]) -> None: ...

    @abstractmethod
    def posteriors(self, sentences: Sequence[Sentence]) -> Floats:
        """Shape (sentences, types)."""

    def fit(self, labels: Sequence[str], candidates: Sequence[Candidate], targets: Scores) -> None:
        """Each sentence takes its triple's label. A triple's sentences share a fold."""
        self.labels = tuple(label for label in labels if label not in QUALIFIERS)
        is_true = (targets[..., [labels.index(label) for label in self.labels]] >= 0.5).any(axis=1)
        sentences, folds = [], {}  # type: ignore[var-annotated]
        for candidate, own in zip(
            candidates, np.split(is_true, pair_offsets(candidates)[1:-1]), strict=True
        ):
            for label in np.flatnonzero(own.any(axis=0)).tolist():
                names = {
                    name for row in np.flatnonzero(own[:, label]) for name in candidate.pairs[row]
                }
                fold = folds.setdefault(candidate.text, len(folds) % FOLDS)
                sentences.append(as_sentence(candidate, names)._replace(label=label, fold=fold))
        if not sentences:
            raise ValueError("no training sentence names both proteins of a labelled pair")
        self.learn(sentences)

    def predict(self, candidates: Sequence[Candidate]) -> Scores:
        if not self.labels:
            raise ValueError("the model is not trained: call nlp.initialize() with examples")
        posteriors = self.posteriors([as_sentence(candidate) for candidate in candidates])
        by_pair = np.repeat(posteriors, np.diff(pair_offsets(candidates)), axis=0)
        return np.stack([by_pair, by_pair], axis=1).astype(np.float32)

    def set_vocabulary(self, words: Iterable[str]) -> None:
        """Word 0 stands for every word that training did not see."""
        self.vocabulary = {word: id_ for id_, word in enumerate(dict.fromkeys(words), start=1)}

    def word_ids(self, sentences: Sequence[Sentence]) -> tuple[Ints, Ints]:
        """The words of all the sentences in a row, and each sentence's length."""
        known = self.vocabulary.get
        ids = np.array(
            [known(word, 0) for sentence in sentences for word in sentence.words], np.intp
        )
        return ids, np.array([len(sentence.words) for sentence in sentences], np.intp)

    def to_bytes(self) -> bytes:
        return archive.pack(
            {"labels": self.labels, "words": list(self.vocabulary)}, self.parameters, compress=True
        )

    def from_bytes(self, data: bytes) -> None:
        settings, self.parameters = archive.unpack(data)
        self.labels = tuple(settings["labels"])
        self.set_vocabulary(settings["words"])


def discounted(counts: Floats, discount: float, backoff: Floats | None = None) -> Floats:
    """Absolute discounting along the last axis.

    Each count above zero gives up `discount`, and `backoff` (uniform by default) shares it out.
    """
    if backoff is None:
        backoff = np.full(counts.shape[-1], 1 / counts.shape[-1])
    kept = np.maximum(counts - discount, 0) / np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    smoothed: Floats = kept + (1 - kept.sum(axis=-1, keepdims=True)) * backoff
    return smoothed


def cross_validate(
    sentences: Sequence[Sentence],
    trial: Callable[[list[Sentence], list[Sentence]], Sequence[float]],
) -> int:
    """The setting with the best total. `trial` trains on one list and scores each on the other."""
    totals = []
    for fold in {sentence.fold for sentence in sentences}:
        if train := [sentence for sentence in sentences if sentence.fold != fold]:
            totals.append(
                trial(train, [sentence for sentence in sentences if sentence.fold == fold])
            )
    return int(np.argmax(np.sum(totals, axis=0))) if totals else len(DISCOUNTS) // 2


def count_right(posteriors: Floats, sentences: Sequence[Sentence]) -> int:
    return int((posteriors.argmax(axis=1) == [sentence.label for sentence in sentences]).sum())
