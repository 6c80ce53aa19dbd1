"""Find the protein names in raw text and link them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from ..core.records import Mention
from .linker import Linker, Ranker, bundled_ranker
from .mentions import link_names
from .organisms import named_organisms, setting_of
from .recogniser import Recogniser, bundled_recogniser
from .selection import Found, select_names
from .spans import Reading
from .table import Entity, Lexicon, bundled_lexicon

_BATCH_CHARACTERS = 100_000  # small enough for the arrays to stay in the processor's cache


class Names(NamedTuple):
    mentions: list[Mention]
    organisms: list[str]


class Finder(Protocol):
    def find(
        self, texts: Sequence[str], mesh: Sequence[Sequence[str]] | None = None
    ) -> list[Names]: ...


class NameFinder:
    """`users` adds to the bundled lexicon, or with `replace` is the only source of names."""

    def __init__(
        self,
        users: Lexicon | None = None,
        replace: bool = False,
        *,
        lexicon: Lexicon | None = None,
        recogniser: Recogniser | None = None,
        ranker: Ranker | None = None,
    ) -> None:
        lexicon = lexicon or bundled_lexicon()
        self._lexicons, self._replace = [lexicon, *filter(None, [users])], replace
        self._recogniser = recogniser or bundled_recogniser()
        self._linker = Linker(None if replace else lexicon, users, ranker or bundled_ranker())

    def find(
        self, texts: Sequence[str], mesh: Sequence[Sequence[str]] | None = None
    ) -> list[Names]:
        """`mesh` holds each text's MeSH terms, which help to tell its organism."""
        results = []
        for index, (names, organisms) in enumerate(self._recognise(texts)):
            setting = setting_of(organisms, mesh[index] if mesh else ())
            mentions = link_names(texts[index], names, setting, self._linker) if names else []
            kept = [mention for mention in mentions if mention.id or not self._replace]
            results.append(Names(kept, setting.organisms))
        return results

    def _recognise(self, texts: Sequence[str]) -> Iterator[tuple[list[Found], list[Entity]]]:
        for batch in _batches(texts):
            reading = Reading(batch, self._recogniser.vocabulary, self._lexicons)
            names = select_names(reading, *self._recogniser.score(reading))
            yield from zip(names, named_organisms(reading), strict=True)


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    first = size = 0
    for index, text in enumerate(texts, start=1):
        size += len(text) + 50
        if size > _BATCH_CHARACTERS or index == len(texts):
            yield texts[first:index]
            first, size = index, 0
