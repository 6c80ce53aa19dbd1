"""Train a config's pipeline on one side of a split and score it on the other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

import spacy
from spacy.language import Language
from spacy.training import Example

from ..components.examples import to_example
from ..components.loading import classifier_of
from ..components.storage import get_gold
from ..core.records import Json
from ..models.scoring import top_category
from .triples import Triple, as_labelled, split

MODELS = {"DM": "dm", "NB": "nb", "NN": "nn", "Key": "key", "KeyB": "keyb", "Base": "base"}
MASKS = ("names", "pair hidden", "all hidden")
NO_ANSWER = "no answer"


class Trials:
    """Each result is a plain record, so that the report can be redrawn without training."""

    def __init__(self, configs: Path) -> None:
        self._configs, self._blank = configs, spacy.blank("en")

    def _pipeline(self, name: str, mask: str = "names") -> Language:
        config = spacy.util.load_config(self._configs / f"{name}.cfg")
        nlp = spacy.util.load_model_from_config(config, vocab=self._blank.vocab, auto_fill=True)
        if mask != "names":
            nlp.add_pipe("ppi_mask", first=True, config={"numbered": mask == "pair hidden"})
        return nlp

    def _sides(
        self, triples: Sequence[Triple], seed: int, mask: str = "names"
    ) -> list[list[Example]]:
        types = sorted({triple.label for triple in triples})
        return [
            [to_example(self._blank, as_labelled(t, types, mask == "all hidden")) for t in side]
            for side in split(triples, seed)
        ]

    def classify(
        self, triples: Sequence[Triple], seed: int, mask: str, models: Sequence[str]
    ) -> Iterator[Json]:
        train, test = self._sides(triples, seed, mask)
        for model in models:
            nlp = self._pipeline(MODELS[model], mask)
            nlp.initialize(lambda: train)
            yield from (
                {"model": model, "mask": mask, "seed": seed, **scores}
                for scores in score_categories(nlp, test)
            )

    def tag_roles(self, triples: Sequence[Triple], seed: int) -> float:
        train, test = self._sides(triples, seed)
        nlp = self._pipeline("roles")
        nlp.initialize(lambda: train)
        return float(nlp.evaluate(test)["ppi_role_f"])


def score_categories(nlp: Language, test: Sequence[Example]) -> Iterator[Json]:
    """Accuracy per triple under Mj and under Cf."""
    true = [
        min(gold.true_triples())[2] for example in test if (gold := get_gold(example.reference))
    ]
    for aggregate in "Mj", "Cf":
        classifier_of(nlp).aggregate, classifier_of(nlp).min_score = (
            aggregate.lower(),
            1.0,
        )  # only the categories count
        docs = [example.predicted for example in test]
        for doc in docs:
            doc.cats = {}
        confusion = Counter(
            zip(true, (top_category(doc.cats) or NO_ANSWER for doc in nlp.pipe(docs)), strict=True)
        )
        yield {
            "aggregate": aggregate,
            "overall": sum(confusion[label, label] for label in set(true)) / len(true),
            "averaged": mean(
                confusion[label, label] / count for label, count in Counter(true).items()
            ),
            "confusion": [[*pair, count] for pair, count in sorted(confusion.items())],
        }
