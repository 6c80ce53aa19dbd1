"""Build everything that the name finder ships: the lexicon, the recogniser and the ranker."""

from __future__ import annotations

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..core.gold import LabelledText
from ..core.sentences import split_sentences
from ..core.words import load_vectors
from ..lexicon.table import Entry, Lexicon, Status
from .corpora.catalogue import Catalogue
from .corpora.written import write_sentences
from .lexicon import GeneTables
from .linking import corpus_synonyms, count_papers, train_ranker


def build_lexicon(catalogue: Catalogue, wheel: Path, output: Path) -> None:
    tables = GeneTables(wheel)
    entries = list(tables.entries())
    linked = [text for texts in catalogue.linked_names().values() for text in texts]
    entries += map(tables.unless_generic, corpus_synonyms(linked, Lexicon.build(entries)))
    (output / "lexicon.npz").write_bytes(Lexicon.build(entries).to_bytes())
    (output / "families.json").write_text(json.dumps(tables.members(), sort_keys=True), "utf-8")


def build_name_models(catalogue: Catalogue, wheel: Path, vectors: Path, output: Path) -> None:
    from .names import NameCorpus, train_recogniser

    # The gene tables alone: with the corpora's own synonyms, every training name would be listed.
    entries = list(GeneTables(wheel).entries())
    lexicon, linked, given = (
        Lexicon.build(entries),
        catalogue.linked_names(),
        catalogue.with_given_names(),
    )
    short = [
        *write_sentences(_varied_names(entries, linked["biored"], load_vectors(vectors)[0]), 7000),
        *_headlines(linked["biored"] + linked["nlm_gene"]),
    ]
    corpora = [
        NameCorpus(linked["biored"], 0, 1.5),
        NameCorpus(short, 0, 0.6),
        NameCorpus(linked["nlm_gene"], 1, 1.0),
        NameCorpus(linked["gnormplus"], 2, 1.0),
        NameCorpus(catalogue.bc2gm(), 3, 0.6),
        NameCorpus(given["pc2013"] + given["cg2013"], 4, 0.5),
        NameCorpus(given["epi2011"] + given["ge2013"], 5, 0.3),
    ]
    recogniser = train_recogniser(corpora, lexicon, vectors)
    (output / "recogniser.npz").write_bytes(recogniser.to_bytes())
    papers = count_papers([article.text for article in catalogue.unlabelled()], lexicon, recogniser)
    ranker = train_ranker([text for texts in linked.values() for text in texts], lexicon, papers)
    (output / "ranker.json").write_text(json.dumps(ranker._asdict()), "utf-8")


def _varied_names(
    entries: Sequence[Entry], texts: Sequence[LabelledText], words: Sequence[str]
) -> list[str]:
    """Symbols in human and mouse case, wordlike ones, lists, mutants, and real spellings."""
    draw = random.Random(0)
    symbols = [entry.name for entry in entries if entry.status == Status.SYMBOL]
    curated = [
        entry.name
        for entry in entries
        if entry.status == Status.CURATED and " " not in entry.name and not entry.name.islower()
    ]
    numbered = sorted(
        set(symbols) & {f"{symbol[:-1]}1" for symbol in symbols if symbol.endswith("2")}
    )
    wordlike = sorted(set(filter(str.isalpha, symbols)) & {word.upper() for word in words[:6000]})
    names = [
        *draw.sample(symbols, 1200),
        *draw.sample(curated, 700),
        *map(str.capitalize, draw.sample(numbered, 400)),
        *wordlike * 2,
    ]
    names += [
        symbol + draw.choice(["/2", "/3", "/2/3", "-4", "a/b", "A/B"])
        for symbol in draw.sample(numbered, 250)
    ]
    names += [
        f"{symbol}{draw.choice('GKRSTV')}{draw.randrange(10, 999)}{draw.choice('ADEFM')}"
        for symbol in draw.sample(numbered, 150)
    ]
    return names + sorted({mention.text for text in texts for mention in text.mentions})


def _headlines(texts: Sequence[LabelledText]) -> Iterator[LabelledText]:
    """Sentences on their own, as users try them, and in capitals, as old titles are."""
    draw = random.Random(0)
    for labelled in texts:
        for start, end in draw.sample(
            sentences := split_sentences(labelled.text), min(5, len(sentences))
        ):
            own = [
                replace(m, start=m.start - start, end=m.end - start)
                for m in labelled.mentions
                if start <= m.start < end
            ]
            text = labelled.text[start:end]
            yield LabelledText(
                None, text.upper() if text.isascii() and draw.random() < 0.45 else text, own
            )
