"""Score a pipeline on a file of labelled text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from spacy.util import minibatch

from ..components.examples import read_examples
from ..components.loading import load_pipeline
from ..components.scorers import judge_examples
from ..core.errors import InputError
from ..models.scoring import Judged, precision_recall
from ..writers.plots import plot_curves


def judge_file(data: Path, model: Path | None, min_score: float | None) -> list[Judged]:
    nlp, judged = load_pipeline(model, min_score), []
    for examples in minibatch(read_examples(data, None, nlp), 256):
        list(nlp.pipe(example.predicted for example in examples))  # annotates them in place
        judged += judge_examples(examples)
    if not any(item.is_true for item in judged):
        raise InputError(f"{data}: it has no labelled interactions")
    return judged


def _by_label(judged: Sequence[Judged]) -> list[tuple[str, Sequence[Judged]]]:
    """The most frequent first."""
    groups = [
        (label, [item for item in judged if item.label == label])
        for label in sorted({item.label for item in judged})
    ]
    return sorted(groups, key=lambda group: -sum(item.is_true for item in group[1]))  # type: ignore[arg-type]


def rows_by_label(judged: Sequence[Judged]) -> Iterator[tuple[object, ...]]:
    for label, own in [*_by_label(judged), ("all", judged)]:
        yield (
            label,
            sum(item.is_true for item in own),
            *(f"{100 * value:.1f}" for value in precision_recall(own).values()),
        )


def plot_precision_recall(judged: Sequence[Judged], path: Path) -> None:
    curves = {}
    for label, own in [("all", judged), *_by_label(judged)[:5]]:
        points = (precision_recall(own, threshold) for threshold in np.arange(0.05, 1, 0.05))
        curves[label] = [(point["r"], point["p"]) for point in points if point["r"]] or [(0, 0)]
    plot_curves(curves, path, "Precision and recall as --min-score rises")
