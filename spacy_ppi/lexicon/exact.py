"""The paper's way to find a protein: one of its synonyms, letter for letter."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ahocorasick_rs import AhoCorasick

from ..core.records import Mention
from .finder import Names
from .table import Entity, Entry, Status


class ExactFinder:
    """Where several entries have one name, the first wins."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entities: dict[str, Entity] = {}
        for name, entity, status in entries:
            if entity and status != Status.ORGANISM:
                self._entities.setdefault(name, entity)
        self._automaton = AhoCorasick(list(self._entities))

    def find(
        self, texts: Sequence[str], mesh: Sequence[Sequence[str]] | None = None
    ) -> list[Names]:
        return [Names(list(self._mentions(text)), []) for text in texts]

    def _mentions(self, text: str) -> Iterator[Mention]:
        """Whole words only, and the longest of those that overlap."""
        hits = self._automaton.find_matches_as_indexes(text, overlapping=True)
        reached = 0
        for _, start, end in sorted(hits, key=lambda hit: (hit[1], -hit[2])):
            if start >= reached and not (
                text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
            ):
                reached = end
                yield self._entities[text[start:end]].mention(start, end, text[start:end])
