"""Abbreviations defined as "long form (LF)", after Schwartz and Hearst (2003)."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..core.records import Range

_SHORT_FORM = re.compile(r"\((?<=\s\()([^\W_](?:[^\s(),;=<>%]{0,10}(?: \w{1,5})?))(?:\)|[;,] )")
_CLAUSE_ENDS = (". ", "; ", ": ", "\ufdd0")
_SPELT = str.maketrans("αβγδεκζ", "abgdekz")


def find_definitions(text: str) -> Iterator[tuple[Range, Range]]:
    """Each long form with its short form."""
    for match in _SHORT_FORM.finditer(text):
        short = match[1]
        if (
            len(short) < 2
            or short.upper() == short.lower()
            or (short.isalpha() and short.islower())
        ):
            continue
        end = match.start() - 1
        window = text[max(0, end - 14 * len(short) - 14) : end]
        start = _long_form_start(window.lower(), short.lower())
        if start is not None and len(window) - start > len(short):
            long = window[start:]
            if long.count(" ") < min(len(short) + 4, 2 * len(short)) and not any(
                mark in long for mark in _CLAUSE_ENDS
            ):
                yield (end - len(long), end), match.span(1)


def _long_form_start(window: str, short: str) -> int | None:
    """Match the short form's letters from the right; the first must begin a word."""
    if not (short.isascii() and window.isascii()):
        window, short = window.translate(_SPELT), short.translate(_SPELT)
    position = len(window)
    for letter in short[:0:-1]:
        if letter.isalnum() and (position := window.rfind(letter, 0, position)) < 0:
            return None
    while (position := window.rfind(short[0], 0, position)) > 0:
        if not window[position - 1].isalnum():
            break
    return position if position >= 0 else None
