"""`ppi_roles`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..core.resources import DATA
from ..core.sentences import split_sentences
from ..core.words import split_words, word_ranges
from ..models.paper.dynamic import DynamicModel
from ..models.paper.sentences import Sentence
from . import storage
from .base import Component
from .examples import training_set


class RoleTagger(Component):
    """Tags interacting proteins with the dynamic model of Rosario and Hearst (2005).

    It uses no dictionary. Sets `token._.ppi_role` to "PROTEIN" or "NULL".
    """

    def __init__(self, name: str, *, scorer: Callable[..., Any] | None) -> None:
        self.name, self.scorer = name, scorer

    @cached_property
    def _model(self) -> DynamicModel:
        model = DynamicModel()
        model.from_bytes((DATA / "roles.npz").read_bytes())
        return model

    def annotate(self, docs: Sequence[Doc]) -> None:
        sentences, places = [], []
        for doc in docs:
            text = storage.text_of(doc)
            ranges = storage.get_sentences(doc) or split_sentences(text, storage.get_passages(doc))
            places.append([word_ranges(text, start, end) for start, end in ranges])
            sentences += [Sentence(split_words(text[start:end]), []) for start, end in ranges]
        roles = iter(self._model.tag(sentences) if sentences else ())
        for doc, own in zip(docs, places, strict=True):
            storage.set_roles(
                doc,
                [
                    word
                    for words in own
                    for word, role in zip(words, next(roles), strict=True)
                    if role
                ],
            )

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Counts the labelled examples. Without any, the bundled parameters stay."""
        if found := training_set(get_examples()):
            self._model = DynamicModel(tune_roles=True)
            self._model.fit(found.labels, found.candidates, found.targets.values)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._model.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> RoleTagger:
        self._model = DynamicModel()
        self._model.from_bytes(data)
        return self
