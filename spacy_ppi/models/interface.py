"""The one interface of every model: candidate sentences in, scores for each pair and label out."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from .candidates import Candidate

# Shape (pairs of all candidates, 2, labels). Row 0 has the earlier name as the source.
Scores = NDArray[np.float32]
Backprop = Callable[[Scores], None]


class PairModel(ABC):
    """A count model learns in `fit`; a neural one is set up there and learns in `begin_update`."""

    labels: tuple[str, ...] = ()

    @abstractmethod
    def fit(self, labels: Sequence[str], candidates: Sequence[Candidate], targets: Scores) -> None:
        """`targets` are laid out like scores, with NaN where the answer is unknown."""

    @abstractmethod
    def predict(self, candidates: Sequence[Candidate]) -> Scores:
        """Probabilities. A candidate's scores do not depend on the others."""

    def begin_update(self, candidates: Sequence[Candidate]) -> tuple[Scores, Backprop]:
        """Scores, and a callback that takes the gradient of the loss for their logits."""
        return self.predict(candidates), lambda gradient: None

    def finish_update(self, learn_rate: float) -> None:  # noqa: B027
        """Apply the gradients gathered since the last call."""

    @abstractmethod
    def to_bytes(self) -> bytes: ...

    @abstractmethod
    def from_bytes(self, data: bytes) -> None: ...


def pair_offsets(candidates: Sequence[Candidate]) -> NDArray[np.intp]:
    """Where each candidate's rows start among the scores, and last their total."""
    return np.cumsum([0, *(len(candidate.pairs) for candidate in candidates)])
