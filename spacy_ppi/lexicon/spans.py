"""The runs of words that might be names, and what the name model is told about each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.runtime import Graph
from . import scan as marks
from .abbreviations import find_definitions
from .scan import CONTEXT, Flags, Ints, Keys, KeySet, Scan
from .table import PROTEIN_STATUSES, Lexicon, Status

AFFIX_BUCKETS = 4096
MAX_WORDS = 9
_MAX_GUESSED_WORDS = 7
_EDGE_FLOOR, _GUESS_FLOOR, _LISTED_FLOOR = -4.0, -5.3, -9.5  # log probabilities
_MUTANT = re.compile(r"(\w{3,}?)[A-Z]\d{2,4}[A-Z]")
_TRAIT_BITS = np.arange(len(Status) + 4)
FLAGS = len(_TRAIT_BITS) + 18


class Hits(NamedTuple):
    """Runs of words that are in a lexicon."""

    first: Ints
    last: Ints
    places: Ints

    def where(self, chosen: Flags) -> Hits:
        return Hits(self.first[chosen], self.last[chosen], self.places[chosen])


class Spans(NamedTuple):
    first: Ints
    last: Ints
    keys: Keys
    groups: Ints  # equal for the same name in the same text
    partners: Ints  # an abbreviation's long form, or the reverse; otherwise the span itself
    is_short_form: Flags


class Reading:
    """A batch of texts with its lexicon hits."""

    def __init__(
        self, texts: Sequence[str], vocabulary: KeySet, lexicons: Sequence[Lexicon]
    ) -> None:
        self.scan = scan = Scan(texts)
        self.lexicons = lexicons
        ends_sentence = (scan.gap_starts == marks.STOP) & (scan.gap_ends != marks.NOTHING)
        breaks = (scan.gap_starts == marks.BREAK) | (scan.gap_ends == marks.BREAK)
        self._breaks, self._sentences = np.cumsum(breaks), np.cumsum(breaks | ends_sentence)
        opens = (scan.gap_starts == marks.OPEN) | (scan.gap_ends == marks.OPEN)
        closes = (scan.gap_starts == marks.CLOSE) | (scan.gap_ends == marks.CLOSE)
        self._depths = np.cumsum(opens.astype(np.intp) - closes)
        runs = scan.run_keys(MAX_WORDS).ravel()
        self.hits = [self._hits(lexicon, runs) for lexicon in lexicons]
        suffixes = scan.letter_keys(np.maximum(scan.lows, scan.highs - 3), scan.highs)
        # One row for each word: what the word model reads. Word 0 is unknown.
        self.words = np.stack(
            [vocabulary.find(scan.word_keys()) + 1, scan.shapes, _bucket(suffixes), scan.gaps],
            axis=1,
        )

    def _hits(self, lexicon: Lexicon, runs: Keys) -> Hits:
        found, places = lexicon.search(runs)
        extra, first = np.divmod(found, len(self.scan.starts))
        hits = Hits(first, first + extra, places).where(first + extra < len(self.scan.starts))
        return hits.where(self._breaks[hits.first] == self._breaks[hits.last])

    def _is_whole(self, first: Ints, last: Ints) -> Flags:
        """Within one sentence, and with its brackets closed."""
        return (self._sentences[first] == self._sentences[last]) & (
            self._depths[first] == self._depths[last]
        )

    def score_words(self, word_graph: Graph) -> NDArray[np.float32]:
        """Log probabilities that each word starts, ends and lies in a name."""
        scores: NDArray[np.float32] = -np.log1p(np.exp(-word_graph(words=self.words)))
        return scores

    def propose(self, word_scores: NDArray[np.float32]) -> Spans:
        scan, size = self.scan, len(self.scan.starts)
        starts, ends, inside = word_scores.T
        first = np.flatnonzero(starts[:-CONTEXT] > _EDGE_FLOOR)
        last = np.minimum(first[:, None] + np.arange(_MAX_GUESSED_WORDS), size - 1)
        weakest = np.minimum.accumulate(inside[last], axis=1)
        likely = (ends[last] > _EDGE_FLOOR) & (
            starts[first, None] + ends[last] + weakest / 2 > _GUESS_FLOOR
        )
        codes = [(first[:, None] * size + last)[likely]]
        for index, (lexicon, hits) in enumerate(zip(self.lexicons, self.hits, strict=True)):
            plausible = (starts[hits.first] + ends[hits.last] > _LISTED_FLOOR) | (index > 0)
            plausible |= (
                (hits.first == hits.last) & scan.has_upper[hits.first] & ~scan.is_title[hits.first]
            )
            names = hits.where((lexicon.traits[hits.places] & PROTEIN_STATUSES > 0) & plausible)
            codes.append(names.first * size + names.last)
        proposed = np.concatenate(codes)
        first, last = np.divmod(proposed, size)
        is_spelt = (scan.ends[last] - scan.starts[first] > 1) & (
            (first < last) | scan.has_lower[first] | scan.has_upper[first]
        )
        proposed = proposed[is_spelt & self._is_whole(first, last)]

        defined = np.array(list(find_definitions(scan.text)), np.intp).reshape(-1, 2, 2)
        begin = np.searchsorted(scan.starts, defined[..., 0])
        finish = np.maximum(np.searchsorted(scan.starts, defined[..., 1]) - 1, begin)
        short_codes = self._uses(begin[:, 1], finish[:, 1], inside)
        everything = np.unique(
            np.concatenate([proposed, (begin * size + finish).ravel(), short_codes])
        )
        first, last = np.divmod(everything, size)
        keys = scan.keys(first, last)
        _, groups = np.unique(self._names(first, last, keys), return_inverse=True)
        long, short = np.searchsorted(everything, begin * size + finish).T
        partner_of = np.full(len(first), -1)
        partner_of[groups[long]], partner_of[groups[short][::-1]] = short, long[::-1]
        partners = np.where(partner_of[groups] < 0, np.arange(len(first)), partner_of[groups])
        return Spans(first, last, keys, groups, partners, np.isin(groups, groups[short]))

    def _names(self, first: Ints, last: Ints, keys: Keys) -> Keys:
        """Equal for one name in one text. "was" and "WAS" are two names."""
        is_word = (first == last) & self.scan.is_plain(first)
        return keys + (self.scan.texts_of(first) * 2 + is_word).astype(np.uint64)

    def _uses(self, first: Ints, last: Ints, inside: NDArray[np.float32]) -> Ints:
        """Every other place where a defined short form of one word stands."""
        scan, single = self.scan, first[first == last]
        capitals = np.flatnonzero(scan.has_upper & ~scan.is_title | (inside > _EDGE_FLOOR))
        defined, written = (self._names(w, w, scan.keys(w, w)) for w in (single, capitals))
        return capitals[np.isin(written, defined)] * (len(scan.starts) + 1)

    def describe(self, spans: Spans, word_scores: NDArray[np.float32]) -> dict[str, NDArray[Any]]:
        """The inputs of the span model."""
        scan, first, last = self.scan, spans.first, spans.last
        lows, highs = scan.lows[first], scan.highs[last]
        traits, cases = self._traits(spans.keys), scan.cases(first, last)
        near = [(lows + 1, highs), (lows, highs - 1), (lows + 2, highs), (lows, highs - 2)]
        trimmed = [
            self._traits(scan.letter_keys(np.minimum(lo, highs), np.maximum(hi, lows)))
            for lo, hi in near
        ]
        reach = np.zeros(len(scan.starts), np.intp)
        for lexicon, hits in zip(self.lexicons, self.hits, strict=True):
            names = hits.where(
                (lexicon.traits[hits.places] & PROTEIN_STATUSES > 0)
                & (scan.highs[hits.last] - scan.lows[hits.first] > 2)
            )
            names = names.where(self._is_whole(names.first, names.last))
            np.maximum.at(reach, names.first, names.last)
        density = np.add.reduceat(np.exp(word_scores[:, 2]), scan.first_words[:-1])
        density /= np.diff(scan.first_words)
        neighbours = _neighbours(spans)
        flags = [
            traits >> (len(Status) + cases) & 1,
            *(found & PROTEIN_STATUSES > 0 for found in trimmed),
            reach[first] > last,
            np.maximum.accumulate(reach)[first - 1] >= last,
            reach[last] > last,
            spans.is_short_form,
            (spans.partners != np.arange(len(first))) & ~spans.is_short_form,
            np.log(np.bincount(spans.groups)[spans.groups]) / 2,
            np.sqrt(density[scan.texts_of(first)]) * 3,
            np.log(highs - lows) / 2,
            np.log(last - first + 1),
            cases == 2,
            cases == 0,
            self._is_amid_capitals(neighbours),
            self._is_mutant(first, last),
        ]
        inner = [first, np.minimum(first + 1, last), np.maximum(last - 1, first), last]
        positions = np.column_stack([*inner, neighbours])
        is_read = np.zeros(len(self.words), bool)
        is_read[positions] = True
        affixes = [(lows, np.minimum(lows + 3, highs)), (np.maximum(highs - 4, lows), highs)]
        return {
            "words": self.words[is_read],
            "positions": (np.cumsum(is_read) - 1)[positions],
            "affixes": np.column_stack([_bucket(scan.letter_keys(*affix)) for affix in affixes]),
            "flags": np.column_stack([traits[:, None] >> _TRAIT_BITS & 1, *flags]).astype(
                np.float32
            ),
            "groups": spans.groups,
            "partners": spans.partners,
        }

    def _is_amid_capitals(self, neighbours: Ints, least: int = 1) -> Flags:
        has_capitals = self.scan.has_upper[neighbours].sum(axis=1) >= least
        return has_capitals & ~self.scan.has_lower[neighbours].any(axis=1)

    def lacks_case(self, spans: Spans) -> Flags:
        """Single words in lower case or in a run of capitals, unless listed in lower case."""
        is_listed = self._traits(spans.keys) >> len(Status) & 1 > 0
        is_shouted = self._is_amid_capitals(_neighbours(spans), least=CONTEXT)
        is_caseless = is_shouted | ~self.scan.has_upper[spans.first]
        return (spans.first == spans.last) & is_caseless & ~is_listed

    def _is_mutant(self, first: Ints, last: Ints) -> Flags:
        """A listed name with a substitution run on to it, as in JAK2V617F."""
        scan, found = self.scan, np.zeros(len(first), bool)
        for span in np.flatnonzero(
            (first == last) & ~scan.has_lower[first] & (scan.highs[last] - scan.lows[first] > 6)
        ).tolist():
            if parts := _MUTANT.fullmatch(
                scan.text, scan.starts[first[span]], scan.ends[last[span]]
            ):
                found[span] = any(
                    lexicon.traits[lexicon.place_of(parts[1])] & PROTEIN_STATUSES
                    for lexicon in self.lexicons
                )
        return found

    def _traits(self, keys: Keys) -> Ints:
        found = [lexicon.traits[lexicon.find(keys)] for lexicon in self.lexicons]
        return np.bitwise_or.reduce(found)  # type: ignore[no-any-return]


def _neighbours(spans: Spans) -> Ints:
    around = np.arange(1, CONTEXT + 1)
    return np.column_stack([spans.first[:, None] - around, spans.last[:, None] + around])


def _bucket(keys: Keys) -> Ints:
    return (keys * np.uint64(0xD6E8FEB86659FD93) >> np.uint64(52)).astype(np.intp)
