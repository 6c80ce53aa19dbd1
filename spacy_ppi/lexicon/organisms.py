"""Which organisms a text is about, and so whether its names may link to human genes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..core.resources import word_lists
from .spans import Reading
from .table import Entity, Entry, Status


class Setting(NamedTuple):
    organisms: list[str]
    is_distant: bool  # about plants, fungi, invertebrates or bacteria
    has_hiv: bool


def organism_entries() -> Iterator[Entry]:
    """In the lexicon, an organism's `id` is its group."""
    for key, names in word_lists("organisms.tsv").items():
        yield from (Entry(name, Entity(*key.split("\t")), Status.ORGANISM) for name in names)


@cache
def _by_name() -> dict[str, Entity | None]:
    return {entry.name.lower(): entry.entity for entry in organism_entries()}


def named_organisms(reading: Reading) -> list[list[Entity]]:
    """For each text, its organisms, once for each time. The longest of overlapping names counts."""
    lexicon, hits = reading.lexicons[0], reading.hits[0]
    hits = hits.where(lexicon.traits[hits.places] >> Status.ORGANISM & 1 > 0)
    named: list[list[Entity]] = [[] for _ in reading.scan.offsets[1:]]
    columns = hits.first, -hits.last, hits.places, reading.scan.texts_of(hits.first)
    reached = -1
    for first, last, place, text in sorted(zip(*(own.tolist() for own in columns), strict=True)):
        if first > reached:
            named[text].append(lexicon.organism_at(place))
            reached = -last
    return named


def setting_of(named: Iterable[Entity], mesh: Iterable[str]) -> Setting:
    by_name, found = _by_name(), list(named)
    for term in map(str.lower, mesh):
        if entity := by_name.get(term) or by_name.get(term.partition(" ")[0].rstrip(",")):
            found.append(entity)
    groups = Counter(entity.id for entity in found)
    # A bacterium is often the pathogen in a paper about its host, so any sign of a host decides.
    only_bacteria = groups["bacterium"] > 0 and not groups["vertebrate"]
    is_distant = groups["distant"] > groups["vertebrate"] or only_bacteria
    organisms = sorted({entity.symbol for entity in found} - {"-"})
    return Setting(organisms, is_distant and not groups["hiv"], groups["hiv"] > 0)
