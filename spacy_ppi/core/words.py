"""The words that the word vectors and the models share."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

DASHES = "‐‑‒–—―−﹘﹣－"
_WORD = re.compile(r"[^\W_]+|\S")
_PLAIN = str.maketrans(
    {**dict.fromkeys(DASHES, "-"), "’": "'", "′": "'", "“": '"', "”": '"', "İ": "I"}
)


def split_words(text: str) -> list[str]:
    """Runs of letters and digits, and single marks, in lower case."""
    return _WORD.findall((text if text.isascii() else text.translate(_PLAIN)).lower())


def word_ranges(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Where the words of `split_words` are."""
    return [word.span() for word in _WORD.finditer(text, start, end)]


def load_vectors(path: Path) -> tuple[list[str], NDArray[np.float32]]:
    """The words of the `vectors` step, most frequent first, and a row for each."""
    with np.load(path) as saved:
        return str(saved["words"]).split("\n"), saved["vectors"]
