"""From a query, a list of PMIDs or a list of genes to the PMIDs to fetch."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path

from ..core.errors import InputError
from ..lexicon.genes import Genes
from ..lexicon.table import Lexicon
from ..readers.eutils import Entrez
from ..readers.lists import read_genes, read_pmids

_TERMS_PER_QUERY = 200


def find_pmids(
    entrez: Entrez,
    query: str | None,
    pmids: Path | None,
    genes: Path | None,
    since: date | None,
    users: Lexicon | None,
    warn: Callable[[str], None],
) -> list[str]:
    """A query narrows a list of genes. Listed PMIDs are added to what the search finds."""
    found = read_pmids(pmids) if pmids else []
    if genes:
        queries = [
            f"({own}) AND ({query})" if query else own for own in _gene_queries(genes, users, warn)
        ]
    else:
        queries = [query] if query else []
    return list(
        dict.fromkeys(found + [pmid for own in queries for pmid in entrez.search(own, since)])
    )


def _gene_queries(path: Path, users: Lexicon | None, warn: Callable[[str], None]) -> Iterator[str]:
    genes = Genes(users)
    entities = {name: genes.resolve(name) for name in read_genes(path)}
    synonyms = genes.search_terms(filter(None, entities.values()))
    if skipped := [name for name, entity in entities.items() if not (entity and synonyms[entity])]:
        warn(
            f"{path}: not searched for, being unknown or having no unambiguous name: "
            f"{', '.join(skipped)}"
        )
    # A quotation mark or a bracket would end the phrase, and the rest would be read as syntax.
    phrases = (
        " ".join("".join(c if c.isalnum() or c in "-/" else " " for c in name).split())
        for names in synonyms.values()
        for name in names
    )
    terms = [f'"{phrase}"[tiab]' for phrase in dict.fromkeys(phrases)]
    if not terms:
        raise InputError(f"{path}: none of its names is a known gene")
    for first in range(0, len(terms), _TERMS_PER_QUERY):
        yield " OR ".join(terms[first : first + _TERMS_PER_QUERY])
