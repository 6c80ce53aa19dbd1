"""Labelled text and articles as spaCy's objects, and examples as a model's training input."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..core.errors import InputError
from ..core.gold import LabelledText, read_labelled
from ..core.records import Article
from ..models.candidates import Candidate
from ..models.decoding import Document
from ..models.supervision import Targets, join_targets, make_targets
from . import storage


class TrainingSet(NamedTuple):
    labels: Sequence[str]
    candidates: list[Candidate]
    targets: Targets


def to_doc(nlp: Language, article: Article) -> Doc:
    """A Doc that carries the article's passages and MeSH terms, as the command uses them."""
    doc = nlp.tokenizer(article.text)  # max_length guards a parser's memory, which we do not need
    storage.set_layout(doc, article.passages, mesh=article.mesh)
    return doc


def to_example(nlp: Language, labelled: LabelledText) -> Example:
    """Both sides are given the names, so that only the interactions are judged."""
    predicted = nlp.make_doc(labelled.text)
    storage.set_mentions(predicted, labelled.mentions)
    storage.set_layout(predicted, sentences=labelled.sentences)
    storage.note(predicted, pair=labelled.pair)
    reference = predicted.copy()
    storage.set_gold(reference, labelled.gold)
    return Example(predicted, reference)


def read_examples(
    path: Path | None, shares: Mapping[str, float] | None, nlp: Language
) -> Iterator[Example]:
    """One file in order, or with `shares` a shuffled sample of the named files of a folder."""
    if path is None:
        raise InputError("no corpus was named: set --paths.train and --paths.dev")
    texts: Iterable[LabelledText]
    if shares is None:
        texts = read_labelled(Path(path))
    else:
        texts = [
            text
            for name, share in shares.items()
            for text in read_labelled(Path(path, f"{name}.jsonl"))
            for _ in range(int(share + random.random()))
        ]
        random.shuffle(texts)
    return (to_example(nlp, labelled) for labelled in texts)


def training_set(
    examples: Iterable[Example], labels: Sequence[str] | None = None
) -> TrainingSet | None:
    """None if no example has our labels, as with the dummy that `nlp.initialize()` passes."""
    labelled = [
        (example, gold) for example in examples if (gold := storage.get_gold(example.reference))
    ]
    if not labelled:
        return None
    if labels is None:
        labels = sorted(
            {label for _, gold in labelled for (_, _, label), value in gold.facts.items() if value}
        )
    candidates, targets = [], []
    for example, gold in labelled:
        doc, masks = example.reference, storage.get_masks(example.predicted)
        own = Document(
            storage.text_of(doc), storage.get_mentions(doc), (), storage.get_sentences(doc), masks
        ).candidates()
        candidates += own
        targets.append(make_targets(own, gold, labels))
    return TrainingSet(labels, candidates, join_targets(targets))
