"""From a model's scores to findings and document categories."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from ..core import labels as names
from ..core.families import families_of
from ..core.records import Assertion, Effect, Interaction, Mention, Passage, Range
from ..core.sentences import split_sentences
from .candidates import Candidate, find_candidates
from .interface import Scores, pair_offsets
from .sites import find_sites

MIN_SCORE = 0.35
AGGREGATES = ("max", "mj", "cf")
_SIGN_SCORE = 0.33  # a sign this likely is reported with its type
_MODIFYING = (*names.CATALYSES, names.MODIFICATION)


class Document(NamedTuple):
    text: str
    mentions: Sequence[Mention]
    passages: Sequence[Passage] = ()
    sentences: Sequence[Range] | None = None  # None: split the text here
    masks: Mapping[int, str] | None = None

    def candidates(self) -> list[Candidate]:
        if len(self.mentions) < 2 or len({mention.entity for mention in self.mentions}) < 2:
            return []
        sentences = self.sentences or split_sentences(self.text, self.passages)
        return find_candidates(self.text, self.mentions, sentences, self.masks)


class Findings(NamedTuple):
    interactions: list[Interaction]
    cats: dict[str, float]


def find_interactions(
    documents: Sequence[Document],
    predict: Callable[[list[Candidate]], Scores],
    labels: Sequence[str],
    min_score: float = MIN_SCORE,
    aggregate: str = "max",
) -> list[Findings]:
    by_document = [document.candidates() for document in documents]
    candidates = [candidate for own in by_document for candidate in own]
    types = [label for label in labels if label not in names.QUALIFIERS]
    scores = predict(candidates) if candidates else np.zeros((0, 2, len(labels)), np.float32)
    blocks = iter(np.split(scores, pair_offsets(candidates)[1:-1]))
    triggers = [
        column for column, label in enumerate(labels) if label in types or label in names.SIGNS
    ]
    results = []
    for own in by_document:
        scored = [(candidate, next(blocks)) for candidate in own]
        found = [
            f
            for candidate, block in scored
            for f in _decode(candidate, block, labels, triggers, min_score)
        ]
        interactions = _distinct(found)
        cats = dict.fromkeys(types, 0.0)
        if aggregate == "max":
            for finding in interactions:
                if finding.assertion == "asserted":
                    cats[finding.type] = max(cats.get(finding.type, 0.0), finding.score)
        elif scored:
            columns = [labels.index(type_) for type_ in types]
            posteriors = np.array([block.max(axis=(0, 1))[columns] for _, block in scored])
            cats.update(
                zip(types, aggregate_sentences(posteriors, aggregate).tolist(), strict=True)
            )
        results.append(Findings(interactions, cats))
    return results


def aggregate_sentences(posteriors: Scores, method: str) -> Scores:
    """The paper's Mj (share of votes) or Cf (mean posterior) over rows of (sentences, types).

    A row of zeros is no answer. Cf breaks a tie of votes.
    """
    answered = posteriors[posteriors.any(axis=1)].astype(np.float64)
    confidence = answered.sum(axis=0) / max(answered.sum(), 1e-30)
    if method == "cf":
        return confidence  # type: ignore[no-any-return]
    votes = np.bincount(answered.argmax(axis=1), minlength=posteriors.shape[1]) + 1e-3 * confidence
    return votes / max(votes.sum(), 1e-30)  # type: ignore[no-any-return]


def _decode(
    candidate: Candidate,
    scores: Scores,
    labels: Sequence[str],
    triggers: list[int],
    min_score: float,
) -> Iterator[Interaction]:
    text, start, end = candidate.text, candidate.start, candidate.end
    for row, reverse in np.argwhere(
        scores[..., triggers].max(axis=-1) >= min_score - 5e-4
    ).tolist():
        source, target = (
            candidate.names[index] for index in candidate.pairs[row][:: -1 if reverse else 1]
        )
        score = dict(zip(labels, scores[row, reverse].tolist(), strict=True))
        for type_, effect, value in _statements(score, min_score):
            if reverse and type_ in score and scores[row, 0, labels.index(type_)] == value:
                continue  # the same both ways, so it is undirected
            ends = (target.start, target.end), (source.start, source.end)
            sites = find_sites(text, *ends, start, end) if type_ in _MODIFYING else ()
            for pair in product(source.mentions, target.mentions):
                yield Interaction(
                    *pair,
                    type_,
                    effect,
                    _assertion(score, type_),
                    round(value, 3),
                    text[start:end],
                    start,
                    sites,
                )


def _statements(
    score: dict[str, float], min_score: float
) -> Iterator[tuple[str, Effect | None, float]]:
    """What one protein does to the other. A higher `min_score` only ever removes findings."""
    floor = min(min_score, MIN_SCORE)
    effect, signed = _sign(score, *names.SIGNS)
    stated = {
        type_: value
        for type_, value in score.items()
        if value >= floor and type_ not in names.QUALIFIERS
    }
    enzymatic = [stated[type_] for type_ in names.CATALYSES if type_ in stated]
    if max(enzymatic, default=0) >= MIN_SCORE:
        stated.pop(names.MODIFICATION, None)
    # The sign goes with a specific type if there is one, and is otherwise a finding itself.
    if stated.keys() - {names.BINDS, names.MODIFICATION, names.REGULATES}:
        if effect or not enzymatic:
            stated.pop(names.REGULATES, None)
    elif signed >= max(floor, stated.get(names.REGULATES, 0)):
        stated[names.REGULATES] = signed
    else:
        effect = None
    for type_, value in stated.items():
        if round(value, 3) >= min_score:
            own = (
                _sign(score, *names.MODIFICATION_SIGNS)[0]
                if type_ == names.MODIFICATION
                else effect
            )
            yield type_, None if type_ == names.BINDS else own, value


def _sign(score: dict[str, float], up: str, down: str) -> tuple[Effect | None, float]:
    rise, fall = score.get(up, 0.0), score.get(down, 0.0)
    if max(rise, fall) < _SIGN_SCORE:
        return None, 0.0
    return ("up", rise) if rise > fall else ("down", fall)


def _assertion(score: dict[str, float], type_: str) -> Assertion:
    negated, hypothetical = (score.get(label, 0.0) for label in names.assertion_labels(type_))
    if max(negated, hypothetical) < 0.5:
        return "asserted"
    return "negated" if negated > hypothetical else "hypothetical"


def _distinct(found: list[Interaction]) -> list[Interaction]:
    """The best finding for each sentence, pair and type, with one sign for each pair."""
    best: dict[tuple[object, ...], Interaction] = {}
    signs: dict[tuple[object, ...], Effect] = {}
    for finding in sorted(found, key=lambda finding: -finding.score):
        ends = [finding.source.entity, finding.target.entity]
        if finding.type == names.BINDS and any(a in families_of(b) for a, b in permutations(ends)):
            continue  # a complex does not bind its own subunit
        pair = (finding.evidence_start, *(sorted(ends) if finding.type == names.BINDS else ends))
        is_signed = finding.effect and finding.type != names.MODIFICATION
        if not (
            is_signed
            and finding.effect
            and signs.setdefault(pair, finding.effect) != finding.effect
        ):
            best.setdefault((*pair, finding.type), finding)
    return sorted(
        best.values(),
        key=lambda f: (
            f.evidence_start,
            f.source.start,
            f.target.start,
            f.type,
            f.source.entity,
            f.target.entity,
        ),
    )
