"""Exact inference in the dynamic model: a two-state Markov chain for each interaction type.

Sentences come as one row of word ids with their lengths. Everything is in log space.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .sentences import Floats, Ints

_START = 2  # the row of `transitions` for a sentence's first word


class Chain(NamedTuple):
    prior: Floats  # (types,)
    transitions: Floats  # (previous role or start, role, types)
    emissions: Floats  # (words, role, types)

    def summed(self, ids: Ints, lengths: Ints) -> Floats:
        """log P(type, words), with the roles summed out. Shape (sentences, types)."""
        last, _ = self._sweep(ids, lengths, _add_logs, remember=False)
        return _add_logs(last[:, 0], last[:, 1]) + self.prior

    def observed(self, ids: Ints, lengths: Ints, roles: Ints) -> Floats:
        """log P(type, roles, words). Shape (sentences, types)."""
        terms = self.transitions[previous_roles(roles, lengths), roles] + self.emissions[ids, roles]
        return np.add.reduceat(terms, np.cumsum(lengths) - lengths) + self.prior

    def best_paths(self, ids: Ints, lengths: Ints) -> tuple[Ints, Ints]:
        """The jointly most probable type of each sentence and role of each word."""
        last, choices = self._sweep(ids, lengths, np.maximum, remember=True)
        role, types = np.divmod(
            (last + self.prior).reshape(len(lengths), -1).argmax(axis=1), len(self.prior)
        )
        order, starts, _ = _schedule(lengths)
        role, chosen, roles = role[order], types[order], np.zeros(len(ids), np.intp)
        for step in range(len(choices), 0, -1):
            active = len(choices[step - 1])
            roles[starts[:active] + step] = role[:active]
            role[:active] = choices[step - 1][np.arange(active), role[:active], chosen[:active]]
        roles[starts] = role
        return types, roles

    def _sweep(
        self, ids: Ints, lengths: Ints, combine: Callable[[Floats, Floats], Floats], remember: bool
    ) -> tuple[Floats, list[np.ndarray]]:
        """Forward or Viterbi, one word position at a time for all the sentences that reach it."""
        order, starts, counts = _schedule(lengths)
        state = self.transitions[_START] + self.emissions[ids[starts]]
        choices = []
        for step, active in enumerate(counts[1:], start=1):
            from_null = state[:active, :1] + self.transitions[0]
            from_protein = state[:active, 1:] + self.transitions[1]
            if remember:
                choices.append(from_protein > from_null)
            state[:active] = combine(from_null, from_protein) + self.emissions.take(
                ids[starts[:active] + step], axis=0
            )
        return state[np.argsort(order)], choices


def _add_logs(one: Floats, other: Floats) -> Floats:
    """np.logaddexp in vectorised steps, which is several times as fast."""
    total: Floats = np.maximum(one, other) + np.log(1 + np.exp(-np.abs(one - other)))
    return total


def _schedule(lengths: Ints) -> tuple[Ints, Ints, list[int]]:
    """Sentences from longest to shortest, where each starts, and how many reach each position."""
    order = np.argsort(-lengths, kind="stable")
    counts = np.searchsorted(-lengths[order], -np.arange(lengths.max()))
    return order, (np.cumsum(lengths) - lengths)[order], counts.tolist()


def previous_roles(roles: Ints, lengths: Ints) -> Ints:
    previous = np.roll(roles, 1)
    previous[np.cumsum(lengths) - lengths] = _START
    return previous
