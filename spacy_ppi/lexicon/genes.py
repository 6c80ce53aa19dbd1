"""The genes that a user names: which they are, their families, and how to search for them."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .linker import Linker, bundled_ranker
from .organisms import Setting
from .recogniser import bundled_recogniser
from .table import Entity, Lexicon, Status, bundled_lexicon

_SEARCHED = (
    Status.CURATED,
    Status.SYMBOL,
    Status.FAMILY,
    Status.FULL_NAME,
    Status.ALIAS,
    Status.VIRAL,
)
_SPELT = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa"})


class Genes:
    def __init__(self, users: Lexicon | None = None) -> None:
        self._lexicons = [bundled_lexicon(), *([users] if users else [])]
        self._linker = Linker(bundled_lexicon(), users, bundled_ranker())
        self._by_id: dict[str, Entity] = {}
        for entity in (
            entity
            for lexicon in self._lexicons
            for entity in lexicon.entities()
            if ":" in entity.id
        ):
            keys = (
                entity.id,
                re.sub("^(ncbigene|refseq):", "", entity.id),
                entity.uniprot,
                f"uniprot:{entity.uniprot}",
            )
            self._by_id |= dict.fromkeys(map(str.lower, filter(None, keys)), entity)
        self._by_symbol = {
            e.symbol.lower(): e for e in self._by_id.values() if e.id.startswith("ncbigene:")
        }

    def by_id(self, id_: str) -> Entity | None:
        """An NCBI Gene id or UniProt accession, with or without its prefix, version or isoform."""
        return self._by_id.get(re.sub(r"(?<=\d)[.-](\d+|pro_\d+)$", "", id_.lower()))

    def resolve(self, name: str) -> Entity | None:
        """An id, or else an official symbol, or else the likeliest gene of a synonym."""
        if entity := self.by_id(name) or (name != "Tat" and self._by_symbol.get(name.lower())):
            return entity
        return self._linker.choose(
            {name: self._linker.options(name)}, Setting([], False, False)
        ).get(name)

    def resolve_any(self, names: Iterable[str]) -> Entity | None:
        return next(filter(None, map(self.resolve, names)), None)

    def search_terms(self, entities: Iterable[Entity]) -> dict[Entity, list[str]]:
        """Each gene's names that no other gene, term or ordinary word has."""
        terms: dict[Entity, list[str]] = {entity: [] for entity in entities}
        for lexicon in self._lexicons:
            for name, entity, status in lexicon.entries_of(terms):
                if entity and status in _SEARCHED and self._is_unambiguous(name, entity, lexicon):
                    terms[entity].append(name.translate(_SPELT))
        return {
            entity: list({name.lower(): name for name in names}.values())
            for entity, names in terms.items()
        }

    def _is_unambiguous(self, name: str, entity: Entity, lexicon: Lexicon) -> bool:
        place = lexicon.place_of(name)
        owners = {entry.entity for entry in lexicon.entries_at(place) if entry.status in _SEARCHED}
        if lexicon.traits[place] >> Status.OTHER_TERM & 1 or (
            name != entity.symbol and owners != {entity}
        ):
            return False
        if not name.isalpha():
            return len(name) > 2
        is_long_enough = len(name) > (2 if name == entity.symbol else 4)
        return is_long_enough and not bundled_recogniser().is_ordinary_word(name)
