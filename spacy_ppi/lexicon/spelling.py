"""Names as papers write them, reduced to the forms that a lexicon holds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from ..core.resources import word_lists
from ..core.words import DASHES
from .scan import GREEK

_DASH = f"[-{DASHES}]"
_TAGS = (
    r"GST|[EeY]?GFP|[YCR]FP|mCherry|FLAG|Flag|3xFLAG|HA|[Mm]yc|MYC|His6?|6xHis|V5|MBP|TAP|Halo"
    r"|SNAP|Strep"
)
TAG = re.compile(_TAGS)
TAGGED = re.compile(rf"(?:{_DASH}| )(?:epitope[- ])?(?:tag|fus|pull)")
_PREFIX = re.compile(
    rf"(?:phospho|anti|pro|pre|p|P|si|sh|sg|Ad|wt|WT|dn|DN|{_TAGS}){_DASH}"
    r"|(?:human|mouse|murine|rat|HIV(?:-1)?|soluble|phospho) "
    r"|(?:rh|rm|si|sh|sg|hu|wt|dn|ca|[hmrps])(?=[A-Z])"
)
_SUFFIX = re.compile(
    rf"(?:(?<=[A-Z\d])s|(?<=[a-z]{{3}})s|[ (]?{_DASH}?[A-Z]\d{{2,4}}[A-Z*]\)?|{_DASH}?"
    rf"(?:{_TAGS}|WT|wt|KO|mut)"
    r"| (?:gene|protein|kinase|mRNA|subunit|complex|family|antigen|promoter"
    r"|transcription factor)s?)$"
)
_BRACKETED = re.compile(r"(.+?) ?\(([^()]+)\)(.*)")
_SPELT = "|".join(GREEK)
_PART = rf"(?:\d{{1,2}}[A-Za-z]?|{_SPELT}|[α-ω]|[A-Za-z])"
_LIST = re.compile(
    rf"(.*?[^\W\d_]{_DASH}? ?)({_PART})((?:(?:/|,? (?:and|or) |, ?){_DASH}?{_PART})+)"
)
_RANGE = re.compile(rf"(.*[^\W\d_]{_DASH}? ?)(\d{{1,2}}){_DASH}(\d{{1,2}})")
_SEPARATOR = re.compile(rf"(?:/|,? (?:and|or) |, ?){_DASH}?")
# What may follow "E2F1" to make it a list. A bare ", 2" is taken only before another item.
LIST_TAIL = re.compile(
    rf"(?:/{_DASH}?{_PART}\b)+|{_DASH}\d{{1,2}}\b(?!{_DASH}?\w)"
    rf"|(?:, ?{_DASH}?{_PART})*(?:,? (?:and|or) {_DASH}?|, {_DASH}){_PART}\b(?!{_DASH}|[.,]\d| ?%)"
)
RNA = re.compile(r"(?i)(?:hsa-|mmu-)?(?:mir|micro-?RNA|miRNA)s?[- \d]|lnc|LINC\d")
RESIDUE = re.compile(r"(?:Ser|Thr|Tyr|Lys|Arg|Cys)-?\d{2,4}|(?!S100)[STY]\d{2,4}")
JOINT = re.compile(rf"{_DASH}|[/:·]")


@cache
def misleading_names() -> dict[str, frozenset[str]]:
    return {kind: frozenset(names) for kind, names in word_lists("misleading_names.tsv").items()}


def simpler_forms(name: str) -> Iterator[str]:
    """The name, then forms without a tag, species, state, mutation or plural."""
    forms = [name]
    for form in forms:  # grows while it is read
        yield form
        found = [_SUFFIX.sub("", form)]
        if prefix := _PREFIX.match(form):
            found.append(form[prefix.end() :])
        if "(" in form and (
            parts := _BRACKETED.fullmatch(form)
        ):  # "interleukin (IL)-6", "p27(Kip1)"
            found += [parts[1] + parts[3], parts[2] + parts[3]]
        forms += [
            new
            for new in dict.fromkeys(found)
            if len(new) > 1 and new not in forms and len(forms) < 12
        ]


def list_members(name: str) -> Iterator[list[str]]:
    """The ways to read "ERK1/2", "TEAD1-4" or "E2F1, -2 and -3" as several names."""
    if listed := _LIST.fullmatch(name):
        parts = [listed[2], *_SEPARATOR.split(listed[3])[1:]]
        if len({part[0].isdigit() for part in parts}) == 1:
            yield [listed[1] + part for part in parts]
        elif not parts[1][0].isdigit():  # "STAT5a/b"
            stem = listed[1] + listed[2][:-1]
            yield [stem + part for part in (listed[2][-1], *parts[1:])]
    if (span := _RANGE.fullmatch(name)) and int(span[2]) < int(span[3]) <= 30:
        yield [f"{span[1]}{number}" for number in range(int(span[2]), int(span[3]) + 1)]
