"""What the linked corpora teach the linker: more synonyms, and how to choose among genes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from ..core.gold import LabelledText
from ..core.records import Mention
from ..lexicon.finder import NameFinder
from ..lexicon.linker import FEATURES, Linker, Ranker, Support
from ..lexicon.recogniser import Recogniser
from ..lexicon.table import Entry, Lexicon, Status

_UNTRAINED = Ranker([0.0] * (FEATURES + 2), {})


def _gene_id(mention: Mention) -> str | None:
    ids = re.findall(r"\d+", re.sub(r"\(.*?\)", "", mention.id or ""))
    return f"ncbigene:{ids[0]}" if len(ids) == 1 else None


def corpus_synonyms(texts: Iterable[LabelledText], lexicon: Lexicon) -> Iterator[Entry]:
    """Names that the corpora link to a human gene and that the tables lack."""
    linker = Linker(lexicon, None, _UNTRAINED)
    entities = {entry.entity.id: entry.entity for entry in lexicon if entry.entity}
    for name, id_ in sorted({(m.text, _gene_id(m) or "") for t in texts for m in t.mentions}):
        if id_ in entities and len(name) > 3 and not name.islower() and not linker.options(name):
            yield Entry(name, entities[id_], Status.MESH_SYNONYM)


def count_papers(texts: Sequence[str], lexicon: Lexicon, recogniser: Recogniser) -> dict[str, int]:
    """In how many texts each gene has a name that nothing else shares, or its own symbol."""
    linker = Linker(lexicon, None, _UNTRAINED)
    papers: Counter[str] = Counter()
    for mentions, _ in NameFinder(lexicon=lexicon, recogniser=recogniser, ranker=_UNTRAINED).find(
        texts
    ):
        named = {mention.text: linker.options(mention.text) for mention in mentions}
        papers.update(
            {
                option.entity.symbol
                for name, options in named.items()
                for option in options
                if len(options) == 1 or option.entity.symbol == name
            }
        )
    return dict(sorted(papers.items()))


def train_ranker(texts: Iterable[LabelledText], lexicon: Lexicon, papers: dict[str, int]) -> Ranker:
    """Softmax regression over the genes that share each name."""
    linker = Linker(lexicon, None, _UNTRAINED._replace(papers=papers))
    choices = []
    for labelled in texts:
        answers = {mention.text: _gene_id(mention) for mention in labelled.mentions}
        support = Support({name: linker.options(name) for name in answers})
        for name, answer in answers.items():
            ids = [option.entity.id for option in linker.options(name)]
            if len(ids) > 1 and answer in ids:
                rows = np.array([support.features(name, option) for option in linker.options(name)])
                choices.append(rows - rows[ids.index(answer)])

    def loss(weights: np.ndarray) -> float:
        return float(sum(logsumexp(rows @ weights) for rows in choices) + weights @ weights / 2)

    return Ranker(
        minimize(loss, _UNTRAINED.weights, method="L-BFGS-B", tol=1e-4).x.round(3).tolist(), papers
    )
