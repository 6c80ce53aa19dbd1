"""Candidate sentences as the arrays that the network reads, in training and at run time."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.words import split_words
from ..candidates import Candidate

NAME_PIECES = 3  # how much of a name's spelling goes into its one token
PADDING, UNKNOWN, NAME, EDGE, RESERVED = range(5)
_LETTERS = re.compile(r"[^\W\d_]+")
_MAX_PAIR_TOKENS = 10_000  # bounds the memory of a batch


class Vocabulary:
    """Whole words. An unlisted word is known by its stem ("cdk~0") or its ending ("~ion")."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = list(words)
        self._ids = {word: id_ for id_, word in enumerate(words, start=RESERVED)}

    def __len__(self) -> int:
        return RESERVED + len(self.words)

    def ids(self, text: str) -> list[int]:
        known = self._ids.get
        return [known(word) or known(word_class(word), UNKNOWN) for word in split_words(text)]


def word_class(word: str) -> str:
    if word.isalpha():
        return "~" + word[-3:]
    letters = _LETTERS.match(word)
    return (letters[0] if letters else "") + "~0"


class Encoded(NamedTuple):
    """One candidate. Each name is a single token."""

    ids: list[int]
    positions: list[int]
    spellings: list[list[int]]
    entities: list[int]
    pairs: list[tuple[int, int]]

    def gate_features(self) -> list[int]:
        """Even for a word anywhere, odd for a word from the first name to the last."""
        between = set(self.ids[self.positions[0] : self.positions[-1]])
        return [2 * id_ for id_ in set(self.ids)] + [2 * id_ + 1 for id_ in between]


class Batch(NamedTuple):
    ids: NDArray[np.int64]  # (sentences, tokens)
    spellings: NDArray[np.int64]  # (sentences, tokens, NAME_PIECES), 0 where there is none
    entities: NDArray[np.int64]  # (sentences, tokens): 0 for a word, equal for one protein
    lengths: NDArray[np.int64]  # (sentences,)
    pairs: NDArray[np.int64]  # (pairs, 3): sentence, position of each name


def encode(candidate: Candidate, vocabulary: Vocabulary, max_tokens: int = 500) -> Encoded:
    gaps = [vocabulary.ids(gap) for gap in candidate.gaps()]
    room = max_tokens - len(gaps) - 1
    if sum(map(len, gaps)) > room:  # keep the words next to each name
        half = room // len(gaps) // 2
        gaps = [gap if len(gap) <= 2 * half else gap[:half] + gap[-half:] for gap in gaps]
    ids, positions = [EDGE, *gaps[0]], []
    for gap in gaps[1:]:
        positions.append(len(ids))
        ids += [NAME, *gap]
    ids.append(EDGE)
    spellings = [
        [] if name.mask else vocabulary.ids(candidate.text[name.start : name.end])[:NAME_PIECES]
        for name in candidate.names
    ]
    numbers: dict[str, int] = {}
    entities = [numbers.setdefault(n.mentions[0].entity, len(numbers) + 1) for n in candidate.names]
    return Encoded(ids, positions, spellings, entities, candidate.pairs)


def batches(sentences: Sequence[Encoded], slack: float) -> Iterator[tuple[list[int], Batch]]:
    """Sentences within a factor `slack` in length, with their rows. Empty ones are left out."""
    groups: list[list[tuple[range, Encoded]]] = []
    shortest = pairs = 0
    for rows, sentence in sorted(_parts(sentences), key=lambda part: len(part[1].ids)):
        length, pairs = len(sentence.ids), pairs + len(rows)
        if not groups or length > shortest * slack + 4 or pairs * length > _MAX_PAIR_TOKENS:
            groups.append([])
            shortest, pairs = length, len(rows)
        groups[-1].append((rows, sentence))
    for group in groups:
        yield [row for rows, _ in group for row in rows], pad([sentence for _, sentence in group])


def _parts(sentences: Sequence[Encoded]) -> Iterator[tuple[range, Encoded]]:
    """A sentence with more pairs than a batch holds is encoded again for each share of them."""
    row = 0
    for sentence in sentences:
        size = _MAX_PAIR_TOKENS // max(len(sentence.ids), 1)
        for first in range(0, len(sentence.pairs), size) if sentence.ids else ():
            pairs = sentence.pairs[first : first + size]
            yield range(row + first, row + first + len(pairs)), sentence._replace(pairs=pairs)
        row += len(sentence.pairs)


def pad(sentences: Sequence[Encoded]) -> Batch:
    lengths = np.array([len(sentence.ids) for sentence in sentences], np.int64)
    ids = np.zeros((len(sentences), lengths.max()), np.int64)
    entities, spellings = np.zeros_like(ids), np.zeros((*ids.shape, NAME_PIECES), np.int64)
    pairs = []
    for row, sentence in enumerate(sentences):
        positions = sentence.positions
        ids[row, : len(sentence.ids)] = sentence.ids
        entities[row, positions] = sentence.entities
        for position, spelling in zip(positions, sentence.spellings, strict=True):
            spellings[row, position, : len(spelling)] = spelling
        pairs += [(row, positions[first], positions[second]) for first, second in sentence.pairs]
    return Batch(ids, spellings, entities, lengths, np.array(pairs, np.int64))
