"""The network in PyTorch: a sentence encoder, then a small reader for each pair."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ...core.labels import CATALYSES, UNDIRECTED
from .encoding import NAME, UNKNOWN

_REACH = 10  # distances beyond this look alike


class BiLSTM(nn.Module):
    """Each direction meets the padding last, so a sentence's states ignore its batch."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.onward, self.backward = nn.LSTM(inputs, width // 2), nn.LSTM(inputs, width // 2)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        """`states` are (tokens, rows, inputs)."""
        steps, rows = torch.arange(states.shape[0])[:, None], torch.arange(states.shape[1])
        mirror = torch.where(steps < lengths, lengths - 1 - steps, steps) * states.shape[1] + rows
        backward = self.backward(_take(states, mirror))[0]
        return torch.cat([self.onward(states)[0], _take(backward, mirror)], dim=-1)


def _take(states: Tensor, indices: Tensor) -> Tensor:
    """Look up vectors by token * rows + row."""
    return functional.embedding(indices, states.flatten(0, 1))


def _drop_features(states: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout with one mask for all the tokens of a row."""
    return states * functional.dropout(torch.ones_like(states[:1]), rate) if training else states


def _mean_spelling(embeddings: nn.Module, spellings: Tensor, training: bool) -> Tensor:
    present = (spellings > 0).float()
    if training:  # the grammar has to decide, not a memory of well-known pairs
        present = present * (torch.rand_like(present[..., :1]) > 0.4)
    weights = present / present.sum(-1, keepdim=True).clamp(min=1)
    mean: Tensor = (embeddings(spellings) * weights[..., None]).sum(-2)
    return mean


class Pretrained(nn.Module):
    """A hub encoder that reads our whole words, each as one token made from its pieces."""

    def __init__(self, transformer: Any, word_width: int, width: int) -> None:
        super().__init__()
        self.transformer = transformer
        self.embeddings = transformer.get_input_embeddings().requires_grad_(False)
        self.from_vectors = nn.Linear(word_width, self.embeddings.embedding_dim, bias=False)
        nn.init.zeros_(self.from_vectors.weight)
        self.narrow = nn.Linear(transformer.config.hidden_size, width)

    def forward(self, ids: Tensor, vectors: Tensor, lengths: Tensor) -> Tensor:
        inputs = self.embeddings(ids) + self.from_vectors(vectors) / 20
        present = torch.arange(ids.shape[1]) < lengths[:, None]
        mask = (present.float()[:, None, None] - 1) * 1e9
        states: Tensor = self.narrow(self.transformer(inputs_embeds=inputs, attention_mask=mask)[0])
        return states


class Encoder(nn.Module):
    """BiLSTMs over word vectors, and over a pretrained transformer's states if there is one."""

    def __init__(
        self,
        words: int,
        word_width: int,
        width: int,
        depth: int,
        dropout: float,
        transformer: Any = None,
    ) -> None:
        super().__init__()
        self.width, self.dropout = width, dropout
        self.embeddings = nn.Embedding(words, word_width)
        self.spelling = nn.Linear(word_width, word_width, bias=False)
        self.pretrained = Pretrained(transformer, word_width, width) if transformer else None
        inputs = word_width + width * bool(transformer)
        self.layers = nn.ModuleList(BiLSTM(width if i else inputs, width) for i in range(depth))

    def forward(self, ids: Tensor, spellings: Tensor, lengths: Tensor) -> Tensor:
        if self.training:
            ids = ids.masked_fill(
                (torch.rand(ids.shape) < self.dropout / 6) & (ids != NAME), UNKNOWN
            )
        spelling = _mean_spelling(self.embeddings, spellings, self.training)
        vectors = self.embeddings(ids) + self.spelling(spelling)
        states, inputs = None, vectors.transpose(0, 1)
        if self.pretrained:
            states = self.pretrained(ids, vectors, lengths).transpose(0, 1)
            inputs = torch.cat([inputs, states], dim=-1)
        for layer in self.layers:
            output = layer(_drop_features(inputs, self.dropout, self.training), lengths)
            states = inputs = output if states is None else output + states
        return inputs  # type: ignore[no-any-return]


class PairNetwork(nn.Module):
    """Encodes a sentence once. The reader then goes over it with one pair marked at a time."""

    def __init__(
        self,
        encoder: Encoder,
        labels: Sequence[str],
        reader_width: int,
        dropout: float,
    ) -> None:
        super().__init__()
        self.encoder, self.dropout = encoder, dropout
        self.undirected = torch.tensor([label in UNDIRECTED for label in labels])
        self.enzymatic = torch.tensor([float(label in CATALYSES) for label in labels])
        self.narrow = nn.Linear(encoder.width, reader_width)
        self.from_first = nn.Embedding(2 * _REACH + 2, reader_width)
        self.from_second = nn.Embedding(2 * _REACH + 2, reader_width)
        self.reader = BiLSTM(reader_width, reader_width)
        self.hidden = nn.Linear(2 * encoder.width + 3 * reader_width, 256)
        # Rare labels borrow strength: a label's logit is the sum of its own term for one
        # direction, its term for both, and a term for which protein is the enzyme or the cause.
        self.output, self.roles = nn.Linear(256, 3 * len(labels)), nn.Linear(256, 4)
        nn.init.constant_(self.output.bias, -2.0)  # nearly every label of a pair is false
        for table in self.from_first, self.from_second:
            nn.init.normal_(table.weight, std=0.3)

    def forward(
        self, ids: Tensor, spellings: Tensor, entities: Tensor, lengths: Tensor, pairs: Tensor
    ) -> Tensor:
        """Logits of shape (pairs, 2, labels)."""
        states = _drop_features(self.encoder(ids, spellings, lengths), self.dropout, self.training)
        sentence, first, second = pairs[:, 0], pairs[:, 1], pairs[:, 2]
        steps, rows = torch.arange(ids.shape[1])[:, None], torch.arange(pairs.shape[0])
        proteins = entities[sentence].T

        def distance(position: Tensor) -> Tensor:
            """Other mentions of the same protein share a mark of their own."""
            again = (proteins == entities[sentence, position]) & (steps != position)
            return torch.where(
                again, 2 * _REACH + 1, (steps - position).clamp(-_REACH, _REACH) + _REACH
            )

        marks = self.from_first(distance(first)) + self.from_second(distance(second))
        reading = self.reader(
            self.narrow(states).index_select(1, sentence) + marks, lengths[sentence]
        )
        padding = (steps >= lengths[sentence]).float()[..., None]
        features = [(reading - 2 * padding).amax(0)]
        for position in first, second:
            features.append(_take(reading, position * pairs.shape[0] + rows))
            features.append(_take(states, position * ids.shape[0] + sentence))
        hidden = functional.gelu(self.hidden(torch.cat(features, dim=-1)))
        hidden = functional.dropout(hidden, self.dropout / 2, self.training)
        terms = self.output(hidden).reshape(-1, len(self.undirected), 3).transpose(1, 2)
        roles = self.roles(hidden)[..., None]
        logits = terms[:, :2] + terms[:, 2:] + roles[:, :2] + roles[:, 2:] * self.enzymatic
        return torch.where(self.undirected, logits.mean(1, keepdim=True), logits)
