"""`ppi_interaction`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Optimizer

from ..core.labels import QUALIFIERS
from ..models.decoding import AGGREGATES, MIN_SCORE, Document, Findings, find_interactions
from ..models.supervision import loss_and_gradient
from . import storage
from .base import Component, ensure_names
from .examples import training_set
from .mask import NameMask
from .wrapper import PairScorer, engine_of


class InteractionClassifier(Component):
    """Classifies the pairs of names in each sentence. Sets `doc._.interactions` and `doc.cats`.

    It uses the sentences, names and masks that earlier components have set, and finds the
    first two itself where none has.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: PairScorer,
        name: str,
        *,
        min_score: float | None,
        aggregate: str,
        scorer: Callable[..., Any] | None,
    ) -> None:
        self.vocab, self.model, self.name, self.scorer = vocab, model, name, scorer
        self.min_score, self.aggregate = (
            MIN_SCORE if min_score is None else float(min_score),
            aggregate.lower(),
        )
        if not 0 <= self.min_score <= 1:
            raise ValueError(f"min_score must be between 0 and 1, not {min_score!r}")
        if self.aggregate not in AGGREGATES:
            raise ValueError(f"aggregate must be one of {', '.join(AGGREGATES)}, not {aggregate!r}")

    @property
    def is_trainable(self) -> bool:
        return True

    @property
    def labels(self) -> tuple[str, ...]:
        """The types that it reports."""
        return tuple(label for label in engine_of(self.model).labels if label not in QUALIFIERS)

    def predict(self, docs: Sequence[Doc]) -> list[Findings]:
        texts = [storage.text_of(doc) for doc in docs]
        documents = [
            Document(
                text,
                mentions,
                storage.get_passages(doc),
                storage.get_sentences(doc),
                storage.get_masks(doc),
            )
            if len(mentions) > 1
            else Document(text, mentions)
            for doc, text, mentions in zip(docs, texts, ensure_names(docs, texts), strict=True)
        ]
        return find_interactions(
            documents,
            self.model.predict,
            engine_of(self.model).labels,
            self.min_score,
            self.aggregate,
        )

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, (interactions, cats) in zip(docs, self.predict(docs), strict=True):
            storage.set_interactions(doc, interactions)
            doc.cats.update(cats)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        """Fits a count model or sets up a neural one, if any example is labelled."""
        examples = list(get_examples())
        for _, earlier in takewhile(lambda item: item[1] is not self, nlp.pipeline if nlp else ()):
            if isinstance(earlier, NameMask):
                earlier.annotate([example.predicted for example in examples])
        if found := training_set(examples, labels):
            self.model.initialize(found.candidates, (found.labels, found.targets.values))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Dropout is a setting of the model, so `drop` is not used."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        labels = engine_of(self.model).labels
        if (found := training_set(examples, labels)) and found.candidates:
            scores, backprop = self.model.begin_update(found.candidates)
            loss, gradient = loss_and_gradient(scores, found.targets, labels)
            backprop(gradient)
            losses[self.name] += loss
            if sgd:
                self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(sgd)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return engine_of(self.model).to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> InteractionClassifier:
        engine_of(self.model).from_bytes(data)
        return self
