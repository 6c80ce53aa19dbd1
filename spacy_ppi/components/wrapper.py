"""Any of our models as a thinc model, so that spaCy configures, trains and saves it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from thinc.api import Model, Optimizer, Shim

if TYPE_CHECKING:
    from ..models.interface import PairModel

PairScorer = Model[list[Any], Any]  # candidates in, scores out


class _Shim(Shim):
    """thinc's holder for parameters that it does not own."""

    def finish_update(self, optimizer: Optimizer) -> None:
        self._model.finish_update(optimizer.learn_rate)

    def to_bytes(self) -> bytes:
        return bytes(self._model.to_bytes())

    def from_bytes(self, data: bytes) -> _Shim:
        self._model.from_bytes(data)
        return self


def as_thinc_model(model: PairModel) -> PairScorer:
    return Model(type(model).__name__, _forward, init=_init, shims=[_Shim(model)])


def engine_of(model: PairScorer) -> PairModel:
    engine: PairModel = model.shims[0]._model
    return engine


def _forward(
    model: PairScorer, candidates: list[Any], is_train: bool
) -> tuple[Any, Callable[..., Any]]:
    if is_train:
        return engine_of(model).begin_update(candidates)
    return engine_of(model).predict(candidates), lambda gradient: None


def _init(model: PairScorer, X: list[Any], Y: tuple[Sequence[str], Any]) -> None:  # noqa: N803
    labels, targets = Y
    engine_of(model).fit(labels, X, targets)
