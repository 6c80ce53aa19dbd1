"""What PubMed's Save button and reference managers write: MEDLINE, "Abstract (text)" and RIS."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from ..core.files import check_size
from ..core.records import Article, Json
from .items import Item, Problem, abstract_article, iso_date, pmid_or_none, squeeze, truncated

MEDLINE_START = re.compile(r"^PMID- *\d", re.M)
RIS_TAG = re.compile(r"^(?:TY|ER)  -", re.M)
ABSTRACT_END = re.compile(r"^PMID: ?(\d+)", re.M)
SUMMARY_START = re.compile(r"\d+: (?:.+\n)*?.*\bPMID:\s\d+")
_NOT_ABSTRACT = re.compile(
    r"\[Article in|Author information|Collaborators?:|Comment (?:in|on)\b|Erratum (?:in"
    r"|for)\b|Update (?:in|of)\b"
    r"|Retraction (?:in|of)\b|Republished|Expression of [Cc]oncern|Copyright|©|\(c\) ?\d"
    r"|Published (?:by|\d)|DOI:|PMCID:|PMID:"
    r"|Conflict of interest|This article is protected|Crown Copyright|Publisher:"
    r"|Plain Language Summary:|Georg Thieme"
)
_RECORD_START = re.compile(r"\s*\d+[.:] \S")
_PMID_IN_NOTE = re.compile(r"(?:PMID:? ?|pubmed(?:\.ncbi\.nlm\.nih\.gov)?/)(\d{1,9})\b", re.I)


def _records(lines: Iterable[str], start: re.Pattern[str]) -> Iterator[tuple[list[str], bool]]:
    """The lines from each start to the next, and whether they end the file."""
    record: list[str] = []
    size = 0
    for line in lines:
        if record and start.match(line):
            yield record, False
            record, size = [], 0
        if line.strip():
            record.append(line)
            check_size(size := size + len(line))
    yield record, True


def read_medline(lines: Iterable[str]) -> Iterator[Item]:
    from Bio import Medline

    for record, is_last in _records(lines, MEDLINE_START):
        if not MEDLINE_START.match(record[0]):
            continue  # a heading above the first record
        try:
            fields = Medline.read(iter(record))
        except (KeyError, IndexError):
            yield Problem(f"{record[0].strip()}: a line has no tag")
            continue
        if is_last and "OWN" in fields and fields.keys().isdisjoint(("SO", "BTI")):
            raise truncated(f"record {fields['PMID']} breaks off")
        book = " ".join(fields.get("BTI", ()))
        article = abstract_article(
            fields["PMID"].strip(),
            fields["PMID"].strip(),
            fields.get("TI") or book,
            fields.get("AB", ""),
        )
        article.journal, article.date = fields.get("JT") or book or None, iso_date(fields.get("DP"))
        article.version = int(pmid_or_none("".join(fields.get("VID", ()))) or 1)
        article.mesh = [term.partition("/")[0].strip("*") for term in fields.get("MH", ())]
        kinds = {*fields.get("PT", ()), *fields}
        article.retracted = not kinds.isdisjoint(("Retracted Publication", "RIN"))
        article.retraction_notice = not kinds.isdisjoint(("Retraction of Publication", "ROF"))
        yield article


def read_ris(lines: Iterable[str], name: str) -> Iterator[Item]:
    import rispy

    number = 0
    for record, is_last in _records(lines, re.compile("TY  -")):
        ends = [index for index, line in enumerate(record) if line.startswith("ER  -")]
        if not (ends or record[0].startswith("TY  -")):
            continue  # a heading above the first record
        number += 1
        if not ends and is_last:
            raise truncated(f"record {number} has no ER line")
        body = record[record[0].startswith("TY  -") : ends[0] if ends else None]
        try:
            (fields,) = rispy.loads("".join(["TY  - JOUR\n", *body, "ER  - \n"]))
        except (OSError, ValueError, KeyError, AttributeError, rispy.parser.ParseError):
            yield Problem(f"record {number} is not valid RIS")
        else:
            yield _ris_article(fields, f"{name}:{number}")


def _ris_article(fields: Json, fallback_id: str) -> Article:
    def first(*keys: str) -> str:
        value = next((fields[key] for key in keys if fields.get(key)), "")
        return " ".join(value) if isinstance(value, list) else str(value)

    # Other databases put numbers of their own in AN.
    provider = first("database_provider") + first("name_of_database")
    is_pubmed = not provider or re.search("NLM|PubMed|MEDLINE", provider, re.I)
    noted = _PMID_IN_NOTE.search(
        " ".join(first(key) for key in ("notes", "urls", "url", "accession_number"))
    )
    stored = {"Scopus": "custom2", "Embase": "custom5"}.get(
        provider, "accession_number" if is_pubmed else ""
    )
    pmid = pmid_or_none(first(stored)) or (noted[1] if noted else None)
    title = first("title", "primary_title")
    article = abstract_article(
        pmid or first("doi") or fallback_id, pmid, title, first("abstract", "notes_abstract")
    )
    article.journal = (
        first("journal_name", "secondary_title", "alternate_title3", "alternate_title1") or None
    )
    article.date = iso_date(first("date")) or iso_date(
        f"{first('year', 'publication_year')} {first('date')}"
    )
    article.mesh = list(fields.get("keywords", ())) if pmid else []
    return article


def read_abstract_text(lines: Iterable[str]) -> Iterator[Item]:
    """Its paragraphs are the citation, the title, the authors, then notes and the abstract."""
    record: list[str] = []
    size = 0
    for line in lines:
        check_size(size := size + len(line))
        if not (end := ABSTRACT_END.match(line)):
            record.append(line)
            continue
        paragraphs = [p for p in re.split(r"\n\s*\n", "".join(record)) if p.strip()]
        # A conflict of interest statement comes after the PMID of the record before.
        first = next((i for i, p in enumerate(paragraphs) if _RECORD_START.match(p)), 0)
        yield _abstract_text_article(end[1], [squeeze(p) for p in paragraphs[first:]])
        record, size = [], 0
    if any(_RECORD_START.match(p) for p in "".join(record).split("\n\n")):
        raise truncated("its last record has no PMID line")


def read_summary_text(lines: Iterable[str]) -> Iterator[Item]:
    """PubMed's "Summary (text)": a paragraph for each paper, with its title but no abstract."""
    for record, _ in _records(lines, re.compile(r"\d+: \S")):
        text = squeeze("".join(record))
        if not (pmid := _PMID_IN_NOTE.search(text)):
            raise truncated(f"the record {text[:20]!r} has no PMID")
        title = re.match(r"\d+: [^.]*\. (.{0,2000}?[.?!]) [^.]*\. (?:19|20)\d\d", text)
        yield abstract_article(pmid[1], pmid[1], title[1] if title else "", "")


def _abstract_text_article(pmid: str, paragraphs: list[str]) -> Article:
    retracted = any(re.match(r"(?:\d+\. )?RETRACTED ARTICLE|Retraction in", p) for p in paragraphs)
    notice = any(p.startswith("Retraction of ") for p in paragraphs[2:])
    citation, title, *rest = [
        *(p for p in paragraphs if not p.endswith("RETRACTED ARTICLE")),
        "",
        "",
    ]
    rest = [paragraph for paragraph in rest if not _NOT_ABSTRACT.match(paragraph)]
    # The first of the rest is the list of authors, unless it reads as prose.
    has_authors = len(re.findall(r"\b[a-z]{3,}\b", rest[0] if rest else "")) * 3 < len(
        "".join(rest[:1]).split()
    )
    article = abstract_article(pmid, pmid, title, " ".join(rest[has_authors:]))
    source = re.match(r"(?:\d+[.:] )?(.+?)\. (\d{4}.*)", citation)
    article.journal, article.date = (source[1], iso_date(source[2])) if source else (None, None)
    article.retracted, article.retraction_notice = retracted, notice
    return article
