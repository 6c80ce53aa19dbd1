"""The neural model while it trains, in PyTorch."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel

from ...core import archive
from ...core.files import naming_errors
from ...core.records import Json
from ...core.resources import DATA
from ..candidates import Candidate
from ..interface import Backprop, PairModel, Scores, pair_offsets
from . import hub
from .encoding import Vocabulary, batches, encode
from .network import Encoder, PairNetwork
from .vocabulary import WORD_WIDTH, choose_words

_HUB_RATE = 0.08  # of the learn rate: pretrained weights take smaller steps
_MEMORY, _AVERAGE_EVERY = 0.98, 4  # of the running average of the weights, which is what predicts


class TrainableModel(PairModel):
    """Training begins from `start_from`, which is "bundled" or a trained pipeline's folder.

    Without it, `vectors` may be a file of word vectors and `encoder` a hub model or its folder.
    """

    def __init__(
        self,
        encoder: str | None = None,
        vectors: str | None = None,
        start_from: str | None = None,
        width: int = 320,
        depth: int = 2,
        reader_width: int = 96,
        dropout: float = 0.25,
    ) -> None:
        self._encoder, self._vectors, self._start_from = encoder, vectors, start_from
        self.steps = 0
        self._shape: Json = {"width": width, "depth": depth, "reader_width": reader_width}
        self._dropout = dropout
        self._network: PairNetwork | None = None
        torch.set_flush_denormal(True)  # tiny gradients would slow the processor tenfold

    @property
    def network(self) -> PairNetwork:
        """The averaged weights, ready to predict."""
        if self._network is None:
            raise ValueError("the model has no weights yet: call nlp.initialize() with examples")
        network: PairNetwork = self._average.module  # type: ignore[assignment]
        return network.eval()

    def fit(self, labels: Sequence[str], candidates: Sequence[Candidate], targets: Scores) -> None:
        """Weights that were loaded before stay, and so do their labels."""
        if self._network is None and self._start_from:
            is_bundled = self._start_from == "bundled"
            saved = (
                DATA / "trainable.npz"
                if is_bundled
                else Path(self._start_from, "ppi_interaction", "model")
            )
            with naming_errors(saved):
                self.from_bytes(saved.read_bytes())
        if self._network is not None:
            self._add_labels([label for label in labels if label not in self.labels])
            return
        vocabulary, vectors = choose_words(
            candidates, Path(self._vectors) if self._vectors else None
        )
        transformer = hub.download(self._encoder, vocabulary) if self._encoder else None
        if transformer:
            self._shape["transformer"] = transformer.config.to_dict()
        encoder = self._new_encoder(vocabulary, transformer)
        encoder.embeddings.load_state_dict({"weight": torch.from_numpy(vectors)})
        self._build(labels, vocabulary, encoder)

    def _new_encoder(self, vocabulary: Vocabulary, transformer: object) -> Encoder:
        width, depth = self._shape["width"], self._shape["depth"]
        return Encoder(len(vocabulary), WORD_WIDTH, width, depth, self._dropout, transformer)

    def _build(
        self, labels: Sequence[str], vocabulary: Vocabulary, encoder: Encoder
    ) -> PairNetwork:
        self.labels, self.vocabulary = tuple(labels), vocabulary
        self._network = PairNetwork(encoder, labels, self._shape["reader_width"], self._dropout)
        self._restart()
        return self._network

    def _restart(self) -> None:
        assert self._network is not None
        self._average = AveragedModel(self._network, avg_fn=_running_average)
        self._optimizer: torch.optim.Optimizer | None = None

    def _add_labels(self, new: Sequence[str]) -> None:
        if not new:
            return
        old = self.network
        network = self._build([*self.labels, *new], self.vocabulary, old.encoder)
        weights = old.state_dict()
        for name, fresh in network.output.state_dict().items():
            fresh[: old.output.out_features] = weights[f"output.{name}"]
            weights[f"output.{name}"] = fresh
        network.load_state_dict(weights)
        self._restart()

    def predict(self, candidates: Sequence[Candidate]) -> Scores:
        with torch.inference_mode():
            return self._logits(self.network, candidates).sigmoid().numpy()

    def begin_update(self, candidates: Sequence[Candidate]) -> tuple[Scores, Backprop]:
        logits = self._logits((self._network or self.network).train(), candidates)

        def backprop(gradient: Scores) -> None:
            if len(gradient):
                torch.autograd.backward(logits, torch.from_numpy(gradient))

        return logits.detach().sigmoid().numpy(), backprop

    def _logits(self, network: PairNetwork, candidates: Sequence[Candidate]) -> torch.Tensor:
        logits = torch.zeros(pair_offsets(candidates)[-1], 2, len(self.labels))
        sentences = [encode(candidate, self.vocabulary) for candidate in candidates]
        for rows, batch in batches(sentences, slack=1.3):
            logits[rows] = network(*map(torch.from_numpy, batch))
        return logits

    def finish_update(self, learn_rate: float) -> None:
        assert self._network is not None
        if self._optimizer is None:
            named = [(n, p) for n, p in self._network.named_parameters() if p.requires_grad]
            groups = [
                {
                    "params": [p for name, p in named if ("transformer" in name) == is_hub],
                    "rate": rate,
                }
                for is_hub, rate in ((True, _HUB_RATE), (False, 1.0))
            ]
            self._optimizer = torch.optim.AdamW(
                groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True
            )
        for group in self._optimizer.param_groups:
            group["lr"] = learn_rate * group["rate"]
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        self.steps += 1
        if self.steps % _AVERAGE_EVERY == 1:
            self._average.update_parameters(self._network)

    def to_bytes(self) -> bytes:
        settings = {
            "labels": self.labels,
            "shape": self._shape,
            "words": self.vocabulary.words,
            "steps": self.steps,
        }
        weights = {
            name: w.numpy().astype(np.float16) for name, w in self.network.state_dict().items()
        }
        return archive.pack(settings, weights)

    def from_bytes(self, data: bytes) -> None:
        settings, weights = archive.unpack(data)
        self._shape = settings["shape"]
        vocabulary, config = Vocabulary(settings["words"]), self._shape.get("transformer")
        encoder = self._new_encoder(vocabulary, hub.rebuild(config) if config else None)
        network = self._build(settings["labels"], vocabulary, encoder)
        network.load_state_dict({name: torch.from_numpy(w).float() for name, w in weights.items()})
        self._restart()


def _running_average(
    average: torch.Tensor, weights: torch.Tensor, steps: torch.Tensor | int
) -> torch.Tensor:
    return average.lerp_(weights, max(1 - _MEMORY, 5 / (5 + int(steps))))
