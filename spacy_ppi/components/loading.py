"""Open a saved pipeline for the command line."""

from __future__ import annotations

from pathlib import Path

import spacy
from spacy.language import Language

from ..core.errors import InputError
from .interaction import InteractionClassifier


def load_pipeline(model: str | Path | None, min_score: float | None = None) -> Language:
    """A folder or an installed package; None is the bundled model."""
    try:
        nlp = spacy.blank("en") if model is None else spacy.load(str(model))
    except (OSError, ValueError) as error:
        raise InputError(
            f"{model}: not a usable spaCy pipeline ({str(error).strip().splitlines()[0]})"
        ) from None
    if model is None:
        nlp.add_pipe("ppi_interaction")
    try:
        classifier = classifier_of(nlp)
    except StopIteration:
        raise InputError(f"{model}: the pipeline has no ppi_interaction component") from None
    if min_score is not None:
        classifier.min_score = min_score
    return nlp


def classifier_of(nlp: Language) -> InteractionClassifier:
    return next(pipe for _, pipe in nlp.pipeline if isinstance(pipe, InteractionClassifier))
