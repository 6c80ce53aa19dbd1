"""The words of a batch of texts as arrays, and a key for any stretch of them.

A key is a hash of the letters and digits alone, in lower case and with Greek letters as Latin
ones, so that "NF-κB", "NF kappa B" and "nfkb" share one. Rolling it over a whole batch at once
is what makes it cheap to look up every run of words.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import cache, reduce
from typing import Any

import numpy as np
from ahocorasick_rs import AhoCorasick
from numpy.typing import NDArray

from ..core.words import DASHES

Ints = NDArray[np.intp]
Keys = NDArray[np.uint64]
Flags = NDArray[np.bool_]

CONTEXT = 4  # words of padding around each text
SHAPES, GAPS = 6 * 4 * 6 * 2, 12 * 12
GREEK = (
    "alpha",
    "beta",
    "gamma",
    "delta",
    "epsilon",
    "zeta",
    "theta",
    "iota",
    "kappa",
    "lambda",
    "sigma",
)
_GREEK_LETTERS = dict(zip("αβßγδεϵζηθικλμµσωξτ", "abbgdeezhtiklmmswxt", strict=True))
_PADDING_WORD = "\ufdd0"  # a Unicode noncharacter
_PADDING = f"\n{_PADDING_WORD}" * CONTEXT + "\n"
_BASE = 0x9E3779B97F4A7C15
_LOWER, _UPPER, _DIGIT, _IS_GREEK = 1, 2, 4, 8
# The kinds of mark between two words. Any other mark is of kind 0.
NOTHING, SPACE, DASH, SLASH, OPEN, CLOSE, COMMA, STOP, PLUS, QUOTE, BREAK = range(1, 12)
_MARKS = {
    SPACE: " \t\r\n\xa0\u2009\u202f",
    DASH: "-_" + DASHES,
    SLASH: "/",
    OPEN: "([",
    CLOSE: ")]",
    COMMA: ",",
    STOP: ".",
    PLUS: "+",
    QUOTE: "'’′",
    BREAK: ";?!=<>%",
}


@cache
def _tables() -> tuple[NDArray[np.uint8], NDArray[np.uint16], NDArray[np.uint8], AhoCorasick]:
    """For each character: its kind, its folded form, and its kind of mark."""
    characters = np.arange(0x10000, dtype=np.uint32).view("U1")
    kinds = (np.char.isalpha(characters) * _LOWER + np.char.isdigit(characters) * _DIGIT).astype(
        np.uint8
    )
    kinds[np.char.isupper(characters) & (kinds > 0)] = _UPPER
    kinds[ord(_PADDING_WORD)] = _LOWER
    folded = np.arange(0x10000, dtype=np.uint16)
    for code in (*range(0x400), *range(0x2070, 0x2090)):
        letter = chr(code).lower()[0]
        folded[code] = ord(_GREEK_LETTERS.get(letter) or unicodedata.normalize("NFKD", letter)[0])
        kinds[code] |= _IS_GREEK * (letter in _GREEK_LETTERS)
    marks = np.zeros(0x10000, np.uint8)
    for kind, members in _MARKS.items():
        marks[[ord(mark) for mark in members]] = kind
    spelt = [form for name in GREEK for form in (name, name.title(), name.upper())]
    return kinds, folded, marks, AhoCorasick(spelt)


@cache
def _powers(bits: int) -> tuple[Keys, Keys]:
    bases = _BASE, pow(_BASE, -1, 2**64)
    onward, back = (np.cumprod(np.full(2**bits, base, np.uint64)) for base in bases)
    return onward.view(np.uint64), back.view(np.uint64)


class Scan:
    """Arrays are by word, unless their comment says otherwise."""

    def __init__(self, texts: Sequence[str]) -> None:
        kind_of, fold, mark_of, spelt_greek = _tables()
        self.text = _PADDING + _PADDING.join(texts) + _PADDING
        # By text: where it starts, and last where one more would.
        self.offsets = np.cumsum([len(_PADDING), *(len(text) + len(_PADDING) for text in texts)])
        codes = np.frombuffer(self.text.encode("utf-32-le", "replace"), np.uint32).astype(np.intp)
        kinds = kind_of.take(codes, mode="clip")
        kept = kinds > 0
        edges = np.flatnonzero(kept[1:] != kept[:-1]) + 1
        self.starts, self.ends = edges[::2], edges[1::2]
        self.first_words = np.searchsorted(self.starts, self.offsets)  # by text, like `offsets`

        searchable = (
            self.text if self.text.isascii() else self.text.encode("ascii", "replace").decode()
        )
        for _, start, end in spelt_greek.find_matches_as_indexes(searchable):
            if _is_greek_word(kinds[start - 1], kinds[end]):
                kinds[start] |= _IS_GREEK
                kept[start + 1 : end] = False
        self._set_shapes(kinds, codes)
        self._set_gaps(mark_of, codes)

        letters = fold.take(codes, mode="clip")
        touching = (kinds[self.ends[:-1] - 1] == _DIGIT) & (kinds[self.starts[1:]] == _DIGIT)
        between = self.ends[:-1][touching]  # "IL-1, 2" is not IL12
        kept[between], letters[between] = True, ord(".")
        places = np.flatnonzero(kept)
        # Where each word starts and ends among the letters that are kept.
        counts = np.add.reduceat(kept, edges, dtype=np.intp)
        bounds = np.cumsum(counts) - counts
        self.lows, self.highs = bounds[::2], bounds[1::2]
        onward, self._back = _powers(max(len(places).bit_length(), 12))
        self._sums = np.zeros(len(places) + 1, np.uint64)
        np.cumsum(letters.take(places) * onward[: len(places)], out=self._sums[1:])

    def _set_shapes(self, kinds: NDArray[np.uint8], codes: Ints) -> None:
        whole = np.bitwise_or.reduceat(kinds, self.starts)
        first, last = kinds[self.starts], kinds[self.ends - 1]
        rest = kinds.copy()
        rest[self.starts] = 0
        later_upper = np.bitwise_or.reduceat(rest, self.starts) & _UPPER > 0
        self.has_lower, self.has_upper = whole & _LOWER > 0, whole & _UPPER > 0
        self.has_lower &= codes[self.starts] != ord(_PADDING_WORD)
        self.is_title = (first & _UPPER > 0) & ~later_upper
        self.has_greek = whole & _IS_GREEK > 0
        case = np.where(later_upper, 2 + (first & _UPPER > 0), self.is_title)
        case = np.where(self.has_lower, case, 4 + self.has_upper)
        digits = np.where(first & _DIGIT, 3, np.where(last & _DIGIT, 2, whole & _DIGIT > 0))
        length = np.minimum(self.ends - self.starts - 1, 5)
        self.shapes = ((case * 4 + digits) * 6 + length) * 2 + self.has_greek

    def _set_gaps(self, mark_of: NDArray[np.uint8], codes: Ints) -> None:
        """`gaps` describes the marks before each word by the first and the last of them."""
        after = np.concatenate([[0], self.ends[:-1]])
        self.gap_starts = mark_of.take(codes[after], mode="clip")
        last = mark_of.take(codes[self.starts - 1], mode="clip")
        self.gap_ends = np.where(self.starts - after > 1, last, NOTHING)
        for distance in range(CONTEXT + 1):
            self.gap_starts[self.first_words - distance if distance else self.first_words[:-1]] = (
                BREAK
            )
        self.gap_ends[self.first_words[:-1]] = NOTHING
        self.gaps = self.gap_starts.astype(np.intp) * 12 + self.gap_ends

    def keys(self, first: Any, last: Any) -> Keys:
        """The keys of the runs from the words `first` to the words `last`."""
        return self.letter_keys(self.lows[first], self.highs[last])

    def letter_keys(self, lows: Ints, highs: Ints) -> Keys:
        return (self._sums[highs] - self._sums[lows]) * self._back[lows]

    def word_keys(self) -> Keys:
        """Keys of single words that tell "alpha" from "a"."""
        return self.letter_keys(self.lows, self.highs) ^ self.has_greek.astype(np.uint64)

    def run_keys(self, longest: int) -> Keys:
        """Shape (longest, words): at [n, i], the key of the n + 1 words from word i."""
        before, after, back = self._sums[self.lows], self._sums[self.highs], self._back[self.lows]
        padded = np.concatenate([after, np.zeros(longest - 1, np.uint64)])
        keys: Keys = np.lib.stride_tricks.sliding_window_view(padded, len(after)) - before
        keys *= back
        return keys

    def is_plain(self, words: Ints) -> Flags:
        """Spelt like an ordinary word: no digit, and no capital after the first letter."""
        case, rest = np.divmod(self.shapes[words], SHAPES // 6)
        return (case < 2) & (rest < SHAPES // 24)

    def text_ranges(self) -> tuple[Ints, Ints]:
        """The first and last word of each text. They are reversed if it has none."""
        return self.first_words[:-1], self.first_words[1:] - CONTEXT - 1

    def texts_of(self, words: Ints) -> Ints:
        return np.searchsorted(self.first_words, words, side="right") - 1

    def cases(self, first: Ints, last: Ints) -> Ints:
        """0 for lower case, 1 for a capital first letter only, 2 for capitals, 3 for a mix."""
        counts: Ints = np.cumsum([self.has_upper, self.has_lower], axis=1)
        upper, lower = counts[:, last] - counts[:, first - 1]
        mixed = np.where((upper == 1) & self.is_title[first], 1, 3)
        return np.where(upper == 0, 0, np.where(lower == 0, 2, mixed))


def key_of(name: str) -> int:
    """The key that a scan gives the whole of one name, in a twentieth of the time."""
    kinds, folded, _, spelt_greek = _tables()
    codes = [min(ord(letter), 0xFFFF) for letter in name]
    own = kinds[codes].tolist()
    dropped = {
        place
        for _, start, end in spelt_greek.find_matches_as_indexes(
            name.encode("ascii", "replace").decode()
        )
        if _is_greek_word(own[start - 1] if start else 0, own[end] if end < len(own) else 0)
        for place in range(start + 1, end)
    }
    letters, last = [], None
    for place, (letter, kind) in enumerate(zip(folded[codes].tolist(), own, strict=True)):
        if kind:
            if last is not None and last < place - 1 and kind == own[last] == _DIGIT:
                letters.append(ord("."))
            letters += [] if place in dropped else [letter]
            last = place
    return reduce(lambda key, letter: key * _BASE + letter, reversed(letters), 0) % 2**64


def _is_greek_word(before: int, after: int) -> bool:
    """By the kinds of the characters around it: "TGFbetaR" has one, and "alphabet" none."""
    return after != _LOWER or before in (_UPPER, _DIGIT)


class KeySet:
    """Sorted keys behind a bitmap that turns away most misses without a search."""

    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self._shift = np.uint64(64 - min(len(keys).bit_length() + 5, 24))
        self._present = np.zeros(2 ** (64 - int(self._shift)), bool)
        self._present[self._slots(keys)] = True

    def _slots(self, keys: Keys) -> Ints:
        return (keys >> self._shift).view(np.intp)

    def search(self, keys: Keys) -> tuple[Ints, Ints]:
        """Which of `keys` are in the set, and where."""
        maybe = np.flatnonzero(self._present.take(self._slots(keys)))
        wanted = keys[maybe]
        order = np.argsort(wanted)  # searching in order stays in the cache
        maybe, wanted = maybe[order], wanted[order]
        places = np.searchsorted(self.keys, wanted)
        found = self.keys.take(places, mode="clip") == wanted
        return maybe[found], places[found]

    def place_of(self, key: int) -> int:
        place = int(self.keys.searchsorted(np.uint64(key)))
        return place if place < len(self.keys) and self.keys.item(place) == key else -1

    def find(self, keys: Keys) -> Ints:
        """Where each key is, or -1."""
        places = np.full(len(keys), -1)
        found, places[found] = self.search(keys)
        return places
