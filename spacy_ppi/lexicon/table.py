"""The lexicon: names, what each stands for, and the kind of source that says so."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from ..core import archive
from ..core.records import Mention
from ..core.resources import DATA
from .scan import Ints, Keys, KeySet, Scan, key_of


class Status(IntEnum):
    """The first ones are the surest."""

    CURATED = 0
    SYMBOL = 1
    FAMILY = 2
    FULL_NAME = 3
    RODENT_SYMBOL = 4
    ALIAS = 5
    MESH_SYNONYM = 6
    RODENT_ALIAS = 7
    VIRAL = 8
    VIRAL_IN_CONTEXT = 9  # "capsid" is HIV-1's only in a text about HIV
    UNLINKED = 10  # a protein name, with nothing to link it to
    OTHER_TERM = 11  # a disease, chemical, RNA or other thing that is no protein
    ORGANISM = 12


_STATUSES = list(Status)
PROTEIN_STATUSES = 2 ** (Status.UNLINKED + 1) - 1  # as a bit mask


class Entity(NamedTuple):
    id: str
    symbol: str
    uniprot: str = ""

    def mention(self, start: int, end: int, text: str) -> Mention:
        return Mention(start, end, text, self.symbol, self.id, self.uniprot or None)


class Entry(NamedTuple):
    name: str
    entity: Entity | None
    status: Status


class Lexicon:
    """Entries sorted by key. It loads as a few arrays, with no index to build."""

    def __init__(self, entities: list[str], arrays: archive.Arrays, source: str = "") -> None:
        self._entities, self._arrays, self.source = entities, arrays, source
        self._organisms: dict[int, Entity] = {}
        self._keys = KeySet(arrays["keys"])
        self._bounds = np.concatenate([[0], np.cumsum(arrays["counts"], dtype=np.int32)])
        self._name_bounds = np.concatenate([[0], np.cumsum(arrays["name_lengths"], dtype=np.int32)])
        # By key: a bit for each status that it has, then a bit for each letter case.
        self.traits = np.pad(arrays["traits"], (0, 1)).astype(np.intp)  # the last is for place -1

    @classmethod
    def build(cls, entries: Iterable[Entry], source: str = "") -> Lexicon:
        rows = list(dict.fromkeys(entry for entry in entries if any(map(str.isalnum, entry.name))))
        scan = Scan([entry.name for entry in rows])
        keys, cases = scan.keys(*scan.text_ranges()), scan.cases(*scan.text_ranges())
        statuses = np.array([entry.status for entry in rows], np.int32)
        order = np.lexsort((statuses, keys))
        unique, firsts = np.unique(keys[order], return_index=True)
        is_protein = statuses <= Status.UNLINKED
        traits = 1 << statuses | is_protein << (len(Status) + cases)
        linked = [index for index in order if rows[index].entity]
        numbers: dict[Entity | None, int] = {}
        names = [rows[index].name.encode() for index in linked]
        arrays: archive.Arrays = {
            "keys": unique,
            "traits": np.bitwise_or.reduceat(traits[order], firsts).astype(np.int32),
            "counts": np.bincount(np.searchsorted(unique, keys[linked]), minlength=len(unique)),
            "statuses": statuses[linked].astype(np.uint8),
            "entities": np.array(
                [numbers.setdefault(rows[i].entity, len(numbers)) for i in linked], np.int32
            ),
            "names": np.frombuffer(b"".join(names), np.uint8),
            "name_lengths": np.array([len(name) for name in names], np.uint16),
        }
        arrays["counts"] = arrays["counts"].astype(np.uint16)
        return cls(["\t".join(entity or ()) for entity in numbers], arrays, source)

    def search(self, keys: Keys) -> tuple[Ints, Ints]:
        return self._keys.search(keys)

    def find(self, keys: Keys) -> Ints:
        return self._keys.find(keys)

    def place_of(self, name: str) -> int:
        return self._keys.place_of(key_of(name))

    def entries_at(self, place: int) -> list[Entry]:
        """The linked entries of the key at a place that `find` gave, the surest first."""
        return (
            [self._entry(row) for row in range(*self._bounds[place : place + 2])]
            if place >= 0
            else []
        )

    def sole_entry(self, place: int) -> Entry | None:
        """The surest entry of a key, if all agree. Most do, which spares reading the rest."""
        first, last = self._bounds[place : place + 2].tolist() if place >= 0 else (0, 0)
        return (
            self._entry(first)
            if len(set(self._arrays["entities"][first:last].tolist())) == 1
            else None
        )

    def organism_at(self, place: int) -> Entity:
        if place not in self._organisms:
            self._organisms[place] = self._entity(self._bounds[place + 1] - 1)  # it sorts last
        return self._organisms[place]

    def _entity(self, row: int) -> Entity:
        return Entity(*self._entities[self._arrays["entities"].item(row)].split("\t"))

    def entities(self) -> Iterator[Entity]:
        return (Entity(*line.split("\t")) for line in self._entities)

    def entries_of(self, entities: Container[Entity]) -> Iterator[Entry]:
        numbers = [number for number, entity in enumerate(self.entities()) if entity in entities]
        return map(self._entry, np.flatnonzero(np.isin(self._arrays["entities"], numbers)).tolist())

    def __iter__(self) -> Iterator[Entry]:
        return map(self._entry, range(len(self._arrays["statuses"])))

    def _entry(self, row: int) -> Entry:
        start, end = self._name_bounds[row : row + 2].tolist()
        return Entry(
            self._arrays["names"][start:end].tobytes().decode(),
            self._entity(row),
            _STATUSES[self._arrays["statuses"].item(row)],
        )

    def to_bytes(self) -> bytes:
        return archive.pack(
            {"entities": "\n".join(self._entities), "source": self.source},
            self._arrays,
            compress=True,
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> Lexicon:
        settings, arrays = archive.unpack(data)
        return cls(settings["entities"].split("\n"), arrays, settings.get("source", ""))


@cache
def bundled_lexicon() -> Lexicon:
    return Lexicon.from_bytes((DATA / "lexicon.npz").read_bytes())
