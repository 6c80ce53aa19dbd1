"""Label unlabelled abstracts with the teachers' scores, for the student to learn from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from ..core.gold import Gold, LabelledText, triple
from ..core.labels import ASSERTIONS, STATEMENTS
from ..core.records import Article, Mention
from ..lexicon.finder import NameFinder
from ..models.candidates import Candidate
from ..models.decoding import Document
from ..models.interface import PairModel, Scores, pair_offsets

_FLOOR = 0.02  # a lower score is stored as false, by leaving it out
_MAX_NAMES = 8  # longer lists cost much and teach little


def candidates_of(articles: Sequence[Article]) -> list[Candidate]:
    found = NameFinder().find([article.text for article in articles])
    documents = (
        Document(a.text, names.mentions, a.passages)
        for a, names in zip(articles, found, strict=True)
    )
    return [candidate for document in documents for candidate in document.candidates()]


def label_with(
    teachers: Sequence[PairModel], candidates: Sequence[Candidate]
) -> Iterator[LabelledText]:
    """The teachers have the same labels. Their scores are averaged."""
    kept = [candidate for candidate in candidates if len(candidate.names) <= _MAX_NAMES]
    scores = np.mean([teacher.predict(kept) for teacher in teachers], axis=0)
    for candidate, block in zip(kept, np.split(scores, pair_offsets(kept)[1:-1]), strict=True):
        yield _labelled(candidate, block, teachers[0].labels)


def _labelled(candidate: Candidate, scores: Scores, labels: Sequence[str]) -> LabelledText:
    text, start = candidate.text[candidate.start : candidate.end], candidate.start
    ids = [name.mentions[0].entity for name in candidate.names]
    mentions = [
        Mention(n.start - start, n.end - start, "", id=id_)
        for n, id_ in zip(candidate.names, ids, strict=True)
    ]
    gold = Gold(complete=set(STATEMENTS))
    is_statement, is_assertion = np.isin(labels, STATEMENTS), np.isin(labels, ASSERTIONS)
    # Whether something is denied means nothing where nothing is stated.
    has_statement = (scores * is_statement).max(axis=-1, keepdims=True) > 0.25
    for row, reverse, column in np.argwhere(
        is_statement & (scores > _FLOOR) | is_assertion & has_statement
    ).tolist():
        source, target = (ids[index] for index in candidate.pairs[row][:: -1 if reverse else 1])
        key = triple(source, target, labels[column])
        gold.facts[key] = max(
            gold.facts.get(key) or 0.0, round(float(scores[row, reverse, column]), 3)
        )
    return LabelledText(None, text, mentions, gold, [(0, len(text))])
