"""FamPlex's families and complexes."""

from __future__ import annotations

import json
from functools import cache

from .resources import DATA


@cache
def _families() -> dict[str, list[str]]:
    families: dict[str, list[str]] = {}
    for family, members in json.loads((DATA / "families.json").read_text("utf-8")).items():
        for member in members:
            families.setdefault(member, []).append(family)
    return families


def families_of(id_: str) -> list[str]:
    """The families and complexes that a gene or family is directly part of."""
    return _families().get(id_, [])
