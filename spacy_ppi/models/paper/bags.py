"""NB and NN: the paper's two models of a sentence as a bag of words."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit, softmax

from .sentences import (
    DISCOUNTS,
    Floats,
    Sentence,
    SentenceModel,
    count_right,
    cross_validate,
    discounted,
)


class _BagModel(SentenceModel):
    def bags(self, sentences: Sequence[Sentence]) -> csr_matrix:
        ids, lengths = self.word_ids(sentences)
        rows = np.repeat(np.arange(len(sentences)), lengths)
        return csr_matrix(
            (np.ones(len(ids)), (rows, ids)), (len(sentences), len(self.vocabulary) + 1)
        )

    def training_set(self, sentences: Sequence[Sentence]) -> tuple[csr_matrix, Floats]:
        self.set_vocabulary(word for sentence in sentences for word in sentence.words)
        return self.bags(sentences), np.eye(len(self.labels))[
            [sentence.label for sentence in sentences]
        ]


class NaiveBayes(_BagModel):
    def learn(self, sentences: Sequence[Sentence]) -> None:
        def trial(train: list[Sentence], test: list[Sentence]) -> list[int]:
            counted = self.training_set(train)
            return [
                count_right(self.estimate(*counted, discount).posteriors(test), test)
                for discount in DISCOUNTS
            ]

        discount = DISCOUNTS[cross_validate(sentences, trial)]
        self.estimate(*self.training_set(sentences), discount)

    def estimate(self, bags: csr_matrix, types: Floats, discount: float) -> NaiveBayes:
        self.parameters = {
            "prior": np.log(discounted(types.sum(axis=0), discount)),
            "words": np.log(discounted((bags.T @ types).T, discount)).T,
        }
        return self

    def posteriors(self, sentences: Sequence[Sentence]) -> Floats:
        return np.asarray(
            softmax(
                self.bags(sentences) @ self.parameters["words"] + self.parameters["prior"], axis=1
            )
        )


class FeedForward(_BagModel):
    """One tanh layer and logistic outputs, trained by conjugate gradient.

    The hidden size with the least training error is kept.
    """

    def __init__(
        self, hidden_sizes: Sequence[int] = (10, 20, 40), iterations: int = 60, decay: float = 0.3
    ) -> None:
        super().__init__()
        self._hidden_sizes, self._iterations, self._decay = hidden_sizes, iterations, decay

    def learn(self, sentences: Sequence[Sentence]) -> None:
        bags, types = self.training_set(sentences)
        fits = [self._train(bags.sign(), types, size) for size in self._hidden_sizes]
        self.parameters = min(fits, key=lambda fit: fit[0])[1]

    def _train(self, bags: csr_matrix, types: Floats, size: int) -> tuple[float, dict[str, Floats]]:
        shapes = {
            "hidden": (bags.shape[1], size),
            "hidden_bias": (size,),
            "output": (size, types.shape[1]),
            "output_bias": (types.shape[1],),
        }
        bounds = np.cumsum([np.prod(shape) for shape in shapes.values()])

        def unflatten(flat: Floats) -> dict[str, Floats]:
            parts = zip(shapes.items(), np.split(flat, bounds[:-1]), strict=True)
            return {name: part.reshape(shape) for (name, shape), part in parts}

        def objective(flat: Floats) -> tuple[float, Floats]:
            weights = unflatten(flat)
            hidden, logits = _forward(weights, bags)
            error = expit(logits) - types
            back = error @ weights["output"].T * (1 - hidden**2)
            gradients = [bags.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0)]
            loss = (np.logaddexp(0, logits) - types * logits).sum() + self._decay * flat @ flat / 2
            return loss, np.concatenate(
                [gradient.ravel() for gradient in gradients]
            ) + self._decay * flat

        start = np.random.default_rng(0).normal(0, 0.05, bounds[-1])
        result = minimize(
            objective, start, jac=True, method="CG", options={"maxiter": self._iterations}
        )
        return result.fun, unflatten(result.x)

    def posteriors(self, sentences: Sequence[Sentence]) -> Floats:
        outputs = expit(_forward(self.parameters, self.bags(sentences).sign())[1])
        return np.asarray(outputs / outputs.sum(axis=1, keepdims=True))


def _forward(weights: dict[str, Floats], bags: csr_matrix) -> tuple[Floats, Floats]:
    hidden = np.tanh(bags @ weights["hidden"] + weights["hidden_bias"])
    return hidden, hidden @ weights["output"] + weights["output_bias"]
