"""The functions that configs name. Each imports its implementation only when it is called."""

# spaCy reads the annotations at run time, so they are not postponed.
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..core import labels
from .wrapper import PairScorer, as_thinc_model

Scorer = Callable[..., dict[str, Any]]


@registry.architectures("spacy_ppi.Exported.v1")
def exported() -> PairScorer:
    from ..models.neural.exported import ExportedModel

    return as_thinc_model(ExportedModel())


@registry.architectures("spacy_ppi.Neural.v1")
def neural(
    encoder: str | None = None,
    vectors: str | None = None,
    start_from: str | None = None,
    width: int = 320,
    depth: int = 2,
    reader_width: int = 96,
    dropout: float = 0.25,
) -> PairScorer:
    from ..core.extras import require

    require("train")
    from ..models.neural.trainable import TrainableModel

    return as_thinc_model(
        TrainableModel(encoder, vectors, start_from, width, depth, reader_width, dropout)
    )


@registry.architectures("spacy_ppi.Dynamic.v1")
def dynamic(observed_roles: bool = False) -> PairScorer:
    from ..models.paper.dynamic import DynamicModel

    return as_thinc_model(DynamicModel(observed_roles))


@registry.architectures("spacy_ppi.NaiveBayes.v1")
def naive_bayes() -> PairScorer:
    from ..models.paper.bags import NaiveBayes

    return as_thinc_model(NaiveBayes())


@registry.architectures("spacy_ppi.FeedForward.v1")
def feed_forward(hidden_sizes: list[int], iterations: int, decay: float) -> PairScorer:
    from ..models.paper.bags import FeedForward

    return as_thinc_model(FeedForward(hidden_sizes, iterations, decay))


@registry.architectures("spacy_ppi.Keywords.v1")
def keywords(back_off: bool, triggers: dict[str, list[str]] | None = None) -> PairScorer:
    from ..models.paper.baselines import Keywords

    return as_thinc_model(Keywords(triggers, back_off))


@registry.architectures("spacy_ppi.MostFrequent.v1")
def most_frequent() -> PairScorer:
    return keywords(back_off=True, triggers={})  # type: ignore[no-any-return]


@registry.readers("spacy_ppi.Corpus.v1")
def corpus(
    path: Path | None, shares: dict[str, float] | None = None
) -> Callable[[Language], Iterable[Example]]:
    from .examples import read_examples

    return partial(read_examples, path, shares)


@registry.misc("spacy_ppi.core.labels.v1")
def bundled_labels() -> list[str]:
    return [*labels.TYPES, *labels.QUALIFIERS]


def _score(name: str, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    from . import scorers

    return dict(getattr(scorers, f"score_{name}")(examples))


def _make_scorer(name: str) -> Callable[[], Scorer]:
    def make() -> Scorer:
        return partial(_score, name)

    return make


for _name in "proteins", "mask", "roles", "interaction":
    registry.scorers.register(f"spacy_ppi.{_name}_scorer.v1", func=_make_scorer(_name))
