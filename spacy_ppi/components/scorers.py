"""The components' scorers. Misses are counted from the gold side, and no gold gives None."""

from __future__ import annotations

from collections.abc import Iterable

from spacy.scorer import PRFScore
from spacy.training import Example

from ..core.labels import QUALIFIERS
from ..core.records import Json
from ..models import scoring
from . import storage


def _figures(prefix: str, score: PRFScore | None) -> Json:
    values = (score.precision, score.recall, score.fscore) if score is not None else (None,) * 3
    return {f"{prefix}_{letter}": value for letter, value in zip("prf", values, strict=True)}


def _compare(pairs: Iterable[tuple[set[object], set[object]]]) -> PRFScore | None:
    score = None
    for found, true in pairs:
        score = PRFScore() if score is None else score
        score.score_set(found, true)
    return score


def score_proteins(examples: Iterable[Example]) -> Json:
    sides = ((e.predicted, e.reference) for e in examples if storage.has_mentions(e.reference))
    ranges = (
        [{(m.start, m.end) for m in storage.get_mentions(doc)} for doc in docs] for docs in sides
    )
    return _figures("ppi_names", _compare((found, true) for found, true in ranges))  # type: ignore[misc]


def score_mask(examples: Iterable[Example]) -> Json:
    """The share of the true names that were hidden."""
    score = _compare(
        (set(storage.get_masks(e.predicted)), {m.start for m in storage.get_mentions(e.reference)})
        for e in examples
        if storage.has_mentions(e.reference)
    )
    return {"ppi_mask_r": _figures("ppi_mask", score)["ppi_mask_r"]}


def score_roles(examples: Iterable[Example]) -> Json:
    """By token, on the proteins that interact, with no partial credit."""
    pairs: list[tuple[set[object], set[object]]] = []
    for example in examples:
        if gold := storage.get_gold(example.reference):
            doc, interacting = (
                example.predicted,
                {end for triple in gold.true_triples() for end in triple[:2]},
            )
            names = [m for m in storage.get_mentions(example.reference) if m.entity in interacting]
            true = {
                token.i
                for m in names
                for token in doc.char_span(m.start, m.end, alignment_mode="expand") or ()
            }
            pairs.append(({token.i for token in doc if token._.ppi_role == "PROTEIN"}, set(true)))
    return _figures("ppi_role", _compare(pairs))


def judge_examples(examples: Iterable[Example]) -> list[scoring.Judged]:
    return [
        item
        for example in examples
        if (gold := storage.get_gold(example.reference))
        for item in scoring.judge(
            storage.get_interactions(example.predicted),
            storage.get_mentions(example.reference),
            gold,
        )
    ]


def score_interaction(examples: Iterable[Example]) -> Json:
    """Triples, and the accuracy of the top category on documents that have one type."""
    labelled = [
        (example, gold) for example in examples if (gold := storage.get_gold(example.reference))
    ]
    if not labelled:
        return dict.fromkeys(
            ("ppi_p", "ppi_r", "ppi_f", "ppi_accuracy", "ppi_calibration_error", "ppi_per_type")
        )
    judged, right = judge_examples(example for example, _ in labelled), []
    for example, gold in labelled:
        if (
            len(types := {label for _, _, label in gold.true_triples() if label not in QUALIFIERS})
            == 1
        ):
            right.append(scoring.top_category(example.predicted.cats) in types)
    return {
        **{f"ppi_{letter}": value for letter, value in scoring.precision_recall(judged).items()},
        "ppi_accuracy": sum(right) / len(right) if right else None,
        "ppi_calibration_error": scoring.calibration_error(judged),
        "ppi_per_type": scoring.per_label(judged),
    }
