"""Every corpus of the bundled models, without the articles that anything is evaluated on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path

from ...core.gold import LabelledText
from ...core.records import Article
from ...lexicon.finder import NameFinder
from ...lexicon.linker import bundled_ranker
from ...readers import read
from . import databases
from .binding import read_biorelex, read_unified
from .bionlp import read_bionlp
from .names import read_bc2gm, read_linked_names
from .regulatome import read_regulatome
from .standoff import read_standoff
from .written import write_sentences

# GE 2011 is left out: its licence is non-commercial.
_BIONLP = ("ge2013", "epi2011", "pc2013", "cg2013", "id2011")
_EVALUATED = (
    "biored/Dev.PubTator",
    "biored/Test.PubTator",
    "gnormplus/GNormPlus_Test.PubTator",
    "abstracts/molbio.xml.gz",
    "abstracts/unselected.xml.gz",
    "bc6pm/PMtask_Relations_TestSet.xml",
)
_LINKED = {
    "biored": "biored/Train.PubTator",
    "nlm_gene": "nlm_gene/NLMgene_Train.PubTator",
    "gnormplus": "gnormplus/GNormPlus_Train.PubTator",
}


def is_signor_test(pmid: str | None) -> bool:
    """A fifth of SIGNOR's articles are kept for measuring recall and the audit."""
    return (pmid or "").endswith(("1", "2"))


class Catalogue:
    """`root` is the folder of assets. A split that is not there has nothing to hold out."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @cached_property
    def held_out(self) -> set[str | None]:
        root = self.root
        texts: Iterable[LabelledText | Article] = chain(
            read_regulatome(root / "regulatome", "devel"),
            read(
                *(root / name for name in _EVALUATED if (root / name).exists()),
                on_problem=lambda _: None,
            ),
            *map(read_unified, root.glob("ppi5/*-test.xml")),
            *map(read_biorelex, root.glob("biorelex/*.dev.json")),
        )
        pmids = {text.pmid for text in texts}
        for archive in root.glob("bionlp_st/*/devel.tar.gz"):
            pmids.update(document.name.removeprefix("PMID-") for document in read_standoff(archive))
        for table in root.glob("bc2gm/test/test.idmap"):
            pmids.update(re.findall(r"^P0*(\d+)[AT]", table.read_text("utf-8"), re.M))
        for archive in root.glob("jnlpba/standoff_test.tar.gz"):
            known = dict(
                map(
                    str.split,
                    archive.with_name("MUID-PMID-map.txt").read_text("utf-8").splitlines(),
                )
            )
            pmids.update(known.get(document.name) for document in read_standoff(archive))
        signor = (row["PMID"] for row in databases.read_rows(root / "signor/signor.tsv.gz"))
        return (pmids | set(filter(is_signor_test, signor))) - {None}

    def _allowed(self, texts: Iterable[LabelledText]) -> list[LabelledText]:
        return [text for text in texts if text.pmid not in self.held_out]

    def unlabelled(self) -> list[Article]:
        articles = read(self.root / "abstracts/molbio_unlabelled.jsonl.gz")
        return [article for article in articles if article.pmid not in self.held_out]

    def linked_names(self) -> dict[str, list[LabelledText]]:
        return {
            name: self._allowed(read_linked_names(self.root / path))
            for name, path in _LINKED.items()
        }

    def bc2gm(self) -> list[LabelledText]:
        return self._allowed(read_bc2gm(self.root / "bc2gm/train"))

    def with_given_names(self) -> dict[str, list[LabelledText]]:
        """The relation corpora that bring their own names."""
        root = self.root
        corpora: dict[str, Iterator[LabelledText]] = {
            "regulatome": read_regulatome(root / "regulatome", "train"),
            **{name: read_bionlp(root / "bionlp_st" / name / "train.tar.gz") for name in _BIONLP},
            "biorelex": read_biorelex(next(root.glob("biorelex/*.train.json*"))),
            "ppi5": chain(*map(read_unified, sorted(root.glob("ppi5/*-train.xml")))),
        }
        return {name: self._allowed(texts) for name, texts in corpora.items()}

    def relations(self) -> dict[str, list[LabelledText]]:
        root, finder = self.root, NameFinder()
        corpora = {
            "signor": databases.read_signor(root / "signor/signor.tsv.gz", finder),
            "ubibrowser": databases.read_ubibrowser(root / "ubibrowser/e3_substrate.tsv", finder),
            "extri": databases.read_extri(root / "extri/curated.tsv.gz", finder),
            "indra": databases.read_indra(root / "indra_curations/curations.tsv", finder),
            "written": write_sentences(common_symbols(bundled_ranker().papers), 40_000),
        }
        return self.with_given_names() | {
            name: self._allowed(texts) for name, texts in corpora.items()
        }


def common_symbols(papers: dict[str, int]) -> list[str]:
    return [
        symbol
        for symbol, count in papers.items()
        if count >= 5 and "_" not in symbol and symbol != "GST"
    ]
