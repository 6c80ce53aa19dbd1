"""The words that a new model knows, and their first vectors."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...core.words import load_vectors, split_words
from ..candidates import Candidate
from .encoding import RESERVED, Vocabulary, word_class

WORD_WIDTH = 128
_MAX_WORDS = 16_000
_NORM = 5.0


def choose_words(
    candidates: Sequence[Candidate], vectors_path: Path | None
) -> tuple[Vocabulary, NDArray[np.float32]]:
    """The most frequent words, and a class for each common ending or stem among the rest."""
    random = np.random.default_rng(0)
    if vectors_path:
        words, vectors = load_vectors(vectors_path)
        kept = _MAX_WORDS
    else:
        counts = Counter(w for c in candidates for w in split_words(c.text[c.start : c.end]))
        words = [word for word, _ in counts.most_common()]
        vectors = random.standard_normal((len(words), WORD_WIDTH), np.float32)
        kept = min(_MAX_WORDS, sum(count > 1 for count in counts.values()))
    members = defaultdict(list)
    for word, vector in zip(words[kept:], vectors[kept:], strict=True):
        members[word_class(word)].append(vector)
    classes = [name for name, found in members.items() if len(found) >= 4]
    means = [np.mean(members[name], axis=0) for name in classes]
    table = np.vstack([random.standard_normal((RESERVED, WORD_WIDTH)), vectors[:kept], *means])
    table *= _NORM / np.linalg.norm(table, axis=1, keepdims=True)
    return Vocabulary([*words[:kept], *classes]), table.astype(np.float32)
