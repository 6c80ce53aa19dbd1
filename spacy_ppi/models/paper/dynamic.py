"""DM: P(type) · ∏ P(role | previous role, type) · P(word | role, type)."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.special import softmax

from .chain import Chain, previous_roles
from .sentences import (
    DISCOUNTS,
    Floats,
    Sentence,
    SentenceModel,
    count_right,
    cross_validate,
    discounted,
)

# Of the words, and of the transitions.
_DISCOUNT_PAIRS = list(product(DISCOUNTS, (0.5, 0.1)))


class DynamicModel(SentenceModel):
    """With `observed_roles` the names give the roles at test time; otherwise they are summed out.

    The discounts maximise cross-validated accuracy: of types, or with `tune_roles` of roles.
    """

    def __init__(self, observed_roles: bool = False, tune_roles: bool = False) -> None:
        super().__init__()
        self._observed_roles, self._tune_roles = observed_roles, tune_roles
        self._chain: Chain | None = None

    def learn(self, sentences: Sequence[Sentence]) -> None:
        def trial(train: list[Sentence], test: list[Sentence]) -> list[float]:
            self.count(train)
            return [self._quality(test, discounts) for discounts in _DISCOUNT_PAIRS]

        best = _DISCOUNT_PAIRS[cross_validate(sentences, trial)]
        self.count(sentences)
        self.set_discounts(best)

    def _quality(self, test: list[Sentence], discounts: tuple[float, float]) -> float:
        self.set_discounts(discounts)
        if self._tune_roles:
            return role_f(
                [role for s in test for role in s.roles],
                [r for roles in self.tag(test) for r in roles],
            )
        return count_right(self.posteriors(test), test)

    def count(self, sentences: Sequence[Sentence]) -> None:
        self.set_vocabulary(word for sentence in sentences for word in sentence.words)
        ids, lengths = self.word_ids(sentences)
        roles, types = np.concatenate([s.roles for s in sentences]), [s.label for s in sentences]
        transitions = np.zeros((len(self.labels), 3, 2), np.int32)
        emissions = np.zeros((len(self.labels), 2, len(self.vocabulary) + 1), np.int32)
        np.add.at(
            transitions, (np.repeat(types, lengths), previous_roles(roles, lengths), roles), 1
        )
        np.add.at(emissions, (np.repeat(types, lengths), roles, ids), 1)
        prior = np.bincount(types, minlength=len(self.labels))
        self.parameters = {"prior": prior, "transitions": transitions, "emissions": emissions}

    def set_discounts(self, discounts: tuple[float, float]) -> None:
        self.parameters["discounts"], self._chain = np.array(discounts), None

    @property
    def chain(self) -> Chain:
        """A word that a type never had in a role backs off to that role over all types."""
        if self._chain is None:
            counts, (for_words, for_transitions) = self.parameters, self.parameters["discounts"]
            by_role = discounted(counts["emissions"].sum(axis=0), for_words)
            self._chain = Chain(
                np.log(discounted(counts["prior"], for_transitions)),
                np.log(discounted(counts["transitions"], for_transitions))
                .transpose(1, 2, 0)
                .copy(),
                np.log(discounted(counts["emissions"], for_words, by_role))
                .transpose(2, 1, 0)
                .copy(),
            )
        return self._chain

    def posteriors(self, sentences: Sequence[Sentence]) -> Floats:
        words = self.word_ids(sentences)
        if self._observed_roles:
            joint = self.chain.observed(*words, np.concatenate([s.roles for s in sentences]))
        else:
            joint = self.chain.summed(*words)
        return np.asarray(softmax(joint, axis=1))

    def tag(self, sentences: Sequence[Sentence]) -> list[list[int]]:
        """The role of each word, from the words alone."""
        ids, lengths = self.word_ids(sentences)
        _, roles = self.chain.best_paths(ids, lengths)
        return [own.tolist() for own in np.split(roles, np.cumsum(lengths)[:-1])]

    def from_bytes(self, data: bytes) -> None:
        super().from_bytes(data)
        self._chain = None


def role_f(true: Sequence[int], tagged: Sequence[int]) -> float:
    """Token-level F of the PROTEIN role."""
    return 2 * float(np.dot(true, tagged)) / max(sum(true) + sum(tagged), 1)
