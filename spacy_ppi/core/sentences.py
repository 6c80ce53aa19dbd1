"""Sentence boundaries in raw scientific text, without a tokenizer."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from .records import Passage, Range

# Some abstracts lack the space: "in the nucleus.Implications: ...".
_BOUNDARY = re.compile(
    r"""[.!?]["'”’)\]]*(\s+|(?<=[a-z]{4}\.)(?=[A-Z][a-z]+[ :,]))|\n[ \t\r]*\n\s*"""
)
_LAST_WORD = re.compile(r"[\w.]*$")
_NEVER_LAST = re.compile(
    r"(?i:figs?|refs?|eqs?|suppl|e\.g|i\.e|vs|cf|approx|viz|prof)|Drs?|St|Nos?|nos?|ca|al"
)
_SOMETIMES_LAST = re.compile(r"[^\W\d]|(?:\w+\.)+[^\W\d]|(?i:etc|spp?|subsp|var|resp|inc|ltd|wt)")
_CONTINUATION = re.compile(r"[a-z]+\b(?!-)|[(\d,;]")
# "RESULTS: " in a structured abstract. A symbol such as "BRCA: a review" is no label.
SECTION_LABEL = re.compile(
    r"(?=[A-Z ,&/()-]{0,60}?(?:ABSTRACT|AIM|BACKGROUND|CASE|CONCLUSION|CONTEXT|DESIGN"
    r"|DISCUSSION|EVIDENCE|FINDING|FUNDING"
    r"|HYPOTHES|IMPLICATION|IMPORTANCE|INTERPRETATION|INTERVENTION|INTRODUCTION|LIMITATION"
    r"|MATERIAL|MEASURE|METHOD"
    r"|OBJECTIVE|OUTCOME|PARTICIPANT|PATIENT|PURPOSE|RATIONALE|REGISTRATION|RELEVANCE|RESULT"
    r"|SETTING|SIGNIFICANCE"
    r"|SUBJECT|SUMMARY|UNLABELLED))([A-Z][A-Z ,&/()-]{2,70}):\s+"
    r"|((?:Aim|Background|Conclusion|Introduction|Method|Objective|Purpose|Result"
    r"|Significance)s?):\s+"
)


def split_sentences(text: str, passages: Sequence[Passage] = ()) -> list[Range]:
    """The sentences of a text, without surrounding space. Line wrapping ends no sentence."""
    blocks = [(start, end) for start, end, _ in passages] or [(0, len(text))]
    return [sentence for start, end in blocks for sentence in _split_block(text, start, end)]


def _split_block(text: str, start: int, end: int) -> Iterator[Range]:
    for boundary in _BOUNDARY.finditer(text, start, end):
        if boundary[0].count("\n") > 1 or not _follows_abbreviation(text, boundary):
            yield from _unlabelled(text, start, boundary.end())
            start = boundary.end()
    yield from _unlabelled(text, start, end)


def _unlabelled(text: str, start: int, end: int) -> Iterator[Range]:
    label = SECTION_LABEL.match(text, start, end)
    return trimmed(text, label.end() if label else start, end)


def _follows_abbreviation(text: str, boundary: re.Match[str]) -> bool:
    stop = boundary.start()
    continues = _CONTINUATION.match(text, boundary.end()) is not None
    if boundary.start(1) > stop + 1:  # a bracket or quote closed after the stop
        return continues
    if stop > 6 and text[stop - 7 : stop].isalpha():
        return False
    word = _LAST_WORD.findall(text, max(0, stop - 8), stop)[0]
    return bool(_NEVER_LAST.fullmatch(word) or (continues and _SOMETIMES_LAST.fullmatch(word)))


def trimmed(text: str, start: int, end: int) -> Iterator[Range]:
    """The range without its outer space, or nothing if it is blank."""
    piece = text[start:end]
    if content := piece.strip():
        first = start + len(piece) - len(piece.lstrip())
        yield first, first + len(content)
