"""Sentences with two or more names: what every model reads."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby

from ..core.records import Mention, Range

# A longer sentence is read in overlapping windows, so that time grows in proportion.
MAX_NAMES = 32
MAX_CHARACTERS = 1500
_MARGIN = 400  # characters read before a window's first name and after its last


@dataclass(slots=True)
class Name:
    """One place in a sentence: "ERK1/2" and "long name (ABBR)" are one name each."""

    start: int
    end: int
    mentions: list[Mention]
    mask: str | None = None

    @property
    def entities(self) -> set[str]:
        return {mention.entity for mention in self.mentions}


@dataclass(slots=True)
class Candidate:
    """A sentence, or a window of a very long one, with the pairs of names to score."""

    text: str  # of the whole document
    start: int
    end: int
    names: list[Name]
    pairs: list[tuple[int, int]]  # indices of names, the earlier one first

    def gaps(self) -> list[str]:
        """The text before, between and after the names."""
        starts = [self.start, *(name.end for name in self.names)]
        ends = [*(name.start for name in self.names), self.end]
        return [self.text[start:end] for start, end in zip(starts, ends, strict=True)]


def find_candidates(
    text: str,
    mentions: Sequence[Mention],
    sentences: Sequence[Range],
    masks: Mapping[int, str] | None = None,
) -> list[Candidate]:
    """`masks` gives what models read in place of the name that starts at an offset."""
    names = _group_names(text, mentions)
    for name in names if masks else ():
        name.mask = (masks or {}).get(name.start)
    starts = [start for start, _ in sentences]
    return [
        candidate
        for index, group in groupby(names, key=lambda name: bisect_right(starts, name.start) - 1)
        if index >= 0
        for candidate in _windows(text, sentences[index], list(group))
    ]


def _group_names(text: str, mentions: Sequence[Mention]) -> list[Name]:
    names: list[Name] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        last = names[-1] if names else None
        if last and mention.start < last.end:
            last.end = max(last.end, mention.end)
        elif last and _is_bracketed(text, last.end, mention):
            last.end = mention.end + 1
        else:
            names.append(Name(mention.start, mention.end, [mention]))
            continue
        # One participant for each protein, and an unlinked form yields to a linked one.
        if mention.id and mention.id not in last.entities:
            last.mentions = [other for other in last.mentions if other.id] + [mention]
    return names


def _is_bracketed(text: str, after: int, mention: Mention) -> bool:
    return text.startswith(")", mention.end) and text[after : mention.start].strip() == "("


def _windows(text: str, sentence: Range, names: list[Name]) -> Iterator[Candidate]:
    first = covered = 0
    while len(names) > 1 and covered < len(names):
        reach = names[first].start + MAX_CHARACTERS
        window = [n for n in names[first : first + MAX_NAMES] if n.end <= reach] or [names[first]]
        entities = [name.entities for name in window]
        pairs = [
            (one, other)
            for one, other in combinations(range(len(window)), 2)
            if first + other >= covered and entities[one].isdisjoint(entities[other])
        ]
        covered = max(covered, first + len(window))
        if pairs:
            start, end = sentence[0], max(sentence[1], window[-1].end)
            if end - start > MAX_CHARACTERS or len(window) < len(names):
                start = max(start, window[0].start - _MARGIN)
                end = min(end, window[-1].end + _MARGIN)
            yield Candidate(text, start, end, window, pairs)
        first += max(1, len(window) // 2)
