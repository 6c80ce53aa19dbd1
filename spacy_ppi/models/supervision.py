"""Targets and loss, for labels that belong to a pair of proteins and not to its mentions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.gold import Gold
from ..core.labels import STATEMENTS, UNDIRECTED, assertion_labels
from .candidates import Candidate
from .interface import Scores

_EPSILON = 1e-6


class Targets(NamedTuple):
    values: Scores  # NaN where unknown
    bags: NDArray[np.intp]  # (pairs, 2): equal for rows with the same source and target protein


def make_targets(candidates: Sequence[Candidate], gold: Gold, labels: Sequence[str]) -> Targets:
    """The targets of one document's candidates."""
    bag_of: dict[tuple[frozenset[str], frozenset[str]], int] = {}
    bags = []
    for candidate in candidates:
        entities = [frozenset(name.entities) for name in candidate.names]
        for first, second in candidate.pairs:
            for ends in (entities[first], entities[second]), (entities[second], entities[first]):
                bags.append(bag_of.setdefault(ends, len(bag_of)))
    known = {frozenset(key[:2]) for key in gold.facts} | gold.uncertain
    unlisted = [0.0 if label in gold.complete else None for label in labels]
    rows = [
        [_best_value(gold, sources, targets, label) for label in labels]
        if any(frozenset((source, target)) in known for source in sources for target in targets)
        else unlisted
        for sources, targets in bag_of
    ]
    indices = np.array(bags, np.intp).reshape(-1, 2)
    return Targets(np.array(rows, np.float32).reshape(len(rows), len(labels))[indices], indices)


def _best_value(
    gold: Gold, sources: frozenset[str], targets: frozenset[str], label: str
) -> float | None:
    values = [gold.value(source, target, label) for source in sources for target in targets]
    best = max(value or 0.0 for value in values)
    return None if not best and None in values else best


def join_targets(documents: Sequence[Targets]) -> Targets:
    offsets = np.cumsum([0, *(targets.bags.size for targets in documents)])
    bags = [targets.bags + offset for targets, offset in zip(documents, offsets, strict=False)]
    return Targets(np.concatenate([targets.values for targets in documents]), np.concatenate(bags))


def loss_and_gradient(
    scores: Scores, targets: Targets, labels: Sequence[str]
) -> tuple[float, Scores]:
    """Cross-entropy, and its gradient for the logits.

    Only some mentions of a pair state its label, so a true label is shared out among them by
    their scores. A corpus that does not mark denials leaves them unlabelled, so there a label
    is compared with "stated and not denied".
    """
    stated = np.clip(scores.reshape(-1, len(labels)), _EPSILON, 1 - _EPSILON)
    values, bags = targets.values.reshape(stated.shape), targets.bags.ravel()
    denial_of = np.zeros((len(labels), len(labels)), np.float32)
    for column, label in enumerate(labels):
        if label in STATEMENTS and (negated := assertion_labels(label)[0]) in labels:
            denial_of[labels.index(negated), column] = 1
    denied = (stated * np.isnan(values)) @ denial_of
    claimed = stated * (1 - denied)

    share = claimed.astype(np.float64) ** 2
    totals = np.zeros((bags.max(initial=0) + 1, len(labels)))
    np.add.at(totals, bags, share)
    weights = np.where(values > 0, share / totals[bags], ~np.isnan(values))
    weights *= [0.5 if label in UNDIRECTED else 1.0 for label in labels]  # seen in both rows

    values = np.nan_to_num(values)
    loss = -weights * (values * np.log(claimed) + (1 - values) * np.log1p(-claimed))
    error = weights * (claimed - values) / (1 - claimed)
    # Only a true label may teach "not denied": a false one is nearly always just not stated.
    gradient = error * (1 - stated) - (error * denied * (values > 0)) @ denial_of.T
    return float(loss.sum()), gradient.astype(np.float32).reshape(scores.shape)
