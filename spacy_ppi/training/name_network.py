"""The two small networks of the name finder: one scores words, the other whole spans."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..lexicon.scan import CONTEXT, GAPS, SHAPES
from ..lexicon.spans import AFFIX_BUCKETS, FLAGS

_WIDTH = 128


def _table(rows: int, width: int) -> nn.Embedding:
    table = nn.Embedding(rows, width)
    nn.init.normal_(table.weight, std=0.02)
    return table


class WordNetwork(nn.Module):
    """Whether a word starts, ends or lies in a name, from the word and the marks beside it."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.vectors = vectors
        self.meaning = nn.Sequential(nn.Linear(vectors.shape[1], 64), nn.GELU(), nn.Linear(64, 3))
        self.shape, self.suffix = _table(SHAPES, 3), _table(AFFIX_BUCKETS, 3)
        self.gap_before, self.gap_after = _table(GAPS, 3), _table(GAPS, 3)
        self.by_word: Tensor | None = None

    def freeze(self) -> None:
        """Work out every word's part once, so that running is only looking up."""
        self.by_word = self.meaning(self.vectors).detach()

    def forward(self, words: Tensor) -> Tensor:
        word, shape, suffix, gap = words.unbind(-1)
        if self.by_word is None:
            meaning = self.meaning(self.vectors[word * (torch.rand(word.shape) > 0.1)])
        else:
            meaning = functional.embedding(word, self.by_word)
        marks = self.gap_before(gap) + self.gap_after(gap.roll(-1, 0))
        logits: Tensor = meaning + self.shape(shape) + self.suffix(suffix) + marks
        return logits


class SpanNetwork(nn.Module):
    """Judges a span by its words and neighbours, then by its other uses and its definition."""

    def __init__(self, vectors: Tensor, conventions: int) -> None:
        super().__init__()
        self.vectors = vectors
        self.meaning = nn.Linear(vectors.shape[1], 32)
        self.own = _table(len(vectors), 32)  # what the corpora add to a word's vector
        self.shape, self.suffix, self.gap = (
            _table(SHAPES, 32),
            _table(AFFIX_BUCKETS, 32),
            _table(GAPS, 32),
        )
        self.affix = _table(AFFIX_BUCKETS, 8)
        self.inner = nn.Linear(4 * 32 + 2 * 8 + FLAGS, _WIDTH)
        self.outer = nn.Linear(2 * CONTEXT * 32, _WIDTH // 2)
        self.local = nn.Linear(_WIDTH * 3 // 2, _WIDTH // 2)
        self.whole = nn.Linear(_WIDTH * 3 // 2, _WIDTH // 2)
        self.output = nn.Linear(_WIDTH // 2, 1)
        # Corpora disagree on where names end. Convention 0 is the one that users get.
        self.convention = _table(conventions, _WIDTH)
        self.by_word: Tensor | None = None

    def freeze(self) -> None:
        self.by_word = (self.meaning(self.vectors) + self.own.weight).detach().half()

    def _drop(self, values: Tensor, rate: float) -> Tensor:
        """Hide whole vectors in training, so that no one clue is relied on."""
        return values * (torch.rand_like(values[..., :1]) > rate) if self.training else values

    def forward(
        self,
        words: Tensor,
        positions: Tensor,
        affixes: Tensor,
        flags: Tensor,
        groups: Tensor,
        partners: Tensor,
        conventions: Tensor | None = None,
    ) -> Tensor:
        word, shape, suffix, gap = words.unbind(-1)
        if self.by_word is None:
            meaning = self._drop(
                self.meaning(self.vectors[word]) + self._drop(self.own(word), 0.5), 0.1
            )
        else:
            meaning = functional.embedding(word, self.by_word).float()
        seen = meaning + self.shape(shape) + self._drop(self.suffix(suffix), 0.5) + self.gap(gap)
        seen = functional.embedding(positions, seen)  # (spans, 4 words within and those around)
        spelling = self._drop(self.affix(affixes), 0.5).flatten(1)
        inner = self.inner(torch.cat([seen[:, :4].flatten(1), spelling, flags], dim=1))
        inner = inner + (
            self.convention.weight[0] if conventions is None else self.convention(conventions)
        )
        both = torch.cat([inner, self.outer(seen[:, 4:].flatten(1))], dim=1).relu()
        local = self.local(functional.dropout(both, 0.2, self.training)).relu()

        counted = torch.cat([local, torch.ones_like(local[:, :1])], dim=1)
        sums = torch.zeros_like(counted).scatter_add(
            0, groups[:, None].expand_as(counted), counted
        )[groups]
        pooled = sums[:, :-1] / sums[:, -1:]
        partner = local[partners] * (groups[partners] != groups)[:, None]
        whole = self.whole(torch.cat([local, self._drop(pooled, 0.1), partner], dim=1)).relu()
        logits: Tensor = self.output(whole + local)[:, 0]
        return logits
