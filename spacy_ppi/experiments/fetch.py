"""Download the papers that a curated table cites, and the open articles that cite them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..core.files import replacing
from ..readers import read
from ..readers.eutils import Entrez

_BATCH = 100


def fetch_papers(
    entrez: Entrez, pmids: Sequence[str], folder: Path, citing_per_paper: int
) -> Counter[str]:
    """Each reply is saved whole or not at all, so a second run asks only for what is missing."""
    counts = Counter[str]()
    saved = list(folder.glob("abstracts-*.xml"))
    have = {article.id for article in read(*saved)}
    missing = [pmid for pmid in pmids if pmid not in have]
    for number, first in enumerate(range(0, len(missing), _BATCH), start=len(saved)):
        _save(
            folder / f"abstracts-{number:05}.xml", entrez.fetch_xml(missing[first : first + _BATCH])
        )
    counts["PMIDs asked for"] = len(pmids)
    counts["abstracts received"] = len(
        {article.id for article in read(*folder.glob("abstracts-*.xml"))}.intersection(pmids)
    )

    progress = folder / ".linked"
    done = set(progress.read_text("utf-8").split()) if progress.exists() else set()
    waiting = [pmid for pmid in pmids if pmid not in done]
    for batch in (waiting[first : first + _BATCH] for first in range(0, len(waiting), _BATCH)):
        for link, limit in ("pubmed_pmc", 1), ("pubmed_pmc_refs", citing_per_paper):
            for pmc_id in (
                id_
                for ids in entrez.links(batch, link).values()
                for id_ in ids[:limit]
                if id_.isdigit()
            ):
                if not (path := folder / f"PMC{pmc_id}.xml").exists():
                    _save(path, entrez.fetch_full_text(pmc_id))
        done.update(batch)
        _save(progress, "\n".join(sorted(done)).encode())
    counts["articles from PubMed Central"] = len(list(folder.glob("PMC*.xml")))
    return counts


def _save(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)
