"""Word vectors from unlabelled abstracts: the starting point of both small networks."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from sys import intern

import numpy as np
from gensim.models import Word2Vec

from ..core.words import split_words


def train_vectors(texts: Iterable[str], output: Path, width: int = 128, epochs: int = 8) -> None:
    """Save skip-gram vectors, the most frequent word first."""
    corpus = [[intern(word) for word in split_words(text)] for text in texts]
    model = Word2Vec(
        corpus,
        vector_size=width,
        window=4,
        min_count=3,
        sg=1,
        sample=2e-4,
        epochs=epochs,
        workers=2,
    )
    vectors = model.wv.vectors - model.wv.vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    np.savez(output, words="\n".join(model.wv.index_to_key), vectors=vectors)
