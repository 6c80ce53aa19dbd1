"""Precision, recall and calibration of findings against labelled triples."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..core.gold import Gold, Triple, triple
from ..core.labels import QUALIFIERS, SIGNS, labels_of
from ..core.records import Interaction, Json, Mention


class Judged(NamedTuple):
    """A triple that is true, was found, or both."""

    label: str
    is_true: bool
    score: float | None  # None if it was not found


def judge(found: Iterable[Interaction], names: Sequence[Mention], gold: Gold) -> list[Judged]:
    """One document. A sign counts as a triple of its own, and what is unknown is not judged."""

    def entities(mention: Mention) -> set[str]:
        under = {
            name.entity for name in names if name.start < mention.end and mention.start < name.end
        }
        return {mention.entity} if mention.entity in under or not under else under

    scores: dict[Triple, float] = {}
    for finding in found:
        for label in (
            labels_of(finding.type, finding.effect) if finding.assertion != "negated" else ()
        ):
            for source in entities(finding.source):
                for key in (
                    triple(source, target, label) for target in entities(finding.target) - {source}
                ):
                    scores[key] = max(scores.get(key, 0.0), finding.score)
    true = gold.true_triples()
    return [
        Judged(label, (source, target, label) in true, scores.get((source, target, label)))
        for source, target, label in true | scores.keys()
        if (label in SIGNS or label not in QUALIFIERS)
        and gold.value(source, target, label) is not None
        and frozenset((source, target)) not in gold.uncertain
    ]


def precision_recall(judged: Sequence[Judged], min_score: float = 0.0) -> Json:
    found = [item.is_true for item in judged if item.score is not None and item.score >= min_score]
    right, true = sum(found), sum(item.is_true for item in judged)
    return {
        "p": right / max(len(found), 1),
        "r": right / max(true, 1),
        "f": 2 * right / max(len(found) + true, 1),
    }


def per_label(judged: Sequence[Judged]) -> dict[str, Json]:
    labels = sorted({item.label for item in judged})
    return {
        label: precision_recall([item for item in judged if item.label == label])
        for label in labels
    }


def top_category(cats: Mapping[str, float]) -> str | None:
    """None is no answer."""
    return max(cats, key=cats.__getitem__) if any(cats.values()) else None


def calibration_error(judged: Sequence[Judged], bins: int = 10) -> float:
    """Expected calibration error: the mean gap between score and precision, in equal bins."""
    found = [(item.score, item.is_true) for item in judged if item.score is not None]
    gaps = [0.0] * bins
    for score, is_true in found:
        gaps[min(int(score * bins), bins - 1)] += score - is_true
    return sum(map(abs, gaps)) / max(len(found), 1)
