"""From a name to its gene, family or viral protein."""

from __future__ import annotations

import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..core.resources import DATA
from .organisms import Setting
from .spelling import JOINT, list_members, misleading_names, simpler_forms
from .table import Entity, Entry, Lexicon, Status

_NAMING = range(Status.UNLINKED)
_VIRAL = (Status.VIRAL, Status.VIRAL_IN_CONTEXT)
_NOT_LETTERS = re.compile(r"[\W_]+")
_MODIFIED = re.compile(r"[phm]-?[A-Z][A-Za-z]{2}")
FEATURES = len(_NAMING) + 6


class Option(NamedTuple):
    """One thing that a name may stand for."""

    entity: Entity
    features: tuple[float, ...]
    is_users: bool = False
    is_defined: bool = False  # the text's own definition of the name agrees

    def has(self, status: Status) -> bool:
        return bool(self.features[status])


class Ranker(NamedTuple):
    """A linear model that chooses among the genes that share a name."""

    weights: list[float]  # one for each feature, then for two measures of support in the text
    papers: dict[str, int]  # by symbol: in how many of a sample of abstracts the gene is named


@cache
def bundled_ranker() -> Ranker:
    return Ranker(**json.loads((DATA / "ranker.json").read_text("utf-8")))


class Linker:
    """The user's lexicon, if there is one, wins over the bundled one."""

    def __init__(self, bundled: Lexicon | None, users: Lexicon | None, ranker: Ranker) -> None:
        self._lexicons = [(lexicon, lexicon is users) for lexicon in (users, bundled) if lexicon]
        self._ranker = ranker
        self.options = lru_cache(maxsize=4096)(self._options)
        self.members = lru_cache(maxsize=4096)(self._members)

    def _options(self, name: str, place: int | None = None) -> tuple[Option, ...]:
        """What the name stands for as written, or else once it is simplified.

        `place` is the name's place in the only lexicon, where the caller already knows it.
        """
        for form in simpler_forms(name):
            for lexicon, is_users in self._lexicons:
                at = lexicon.place_of(form) if place is None or form != name else place
                if is_users:
                    entries = lexicon.entries_at(at)
                elif form in misleading_names()["unlinked"]:
                    return ()
                else:
                    entries = _fitting(lexicon, at, form, is_plural=name == form + "s")
                if found := self._describe(form, entries, is_users):
                    return found
        return ()

    def _describe(self, name: str, entries: Iterable[Entry], is_users: bool) -> tuple[Option, ...]:
        by_entity: dict[Entity, list[Entry]] = {}
        for entry in entries:
            if entry.entity and entry.status in _NAMING:
                by_entity.setdefault(entry.entity, []).append(entry)
        letters, options = _NOT_LETTERS.sub("", name), []
        for entity, own in by_entity.items():
            statuses = {entry.status for entry in own}
            features = (
                *(status in statuses for status in _NAMING),
                any(entry.name == name for entry in own),
                any(_NOT_LETTERS.sub("", entry.name) == letters for entry in own),
                any(entry.name.lower() == name.lower() for entry in own),
                entity.symbol == name,
                entity.id.startswith("fplx:"),
                math.log1p(self._ranker.papers.get(entity.symbol, 0)),
            )
            options.append(Option(entity, features, is_users))
        return tuple(options)

    def _members(self, name: str) -> tuple[str, ...]:
        """The names in a list such as "ERK1/2", if every one of them is known."""
        for form in () if name.isalnum() else simpler_forms(name):
            for members in list_members(form):
                if all(map(self.options, members)):
                    return tuple(members)
        return ()

    def joined(self, name: str) -> int | None:
        """Where a pair such as "KEAP1-NRF2" divides, if both halves are known."""
        for joint in JOINT.finditer(name):
            halves = name[: joint.start()], name[joint.end() :]
            if all(
                len(half) > 2 and not half.islower() or half[-1:].isdigit() and len(half) > 2
                for half in halves
            ) and all(map(self.options, halves)):
                return joint.start()
        return None

    def choose(self, names: dict[str, Sequence[Option]], setting: Setting) -> dict[str, Entity]:
        """Link the distinct names of one text together: synonyms vouch for one another."""
        allowed = {name: _allowed(name, options, setting) for name, options in names.items()}
        support = (
            Support(allowed) if any(len(options) > 1 for options in allowed.values()) else None
        )
        chosen = {}
        for name, options in allowed.items():
            if support and len(options) > 1:
                chosen[name] = max(
                    options, key=lambda option: self._score(support.features(name, option))
                ).entity  # noqa: B023
            elif options:
                chosen[name] = options[0].entity
        return chosen

    def _score(self, features: Sequence[float]) -> float:
        return sum(
            weight * value for weight, value in zip(self._ranker.weights, features, strict=True)
        )


def _fitting(lexicon: Lexicon, place: int, name: str, is_plural: bool) -> list[Entry]:
    """The entries of a key, less those that share it by chance."""
    if is_plural:  # a class, and so no single gene's alias
        return [entry for entry in lexicon.entries_at(place) if entry.status < Status.ALIAS]
    if (
        _MODIFIED.match(name) and lexicon.place_of(name[1:]) >= 0
    ):  # p-ERK is not PERK, but pRb is listed
        return [
            entry
            for entry in lexicon.entries_at(place)
            if entry.name[0] == name[0] and not name.startswith("p-") or entry.name == name
        ]
    return [sole] if (sole := lexicon.sole_entry(place)) else lexicon.entries_at(place)


class Support:
    """How many other names of a text could stand for a gene, or for one of its relatives."""

    def __init__(self, names: dict[str, Sequence[Option]]) -> None:
        self._spellings: dict[str, set[str]] = {}
        self._stems: Counter[str] = Counter()
        for name, options in names.items():
            for option in options:
                self._spellings.setdefault(option.entity.id, set()).add(
                    _NOT_LETTERS.sub("", name).lower()
                )
            if len(options) == 1:
                self._stems[options[0].entity.symbol[:3]] += 1

    def features(self, name: str, option: Option) -> tuple[float, ...]:
        synonyms = len(self._spellings[option.entity.id]) - 1
        return *option.features, min(synonyms, 2), min(self._stems[option.entity.symbol[:3]], 2)


def _allowed(name: str, options: Sequence[Option], setting: Setting) -> Sequence[Option]:
    if not options or options[0].is_users:
        return options
    viral = [option for option in options if any(map(option.has, _VIRAL))]
    if viral and (
        setting.has_hiv
        or viral[0].has(Status.VIRAL)
        and not name.isupper()
        and not setting.is_distant
    ):
        return viral
    if setting.is_distant:
        return ()
    others = [option for option in options if option not in viral]
    if (
        len(name) < 3 and not options[0].is_defined
    ):  # "E1" and "L1" are aliases of a dozen genes each
        others = [
            option
            for option in others
            if any(map(option.has, (Status.CURATED, Status.SYMBOL, Status.FAMILY)))
        ]
    if len(others) > 1 and any(option.entity.id.startswith("fplx:") for option in others):
        # A name that a gene has for its symbol is the gene. Otherwise no alias outranks a family.
        genes = [o for o in others if o.has(Status.SYMBOL) and o.entity.symbol == name.upper()]
        sure = [o for o in others if o.has(Status.CURATED)] or [
            o for o in others if o.has(Status.FAMILY)
        ]
        return genes or sure or others
    return others
