"""What readers yield, and the pieces of an article that every format shares."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..core.errors import InputError
from ..core.records import Article, Mention, Passage
from ..core.sentences import SECTION_LABEL, trimmed

MAX_CHARACTERS = 5_000_000  # of one document, which is analysed whole
_GENE_TYPES = {"gene", "geneorgeneproduct", "generif", "stargene", "familyname", "protein", "ggp"}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_DATE = re.compile(
    r"\b(1[6-9]\d\d|2\d\d\d)\b(?:[-/ ]+([A-Za-z]{3,9}|\d\d?)\b(?:[-/ ]+(\d\d?)\b)?)?"
)
_LABEL = re.compile(rf"(?:^|(?<=[.!?])\s+|(?<=[.!?][)\]\"])\s+)(?:{SECTION_LABEL.pattern})")
_SECTIONS = {
    "methods": "method|material|procedure|experimental",
    "results": "result|finding",
    "discussion": "discuss",
    "introduction": "intro|background",
    "conclusions": "concl",
}


class Problem(NamedTuple):
    """Something wrong in one record. The rest of the file is still read."""

    message: str
    is_lost: bool = True  # otherwise the record was read, less the faulty part


class Unparsed(NamedTuple):
    """A record whose parsing is left to whichever process analyses it."""

    parse: Callable[[], list[Article | Problem]]
    size: int  # about as many characters of text


Item = Article | Problem | Unparsed


def parsed(items: Iterable[Item]) -> Iterator[Article | Problem]:
    for item in items:
        for own in item.parse() if isinstance(item, Unparsed) else (item,):
            if isinstance(own, Article) and len(own.text) > MAX_CHARACTERS:
                own = Problem(f"{own.id} is longer than the limit of {MAX_CHARACTERS:,} characters")
            yield own


def truncated(detail: str) -> InputError:
    return InputError(f"the file is truncated: {detail}")


def squeeze(text: str) -> str:
    """One space for each run of white space."""
    if text.isascii() and "\n" not in text and "  " not in text and "\t" not in text:
        return text.strip()
    return " ".join(text.split())


def iso_date(text: str | None) -> str | None:
    """As much of YYYY-MM-DD as a date that starts with its year gives."""
    if not (match := _DATE.search(text or "")):
        return None
    year, month, day = match[1], (match[2] or "").lower(), int(match[3] or 0)
    number = (
        _MONTHS.index(month[:3]) + 1
        if month[:3] in _MONTHS
        else int(month)
        if month.isdigit()
        else 0
    )
    if not 1 <= number <= 12:
        return year
    return f"{year}-{number:02}" + (f"-{day:02}" if 1 <= day <= 31 else "")


def pmid_or_none(value: str | None) -> str | None:
    return value if value and value.isascii() and value.isdigit() and len(value) < 10 else None


def section_name(heading: str) -> str:
    """The usual name of a full text's section, or else its own heading."""
    heading = heading.lower()
    return next((name for name, words in _SECTIONS.items() if re.search(words, heading)), heading)


def label_name(label: str | None) -> str:
    return label.lower() if label and label.upper() != "UNLABELLED" else "abstract"


def labelled_passages(
    text: str, offset: int = 0, section: str | None = "abstract"
) -> list[Passage]:
    """The parts of an abstract whose labels stand in its text."""
    passages, start = [], 0
    for label in [*(_LABEL.finditer(text) if ":" in text else ()), None]:
        for first, last in trimmed(text, start, label.start() if label else len(text)):
            passages.append(Passage(offset + first, offset + last, section))
        if label:
            start, section = label.end(), label_name(label[1] or label[2])
    return passages


def abstract_article(id_: str, pmid: str | None, title: str, abstract: str) -> Article:
    """The text is laid out as from PubMed's XML, so that every format gives the same offsets."""
    article, abstract = Article(id_, pmid=pmid, title=squeeze(title) or None), squeeze(abstract)
    article.append(squeeze(title), "title")
    for start, end, section in labelled_passages(abstract):
        article.append(abstract[start:end], section)
    return article


def annotated_article(id_: str, title: str, abstract: str) -> Article:
    """The text is the title, a space and the abstract, untouched, because offsets point into it."""
    passages = [Passage(start, end, "title") for start, end in trimmed(title, 0, len(title))]
    passages += labelled_passages(abstract, len(title) + 1)
    return Article(
        id_, f"{title} {abstract}", passages, pmid_or_none(id_), title=title.strip() or None
    )


def is_gene_type(name: str) -> bool:
    return re.sub(r"[\W_]", "", name).lower() in _GENE_TYPES


def place_annotation(
    text: str, start: int, end: int, written: str, id_: str | None, base: int = 0
) -> Mention | None:
    """An annotation whose offsets, from `base`, count either characters or UTF-8 bytes."""
    if not 0 <= start < end:
        return None
    ranges = [(base + start, base + end)]
    if text[base + start : base + end] != written and not text.isascii():
        data = text[base : base + end].encode("utf-8", "replace")
        first, last = (len(data[:offset].decode("utf-8", "ignore")) for offset in (start, end))
        ranges += [(base + first, base + last), (base + first, base + first + end - start)]
    for fits in str.__eq__, _is_respelt:
        for first, last in ranges:
            if first < last <= len(text) and fits(text[first:last], written or text[first:last]):
                return Mention(
                    first, last, text[first:last], id=id_ if id_ not in ("", "-") else None
                )
    return None


def _is_respelt(found: str, written: str) -> bool:
    """PubTator may spell "β" as "beta" or "b", and blank out punctuation."""
    plain = re.sub(r"[^A-Za-z0-9]", "", written)
    if found != found.strip() or not plain or len(found) > 300:
        return False
    pieces = re.split(r"[^\x00-\x7f]+", found, maxsplit=3)
    pattern = "[A-Za-z]{0,14}".join(re.sub(r"[^A-Za-z0-9]", "", piece) for piece in pieces)
    return re.fullmatch(pattern, plain) is not None
