"""The neural model at run time: an int8 ONNX graph, with no PyTorch."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core import archive
from ...core.resources import DATA
from ...core.runtime import Graph
from ..candidates import Candidate
from ..interface import Backprop, PairModel, Scores, pair_offsets
from .encoding import Encoded, Vocabulary, batches, encode


class Export(NamedTuple):
    labels: tuple[str, ...]
    vocabulary: Vocabulary
    graph: Graph  # gives probabilities
    # A linear model of a sentence's set of words. Below zero, the sentence states nothing.
    gate: NDArray[np.float32]

    def passes(self, sentence: Encoded) -> bool:
        return bool(self.gate.take(sentence.gate_features()).sum() >= 0)

    def to_bytes(self) -> bytes:
        arrays = {"graph": np.frombuffer(self.graph.definition, np.uint8), "gate": self.gate}
        return archive.pack({"labels": self.labels, "words": self.vocabulary.words}, arrays)

    @classmethod
    def from_bytes(cls, data: bytes) -> Export:
        settings, arrays = archive.unpack(data)
        graph = Graph(arrays["graph"].tobytes())
        return cls(tuple(settings["labels"]), Vocabulary(settings["words"]), graph, arrays["gate"])


class ExportedModel(PairModel):
    """The bundled model, loaded at first use, unless another export is loaded into it."""

    @cached_property
    def export(self) -> Export:
        return Export.from_bytes((DATA / "interactions.npz").read_bytes())

    @property
    def labels(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.export.labels

    def fit(self, labels: Sequence[str], candidates: Sequence[Candidate], targets: Scores) -> None:
        """Its weights are fixed."""

    def begin_update(self, candidates: Sequence[Candidate]) -> tuple[Scores, Backprop]:
        raise ValueError(
            "an exported model cannot be trained: use configs/finetune.cfg, or freeze the component"
        )

    def predict(self, candidates: Sequence[Candidate]) -> Scores:
        export = self.export
        sentences = [encode(candidate, export.vocabulary) for candidate in candidates]
        sentences = [s if export.passes(s) else s._replace(ids=[]) for s in sentences]
        scores = np.zeros((pair_offsets(candidates)[-1], 2, len(export.labels)), np.float32)
        for rows, batch in batches(sentences, slack=1.1):
            scores[rows] = export.graph(**batch._asdict())
        return scores

    def to_bytes(self) -> bytes:
        return self.export.to_bytes()

    def from_bytes(self, data: bytes) -> None:
        self.export = Export.from_bytes(data)
