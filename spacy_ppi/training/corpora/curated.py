"""A user's curated rows and their papers, as labelled text."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from ...core import labels
from ...core.errors import InputError
from ...core.gold import Gold, LabelledText, write_labelled
from ...core.records import Mention
from ...core.sentences import split_sentences
from ...lexicon.finder import NameFinder
from ...lexicon.genes import Genes
from ...lexicon.table import Lexicon
from ...readers import read
from ...readers.curated import read_curated


def build_corpus(
    table: Path,
    articles: Sequence[Path],
    output: Path,
    dev_share: float,
    is_complete: bool,
    users: Lexicon | None,
) -> Counter[str]:
    """With `is_complete`, a pair that the table lacks is a negative for the types that it uses."""
    claims, by_paper = read_curated(table).claims, defaultdict(list)
    for claim in claims:
        if not claim.phrase:
            raise InputError(f"{table}: the row {claim.cells} has no type")
        for pmid in claim.pmids:
            by_paper[pmid].append(claim)
    types = {
        label
        for claim in claims
        for label in labels.labels_of(claim.type or claim.phrase, claim.effect)
    }
    finder, genes, texts, counts = NameFinder(users), Genes(users), {}, Counter[str]()

    def entity(names: tuple[str, ...], mentions: list[Mention]) -> str | None:
        known, spellings = genes.resolve_any(names), {name.casefold() for name in names}
        return next(
            (
                m.entity
                for m in mentions
                if (known and m.id == known.id) or m.text.casefold() in spellings
            ),
            None,
        )

    for article in read(*articles):
        if own := by_paper.pop(article.pmid or article.id, None):
            mentions, gold = (
                finder.find([article.text], [article.mesh])[0].mentions,
                Gold(complete=types if is_complete else set()),
            )
            for claim in own:
                source, target = (entity(names, mentions) for names in (claim.source, claim.target))
                counts[
                    "rows used"
                    if source and target
                    else "rows whose paper does not name both proteins"
                ] += 1
                if source and target:
                    ends = (target, source) if claim.is_reversed else (source, target)
                    gold.state(*ends, claim.type or claim.phrase, claim.effect)
                    if not claim.effect:  # the table is silent on the sign, which the text may give
                        gold.mark(*ends, labels.SIGNS, None)
            if gold.facts:
                texts[article.id] = LabelledText(
                    article.pmid,
                    article.text,
                    mentions,
                    gold,
                    split_sentences(article.text, article.passages),
                )
    if not texts:
        raise InputError(f"{table}: no row has both its proteins in the paper that it cites")
    shuffled = random.Random(0).sample(list(texts.values()), len(texts))
    cut = round(len(shuffled) * dev_share)
    write_labelled(output / "dev.jsonl", shuffled[:cut])
    write_labelled(output / "train.jsonl", shuffled[cut:])
    counts.update(
        {
            "rows whose paper was not given": sum(map(len, by_paper.values())),
            "papers to train on": len(shuffled) - cut,
            "to evaluate on": cut,
        }
    )
    return counts
