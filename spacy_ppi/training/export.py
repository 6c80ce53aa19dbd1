"""From a trained neural model to the one that runs without PyTorch."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import spacy
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from ..components.loading import classifier_of, load_pipeline
from ..components.wrapper import engine_of
from ..core.errors import InputError
from ..core.labels import STATEMENTS
from ..core.runtime import Graph
from ..lexicon.linker import bundled_ranker
from ..models.candidates import Candidate
from ..models.decoding import MIN_SCORE, Document
from ..models.interface import pair_offsets
from ..models.neural.encoding import EDGE, encode, pad
from ..models.neural.exported import Export, ExportedModel
from ..models.neural.trainable import TrainableModel
from .corpora.catalogue import common_symbols
from .corpora.written import write_sentences
from .quantize import quantized_graph

_GATE_LOSS = 0.006  # the share of findings that the gate may turn away


def load_trained(pipeline: Path) -> TrainableModel:
    model = engine_of(classifier_of(load_pipeline(pipeline)).model)
    if not isinstance(model, TrainableModel):
        raise InputError(f"{pipeline}: it holds no trainable neural model")
    return model


def export_model(model: TrainableModel, scale: float = 1.0, shift: float = 0.0) -> Export:
    """`scale` and `shift` calibrate the logits of statements. The gate lets everything through."""
    texts = write_sentences(common_symbols(bundled_ranker().papers), 200)
    sample = [
        encode(c, model.vocabulary)
        for text in texts
        for c in Document(text.text, text.mentions).candidates()
    ]
    calibration = [(scale, shift) if label in STATEMENTS else (1.0, 0.0) for label in model.labels]
    graph = Graph(quantized_graph(model.network, pad(sample), calibration))
    return Export(
        model.labels, model.vocabulary, graph, np.zeros(2 * len(model.vocabulary), np.float32)
    )


def export_pipeline(pipeline: Path, output: Path) -> None:
    trained = load_pipeline(pipeline)
    name, config = classifier_of(trained).name, trained.config.copy()
    config["components"][name]["model"] = {"@architectures": "spacy_ppi.Exported.v1"}
    nlp = spacy.util.load_model_from_config(config).from_disk(pipeline, exclude=[name])
    classifier_of(nlp).from_bytes(export_model(load_trained(pipeline)).to_bytes())
    output.mkdir(parents=True, exist_ok=True)
    nlp.to_disk(output)


def train_gate(export: Export, candidates: Sequence[Candidate]) -> NDArray[np.float32]:
    """Logistic regression on whether the model finds anything; a fifth sets the threshold."""
    model = ExportedModel()
    model.export = export
    is_stated = (
        model.predict(candidates)[..., [label in STATEMENTS for label in export.labels]]
        >= MIN_SCORE
    )
    findings = np.add.reduceat(is_stated.sum(axis=(1, 2)), pair_offsets(candidates)[:-1])
    rows = [encode(candidate, export.vocabulary).gate_features() for candidate in candidates]
    bounds = np.cumsum([0, *map(len, rows)])
    words = csr_matrix(
        (np.ones(bounds[-1]), np.concatenate(rows), bounds), (len(rows), len(export.gate))
    )
    cut = len(rows) * 4 // 5
    train, targets = words[:cut], findings[:cut] > 0

    def objective(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = train @ weights
        loss = (np.logaddexp(0, logits) - targets * logits).sum() + 2 * weights @ weights
        return loss, train.T @ (expit(logits) - targets) + 4 * weights

    gate = minimize(
        objective, np.zeros(len(export.gate)), jac=True, method="L-BFGS-B", options={"maxiter": 150}
    ).x
    gate[2 * EDGE] -= np.quantile(
        np.repeat(words[cut:] @ gate, findings[cut:]), _GATE_LOSS
    )  # every sentence has this word
    return gate.astype(np.float32)
