"""Build, export and audit a network, with proteins named as users name them."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path

from ..core.errors import InputError
from ..core.families import families_of
from ..core.files import replacing
from ..lexicon.genes import Genes
from ..lexicon.user_tables import read_lexicon
from ..network.audit import Audit
from ..network.database import connect
from ..network.merge import Filters, Network
from ..readers.curated import CuratedTable
from ..writers import graphs, indra, mitab, page

PathLike = str | os.PathLike[str]
_EDGE_WRITERS = {
    "sif": graphs.write_sif,
    "graphml": graphs.write_graphml,
    "mitab": mitab.write_mitab,
    "indra.json": indra.write_indra,
}
NETWORK_FORMATS = ("tsv", "csv", "parquet", *_EDGE_WRITERS, "html")


def format_of(path: Path, formats: Sequence[str]) -> str:
    if found := next((name for name in formats if path.name.lower().endswith(f".{name}")), None):
        return found
    raise InputError(
        f"{path}: the name must end in one of {', '.join('.' + name for name in formats)}"
    )


class _Names:
    """Turns names into node keys, and remembers the families taken in and the names not known."""

    def __init__(self, lexicon: PathLike | None) -> None:
        self.genes = cache(lambda: Genes(read_lexicon(Path(lexicon)) if lexicon else None))
        self.unmatched: list[str] = []
        self._asked: set[str] = set()
        self._members: dict[str, list[str]] = {}

    def keys(self, names: Iterable[str] | None) -> list[str] | None:
        if not names:
            return None
        keys = []
        for name in [names] if isinstance(names, str) else names:
            keys += [name, f"text:{name.lower()}"]  # a file's own id, or a name that was not linked
            if entity := self.genes().resolve(name):
                self._asked.add(entity.id)
                keys += [entity.id, *families_of(entity.id)]
                for family in families_of(entity.id):
                    self._members.setdefault(family, []).append(entity.symbol)
            else:
                self.unmatched.append(name)
        return keys

    def family_notes(self) -> dict[str, str]:
        return {
            family: (
                f"{family.removeprefix('fplx:')} is a family or complex with "
                f"{', '.join(sorted(set(members)))}"
            )
            for family, members in self._members.items()
            if family not in self._asked
        }


@contextmanager
def open_network(
    *results: PathLike,
    proteins: Sequence[str] | None = None,
    sources: Sequence[str] | None = None,
    targets: Sequence[str] | None = None,
    genes: Sequence[str] | None = None,
    neighbours: bool = False,
    types: Sequence[str] | None = None,
    organisms: Sequence[str] | None = None,
    min_score: float = 0.0,
    min_papers: int = 0,
    since: str | None = None,
    until: str | None = None,
    lexicon: PathLike | None = None,
) -> Iterator[Network]:
    """Merge result files and folders. The filters are those of `spacy-ppi network`."""
    for date in filter(None, (since, until)):
        if not re.fullmatch(r"\d{4}(-(0[1-9]|1[0-2])(-[0-3]\d)?)?", date):
            raise InputError(f"{date!r} is not a date; write YYYY, YYYY-MM or YYYY-MM-DD")
    names = _Names(lexicon)
    listed, either = names.keys(genes), names.keys(proteins)
    filters = Filters(
        either=[*(either or ()), *(listed or ())] if neighbours and listed else either,
        both=None if neighbours else listed,
        sources=names.keys(sources),
        targets=names.keys(targets),
        families=names.family_notes(),
        types=types or None,
        organisms=[name.lower() for name in organisms] if organisms else None,
        min_score=min_score,
        min_papers=min_papers,
        since=since,
        until=until,
    )
    with connect() as database:
        network = Network(database, map(Path, results), filters)
        network.unmatched = names.unmatched
        yield network


def write_network(network: Network, path: PathLike, format_: str | None = None) -> Counter[str]:
    """The extension picks the format. Returns a count of what the format could not express."""
    format_ = format_ or format_of(Path(path), NETWORK_FORMATS)
    with replacing(Path(path)) as partial:
        if format_ in _EDGE_WRITERS:
            return _EDGE_WRITERS[format_](network, partial)
        if format_ == "html":
            edges = chain(
                network.edges(page.MAX_EDGES), network.edges(page.MAX_UNSUPPORTED, supported=False)
            )
            return page.write_page(edges, partial, network.count(), network.count(supported=False))
        network.write_table(partial, format_)
        return Counter()


@contextmanager
def open_audit(
    table: CuratedTable, *results: PathLike, lexicon: PathLike | None = None
) -> Iterator[Audit]:
    resolve = cache(_Names(lexicon).genes().resolve_any)

    def id_of(names: tuple[str, ...]) -> str | None:
        return entity.id if (entity := resolve(names)) else None

    with connect() as database:
        ends = [(id_of(claim.source), id_of(claim.target)) for claim in table.claims]
        yield Audit(database, map(Path, results), table.claims, ends)
