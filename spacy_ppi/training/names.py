"""Train the model that tells protein names from other words."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from ..core.gold import LabelledText
from ..core.runtime import Graph
from ..core.words import load_vectors
from ..lexicon.recogniser import Recogniser
from ..lexicon.scan import Ints, KeySet, Scan
from ..lexicon.spans import Reading
from ..lexicon.table import Lexicon
from .name_network import SpanNetwork, WordNetwork
from .onnx_graph import to_onnx

_CHUNK_CHARACTERS = 3000
_T = TypeVar("_T")


class NameCorpus(NamedTuple):
    texts: Sequence[LabelledText]
    convention: int  # corpora with one number agree on what a name is
    share: float  # how often each text is seen in an epoch


class _Chunk(NamedTuple):
    reading: Reading
    gold: Ints  # (names, 2): first and last word
    corpus: NameCorpus


def train_recogniser(
    corpora: Sequence[NameCorpus], lexicon: Lexicon, vectors_path: Path, epochs: int = 12
) -> Recogniser:
    random.seed(0)
    torch.manual_seed(0)
    vocabulary, vectors = _vocabulary(vectors_path)
    chunks = [chunk for corpus in corpora for chunk in _chunks(corpus, vocabulary, lexicon)]
    shares = [chunk.corpus.share for chunk in chunks]

    words = WordNetwork(vectors)
    _fit(words, lambda batch: _word_loss(words, batch), chunks, shares, epochs=3, rate=1e-2)
    words.freeze()
    word_graph = Graph(to_onnx(words, {"words": chunks[0].reading.words}))

    examples = [_span_example(chunk, word_graph) for chunk in chunks]
    spans = SpanNetwork(vectors, 1 + max(corpus.convention for corpus in corpora))
    _fit(spans, lambda batch: _span_loss(spans, batch), examples, shares, epochs, rate=3e-3)
    spans.freeze()
    inputs = {
        name: examples[0][name]
        for name in ("words", "positions", "affixes", "flags", "groups", "partners")
    }
    return Recogniser(vocabulary, word_graph, Graph(to_onnx(spans, inputs)))


def _vocabulary(path: Path) -> tuple[KeySet, torch.Tensor]:
    words, vectors = load_vectors(path)
    rows = [row for row, word in enumerate(words) if word.isalnum()]
    scan = Scan([words[row] for row in rows])
    keys, firsts = np.unique(scan.word_keys()[scan.text_ranges()[0]], return_index=True)
    table = np.vstack([np.zeros_like(vectors[:1]), vectors[rows][firsts]])
    return KeySet(keys), torch.from_numpy(table * 6)


def _chunks(corpus: NameCorpus, vocabulary: KeySet, lexicon: Lexicon) -> Iterator[_Chunk]:
    batch: list[LabelledText] = []
    for index, labelled in enumerate(corpus.texts, start=1):
        batch.append(labelled)
        if index == len(corpus.texts) or sum(len(t.text) for t in batch) > _CHUNK_CHARACTERS:
            reading = Reading([t.text for t in batch], vocabulary, [lexicon])
            scan = reading.scan
            ranges = [
                (m.start + at, m.end + at)
                for t, at in zip(batch, scan.offsets, strict=False)
                for m in t.mentions
            ]
            starts, ends = np.array(ranges, np.intp).reshape(-1, 2).T
            first, last = (
                np.searchsorted(scan.ends, starts, "right"),
                np.searchsorted(scan.starts, ends) - 1,
            )
            yield _Chunk(reading, np.column_stack([first, last]), corpus)
            batch = []


def _word_loss(network: WordNetwork, batch: list[_Chunk]) -> torch.Tensor:
    targets = []
    for chunk in batch:
        target = np.zeros((len(chunk.reading.words), 3), np.float32)
        for first, last in chunk.gold:
            target[first, 0] = target[last, 1] = target[first : last + 1, 2] = 1
        targets.append(target)
    logits = network(torch.from_numpy(np.concatenate([chunk.reading.words for chunk in batch])))
    return functional.binary_cross_entropy_with_logits(
        logits, torch.from_numpy(np.concatenate(targets))
    )


def _span_example(chunk: _Chunk, word_graph: Graph) -> dict[str, NDArray[Any]]:
    word_scores = chunk.reading.score_words(word_graph)
    spans = chunk.reading.propose(word_scores)
    gold = set(map(tuple, chunk.gold.tolist()))
    targets = [span in gold for span in zip(spans.first.tolist(), spans.last.tolist(), strict=True)]
    return {
        **chunk.reading.describe(spans, word_scores),
        "conventions": np.full(len(targets), chunk.corpus.convention),
        "targets": np.array(targets, np.float32),
    }


def _span_loss(network: SpanNetwork, batch: list[dict[str, NDArray[Any]]]) -> torch.Tensor:
    joined = {name: torch.from_numpy(np.concatenate([e[name] for e in batch])) for name in batch[0]}
    sizes = [len(example["targets"]) for example in batch]
    for name, indexed in ("groups", "targets"), ("partners", "targets"), ("positions", "words"):
        lengths = [len(example[indexed]) for example in batch]
        offsets = torch.from_numpy(np.repeat(np.cumsum(lengths) - lengths, sizes))
        joined[name] += offsets[:, None] if name == "positions" else offsets
    targets = joined.pop("targets")
    return functional.binary_cross_entropy_with_logits(network(**joined), targets)


def _fit(
    network: torch.nn.Module,
    loss: Callable[[list[_T]], torch.Tensor],
    items: Sequence[_T],
    shares: Sequence[float],
    epochs: int,
    rate: float,
) -> None:
    steps = int(epochs * sum(shares) / 4)
    optimizer = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, rate, steps, pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(steps):
        torch.autograd.backward(loss(random.choices(items, shares, k=4)))
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
